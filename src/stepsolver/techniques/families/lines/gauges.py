"""A pressure gauge counts neighbours that cannot repeat a digit within a house."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Cases, Clue, Count, Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.lines.listed import covers
from stepsolver.techniques.premises import fewest_premises
from stepsolver.techniques.registry import technique


class Supply(NamedTuple):
    """How many of some cells, which share `house`, can hold one of `digits`."""

    cells: int
    house: AllDifferent | None
    digits: int
    most: int


def supply_of(cells: int, house: AllDifferent | None, digits: int, masks: Sequence[int]) -> Supply:
    able = [masks[v] & digits for v in bits(cells) if masks[v] & digits]
    usable = mask_of(digit for mask in able for digit in bits(mask))
    return Supply(cells, house, usable, min(len(able), usable.bit_count()))


@dataclass(slots=True)
class ShortOfDigits(Reason):
    """The reading needs `need` neighbours among `digits`, and the parts cannot supply so many."""

    cases: Cases
    reading: int
    digits: int
    need: int
    parts: list[tuple[int, AllDifferent | None]]

    def supplies(self, masks: Sequence[int]) -> list[Supply]:
        found, gauge = [], self.cases.variables[0]
        for cells, house in self.parts:
            shares = house is not None and gauge in house.variables
            digits = self.digits & ~(1 << self.reading) if shares else self.digits
            found.append(supply_of(cells, house, digits, masks))
        return found

    def fails(self, masks: Sequence[int]) -> bool:
        return sum(supply.most for supply in self.supplies(masks)) < self.need

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = fewest_premises(step, model, self.cases.variables[1:], self.fails)
        return evidence.cite(self.cases, *(house for _, house in self.parts if house))

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.cases.variables


def _tests(model: Model) -> dict[Clue, list[ShortOfDigits]]:
    """For each reading: the neighbours that it counts, and those that it does not."""
    found: dict[Clue, list[ShortOfDigits]] = {}
    for cases in model.constraints:
        if isinstance(cases, Cases) and cases.clue.kind == "pressure-gauge" and cases.clue.rule:
            splits = [*dict.fromkeys(map(tuple, covers(model, mask_of(cases.variables[1:]))))]
            for reading, (count,) in cases.branches.items():
                assert isinstance(count, Count)
                counted = count.masks[0] if count.masks else 0
                sides = ((counted, reading), (model.symbols & ~counted, len(count.masks) - reading))
                found.setdefault(cases.clue, []).extend(
                    ShortOfDigits(cases, reading, digits, need, list(parts))
                    for digits, need in sides
                    for parts in splits
                    if need > 1
                )
    return found


@technique(
    "gauge-reading",
    "Gauge reading",
    Level.MEDIUM,
    42,
    "A reading needs so many neighbours on each side of it, and a house has few such digits.",
    on="pressure-gauge",
)
def gauge_reading(state: State, clue: Clue) -> Step | None:
    for test in state.model.derived(_tests).get(clue, ()):
        gauge = test.cases.variables[0]
        if state.masks[gauge] >> test.reading & 1:
            state.budget.spent += 1
            if test.fails(state.masks):
                return Step(test, ((gauge, 1 << test.reading),))
    return None
