"""Cells of one group with one digit more than cells: without any one digit, they hold the rest."""

from typing import NamedTuple

from stepsolver.constraints import AllDifferent
from stepsolver.constraints.bits import bits
from stepsolver.engine import State
from stepsolver.techniques.geometry import Geometry

LARGEST = 5
_MOST_PARTIAL = 400


class AlmostLocked(NamedTuple):
    group: AllDifferent
    cells: int
    digits: int


def almost_locked_sets(state: State) -> list[AlmostLocked]:
    """Those of two cells or more, smallest first."""
    found: dict[int, AlmostLocked] = {}
    masks = state.masks
    for members, group in state.model.derived(Geometry).groups:
        cells = [v for v in bits(members & state.open) if masks[v] & (masks[v] - 1)]
        # All but one of a house's open cells say no more than the one that is left out.
        largest = min(LARGEST, len(cells) - 2 * group.full)
        partial = [(0, 0)]
        for v in cells:
            partial += [
                (chosen | 1 << v, wider)
                for chosen, digits in partial[:_MOST_PARTIAL]
                if (wider := digits | masks[v]).bit_count() <= largest + 1
                if chosen.bit_count() < largest
            ]
        state.budget.spent += 1 + len(partial) // 8
        for chosen, digits in partial:
            if digits.bit_count() == chosen.bit_count() + 1 > 2:
                found.setdefault(chosen, AlmostLocked(group, chosen, digits))
    return sorted(found.values(), key=lambda als: als.cells.bit_count())
