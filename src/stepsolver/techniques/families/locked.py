"""A digit's places in a house all see one cell, so that cell cannot have it."""

from dataclasses import dataclass

from stepsolver.constraints import AllDifferent
from stepsolver.constraints.bits import bits
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument
from stepsolver.techniques.geometry import Geometry, has_houses, remembered
from stepsolver.techniques.registry import technique


@dataclass(slots=True)
class Locked(Reason):
    """In `house`, `digit` is in one of `spots`."""

    house: AllDifferent
    digit: int
    spots: int

    def argue(self, step: Step, say: Argument) -> None:
        say.places(self.house, 1 << self.digit, bits(self.spots))
        say.sees(step.changed, bits(self.spots))
        say.conclude()


@technique(
    "locked-candidates",
    "Locked candidates",
    Level.MEDIUM,
    0,
    "A cell that sees every place for a digit in some house cannot hold that digit.",
    when=has_houses,
)
def locked_candidates(state: State, changed: int) -> Step | None:
    geometry = state.model.derived(Geometry)
    seeing, open_cells = geometry.seeing, state.open
    barren = remembered(state, locked_candidates)
    houses = None
    for digit, places in enumerate(state.places):
        places &= open_cells
        if not places or places in barren:
            continue
        houses = houses or [pair for pair in geometry.houses if pair[0] & changed]
        for cells, house in houses:
            if seeing[places & cells] & places:
                return _step(state, house, digit, places & cells)
        barren.add(places)
    return None


def _step(state: State, house: AllDifferent, digit: int, spots: int) -> Step | None:
    geometry = state.model.derived(Geometry)
    targets = geometry.seeing[spots] & state.places[digit]
    for cells, _ in geometry.groups:
        if cells & targets and not spots & ~cells:
            return state.removing(Locked(house, digit, spots), digit, targets & cells)
    return state.removing(Locked(house, digit, spots), digit, targets)
