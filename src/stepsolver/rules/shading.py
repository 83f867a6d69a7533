"""A search for a yin-yang shading, for judging a filled grid that comes without one."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid
from stepsolver.rules.families.class_boards import windows
from stepsolver.rules.families.yin_yang import YinYang, rim


class Wish(NamedTuple):
    """These cells are all of one colour, or are not."""

    cells: frozenset[Cell]
    uniform: bool


def find_shading(board: Board, wishes: Sequence[Wish], valid: bool) -> frozenset[Cell] | None:
    """Shaded cells that grant the wishes, and meet the yin-yang rule just if `valid`."""
    for shaded in _Shader(board, wishes, valid).extend(0, 0, 0):
        cells = frozenset(cell for cell in board.cells if shaded & _bit(board, cell))
        if YinYang().holds(Grid(board, {}, shaded=cells)) == valid:
            return cells
    return None


def _bit(board: Board, cell: Cell) -> int:
    """A spare column keeps a shift by one from wrapping round."""
    return 1 << (cell.row - 1) * (board.cols + 1) + cell.col - 1


class _Shader:
    """Colours cells in reading order. Sets of cells are masks."""

    def __init__(self, board: Board, wishes: Sequence[Wish], valid: bool) -> None:
        self.valid, self.stride = valid, board.cols + 1
        self.cells = [_bit(board, cell) for cell in board.cells]
        self.everything = sum(self.cells)
        self.rim = [_bit(board, cell) for cell in rim(board)]
        self.wishes = [(sum(_bit(board, c) for c in cells), uniform) for cells, uniform in wishes]
        blocks = windows(board) if valid else []
        self.windows = {_bit(board, w[-1]): [_bit(board, cell) for cell in w] for w in blocks}
        self.met: set[object] = set()

    def extend(self, at: int, dark: int, light: int) -> Iterator[int]:
        if at == len(self.cells):
            yield dark
            return
        cell = self.cells[at]
        for colours in ((dark | cell, light), (dark, light | cell))[: 2 if at else 1]:
            if self._grants(*colours) and (not self.valid or self._promising(cell, *colours)):
                yield from self.extend(at + 1, *colours)

    def _grants(self, dark: int, light: int) -> bool:
        return all(
            not (cells & dark and cells & light) if uniform else cells & ~dark and cells & ~light
            for cells, uniform in self.wishes
        )

    def _promising(self, cell: int, dark: int, light: int) -> bool:
        """The colours can still be joined up, and no shading with the same future has failed."""
        if window := self.windows.get(cell):
            a, b, c, d = (bool(dark & each) for each in window)
            if a == d and b == c:
                return False
        coloured = dark | light
        stretches = [key for key, _ in groupby(bool(dark & c) for c in self.rim if coloured & c)]
        blank = self.everything & ~coloured
        if len(stretches) > 3 or any(
            own & ~self._flood(own & -own, own | blank) for own in (dark, light)
        ):
            return False
        front = -(cell >> self.stride or 1)
        future = (
            cell,
            *(tuple(sorted(self._groups(own, front))) for own in (dark, light)),
            *((bool(w & dark), bool(w & light)) for w, _ in self.wishes if w & blank),
        )
        known = len(self.met)
        self.met.add(future)
        return len(self.met) > known

    def _groups(self, cells: int, front: int) -> Iterator[int]:
        while cells:
            group = self._flood(cells & -cells, cells)
            cells ^= group
            yield group & front

    def _flood(self, seed: int, room: int) -> int:
        stride = self.stride
        while (
            grown := room & (seed | seed << 1 | seed >> 1 | seed << stride | seed >> stride)
        ) != seed:
            seed = grown
        return seed
