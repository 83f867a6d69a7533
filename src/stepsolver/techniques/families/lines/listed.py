"""Clues that ask for so many copies of a digit, or allow no more: quadruples, counting circles."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import AllDifferent, Clue, Constraint, Count, Model
from stepsolver.constraints.bits import lowest, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.families.cell_clues import UNUSED, USED, Circles
from stepsolver.statements import Argument
from stepsolver.statements.counting import Listed
from stepsolver.techniques.families.one_clue import needs_a_digit
from stepsolver.techniques.geometry import Geometry
from stepsolver.techniques.registry import technique

_MOST_IN_A_SUBSET = 4


@dataclass(slots=True)
class FilledByItsDigits(Reason):
    """The `digits` that these counts ask for have only as many places as they `need`."""

    counts: tuple[Count, ...]
    digits: int
    need: int

    def argue(self, step: Step, say: Argument) -> None:
        cells = self.counts[0].variables
        places = tuple(v for v in cells if step.before[v] & self.digits)
        others = [v for v in cells if v not in places]
        if not step.broken:
            say.given(others, ~self.digits, silent=True)
        say.note(Listed(cells if step.broken else places, self.counts), *self.counts)
        say.given(others if step.broken else (), ~self.digits)
        say.conclude(allowed=dict.fromkeys(places, self.digits))


def _subsets(model: Model) -> dict[Count, list[FilledByItsDigits]]:
    """Sets of a clue's digits, the whole list first. One of its counts stands for the clue."""
    lists: dict[tuple[Clue, tuple[int, ...]], dict[int, Count]] = {}
    for count in filter(needs_a_digit, model.constraints):
        if model.on_cells(count) and not count.bookkeeping:
            lists.setdefault((count.clue, count.variables), {})[count.masks[0]] = count
    found = {}
    for counts in (tuple(each.values()) for each in lists.values() if len(each) > 1):
        sizes = range(2, len(counts)) if len(counts) <= _MOST_IN_A_SUBSET else (2,)
        found[counts[0]] = [
            FilledByItsDigits(part, sum(c.masks[0] for c in part), sum(c.low for c in part))
            for part in (counts, *(part for size in sizes for part in combinations(counts, size)))
        ]
    return found


@technique(
    "listed-digits",
    "Listed digits fill their cells",
    Level.BASIC,
    16,
    "When a clue's digits have only just enough cells to go in, nothing else fits in those cells.",
    on=Count,
    where=needs_a_digit,
    when=lambda model: bool(model.derived(_subsets)),
)
def listed_digits(state: State, count: Count) -> Step | None:
    for reason in state.model.derived(_subsets).get(count, ()):
        places = [v for v in count.variables if state.masks[v] & reason.digits]
        if len(places) < reason.need:
            return Step(reason, broken=True)
        narrowed = [(v, reason.digits) for v in places if len(places) == reason.need]
        if step := state.narrowing(reason, narrowed):
            return step
    return None


@dataclass(slots=True)
class CopiesForced(Reason):
    """Each of these houses, which share no place for the digit, has it only in the clue's cells."""

    source: Constraint
    digit: int
    houses: list[AllDifferent]

    def argue(self, step: Step, say: Argument) -> None:
        bit = 1 << self.digit
        say.rule(self.source)
        for house in self.houses:
            say.places(house, bit, [v for v in house.variables if step.before[v] & bit])
        say.conclude()


def _forcing(state: State, cells: int, digit: int) -> list[AllDifferent]:
    state.budget.spent += 3
    places, found, taken = state.places[digit], [], 0
    houses = state.model.derived(Geometry).houses
    inside = (each for each in houses if each[0] & places and not each[0] & places & ~cells)
    for members, house in sorted(inside, key=lambda each: (each[0] & places).bit_count()):
        if not members & places & taken:
            found.append(house)
            taken |= members
    return found


def _capped(model: Model, constraints: Iterable[Constraint]) -> list[Count]:
    """The counts of clues that allow a digit only so many times."""
    return [
        count
        for count in filter(needs_a_digit, constraints)
        if count.high < len(count.variables) and count.masks[0] & model.symbols
        if model.on_cells(count) and not count.clue.is_finding and not count.bookkeeping
    ]


def _own(model: Model) -> tuple[list[Circles], list[Count]]:
    return model.records(Circles), _capped(model, model.constraints)


@technique(
    "forced-copies",
    "Copies forced into a clue",
    Level.MEDIUM,
    39,
    "Houses that have a digit only inside a counting clue use up the copies that it may have.",
    when=lambda model: bool(model.houses) and any(model.derived(_own)),
)
def forced_copies(state: State, changed: int) -> Step | None:
    all_circles, counts = state.model.derived(_own)
    for circles in all_circles:
        for digit, cases in circles.choices.items():
            if state.masks[selector := cases.variables[0]] == USED | UNUSED:
                for house in _forcing(state, mask_of(circles.cells), digit):
                    return Step(CopiesForced(cases, digit, [house]), ((selector, UNUSED),))
    for count in (*counts, *_capped(state.model, state.facts)):
        cells, digit = mask_of(count.variables), lowest(count.masks[0])
        houses = _forcing(state, cells, digit)[: count.high]
        if len(houses) == count.high:
            rest = cells & ~mask_of(v for house in houses for v in house.variables)
            if step := state.removing(CopiesForced(count, digit, houses), digit, rest):
                return step
    return None
