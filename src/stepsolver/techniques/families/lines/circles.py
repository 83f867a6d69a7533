"""Counting circles: which digits they can use."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice

from stepsolver.constraints import AllDifferent, Combinations, Model
from stepsolver.constraints.bits import bits, mask_of, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.families.cell_clues import UNUSED, USED, Circles
from stepsolver.statements import Argument, Ways
from stepsolver.statements.counting import DigitsInUse, Varied
from stepsolver.techniques.facts import one_of, total
from stepsolver.techniques.families.lines.ties import fresh
from stepsolver.techniques.geometry import Geometry
from stepsolver.techniques.premises import fewest_premises
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES

_FEW_SETS = 3


@dataclass(slots=True)
class CircleSum(Reason):
    """`crowded` circles lie in `houses` with no cell in common, so a digit fills one in each."""

    circles: Circles
    houses: tuple[AllDifferent, ...] = ()
    crowded: int = 0

    def sets(self, masks: Sequence[int]) -> list[int]:
        """The sets of digits that add up to the number of circles, or one too many to list."""
        choices = [(digit, masks[v]) for digit, v in self.circles.selectors.items()]
        reachable = [1]
        for digit, mask in choices:
            sums = reachable[-1]
            reachable.append((sums if mask & UNUSED else 0) | (sums << digit if mask & USED else 0))

        def making(size: int, total: int) -> Iterator[int]:
            if total < 0 or not reachable[size] >> total & 1:
                return
            if not size:
                yield 0
                return
            digit, mask = choices[size - 1]
            if mask & UNUSED:
                yield from making(size - 1, total)
            if mask & USED:
                yield from (rest | 1 << digit for rest in making(size - 1, total - digit))

        def fills_the_houses(digits: int) -> bool:
            return sum(min(d, len(self.houses)) for d in bits(digits)) >= self.crowded.bit_count()

        found = filter(fills_the_houses, making(len(choices), len(self.circles.cells)))
        return list(islice(found, MOST_CASES + 1))

    def allowed(self, masks: Sequence[int]) -> dict[int, int]:
        """By selector, the choices that some set makes."""
        sets, selectors = self.sets(masks), self.circles.selectors.items()
        if len(sets) > MOST_CASES:
            return {}
        return {v: mask_of(each >> digit & 1 for each in sets) for digit, v in selectors}

    def step(self, state: State) -> Step | None:
        state.budget.spent += 5
        allowed = self.allowed(state.masks)
        if not all(allowed.values()):
            return Step(self, broken=True)
        return state.narrowing(self, allowed.items())

    def say_sets(
        self, step: Step, say: Argument, cells: Sequence[int], follows: Callable[[list[int]], bool]
    ) -> list[int]:
        """Returns the candidates that the argument needs, of the selectors and some cells."""
        circles, model, selectors = self.circles, say.model, self.circles.selectors
        premises = fewest_premises(step, model, (*cells, *selectors.values()), follows)
        masks = [premises.known(model, v) for v in range(len(model.variables))]
        say.rule(*circles.clue.constraints, record=circles)
        for v in selectors.values():
            say.given([v], masks[v])
        if self.houses:
            say.note(Varied(bits(self.crowded), self.houses), *self.houses)
        say.so(DigitsInUse(tuple(selectors.values()), tuple(selectors), tuple(self.sets(masks))))
        return masks

    def argue(self, step: Step, say: Argument) -> None:
        def follows(masks: list[int]) -> bool:
            if step.broken:
                return not self.sets(masks)
            allowed = self.allowed(masks)
            return not any(gone & allowed.get(v, -1) for v, gone in step.removed)

        say.conclude(allowed=self.allowed(self.say_sets(step, say, (), follows)))


def _sums(model: Model) -> dict[Circles, list[CircleSum]]:
    """With no houses, then with the fullest house, and the fullest two."""
    found = {}
    for circles in model.records(Circles):
        cells, found[circles] = mask_of(circles.cells), [CircleSum(circles)]
        groups = [(m & cells, g) for m, g in model.derived(Geometry).groups if m & cells]
        pairs = (pair for pair in combinations(groups, 2) if not pair[0][0] & pair[1][0])
        for choices in (combinations(groups, 1), pairs):
            sums = (
                CircleSum(circles, tuple(g for _, g in c), sum(m for m, _ in c)) for c in choices
            )
            found[circles] += sorted(sums, key=lambda each: -each.crowded.bit_count())[:1]
    return found


@technique(
    "circle-sum",
    "Counting circles add up",
    Level.BASIC,
    72,
    "The different digits in counting circles add up to the number of circles.",
    on=Circles,
)
def circle_sum(state: State, circles: Circles) -> Step | None:
    return CircleSum(circles).step(state)


@technique(
    "circle-variety",
    "Circles that see each other",
    Level.MEDIUM,
    37,
    "Counting circles in one house hold different digits, so the circles must use enough digits.",
    on=Circles,
)
def circle_variety(state: State, circles: Circles) -> Step | None:
    steps = (each.step(state) for each in state.model.derived(_sums)[circles][1:])
    return next(filter(None, steps), None)


def _fitting(sets: Iterable[int], cells: Sequence[int], masks: Sequence[int]) -> list[int] | None:
    """What cells that see each other can draw from one of the sets, if that is few enough."""
    offered, found = union(masks[v] for v in cells), set[int]()
    for digits in sets:
        for chosen in combinations(bits(digits & offered), len(cells)):
            if Ways.of([cells], [(chosen,)]).is_possible(masks):
                found.add(mask_of(chosen))
            if len(found) > MOST_CASES:
                return None
    return sorted(found)


@dataclass(slots=True)
class CirclesInHouse(Reason):
    """The circles of one house take their digits from one set, and not from a mixture of them."""

    adding: CircleSum
    house: AllDifferent
    fact: Combinations

    def argue(self, step: Step, say: Argument) -> None:
        cells = self.fact.variables

        def follows(masks: list[int]) -> bool:
            sets = self.adding.sets(masks)
            held = _fitting(sets, cells, masks) if len(sets) <= _FEW_SETS else None
            return held is not None and set(held) <= set(self.fact.sets)

        masks = self.adding.say_sets(step, say, cells, follows)
        for v in cells:
            say.given([v], masks[v])
        say.conclude(self.house)


@technique(
    "circles-in-house",
    "Circles of one house",
    Level.HARD,
    20,
    "When the circles can use only two or three sets of digits, those in a house draw on one set.",
    on=Circles,
)
def circles_in_house(state: State, circles: Circles) -> Step | None:
    model, masks = state.model, state.masks
    adding = min(model.derived(_sums)[circles], key=lambda each: len(each.sets(masks)))
    if not 1 < len(sets := adding.sets(masks)) <= _FEW_SETS:
        return None
    for members, house in model.derived(Geometry).groups:
        cells = bits(members & mask_of(circles.cells) & state.open)
        state.budget.spent += 5
        held = _fitting(sets, cells, masks) if len(cells) > 1 else None
        if held and held != _fitting([model.symbols], cells, masks):
            fact, totals = one_of(cells, held), {sum(bits(digits)) for digits in held}
            same = [total(dict.fromkeys(cells, 1), *totals)] if len(totals) == 1 else []
            reason = CirclesInHouse(adding, house, fact)
            if step := fresh(state, reason, (cells, *held), fact, *same):
                return step
    return None
