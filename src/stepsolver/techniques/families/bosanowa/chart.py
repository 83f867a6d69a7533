"""A chart as its deductions see it: each tile with its neighbours and the gaps to them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from stepsolver.constraints import Constraint, Distance, Model, Sum
from stepsolver.techniques.families.bosanowa.sets import distances

View = Mapping[int, int]
"""By variable, the candidates that an argument allows for."""


class Side(NamedTuple):
    near: int
    gap: int


@dataclass(frozen=True, slots=True, eq=False)
class Star:
    """One tile's equation."""

    tile: int
    sides: tuple[Side, ...]
    constraints: tuple[Constraint, ...]
    """The sum, then each side's distance."""
    variables: tuple[int, ...]
    """Gaps, then neighbours, then the tile: the order in which an argument does without them."""

    def others(self, *sides: Side) -> tuple[Side, ...]:
        return tuple(side for side in self.sides if side not in sides)

    def gaps(self, view: View, sides: tuple[Side, ...]) -> tuple[int, ...]:
        """What each side's gap may be, by its two tiles and by what was found of the gap itself."""
        own = view[self.tile]
        return tuple([distances(own, view[near]) & view[gap] for near, gap in sides])


def stars(model: Model) -> dict[int, Star]:
    """By tile. Empty unless the model is a chart's."""
    links = {c.variables[2]: c for c in model.constraints if isinstance(c, Distance)}
    found = {}
    for equation in model.constraints:
        if isinstance(equation, Sum) and equation.clue.kind == "tile":
            tile, *gaps = equation.variables
            nears = [next(v for v in links[gap].variables if v != tile) for gap in gaps]
            constraints = (equation, *(links[gap] for gap in gaps))
            sides = tuple(map(Side, nears, gaps))
            found[tile] = Star(tile, sides, constraints, (*gaps, *nears, tile))
    return found
