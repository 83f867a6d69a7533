"""The cells that exist, their regions, and the symbols that go in them."""

from functools import cache, cached_property
from math import isqrt

from pydantic import BaseModel, ConfigDict

from stepsolver.puzzle.cell import Cell

ORTHOGONAL = ((-1, 0), (0, -1), (0, 1), (1, 0))


class Board(BaseModel):
    """Geometry only, but for `houses`, whose cells all differ. Symbols are not negative."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    rows: int
    cols: int
    symbols: tuple[int, ...]
    holes: frozenset[Cell] = frozenset()
    regions: tuple[tuple[Cell, ...], ...] = ()
    houses: tuple[tuple[Cell, ...], ...] = ()

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """The cells that exist, in reading order."""
        every = (Cell(r, c) for r in range(1, self.rows + 1) for c in range(1, self.cols + 1))
        return tuple(cell for cell in every if cell not in self.holes)

    @cached_property
    def region_of(self) -> dict[Cell, int]:
        return {cell: index for index, region in enumerate(self.regions) for cell in region}

    def has(self, cell: Cell) -> bool:
        return 1 <= cell.row <= self.rows and 1 <= cell.col <= self.cols and cell not in self.holes

    def neighbours(
        self, cell: Cell, moves: tuple[tuple[int, int], ...] = ORTHOGONAL
    ) -> tuple[Cell, ...]:
        return tuple(near for move in moves if self.has(near := cell.moved(*move)))

    def row(self, number: int) -> tuple[Cell, ...]:
        return tuple(cell for cell in self.cells if cell.row == number)

    def column(self, number: int) -> tuple[Cell, ...]:
        return tuple(cell for cell in self.cells if cell.col == number)


@cache
def standard_board(size: int = 9) -> Board:
    """Digits 1 to `size`, with boxes as near to square as can be and never taller than wide."""
    height = max(h for h in range(1, isqrt(size) + 1) if size % h == 0)
    width = size // height
    boxes = tuple(
        tuple(Cell(top + r, left + c) for r in range(height) for c in range(width))
        for top in range(1, size + 1, height)
        for left in range(1, size + 1, width)
    )
    return Board.model_construct(
        rows=size, cols=size, symbols=tuple(range(1, size + 1)), regions=boxes
    )
