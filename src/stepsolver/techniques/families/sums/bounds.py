"""Least and greatest totals: what the other terms must take leaves only so much for a cell."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

from stepsolver.constraints import Constraint, Model, Sum
from stepsolver.constraints.bits import bits, highest, is_single, lowest, mask_of, span, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Among, Argument, Either, Form, Total
from stepsolver.statements.sums import Spare
from stepsolver.techniques.families.lines.ties import Tie
from stepsolver.techniques.families.sums.grouping import Part, partitions
from stepsolver.techniques.families.sums.matching import extreme
from stepsolver.techniques.families.sums.terms import Masks, terms_of, unsettled, why_differ
from stepsolver.techniques.limits import support
from stepsolver.techniques.registry import technique

_UNFILLABLE = 1 << 30


def _end(k: int, mask: int) -> int:
    """The least that k × a candidate can be."""
    return k * (lowest(mask) if k > 0 else highest(mask))


@lru_cache(maxsize=1 << 14)
def _least(k: int, masks: tuple[int, ...]) -> int:
    """The least of k × the total of cells that all differ. Beyond any limit if they cannot."""
    digits = extreme(masks, k > 0)
    return _UNFILLABLE if digits is None else k * sum(digits)


def _exceeding(k: int, room: int) -> int:
    """The codes x for which k × x is more than `room`."""
    return ~span(0, room // k) if k > 0 else span(0, -(room // -k) - 1)


class Limit(NamedTuple):
    """The parts add up to at most `most`. For the lower limit of a sum, all signs are turned."""

    total: Sum
    most: int
    parts: tuple[Part, ...]

    def spare(self, masks: Masks) -> int:
        """What is left when each part takes its least."""
        return self.most - sum([_least(k, tuple([masks[v] for v in vs])) for k, vs in self.parts])

    def barred(self, v: int, masks: Masks, spare: int) -> int:
        """The codes for which the other terms leave no room."""
        k, cells = next(part for part in self.parts if v in part.cells)
        others = _least(k, tuple([masks[w] for w in cells if w != v]))
        return _exceeding(k, spare + _least(k, tuple([masks[w] for w in cells])) - others)

    def bars(self, gone: dict[int, int], masks: Masks) -> bool:
        """Whether there is no room for these codes; or, if none are given, for anything."""
        spare = self.spare(masks)
        lacking = (mask & ~self.barred(v, masks, spare) for v, mask in gone.items())
        return not any(lacking) if gone else spare < 0

    def loosened(self, step: Step, model: Model, enough: Callable[[list[int]], bool]) -> list[int]:
        """The candidates, less what the argument can do without. Changed cells of one part that
        have the same candidates keep doing so, so that one clause serves them all."""
        masks, changed = list(step.before), step.changed
        for k, cells in self.parts:
            alike: dict[int, list[int]] = {}
            for v in sorted(cells, key=lambda v: v not in changed):
                alike.setdefault(masks[v] if v in changed else ~v, []).append(v)
            for group in alike.values():
                had, domain = masks[group[0]], model.domains[group[0]]
                if is_single(had):
                    continue
                ends = bits(had)[:: 1 if k > 0 else -1]
                wider = (had | domain & (-1 << end if k > 0 else span(0, end)) for end in ends)
                for mask in (domain, *wider, had):
                    for v in group:
                        masks[v] = mask
                    if mask == had or enough(masks):
                        break
        return masks

    def state(
        self, say: Argument, masks: Masks, changed: Sequence[int] = (), supposed: Sequence[int] = ()
    ) -> None:
        """Says the least of the terms that are added, and the most of those taken away.

        One cell that changes is left out. Several stay in, and share what is to spare. If some
        are `supposed`, the candidates have been given before that.
        """
        sides, left_out = {True: _Side(), False: _Side()}, () if changed[1:] else changed
        for k, whole in self.parts:
            cells = [v for v in whole if v not in left_out]
            digits = extreme(tuple([masks[v] for v in cells]), k > 0)
            ends = [_end(k, masks[v]) // k for v in cells]
            if digits is not None and sum(digits) == sum(ends):
                # The cells' own ends differ, so no house has raised them.
                sides[k > 0].add(k, cells, ends)
                continue
            _give(say, () if supposed else cells, masks)
            houses = why_differ(say.model, cells, self.total)
            if digits is None:
                say.impossible(*houses)
                return
            for house in houses if changed[1:] else ():
                say.rule(house, silent=True)
            sides[k > 0].add(k, cells, digits, houses)
        for least, side in sorted(
            sides.items(), key=lambda s: s[1].terms.keys().isdisjoint(supposed)
        ):
            is_exact = all(is_single(masks[v]) for v in side.terms)
            is_plain = is_exact and len(side.terms) < 2
            # The working shows each term's own least or most.
            _give(say, () if supposed else side.terms, masks, silent=not is_plain)
            if not is_plain:
                bound = side.bound(least, is_exact)
                (say.note if set(supposed).isdisjoint(side.terms) else say.so)(bound, *side.houses)
        if changed[1:]:
            ks = {v: k for k, cells in self.parts for v in cells}
            made = sum(sides[True].ends) - sum(sides[False].ends)
            say.so(Spare(tuple(ks), tuple(ks.values()), made, self.most - made))


@dataclass(slots=True)
class _Side:
    """Terms of one sign, with the least or the most of each, and what keeps some apart."""

    terms: dict[int, int] = field(default_factory=dict)
    ends: list[int] = field(default_factory=list)
    houses: list[Constraint] = field(default_factory=list)

    def add(
        self, k: int, cells: list[int], digits: Sequence[int], houses: Sequence[Constraint] = ()
    ) -> None:
        self.terms |= dict.fromkeys(cells, abs(k))
        self.ends += [abs(k) * digit for digit in digits]
        self.houses += houses

    def bound(self, least: bool, is_exact: bool = False) -> Total:
        made = sum(self.ends)
        low, high = (made, made) if is_exact else (made, None) if least else (None, made)
        return Total.of(self.terms.items(), low, high, self.ends)


def _give(say: Argument, variables: Iterable[int], masks: Masks, silent: bool = False) -> None:
    for v in variables:
        if say.cited.known(say.model, v) & ~masks[v]:
            say.given([v], masks[v], silent=silent)


def limits(total: Sum, parts: Sequence[Part] = ()) -> list[Limit]:
    """The upper and the lower, where the sum has them. Any term that is in no part is one."""
    grouped = {v for part in parts for v in part.cells}
    every = (*parts, *[Part(k, (v,)) for v, k in terms_of(total) if v not in grouped])
    found = [] if total.high is None else [Limit(total, total.high, every)]
    if total.low is not None:
        found.append(Limit(total, -total.low, tuple([Part(-k, cells) for k, cells in every])))
    return found


@dataclass(slots=True)
class Squeezed(Reason):
    """Each limit leaves no room for some of what goes. Two squeeze one cell from both sides."""

    limits: tuple[Limit, ...]

    def argue(self, step: Step, say: Argument) -> None:
        say.rule(self.limits[0].total)
        allowed, unexplained = dict.fromkeys(step.changed, -1), dict(step.removed)
        for limit in self.limits:
            spare = limit.spare(step.before)
            gone = {v: m & limit.barred(v, step.before, spare) for v, m in unexplained.items()}
            if step.broken or any(gone.values()):
                masks = limit.loosened(step, say.model, partial(limit.bars, gone))
                limit.state(say, masks, step.changed)
                for v in gone:
                    barred = limit.barred(v, masks, limit.spare(masks))
                    allowed[v] &= ~barred
                    unexplained[v] &= ~barred
        say.conclude(allowed=allowed, form=Form.BOUND)


@dataclass(slots=True)
class Overshoot(Reason):
    """Were a changed cell what it loses, the limit would be passed: since the rest of its part
    could not repeat that digit, or since its `ties` would push other terms along."""

    limit: Limit
    ties: tuple[Tie, ...] = ()

    def case(self, cell: int, digits: int, masks: Masks) -> dict[int, int]:
        left = {v: digits if v == cell else masks[v] for v in self.limit.total.variables}
        for tie in self.ties:
            left[tie.other] &= support(tie.needs, digits)
        return left

    def holds(self, cell: int, digits: int, masks: Masks) -> bool:
        return -_UNFILLABLE // 2 < self.limit.spare(self.case(cell, digits, masks)) < 0

    def argue(self, step: Step, say: Argument) -> None:
        cells, digits, least = step.changed, union(gone for _, gone in step.removed), self
        cell = cells[0]
        for tie in self.ties:
            fewer = Overshoot(self.limit, tuple(t for t in least.ties if t is not tie))
            least = fewer if fewer.holds(cell, digits, step.before) else least
        masks = self.limit.loosened(step, say.model, lambda m: least.holds(cell, digits, m))
        case, total = least.case(cell, digits, masks), self.limit.total
        relations = [tie.relation for tie in least.ties]
        say.rule(total)
        _give(say, (v for v in total.variables if v != cell or cells[1:]), masks)
        supposed = Either(cells, (digits,) * len(cells)) if cells[1:] else Among(cells, digits)
        with say.suppose(supposed):
            for tie in least.ties:
                say.so(Among((tie.other,), support(tie.needs, digits)), *relations)
            self.limit.state(say, case, supposed=[*cells, *(tie.other for tie in least.ties)])
            say.impossible()
        say.conclude(allowed=dict.fromkeys(cells, ~digits))


def _squeezing(state: State, sides: list[Limit], limit: Limit, barred: dict[int, int]) -> Step:
    """A bound also covers what weaker bounds removed before it, so that trimming drops those."""
    masks, domains, used = state.masks, state.model.domains, [limit]
    covered = {v: mask & domains[v] for v, mask in barred.items() if mask & masks[v]}
    if len(covered) == 1 and limit is not (other := sides[-1]):
        (v,) = covered
        more = other.barred(v, masks, spare := other.spare(masks))
        if spare >= 0 and more & masks[v] and masks[v] & ~more & ~covered[v]:
            covered[v] |= more & domains[v]
            used.append(other)
    removed = tuple([(v, mask & masks[v]) for v, mask in covered.items()])
    return Step(Squeezed(tuple(used)), removed, covered=tuple(covered.items()))


@technique(
    "sum-bounds",
    "Sum bounds",
    Level.BASIC,
    14,
    "A cell of a sum is limited by the least and the most that the other cells can make.",
    on=Sum,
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
        side, spare = 0, total.high - least
    elif total.low is not None and most - total.low < widest:
        side, spare = -1, most - total.low
    else:
        return None
    limit = (sides := limits(total))[side]
    if spare < 0:
        return Step(Squeezed((limit,)), broken=True)
    # Cells of one house that cannot make the total at all are not first narrowed towards it.
    parts = partitions(state, unsettled(total, masks)[0])[0]
    if len(parts) == 1 and (apart := limits(total, parts)[side]).spare(masks) < 0:
        return Step(Squeezed((apart,)), broken=True)
    barred = {v: _exceeding(k, _end(k, masks[v]) + spare) for k, (v,) in limit.parts}
    return _squeezing(state, sides, limit, barred)


@technique(
    "distinct-bounds",
    "Distinct-digit bounds",
    Level.MEDIUM,
    12,
    "Cells that see each other hold different digits, which limits how little or much they make.",
    on=Sum,
)
def distinct_bounds(state: State, total: Sum) -> Step | None:
    masks = state.masks
    terms, left = unsettled(total, masks)
    settled = (total.low or 0) - left
    for parts in partitions(state, terms) if len(terms) > 1 else ():
        if len(parts) == len(terms):
            continue
        state.budget.spent += 1
        options = [tuple([masks[v] for v in cells]) for _, cells in parts]
        for side, sign, end in ((0, 1, total.high), (-1, -1, total.low)):
            if end is None:
                continue
            shares = [_least(p.k * sign, o) for p, o in zip(parts, options, strict=True)]
            spare = sign * (end - settled) - sum(shares)
            if spare < 0:
                return Step(Squeezed((limits(total, parts)[side],)), broken=True)
            for (k, cells), held, share in zip(parts, options, shares, strict=True):
                if (at := _too_costly(k * sign, held, share + spare)) is not None:
                    sides = limits(total, parts)
                    barred = {v: sides[side].barred(v, masks, spare) for v, _ in terms}
                    if any(masks[v] & gone for v, gone in barred.items()):
                        return _squeezing(state, sides, sides[side], barred)
                    alike = [v for v in cells if masks[v] == held[at]]
                    return _overshooting(state, Overshoot(sides[side]), alike)
    return None


def _overshooting(state: State, reason: Overshoot, alike: list[int]) -> Step:
    """One supposition serves all the digits that it rules out, gone already or not."""
    cell, masks = alike[0], state.masks
    digits = mask_of(
        d for d in bits(state.model.domains[cell]) if reason.holds(cell, 1 << d, masks)
    )
    removed = tuple((v, digits & masks[v]) for v in alike)
    return Step(reason, removed, covered=tuple((v, digits) for v in alike))


@lru_cache(maxsize=1 << 13)
def _too_costly(k: int, masks: tuple[int, ...], room: int) -> int | None:
    """The position of a cell that has a digit with which its part would take more than `room`."""
    digits = union(masks)
    # Settling one cell swaps at most one digit of the cheapest set.
    if _least(k, masks) + abs(k) * (highest(digits) - lowest(digits)) <= room:
        return None
    for at, mask in enumerate(masks):
        others = masks[:at] + masks[at + 1 :]
        cheapest = extreme(others, k > 0) or ()
        if mask & _exceeding(k, room - k * sum(cheapest)):
            return at
        for digit in bits(mask & mask_of(cheapest)):
            share = _least(k, tuple([other & ~(1 << digit) for other in others]))
            if room < k * digit + share < _UNFILLABLE // 2:
                return at
    return None
