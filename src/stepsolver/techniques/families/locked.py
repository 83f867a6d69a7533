"""A digit's places in a house all see one cell, so that cell cannot have it."""

from collections.abc import Iterable
from dataclasses import dataclass

from stepsolver.constraints import AllDifferent, Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.geometry import Geometry, cells_of, has_houses, remembered
from stepsolver.techniques.registry import technique


@dataclass(slots=True)
class Locked(Reason):
    """In `house`, `digit` is in one of `spots`, which may all lie in a second group, `cover`."""

    house: AllDifferent
    digit: int
    spots: int
    cover: AllDifferent | None

    def evidence(self, step: Step, model: Model) -> Evidence:
        if self.cover:
            allowed = mask_of(self.cover.variables)
            evidence = Evidence([self.house, self.cover])
        else:
            allowed = self.spots
            separators = model.derived(Geometry).separating(cells_of(step.removed), self.spots)
            evidence = Evidence([self.house]).cite(*separators)
        for v in bits(mask_of(self.house.variables) & ~allowed):
            evidence.lacks(v, 1 << self.digit)
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (*bits(self.spots), *step.changed)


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
    for cells, group in geometry.groups:
        if cells & targets and not spots & ~cells:
            return state.removing(Locked(house, digit, spots, group), digit, targets & cells)
    return state.removing(Locked(house, digit, spots, None), digit, targets)
