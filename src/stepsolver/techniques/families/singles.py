"""A cell with one digit left, and a digit with one cell left."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from stepsolver.constraints import AllDifferent, Model
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of, union
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.statements import Argument, Somewhere
from stepsolver.techniques.registry import technique, techniques_of

SINGLES = ("naked-single", "hidden-single")


@dataclass(slots=True)
class NakedSingle(Reason):
    cell: int
    digit: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        return Evidence().within(self.cell, 1 << self.digit)

    def argue(self, step: Step, say: Argument) -> None:
        say.blocked([self.cell], say.model.symbols & ~(1 << self.digit))
        say.conclude()


@dataclass(slots=True)
class HiddenSingle(Reason):
    """`cell` is the one place for `digit` in `house`, or None if it has no place."""

    house: AllDifferent
    digit: int
    cell: int | None

    def evidence(self, step: Step, model: Model) -> Evidence:
        absent = {v: 1 << self.digit for v in self.house.variables if v != self.cell}
        return Evidence([self.house], absent)

    def argue(self, step: Step, say: Argument) -> None:
        cells, digit = self.house.variables, 1 << self.digit
        say.note(Somewhere(cells, digit, self.house), self.house)
        say.blocked((v for v in cells if v != self.cell), digit)
        say.premises(silent=True)
        say.conclude()


@technique(
    "naked-single",
    "Naked single",
    Level.BASIC,
    0,
    "When every digit but one is ruled out of a cell, that one goes there.",
)
def naked_single(state: State, changed: int) -> Step | None:
    masks = state.masks
    cells = changed & state.open
    if cells.bit_count() > len(state.places):
        cells &= ~_with_a_choice(state)
    while cells:
        low = cells & -cells
        cell = low.bit_length() - 1
        mask = masks[cell]
        if not mask & (mask - 1):
            digit = mask.bit_length() - 1
            return Step(NakedSingle(cell, digit), (), ((cell, digit),))
        cells ^= low
    return None


def _with_a_choice(state: State) -> int:
    """Quicker by digit than by cell: those that turn up twice."""
    once = twice = 0
    for places in state.places:
        twice |= once & places
        once |= places
    return twice


def _house_masks(model: Model) -> tuple[tuple[int, AllDifferent], ...]:
    return tuple((mask_of(house.variables), house) for house in model.houses)


def _suspects(state: State) -> int:
    """Empty cells. A house with none of them has no digit with one place, or with none."""
    places = map(state.places.__getitem__, state.model.board.symbols)
    return union(map(state.model.derived(_lone_places), places)) & state.open


def _lone_places(model: Model) -> Callable[[int], int]:
    """Most digits have the same places as at the last look, so their houses need no other."""
    houses = [cells for cells, _ in model.derived(_house_masks)]

    @lru_cache(maxsize=1 << 12)
    def lone(places: int) -> int:
        """Those that are alone in some house, and all the cells of a house that has none."""
        found = 0
        for cells in houses:
            if (inside := places & cells).bit_count() < 2:
                found |= inside or cells
        return found

    return lone


@technique(
    "hidden-single",
    "Hidden single",
    Level.BASIC,
    1,
    "A full house holds every digit, so a digit with one place left in it goes there.",
    when=lambda model: bool(model.houses),
)
def hidden_single(state: State, changed: int) -> Step | None:
    masks, open_cells, suspects = state.masks, state.open, _suspects(state)
    for cells, house in state.model.derived(_house_masks) if suspects else ():
        if not cells & suspects or not cells & changed:
            continue
        once = twice = 0
        for v in (empty := bits(cells & open_cells)):
            twice |= once & masks[v]
            once |= masks[v]
        # Empty cells have lost the written digits, and the house lacks as many as it has of them.
        if once.bit_count() < len(empty):
            digit = next(d for d in bits(state.model.symbols) if not state.places[d] & cells)
            return Step(HiddenSingle(house, digit, None), broken=True)
        if once != twice:
            digit = lowest(once ^ twice)
            cell = lowest(state.places[digit] & cells)
            return Step(HiddenSingle(house, digit, cell), (), ((cell, digit),))
    return None


def every_single(state: State) -> Iterator[Step]:
    """Plainest first: a house's last cell, a digit's place in a box or a line, a last candidate."""
    naked, hidden = (each.info for each in techniques_of("singles"))
    masks, before, found = state.masks, tuple(state.masks), []
    suspects = _suspects(state)
    for cells, house in state.model.derived(_house_masks) if suspects else ():
        once = twice = 0
        for v in (empty := bits(cells & state.open) if cells & suspects else ()):
            twice |= once & masks[v]
            once |= masks[v]
        effort = len(empty) > 1, house.clue.kind != "box", len(empty)
        found += [(effort, house, d, lowest(state.places[d] & cells)) for d in bits(once ^ twice)]
    for _, house, digit, cell in sorted(found, key=itemgetter(0)):
        yield Step(
            HiddenSingle(house, digit, cell), (), ((cell, digit),), technique=hidden, before=before
        )
    for cell in bits(state.open & ~_with_a_choice(state)):
        if is_single(masks[cell]):
            placed = cell, lowest(masks[cell])
            yield Step(NakedSingle(*placed), (), (placed,), technique=naked, before=before)
