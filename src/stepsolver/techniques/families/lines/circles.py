"""Counting circles: which digits they can use."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from stepsolver.constraints import AllDifferent, Cases, Clue, Count, Model
from stepsolver.constraints.bits import bits, lowest, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.lines.listed import cite_cover, least_cover
from stepsolver.techniques.premises import fewest_premises
from stepsolver.techniques.registry import technique

UNUSED, USED = 0b01, 0b10
MOST_SETS = 12


def _count(cases: Cases) -> Count:
    (count,) = cases.branches[1]
    assert isinstance(count, Count)
    return count


def selectors(clue: Clue) -> dict[int, Cases]:
    """By digit, the choice of whether the circles use it."""
    return {lowest(_count(c).masks[0]): c for c in clue.constraints if isinstance(c, Cases)}


def digit_sets(clue: Clue, masks: Sequence[int]) -> list[int]:
    """The sets of digits that add up to the number of circles, or one too many to list."""
    choices = [(digit, masks[cases.variables[0]]) for digit, cases in selectors(clue).items()]
    reachable = [1]
    for digit, mask in choices:
        totals = reachable[-1]
        reachable.append((totals if mask & UNUSED else 0) | (totals << digit if mask & USED else 0))

    def sets(size: int, total: int) -> Iterable[int]:
        if total < 0 or not reachable[size] >> total & 1:
            return
        if not size:
            yield 0
            return
        digit, mask = choices[size - 1]
        if mask & UNUSED:
            yield from sets(size - 1, total)
        if mask & USED:
            yield from (rest | 1 << digit for rest in sets(size - 1, total - digit))

    return list(islice(sets(len(choices), len(clue.cells)), MOST_SETS + 1))


def _ruled_out(clue: Clue, masks: Sequence[int]) -> dict[int, int]:
    """By selector, the choices that no set makes."""
    sets = digit_sets(clue, masks)
    return {
        cases.variables[0]: ~mask_of(each >> digit & 1 for each in sets)
        for digit, cases in selectors(clue).items()
        if len(sets) <= MOST_SETS
    }


@dataclass(slots=True)
class CircleSum(Reason):
    clue: Clue

    def evidence(self, step: Step, model: Model) -> Evidence:
        def follows(masks: list[int]) -> bool:
            if step.broken:
                return not digit_sets(self.clue, masks)
            found = _ruled_out(self.clue, masks)
            return all(not gone & ~found.get(v, 0) for v, gone in step.removed)

        choices = (cases.variables[0] for cases in selectors(self.clue).values())
        return fewest_premises(step, model, choices, follows).cite(*self.clue.constraints)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (model.index[cell] for cell in self.clue.cells)


@technique(
    "circle-sum",
    "Counting circles add up",
    Level.BASIC,
    72,
    "The different digits in counting circles add up to the number of circles.",
    on="counting-circles",
)
def circle_sum(state: State, clue: Clue) -> Step | None:
    masks = state.masks
    state.budget.spent += 5
    if not digit_sets(clue, masks):
        return Step(CircleSum(clue), broken=True)
    removed = ((v, masks[v] & gone) for v, gone in _ruled_out(clue, masks).items())
    found = tuple((v, gone) for v, gone in removed if gone)
    return Step(CircleSum(clue), found) if found else None


@dataclass(slots=True)
class CircleFilled(Reason):
    """A circle holds the digit, so the digit is in use."""

    cases: Cases
    cell: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        return Evidence([self.cases]).candidates_of([self.cell], step.before)


@technique(
    "circled-digit",
    "Circled digit",
    Level.BASIC,
    26,
    "A digit in one counting circle is in exactly that many of them.",
    on="counting-circles",
)
def circled_digit(state: State, clue: Clue) -> Step | None:
    for digit, cases in selectors(clue).items():
        selector = cases.variables[0]
        filled = mask_of(cases.variables[1:]) & state.places[digit] & ~state.open
        if filled and state.masks[selector] & UNUSED:
            return Step(CircleFilled(cases, lowest(filled)), ((selector, UNUSED),))
    return None


@dataclass(slots=True)
class TooFewHouses(Reason):
    """The circles that can hold a digit lie in fewer houses than it needs copies."""

    cases: Cases
    count: Count
    parts: list[tuple[int, AllDifferent | None]]

    def evidence(self, step: Step, model: Model) -> Evidence:
        return cite_cover(Evidence([self.cases]), self.count, self.parts)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (v for cells, _ in self.parts for v in bits(cells))


@technique(
    "circle-houses",
    "Too few houses for a circled digit",
    Level.MEDIUM,
    38,
    "A digit in counting circles needs that many circles which do not see each other.",
    on="counting-circles",
)
def circle_houses(state: State, clue: Clue) -> Step | None:
    for digit, cases in selectors(clue).items():
        selector, count = cases.variables[0], _count(cases)
        if state.masks[selector] == UNUSED | USED:
            parts = least_cover(state, mask_of(count.variables) & state.places[digit])
            if 0 < len(parts) < digit:
                return Step(TooFewHouses(cases, count, parts), ((selector, USED),))
    return None
