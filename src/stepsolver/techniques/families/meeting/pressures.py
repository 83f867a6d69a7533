"""What the cells and houses around a clue ask of it."""

from collections.abc import Iterator
from dataclasses import dataclass

from stepsolver.constraints import AllDifferent, Constraint, Count, Model
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.engine import State
from stepsolver.techniques.fillings import Sight, View

Source = AllDifferent | Count
"""A full house, or a clue or fact that needs one digit somewhere."""


@dataclass(slots=True)
class Confined:
    """The source has no place for the digit but in the clue."""

    source: Source
    digit: int

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return (self.source,)

    @property
    def variables(self) -> tuple[int, ...]:
        return self.source.variables

    def places(self, sight: Sight) -> int:
        return mask_of(v for v in self.source.variables if sight.masks[v] >> self.digit & 1)

    def spared(self, view: View, sight: Sight) -> int:
        places = self.places(sight)
        return -1 if places & ~view.piece.cells else view.having(places)[self.digit]


@dataclass(slots=True)
class Overlooked(Confined):
    """Every place that the source has for the digit is in the clue or sees some of it."""

    def spared(self, view: View, sight: Sight) -> int:
        places, cells = self.places(sight), view.piece.cells
        spared = view.having(places)[self.digit]
        for v in bits(places & ~cells):
            spared |= ~view.having(sight.peers[v])[self.digit]
        return spared


@dataclass(slots=True)
class Onlooker:
    """A cell outside must keep one of its candidates."""

    cell: int

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return ()

    @property
    def variables(self) -> tuple[int, ...]:
        return (self.cell,)

    def spared(self, view: View, sight: Sight) -> int:
        seen, spared = view.having(sight.peers[self.cell]), 0
        for digit in bits(sight.masks[self.cell]):
            spared |= ~seen[digit]
        return spared


def needs_a_digit(count: Constraint) -> bool:
    return (
        isinstance(count, Count)
        and count.low > 0
        and len(set(count.masks)) == 1
        and is_single(count.masks[0])
    )


def _sources(model: Model) -> tuple[tuple[int, int, Source], ...]:
    houses = ((mask_of(house.variables), model.symbols, house) for house in model.houses)
    return (*houses, *_counts(model, model.constraints))


def _counts(model: Model, among: tuple[Constraint, ...]) -> Iterator[tuple[int, int, Source]]:
    for count in among:
        if isinstance(count, Count) and needs_a_digit(count) and model.on_cells(count):
            yield mask_of(count.variables), count.masks[0] & model.symbols, count


def sources(state: State) -> tuple[tuple[int, int, Source], ...]:
    """(cells, digits, source): each of the digits is in one of the cells."""
    key = sources, state.facts
    if key not in state.memo:
        state.memo[key] = (*state.model.derived(_sources), *_counts(state.model, state.facts))
    found: tuple[tuple[int, int, Source], ...] = state.memo[key]
    return found
