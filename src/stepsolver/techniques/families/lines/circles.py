"""Counting circles: which digits they can use."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Cases, Clue, Combinations, Count, Model
from stepsolver.constraints.bits import bits, lowest, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.facts import one_of, total
from stepsolver.techniques.families.lines.listed import cite_cover, least_covers
from stepsolver.techniques.families.sums.matching import fits
from stepsolver.techniques.geometry import Geometry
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


class Crowd(NamedTuple):
    """Houses with no cell in common, and how many circles they have. A digit fills one in each."""

    houses: tuple[AllDifferent, ...] = ()
    circles: int = 0

    def takes(self, digits: int) -> bool:
        return sum(min(digit, len(self.houses)) for digit in bits(digits)) >= self.circles


def _crowds(model: Model) -> dict[Clue, list[Crowd]]:
    """By clue: no houses, then its fullest house, and its fullest two."""
    found = {}
    for clue in (clue for clue in model.clues if clue.kind == "counting-circles"):
        circles, found[clue] = mask_of(model.index[cell] for cell in clue.cells), [Crowd()]
        groups = [(m & circles, g) for m, g in model.derived(Geometry).groups if m & circles]
        pairs = (pair for pair in combinations(groups, 2) if not pair[0][0] & pair[1][0])
        for choices in (combinations(groups, 1), pairs):
            crowds = (
                Crowd(tuple(g for _, g in c), sum(m for m, _ in c).bit_count()) for c in choices
            )
            found[clue] += sorted(crowds, key=lambda crowd: -crowd.circles)[:1]
    return found


def digit_sets(clue: Clue, crowd: Crowd, masks: Sequence[int]) -> list[int]:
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

    return list(islice(filter(crowd.takes, sets(len(choices), len(clue.cells))), MOST_SETS + 1))


def _ruled_out(clue: Clue, crowd: Crowd, masks: Sequence[int]) -> dict[int, int]:
    """By selector, the choices that no set makes."""
    sets = digit_sets(clue, crowd, masks)
    return {
        cases.variables[0]: ~mask_of(each >> digit & 1 for each in sets)
        for digit, cases in selectors(clue).items()
        if len(sets) <= MOST_SETS
    }


@dataclass(slots=True)
class CircleSum(Reason):
    clue: Clue
    crowd: Crowd

    def evidence(self, step: Step, model: Model) -> Evidence:
        def follows(masks: list[int]) -> bool:
            if step.broken:
                return not digit_sets(self.clue, self.crowd, masks)
            found = _ruled_out(self.clue, self.crowd, masks)
            return all(not gone & ~found.get(v, 0) for v, gone in step.removed)

        choices = (cases.variables[0] for cases in selectors(self.clue).values())
        evidence = fewest_premises(step, model, choices, follows)
        return evidence.cite(*self.clue.constraints, *self.crowd.houses)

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
    return _summed(state, CircleSum(clue, Crowd()))


@technique(
    "circle-variety",
    "Circles that see each other",
    Level.MEDIUM,
    37,
    "Counting circles in one house hold different digits, so the circles must use enough digits.",
    on="counting-circles",
)
def circle_variety(state: State, clue: Clue) -> Step | None:
    steps = (_summed(state, CircleSum(clue, c)) for c in state.model.derived(_crowds)[clue][1:])
    return next(filter(None, steps), None)


def _summed(state: State, reason: CircleSum) -> Step | None:
    masks = state.masks
    state.budget.spent += 5
    if not digit_sets(reason.clue, reason.crowd, masks):
        return Step(reason, broken=True)
    ruled_out = _ruled_out(reason.clue, reason.crowd, masks)
    found = tuple((v, masks[v] & gone) for v, gone in ruled_out.items() if masks[v] & gone)
    return Step(reason, found) if found else None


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
            parts = least_covers(state, mask_of(count.variables) & state.places[digit])[0]
            if 0 < len(parts) < digit:
                return Step(TooFewHouses(cases, count, parts), ((selector, USED),))
    return None


_FEW_SETS = 3


def shared_out(clue: Clue, crowd: Crowd, cells: int, masks: Sequence[int]) -> list[int] | None:
    """The digits that circles which see each other can hold, if the circles have few sets."""
    sets = digit_sets(clue, crowd, masks)
    if len(sets) > _FEW_SETS:
        return None
    return _fitting(sets, [masks[v] for v in bits(cells)])


def _fitting(sets: Iterable[int], own: list[int]) -> list[int] | None:
    offered = mask_of(digit for mask in own for digit in bits(mask))
    choices = (combinations(bits(digits & offered), len(own)) for digits in sets)
    tried = (mask_of(chosen) for each in choices for chosen in each)
    found = (digits for digits in tried if fits(tuple(mask & digits for mask in own)))
    listed = sorted(set(islice(found, _FEW_SETS * MOST_SETS + 1)))
    return listed if len(listed) <= MOST_SETS else None


@dataclass(slots=True)
class CirclesInHouse(Reason):
    """The circles of one house take their digits from one set, and not from a mixture of them."""

    clue: Clue
    crowd: Crowd
    house: AllDifferent
    fact: Combinations

    def evidence(self, step: Step, model: Model) -> Evidence:
        def follows(masks: list[int]) -> bool:
            held = shared_out(self.clue, self.crowd, mask_of(self.fact.variables), masks)
            return held is not None and set(held) <= set(self.fact.sets)

        choices = (cases.variables[0] for cases in selectors(self.clue).values())
        evidence = fewest_premises(step, model, (*self.fact.variables, *choices), follows)
        return evidence.cite(*self.clue.constraints, *self.crowd.houses, self.house)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.fact.variables


@technique(
    "circles-in-house",
    "Circles of one house",
    Level.HARD,
    20,
    "When the circles can use only two or three sets of digits, those in a house draw on one set.",
    on="counting-circles",
)
def circles_in_house(state: State, clue: Clue) -> Step | None:
    model, masks = state.model, state.masks
    circles = mask_of(model.index[cell] for cell in clue.cells) & state.open
    crowd = min(model.derived(_crowds)[clue], key=lambda c: len(digit_sets(clue, c, masks)))
    if not 1 < len(digit_sets(clue, crowd, masks)) <= _FEW_SETS:
        return None
    for members, house in model.derived(Geometry).groups:
        cells = bits(members & circles)
        state.budget.spent += 5
        held = shared_out(clue, crowd, members & circles, masks) if len(cells) > 1 else None
        if not held or held == _fitting([model.symbols], [masks[v] for v in cells]):
            continue
        key = circles_in_house, cells, tuple(held)
        if key not in state.memo:
            totals = {sum(bits(digits)) for digits in held}
            same = [total(dict.fromkeys(cells, 1), *totals)] if len(totals) == 1 else []
            state.memo[key] = (one_of(cells, held), *same)
        if (facts := state.memo[key])[0] not in state.facts:
            return Step(CirclesInHouse(clue, crowd, house, facts[0]), facts=facts)
    return None
