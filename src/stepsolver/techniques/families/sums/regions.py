"""The sets of houses that solvers add up first."""

from itertools import combinations

from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.techniques.families.sums.derived import MOST_HOUSES
from stepsolver.techniques.families.sums.equations import Equation, house_equations

_MOST_OF_A_SIZE = 150


def _border(model: Model, cells: int) -> int:
    near = (model.board.neighbours(model.board.cells[v]) for v in bits(cells))
    return mask_of(model.index[cell] for cells in near for cell in cells)


def blocks(model: Model) -> list[tuple[Equation, ...]]:
    """Two or more houses of one kind that join edge to edge: rows 1 to 3, boxes 1, 2 and 4."""
    houses = model.derived(house_equations)
    borders = [_border(model, house.scope) for house in houses]
    joined = [0] * len(houses)
    for (i, first), (j, second) in combinations(enumerate(houses), 2):
        alike = first.source.clue.kind == second.source.clue.kind
        if alike and not first.scope & second.scope and borders[i] & second.scope:
            joined[i] |= 1 << j
            joined[j] |= 1 << i
    found, layer = list[int](), [1 << i for i in range(len(houses))]
    for _ in range(MOST_HOUSES - 1):
        grown = (b | 1 << j for b in layer for i in bits(b) for j in bits(joined[i] & ~b))
        layer = list(dict.fromkeys(grown))
        if found and len(layer) > _MOST_OF_A_SIZE:
            layer = [b for b in layer if houses[bits(b)[0]].source.clue.kind in ("row", "column")]
        found += layer
    return [tuple(houses[i] for i in bits(block)) for block in found]
