"""A clue needs so many of some digits, and each house that it crosses can supply only so many."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stepsolver.constraints import AllDifferent, Cases, Count, Model
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.families.cell_clues import UNUSED, USED, Circles, Gauge
from stepsolver.statements import Among, Argument, Somewhere
from stepsolver.statements.counting import Needs, Supplied, Supply
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.families.one_clue import needs_a_digit
from stepsolver.techniques.geometry import Geometry, has_peers
from stepsolver.techniques.premises import concluded, fewest_premises
from stepsolver.techniques.registry import technique

Cover = tuple[tuple[tuple[int, ...], AllDifferent | None], ...]
"""Cells in parts, each with a group that keeps its digits apart, or alone."""


def _find_covers(state: State, cells: int, live: int) -> list[Cover]:
    """By rows, by columns, by boxes, and by whatever takes in most of the `live` cells."""
    state.budget.spent += 2 * live.bit_count()
    groups = state.model.derived(Geometry).groups
    tried = (
        tuple(_cover(cells, live, [g for g in groups if kind in (None, g[1].clue.kind)]))
        for kind in ("row", "column", "box", None)
    )
    return list(dict.fromkeys(tried))


_covers = per_solve(_find_covers, most=1 << 14)


def _cover(
    cells: int, live: int, groups: list[tuple[int, AllDifferent]]
) -> Iterator[tuple[tuple[int, ...], AllDifferent | None]]:
    while groups := [each for each in groups if each[0] & live & cells]:
        members, group = max(groups, key=lambda each: (each[0] & live & cells).bit_count())
        yield bits(members & cells), group
        cells &= ~members
    yield from (((v,), None) for v in bits(cells))


@dataclass(slots=True)
class ShortSupply(Reason):
    """The count needs `need` cells among `digits`, and the parts can supply no more than that.

    With `case`, the count is what those cases ask if their variable takes the code.
    """

    count: Count
    digits: int
    need: int
    parts: Cover
    case: tuple[Cases, int] | None = None
    blind: int = 0
    """Cells that see the cases' own cell, so cannot have its code."""

    def supplies(self, masks: Sequence[int]) -> list[Supply]:
        found, unseen = [], self.digits & ~(1 << self.case[1]) if self.case else 0
        for cells, house in self.parts:
            usable = able = 0
            for v in cells:
                if own := masks[v] & (unseen if self.blind >> v & 1 else self.digits):
                    usable, able = usable | own, able + 1
            if able:
                most = min(able, usable.bit_count())
                found.append(Supply(cells, house if len(cells) > 1 else None, usable, most))
        return found

    def spare(self, masks: Sequence[int]) -> int:
        return sum([supply.most for supply in self.supplies(masks)]) - self.need

    def forced(self, masks: Sequence[int], model: Model) -> Iterator[tuple[int, int, int]]:
        """With none to spare, each part gives all that it can: (its places, the cells that this
        narrows, their mask). Either every place is used, or every digit is."""
        for cells, _, usable, most in self.supplies(masks):
            places = mask_of(v for v in cells if masks[v] & usable)
            if most == places.bit_count():
                yield places, places, self.digits
            if most == usable.bit_count() and not (is_single(places) and usable == self.digits):
                yield places, model.derived(Geometry).seeing[places], ~usable

    def allowed(self, masks: Sequence[int], model: Model) -> dict[int, int]:
        allowed: dict[int, int] = {}
        for _, cells, mask in self.forced(masks, model):
            allowed |= {v: allowed.get(v, -1) & mask for v in bits(cells)}
        return allowed

    def step(self, state: State) -> Step | None:
        state.budget.spent += 1
        spare = self.spare(state.masks)
        if spare:
            return Step(self, broken=True) if spare < 0 else None
        if not is_single(self.digits):
            return state.narrowing(self, self.allowed(state.masks, state.model).items())
        # Copies of one digit can lie in many houses, so those are taken one at a time.
        forced = self.forced(state.masks, state.model)
        steps = (state.narrowing(self, ((v, mask) for v in bits(c))) for _, c, mask in forced)
        return next(filter(None, steps), None)

    def argue(self, step: Step, say: Argument) -> None:
        count, cells, model = self.count, self.count.variables, say.model
        gone = concluded(step, model)

        def follows(masks: list[int]) -> bool:
            if self.case or step.broken:
                return self.spare(masks) < 0
            if self.spare(masks):
                return False
            allowed = self.allowed(masks, model)
            return not any(allowed.get(v, -1) & lost for v, lost in gone.items())

        premises = fewest_premises(step, model, cells, follows)
        needed = Needs(cells, self.digits, self.need, len(cells), (count,))
        masks = [premises.known(model, v) for v in range(model.cell_count)]
        if not self.case:
            say.note(needed, count)
        for v in premises.absent:
            say.given([v], masks[v], silent=is_single(self.digits))
        supplied = Supplied(cells, self.digits, tuple(self.supplies(masks)))
        if self.case:
            (cases, code), index = self.case, self.case[0].variables[0]
            apart = model.separating(1 << index, self.blind) if self.blind else []
            with say.suppose(Among((index,), 1 << code)):
                say.so(needed, cases)
                (say.so if apart else say.note)(supplied, *supplied.homes, *apart)
                say.impossible()
        else:
            say.note(supplied, *supplied.homes)
        seen_by = []
        for places, narrowed, mask in () if self.case or step.broken else self.forced(masks, model):
            losers = mask_of(v for v in bits(narrowed) if gone.get(v, 0) & ~mask)
            if losers and narrowed != places:
                homes = [h for h in supplied.homes if not places & ~mask_of(h.variables)][:1]
                say.so(Somewhere(bits(places), ~mask), *([] if is_single(~mask) else homes))
                seen_by += model.separating(losers, places)
        say.conclude(*seen_by, allowed=None if self.case else self.allowed(masks, model))


def _reasons(state: State, count: Count) -> Iterator[ShortSupply]:
    """For the digits that it counts, and for the others."""
    cells, symbols = mask_of(count.variables), state.model.symbols
    sides = ((count.masks[0], count.low), (~count.masks[0], len(count.variables) - count.high))
    for digits, need in sides[: 1 if is_single(count.masks[0]) and count.low > 1 else 2]:
        digits &= symbols
        live = cells & state.places[lowest(digits)] if digits and is_single(digits) else cells
        for parts in _covers(state, cells, live) if need > 1 else ():
            yield ShortSupply(count, digits, need, parts)


def _counts_a_set(count: Count) -> bool:
    size = len(count.variables)
    plain = len(set(count.masks)) == 1 and len(set(count.variables)) == size
    return plain and not is_single(count.masks[0]) and max(count.low, size - count.high) > 1


@technique(
    "spread-copies",
    "Copies spread over houses",
    Level.MEDIUM,
    40,
    "A clue that needs several copies of a digit can take only one from each house.",
    on=Count,
    where=lambda count: needs_a_digit(count) and count.low > 1,
    when=has_peers,
)
@technique(
    "spread-digits",
    "Digits spread over houses",
    Level.MEDIUM,
    41,
    "A clue that needs many digits of one sort may need all that each of its houses can give.",
    on=Count,
    where=_counts_a_set,
    when=has_peers,
)
def spread_digits(state: State, count: Count) -> Step | None:
    model = state.model
    if not model.on_cells(count):
        return None
    if not is_single(count.masks[0]) and model.group_around(mask_of(count.variables)):
        return None
    return next(filter(None, (reason.step(state) for reason in _reasons(state, count))), None)


def _dead_case(state: State, cases: Cases, code: int, count: Count) -> Step | None:
    seeing = state.peers[cases.variables[0]] & mask_of(count.variables)
    found = []
    for reason in _reasons(state, count):
        reason.case, reason.blind = (cases, code), seeing if reason.digits >> code & 1 else 0
        state.budget.spent += 1
        if reason.spare(state.masks) < 0:
            found.append(reason)
    plainest = min(found, key=lambda each: len(each.supplies(state.masks)), default=None)
    return Step(plainest, ((cases.variables[0], 1 << code),)) if plainest else None


@technique(
    "circle-houses",
    "Too few houses for a circled digit",
    Level.MEDIUM,
    38,
    "A digit in counting circles needs that many circles which do not see each other.",
    on=Circles,
)
def circle_houses(state: State, circles: Circles) -> Step | None:
    for digit, cases in circles.choices.items():
        is_open = digit > 1 and state.masks[cases.variables[0]] == UNUSED | USED
        if is_open and (step := _dead_case(state, cases, lowest(USED), circles.counts[digit])):
            return step
    return None


@technique(
    "gauge-reading",
    "Gauge reading",
    Level.MEDIUM,
    42,
    "A reading needs so many neighbours on each side of it, and a house has few such digits.",
    on=Gauge,
)
def gauge_reading(state: State, gauge: Gauge) -> Step | None:
    for reading, count in gauge.counts.items():
        is_open = count.variables and state.masks[gauge.cell] >> reading & 1
        if is_open and (step := _dead_case(state, gauge.cases, reading, count)):
            return step
    return None
