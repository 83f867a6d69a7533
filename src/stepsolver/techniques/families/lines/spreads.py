"""A clue that counts some digits over several houses gets only so many from each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from stepsolver.constraints import AllDifferent, Cases, Clue, Constraint, Count, Model
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.lines.circles import UNUSED, USED, selectors
from stepsolver.techniques.families.lines.gauges import Supply, supply_of
from stepsolver.techniques.families.lines.listed import covers
from stepsolver.techniques.geometry import Geometry, has_peers
from stepsolver.techniques.premises import concluded, fewest_premises
from stepsolver.techniques.registry import technique

_COUNTING = ("counting-circles", "look-and-say")


@dataclass(slots=True)
class AllSupplied(Reason):
    """The count needs `need` cells among `digits`, and the parts can supply no more than that."""

    count: Count
    digits: int
    need: int
    parts: Sequence[tuple[int, AllDifferent | None]]

    def supplies(self, masks: Sequence[int]) -> list[Supply]:
        return [supply_of(cells, house, self.digits, masks) for cells, house in self.parts]

    def allowed(self, masks: Sequence[int]) -> dict[int, int] | None:
        """What follows if every part has to give all that it can. None if even that is too few."""
        supplies = self.supplies(masks)
        if (spare := sum(supply.most for supply in supplies) - self.need) < 0:
            return None
        allowed: dict[int, int] = {}
        for supply in () if spare else supplies:
            able = [v for v in bits(supply.cells) if masks[v] & self.digits]
            if supply.most == len(able):
                allowed |= {v: allowed.get(v, -1) & self.digits for v in able}
            if supply.house and supply.most == supply.digits.bit_count():
                rest = bits(mask_of(supply.house.variables) & ~supply.cells)
                allowed |= {v: allowed.get(v, -1) & ~supply.digits for v in rest}
        return allowed

    def evidence(self, step: Step, model: Model) -> Evidence:
        def follows(masks: list[int]) -> bool:
            allowed, lost = self.allowed(masks), concluded(step, model).items()
            if allowed is None or step.broken:
                return allowed is None
            return not any(allowed.get(v, -1) & gone for v, gone in lost)

        evidence = fewest_premises(step, model, self.count.variables, follows).cite(self.count)
        known = [evidence.known(model, v) for v in range(model.cell_count)]
        for cells, house, _, most in self.supplies(known):
            limits = most < sum(bool(known[v] & self.digits) for v in bits(cells))
            if house and (limits or mask_of(house.variables) & mask_of(step.changed) & ~cells):
                evidence.cite(house)
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (*self.count.variables, *step.changed)


def _counts_a_set(count: Count) -> bool:
    size = len(count.variables)
    plain = len(set(count.masks)) == 1 and len(set(count.variables)) == size
    return plain and not is_single(count.masks[0]) and max(count.low, size - count.high) > 1


def _tests(model: Model, count: Count) -> list[AllSupplied]:
    cells, size = mask_of(count.variables), len(count.variables)
    if not model.on_cells(count) or model.group_around(cells):
        return []
    sides = ((count.masks[0], count.low), (~count.masks[0], size - count.high))
    return [
        AllSupplied(count, model.symbols & digits, need, parts)
        for digits, need in sides
        for parts in dict.fromkeys(map(tuple, covers(model, cells)))
        if need > 1
    ]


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
    if (_tests, count) not in state.memo:
        state.memo[_tests, count] = _tests(state.model, count)
    for test in state.memo[_tests, count]:
        state.budget.spent += 2
        if (allowed := test.allowed(state.masks)) is None:
            return Step(test, broken=True)
        if step := state.narrowing(test, allowed.items()):
            return step
    return None


@dataclass(slots=True)
class CopiesForced(Reason):
    """Each of these houses, which share no place for the digit, has it only in the clue's cells."""

    source: Constraint
    cells: int
    digit: int
    houses: tuple[AllDifferent, ...]

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence, seen = Evidence([self.source, *self.houses]), 0
        for members in (mask_of(house.variables) for house in self.houses):
            for v in bits(members & (~self.cells | seen)):
                evidence.lacks(v, 1 << self.digit)
            seen |= members
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (v for house in self.houses for v in house.variables)


def _forcing(state: State, cells: int, digit: int) -> list[tuple[int, AllDifferent]]:
    places, found, taken = state.places[digit], [], 0
    inside = (
        each for each in state.model.derived(Geometry).houses if not each[0] & places & ~cells
    )
    for members, house in sorted(inside, key=lambda each: (each[0] & places).bit_count()):
        if not members & places & taken:
            found.append((members, house))
            taken |= members
    return found


def _limits_a_digit(model: Model, count: Constraint) -> bool:
    return (
        isinstance(count, Count)
        and count.clue.kind in _COUNTING
        and 0 < count.high < len(set(count.variables)) == len(count.variables)
        and len(set(count.masks)) == 1
        and is_single(count.masks[0] & model.symbols)
        and is_single(count.masks[0])
        and model.on_cells(count)
    )


def _circles(model: Model) -> list[Clue]:
    return [clue for clue in model.clues if clue.kind == "counting-circles" and clue.rule]


@technique(
    "forced-copies",
    "Copies forced into a clue",
    Level.MEDIUM,
    39,
    "Houses that have a digit only inside a counting clue use up the copies that it may have.",
    when=lambda model: bool(model.houses) and any(c.kind in _COUNTING for c in model.clues),
)
def forced_copies(state: State, changed: int) -> Step | None:
    model = state.model
    for clue in model.derived(_circles):
        for digit, cases in selectors(clue).items():
            if state.masks[cases.variables[0]] == USED | UNUSED and (
                step := _used(state, cases, digit)
            ):
                return step
    for count in (*model.constraints, *state.facts):
        if isinstance(count, Count) and _limits_a_digit(model, count):
            cells, digit = mask_of(count.variables), lowest(count.masks[0])
            state.budget.spent += 3
            found = _forcing(state, cells, digit)[: count.high]
            if len(found) == count.high:
                reason = CopiesForced(count, cells, digit, tuple(house for _, house in found))
                for members, _ in found:
                    cells &= ~members
                if step := state.removing(reason, digit, cells):
                    return step
    return None


def _used(state: State, cases: Cases, digit: int) -> Step | None:
    cells = mask_of(cases.variables[1:])
    state.budget.spent += 3
    for _, house in _forcing(state, cells, digit):
        return Step(CopiesForced(cases, cells, digit, (house,)), ((cases.variables[0], UNUSED),))
    return None
