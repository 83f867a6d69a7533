"""The sets of houses that solvers add up first."""

from collections.abc import Iterable
from itertools import combinations, product
from typing import NamedTuple

from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits, mask_of, union
from stepsolver.techniques.families.sums.equations import Equation, house_equations

MOST_HOUSES = 5
"""A sum over more houses is set equivalence."""
_MOST_OF_A_SIZE = 150
_MOST_RING_LINES = 9


def blocks(model: Model) -> list[tuple[Equation, ...]]:
    """Two or more houses of one kind that join edge to edge: rows 1 to 3, boxes 1, 2 and 4."""
    houses = model.derived(house_equations)
    beside = [mask_of(model.index[c] for c in model.board.neighbours(x)) for x in model.board.cells]
    borders = [union(beside[v] for v in bits(house.scope)) for house in houses]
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


class Overlay(NamedTuple):
    """Some houses less some others. The cells `inside` hold the same digits as those `outside`,
    and `surplus` full sets more."""

    added: tuple[Equation, ...]
    taken: tuple[Equation, ...]
    inside: int
    outside: int

    @property
    def surplus(self) -> int:
        return len(self.added) - len(self.taken)

    def turned(self) -> "Overlay":
        return Overlay(self.taken, self.added, self.outside, self.inside)


def cover(houses: Iterable[Equation]) -> int:
    return union(house.scope for house in houses)


def _laid_over(block: tuple[Equation, ...], houses: Iterable[Equation]) -> Overlay:
    """The block less the other houses, apart from each other, that lie mostly in it."""
    cells, taken = cover(block), list[Equation]()
    for house in sorted(houses, key=lambda house: -(house.scope & cells).bit_count()):
        mostly_in = 2 * (house.scope & cells).bit_count() > len(house.terms)
        wanted = mostly_in or (house.scope & cells and len(taken) + 1 == len(block) > 1)
        if wanted and house not in block and not house.scope & cover(taken):
            taken.append(house)
    return Overlay(block, tuple(taken), cells & ~cover(taken), cover(taken) & ~cells)


def leftover_overlays(model: Model) -> list[Overlay]:
    """Neighbouring rows or columns against the regions that nearly fill them, smallest first and
    each both ways round. Plain boxes give none."""
    houses = model.derived(house_equations)
    odd = [house for house in houses if house.source.clue.kind not in ("row", "column")]
    if all(house.source.clue.kind == "box" for house in odd):
        return []
    lines: list[tuple[Equation, ...]] = [(house,) for house in houses if house not in odd]
    lines += [block for block in model.derived(blocks) if block[0] not in odd]
    irregular = [house for house in odd if house.source.clue.kind != "box"]
    found: dict[tuple[int, int], Overlay] = {}
    for block, others in product(lines, (odd, irregular)):
        overlay = _laid_over(block, others)
        size = (overlay.inside | overlay.outside).bit_count()
        plain = all(house.source.clue.kind == "box" for house in overlay.taken)
        if not plain and 0 < size <= len(block[0].terms) + 3:
            found.setdefault((overlay.inside, overlay.outside), overlay)
    ordered = sorted(found.values(), key=lambda o: (o.inside | o.outside).bit_count())
    return [way for overlay in ordered for way in (overlay, overlay.turned())]


def rings(model: Model) -> list[Overlay]:
    """Phistomefel's ring and its relatives: two rows and two columns, less the four boxes in which
    they cross. Larger boards have too many."""
    houses = model.derived(house_equations)
    rows, columns, boxes = (
        [house for house in houses if house.source.clue.kind == kind]
        for kind in ("row", "column", "box")
    )
    if not boxes or len(rows) > _MOST_RING_LINES or len(columns) > _MOST_RING_LINES:
        return []
    box_at = {1 << v: box for box in boxes for v, _ in box.terms}
    found = []
    for across, down in product(combinations(rows, 2), combinations(columns, 2)):
        crossings = [row.scope & column.scope for row, column in product(across, down)]
        corners = tuple(dict.fromkeys(box_at[cell] for cell in crossings if cell in box_at))
        if len(corners) == len(crossings):
            lines, covered = cover((*across, *down)), cover(corners)
            ring = lines & ~covered | sum(crossings)
            found.append(Overlay((*across, *down), corners, ring, covered & ~lines))
    return found
