"""A clue whose digits are one of a few sets, such as the runs of a renban."""

from collections.abc import Iterable
from dataclasses import dataclass

from stepsolver.constraints import Combinations, Model
from stepsolver.constraints.bits import is_single, lowest
from stepsolver.constraints.primitives import Codes
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.premises import concluded, fewest_premises
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES


def possible_sets(clue: Combinations, masks: Codes) -> list[int]:
    """The sets that have a digit for every cell, and a cell for every digit."""
    sets, anywhere = list(clue.sets), 0
    for v in clue.variables:
        mask = masks[v]
        anywhere |= mask
        sets = [digits for digits in sets if digits & mask]
    return [digits for digits in sets if not digits & ~anywhere]


def _used(sets: Iterable[int]) -> int:
    used = 0
    for digits in sets:
        used |= digits
    return used


def _shared(sets: Iterable[int]) -> int:
    shared = -1
    for digits in sets:
        shared &= digits
    return shared


@dataclass(slots=True)
class SetsLeft(Reason):
    """No set that is left has the digits removed. With none left, the clue is broken."""

    clue: Combinations

    def evidence(self, step: Step, model: Model) -> Evidence:
        gone = -1 if step.broken else _used(concluded(step, model).values())

        def follows(masks: list[int]) -> bool:
            sets = possible_sets(self.clue, masks)
            return len(sets) <= MOST_CASES and not _used(sets) & gone

        return fewest_premises(step, model, self.clue.variables, follows).cite(self.clue)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.clue.variables


@dataclass(slots=True)
class OnePlaceInClue(Reason):
    """Every set that is left has the digit, and only `cell` can hold it."""

    clue: Combinations
    cell: int
    digit: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        bit, others = 1 << self.digit, [v for v in self.clue.variables if v != self.cell]

        def follows(masks: list[int]) -> bool:
            sets = possible_sets(self.clue, masks)
            elsewhere = _used(masks[v] for v in others)
            return len(sets) <= MOST_CASES and bool(_shared(sets) & bit & ~elsewhere)

        return fewest_premises(step, model, self.clue.variables, follows).cite(self.clue)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.clue.variables


@technique(
    "digit-sets",
    "Possible sets of digits",
    Level.BASIC,
    36,
    "A clue such as a renban holds one of a few sets of digits, and its cells rule some sets out.",
    on=Combinations,
)
def digit_sets(state: State, clue: Combinations) -> Step | None:
    masks = state.masks
    sets = possible_sets(clue, masks)
    if not sets:
        return Step(SetsLeft(clue), broken=True)
    if len(sets) > MOST_CASES:
        return None
    unused = ~_used(sets)
    if removed := tuple((v, masks[v] & unused) for v in clue.variables if masks[v] & unused):
        return Step(SetsLeft(clue), removed)
    once = twice = 0
    for v in clue.variables:
        twice |= once & masks[v]
        once |= masks[v]
    lonely = _shared(sets) & ~twice
    for v in clue.variables:
        if masks[v] & lonely and not is_single(masks[v]):
            digit = lowest(masks[v] & lonely)
            return state.narrowing(OnePlaceInClue(clue, v, digit), [(v, 1 << digit)])
    return None
