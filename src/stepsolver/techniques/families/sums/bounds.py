"""Least and greatest totals."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from stepsolver.constraints import Model, Sum
from stepsolver.constraints.bits import bits, highest, is_single, lowest, mask_of, span
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.sums.grouping import Part, partitions
from stepsolver.techniques.families.sums.matching import extreme
from stepsolver.techniques.families.sums.terms import ordinary, terms_of, unsettled, why_differ
from stepsolver.techniques.registry import technique


def limits(total: Sum) -> list[tuple[int, int]]:
    """Each (sign, limit) for which sign × the sum is at most limit."""
    return [(sign, sign * n) for sign, n in ((1, total.high), (-1, total.low)) if n is not None]


def _end(mask: int, k: int) -> int:
    """The least that k × a candidate can be."""
    return k * (lowest(mask) if k > 0 else highest(mask))


def _loosened(
    classes: Iterable[tuple[tuple[int, ...], bool]],
    before: Sequence[int],
    model: Model,
    enough: Callable[[list[int]], bool],
) -> list[int]:
    """Forgets what the argument can do without. A class is alike variables, and whether it is
    their least candidates that matter."""
    masks = list(before)
    for variables, least in classes:
        had, domain = masks[variables[0]], model.domains[variables[0]]
        tries = [domain]
        if not is_single(had):
            ends = bits(had) if least else bits(had)[::-1]
            tries += [had | domain & (-1 << end if least else span(0, end)) for end in ends]
        for mask in (*tries, had):
            for v in variables:
                masks[v] = mask
            if mask == had or enough(masks):
                break
    return masks


@dataclass(slots=True)
class Bounds(Reason):
    """sign × the sum is at most `limit`, and each term takes at least its least share of that."""

    total: Sum
    sign: int
    limit: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        ks = {v: k * self.sign for v, k in terms_of(self.total)}

        def enough(masks: list[int]) -> bool:
            spare = self.limit - sum(_end(masks[v], k) for v, k in ks.items())
            rises = (_end(gone, ks[v]) - _end(masks[v], ks[v]) for v, gone in step.removed)
            return spare < min(rises, default=0)

        classes = [((v,), k > 0) for v, k in ks.items()]
        masks = _loosened(classes, step.before, model, enough)
        return Evidence([self.total]).candidates_of(ks, masks)


@technique(
    "sum-bounds",
    "Least and greatest totals",
    Level.BASIC,
    14,
    "A cell of a sum is limited by the least and the most that the other cells can make.",
    on=Sum,
    where=ordinary,
)
def sum_bounds(state: State, total: Sum) -> Step | None:
    masks = state.masks
    least = most = widest = 0
    for v, k in zip(total.variables, total.coefficients, strict=True):
        mask = masks[v]
        low, high = k * ((mask & -mask).bit_length() - 1), k * (mask.bit_length() - 1)
        if k < 0:
            low, high = high, low
        least += low
        most += high
        if high - low > widest:
            widest = high - low
    if total.high is not None and total.high - least < widest:
        return _bounded(masks, Bounds(total, 1, total.high), total.high - least)
    if total.low is not None and most - total.low < widest:
        return _bounded(masks, Bounds(total, -1, -total.low), most - total.low)
    return None


def _bounded(masks: Sequence[int], reason: Bounds, spare: int) -> Step:
    if spare < 0:
        return Step(reason, broken=True)
    removed = []
    for v, k in terms_of(reason.total):
        mask, room = masks[v], spare // abs(k)
        if k * reason.sign > 0:
            gone = mask & -2 << lowest(mask) + room
        else:
            gone = mask & span(0, highest(mask) - room - 1)
        if gone:
            removed.append((v, gone))
    return Step(reason, tuple(removed))


_BEYOND = 1 << 30


def least_share(k: int, masks: tuple[int, ...]) -> int:
    """The least of k × the total of cells that all differ. Beyond any limit if they cannot."""
    digits = extreme(masks, k > 0)
    return _BEYOND if digits is None else k * sum(digits)


@dataclass(slots=True)
class GroupBounds(Reason):
    """As `Bounds`, but the cells of each part differ, and so take more than their own least.

    `targets` are cells of one part with the same candidates, so one argument serves them all. With
    `supposed`, it also matters that the rest of that part cannot repeat the removed digit.
    """

    total: Sum
    sign: int
    limit: int
    parts: tuple[Part, ...]
    targets: tuple[int, ...] = ()
    supposed: bool = False

    def rest(self, step: Step) -> list[Part]:
        """All terms but the first one changed, by part, with coefficients times `sign`."""
        skip = step.changed[:1]
        grouped = {v for part in self.parts for v in part.cells}
        settled = [Part(k, (v,)) for v, k in terms_of(self.total) if v not in grouped]
        parts = [
            Part(k * self.sign, tuple(v for v in cells if v not in skip))
            for k, cells in (*self.parts, *settled)
        ]
        return [part for part in parts if part.cells]

    def options(self, step: Step, part: Part, masks: Sequence[int]) -> tuple[int, ...]:
        """The candidates of one part of the rest."""
        barred = step.removed[0][1] if self.supposed and self.is_home(part) else 0
        return tuple(masks[v] & ~barred for v in part.cells)

    def is_home(self, part: Part) -> bool:
        return any(part.cells[0] in cells and self.targets[0] in cells for _, cells in self.parts)

    def evidence(self, step: Step, model: Model) -> Evidence:
        rest, ks = self.rest(step), dict(terms_of(self.total))
        own = min((_end(gone, ks[v] * self.sign) for v, gone in step.removed), default=0)

        def enough(masks: Sequence[int]) -> bool:
            shares = (least_share(part.k, self.options(step, part, masks)) for part in rest)
            return own + sum(shares) > self.limit

        changed = step.changed
        classes = [((v,), part.k > 0) for part in rest for v in part.cells if v not in changed]
        if len(changed) > 1:
            classes.insert(0, (changed, ks[changed[0]] * self.sign > 0))
        masks = _loosened(classes, step.before, model, enough)
        evidence = Evidence([self.total])
        evidence.candidates_of((v for variables, _ in classes for v in variables), masks)
        for part in rest:
            apart = part.cells
            if (self.supposed or len(changed) > 1) and self.is_home(part):
                apart = (*apart, changed[0])
            elif least_share(part.k, self.options(step, part, masks)) == sum(
                _end(masks[v], part.k) for v in apart
            ):
                continue
            evidence.cite(*why_differ(model, apart, self.total))
        return evidence


@technique(
    "distinct-bounds",
    "Least and greatest sums of different digits",
    Level.MEDIUM,
    12,
    "Cells that see each other hold different digits, which limits how little or much they make.",
    on=Sum,
    where=ordinary,
)
def distinct_bounds(state: State, total: Sum) -> Step | None:
    masks = state.masks
    terms, settled = unsettled(total, masks)
    if len(terms) < 2:
        return None
    for parts in partitions(state, terms):
        if len(parts) == len(terms):
            continue
        state.budget.spent += 1
        options = [tuple([masks[v] for v in cells]) for _, cells in parts]
        for sign, limit in limits(total):
            shares = [least_share(p.k * sign, o) for p, o in zip(parts, options, strict=True)]
            spare = limit - sign * settled - sum(shares)
            if spare < 0:
                return Step(GroupBounds(total, sign, limit, parts), broken=True)
            for (k, cells), held, share in zip(parts, options, shares, strict=True):
                if found := _too_costly(k * sign, held, share + spare):
                    at, gone, supposed = found
                    alike = tuple(v for v in cells if masks[v] == held[at])
                    reason = GroupBounds(total, sign, limit, parts, alike, supposed)
                    return Step(reason, tuple((v, gone) for v in alike))
    return None


def _too_costly(k: int, masks: tuple[int, ...], room: int) -> tuple[int, int, bool] | None:
    """A cell's position and digits with which its part would take more than `room`; and whether
    that needs the others to avoid the digit."""
    union = 0
    for mask in masks:
        union |= mask
    # Settling one cell swaps at most one digit of the cheapest set.
    if least_share(k, masks) + abs(k) * (highest(union) - lowest(union)) <= room:
        return None
    fallback = None
    for at, mask in enumerate(masks):
        others = masks[:at] + masks[at + 1 :]
        cheapest = extreme(others, k > 0) or ()
        left = room - k * sum(cheapest)
        if gone := mask & _exceeding(k, left):
            return at, gone, False
        for digit in () if fallback else bits(mask & mask_of(cheapest)):
            share = least_share(k, tuple([other & ~(1 << digit) for other in others]))
            if room < k * digit + share < _BEYOND // 2:
                fallback = at, 1 << digit, True
    return fallback


def _exceeding(k: int, room: int) -> int:
    """The codes x for which k × x is more than `room`."""
    return ~span(0, room // k) if k > 0 else span(0, -(room // -k) - 1)
