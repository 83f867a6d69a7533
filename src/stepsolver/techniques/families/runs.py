"""A clue whose digits are one of a few sets, such as the runs of a renban."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_

from stepsolver.constraints import Combinations, Constraint, Model
from stepsolver.constraints.bits import bits, is_single, lowest, union
from stepsolver.constraints.primitives import Codes
from stepsolver.engine import Level, State, Step
from stepsolver.statements import Ways
from stepsolver.techniques.fillings import ListedWays
from stepsolver.techniques.premises import concluded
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


@dataclass(slots=True)
class SetsLeft(ListedWays):
    """No set that is left has the digits removed; or all have the `needed` one, which no other cell
    can hold. With none left, the clue is broken."""

    clue: Combinations
    needed: int = 0

    def rules(self, model: Model) -> Sequence[Constraint]:
        return [self.clue]

    def ways(self, masks: Sequence[int]) -> Ways:
        sets = ((bits(digits),) for digits in possible_sets(self.clue, masks))
        return Ways.of([self.clue.variables], sets, [self.clue])

    def test(self, step: Step, model: Model, most: int) -> Callable[[list[int]], bool]:
        lost = concluded(step, model)
        others = [v for v in self.clue.variables if v not in lost]
        gone = -1 if step.broken else union(lost.values())

        def follows(masks: list[int]) -> bool:
            if len(sets := possible_sets(self.clue, masks)) > most:
                return False
            if self.needed:
                elsewhere = union(masks[v] for v in others)
                return bool(reduce(and_, sets, self.needed & ~elsewhere))
            return not union(sets) & gone

        return follows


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
    unused = ~union(sets)
    if removed := tuple((v, masks[v] & unused) for v in clue.variables if masks[v] & unused):
        return Step(SetsLeft(clue), removed)
    once = twice = 0
    for v in clue.variables:
        twice |= once & masks[v]
        once |= masks[v]
    in_one_place = reduce(and_, sets) & ~twice
    for v in clue.variables:
        if masks[v] & in_one_place and not is_single(masks[v]):
            digit = lowest(masks[v] & in_one_place)
            return state.narrowing(SetsLeft(clue, 1 << digit), [(v, 1 << digit)])
    return None
