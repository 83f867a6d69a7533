"""Least and greatest totals."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from stepsolver.constraints import Model, Sum
from stepsolver.constraints.bits import bits, highest, is_single, lowest, mask_of, span
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.sums.grouping import Part, partitions
from stepsolver.techniques.families.sums.matching import extreme
from stepsolver.techniques.families.sums.terms import (
    Masks,
    ordinary,
    terms_of,
    unsettled,
    why_differ,
)
from stepsolver.techniques.registry import technique


def limits(total: Sum) -> list[tuple[int, int]]:
    """Each (sign, limit) for which sign × the sum is at most limit."""
    return [(sign, sign * n) for sign, n in ((1, total.high), (-1, total.low)) if n is not None]


def _end(mask: int, k: int) -> int:
    """The least that k × a candidate can be."""
    return k * (lowest(mask) if k > 0 else highest(mask))


def loosened(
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
        masks = loosened(classes, step.before, model, enough)
        return Evidence([self.total]).candidates_of(ks, masks)


@technique(
    "sum-bounds",
    "Sum bounds",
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
        return _bounded(state, Bounds(total, 1, total.high), total.high - least)
    if total.low is not None and most - total.low < widest:
        return _bounded(state, Bounds(total, -1, -total.low), most - total.low)
    return None


def _bounded(state: State, reason: Bounds, spare: int) -> Step:
    if spare < 0:
        return Step(reason, broken=True)
    ks = ((v, k * reason.sign) for v, k in terms_of(reason.total))
    barred = ((v, exceeding(k, _end(state.masks[v], k) + spare)) for v, k in ks)
    return _ruling_out(state, reason, barred)


def _ruling_out(state: State, reason: Reason, barred: Iterable[tuple[int, int]]) -> Step:
    """A bound also covers what weaker bounds removed before it, so that trimming drops those."""
    masks, domains = state.masks, state.model.domains
    covered = tuple((v, mask & domains[v]) for v, mask in barred if mask & masks[v])
    return Step(reason, tuple((v, mask & masks[v]) for v, mask in covered), covered=covered)


BEYOND = 1 << 30


def least_share(k: int, masks: tuple[int, ...]) -> int:
    """The least of k × the total of cells that all differ. Beyond any limit if they cannot."""
    digits = extreme(masks, k > 0)
    return BEYOND if digits is None else k * sum(digits)


@dataclass(slots=True)
class GroupBounds(Reason):
    """As `Bounds`, but the cells of each part differ, and so take more than their own least.

    The changed cells are of one part and have the same candidates, so one argument serves them
    all. With `supposed`, it also matters that the rest of that part cannot repeat the digit.
    """

    total: Sum
    sign: int
    limit: int
    parts: tuple[Part, ...]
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

    def kept_apart(self, step: Step, part: Part) -> tuple[int, ...]:
        """The cells of one part of the rest, with the changed cell if that matters to them."""
        beside = any(
            part.cells[0] in p.cells and step.changed[0] in p.cells
            for p in self.parts
            if step.changed
        )
        if beside and (self.supposed or len(step.changed) > 1):
            return (*part.cells, step.changed[0])
        return part.cells

    def options(self, step: Step, part: Part, masks: Masks) -> tuple[int, ...]:
        """The candidates of one part of the rest."""
        barred = self.supposed and self.kept_apart(step, part) != part.cells
        return tuple(masks[v] & ~(step.removed[0][1] if barred else 0) for v in part.cells)

    def needs_difference(self, step: Step, part: Part, masks: Masks) -> bool:
        """Whether a part takes more than its cells would one by one."""
        alone = sum(_end(masks[v], part.k) for v in part.cells)
        return least_share(part.k, self.options(step, part, masks)) > alone

    def evidence(self, step: Step, model: Model) -> Evidence:
        rest, ks = self.rest(step), dict(terms_of(self.total))
        own = min((_end(gone, ks[v] * self.sign) for v, gone in step.removed), default=0)

        def enough(masks: Sequence[int]) -> bool:
            shares = (least_share(part.k, self.options(step, part, masks)) for part in rest)
            return own + sum(shares) > self.limit

        changed = step.changed
        classes = [(changed, ks[changed[0]] * self.sign > 0)] if len(changed) > 1 else []
        classes += [((v,), part.k > 0) for part in rest for v in part.cells if v not in changed]
        masks = loosened(classes, step.before, model, enough)
        evidence = Evidence([self.total])
        evidence.candidates_of((v for variables, _ in classes for v in variables), masks)
        for part in rest:
            if self.needs_difference(step, part, masks):
                evidence.cite(*why_differ(model, self.kept_apart(step, part), self.total))
        return evidence


@technique(
    "distinct-bounds",
    "Distinct-digit bounds",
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
                    at, barred, supposed = found
                    alike = [(v, barred) for v in cells if masks[v] == held[at]]
                    return _ruling_out(
                        state, GroupBounds(total, sign, limit, parts, supposed), alike
                    )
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
        if mask & (barred := exceeding(k, left)):
            return at, barred, False
        for digit in () if fallback else bits(mask & mask_of(cheapest)):
            share = least_share(k, tuple([other & ~(1 << digit) for other in others]))
            if room < k * digit + share < BEYOND // 2:
                fallback = at, 1 << digit, True
    return fallback


def exceeding(k: int, room: int) -> int:
    """The codes x for which k × x is more than `room`."""
    return ~span(0, room // k) if k > 0 else span(0, -(room // -k) - 1)
