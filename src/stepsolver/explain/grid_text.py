"""The board in characters: regions, holes, candidates and marked cells, with no need of colour."""

from collections.abc import Collection, Iterable, Mapping
from itertools import groupby
from math import ceil, sqrt

from stepsolver.constraints.bits import bits
from stepsolver.puzzle import Board, Cell

WIDTH = 80
# By the walls that meet: up 1, down 2, left 4, right 8.
_CORNERS = " │││─┘┐┤─└┌├─┴┬┼"

Piece = tuple[str, str]
"""Text and its style: "", "frame", "given", "digit", "candidate" or "mark"."""


def grid_lines(
    board: Board,
    digits: Mapping[Cell, int],
    *,
    givens: Collection[Cell] = (),
    marked: Collection[Cell] = (),
    candidates: Mapping[Cell, int] | None = None,
) -> list[list[Piece]]:
    """Marked cells stand in [brackets]. Candidates (masks) are left out if they do not fit."""
    size = len(str(max(board.symbols)))
    across = ceil(sqrt(len(board.symbols)))
    if size > 1 or 3 + board.cols * (across + 3) + 1 > WIDTH:
        candidates = None
    inner = across if candidates else size
    height = ceil(len(board.symbols) / across) if candidates else 1
    frame = _Frame(board, roomy=bool(candidates))
    pad = 1
    if frame.width(inner + 2) > WIDTH:
        pad = 0

    def content(cell: Cell, line: int) -> list[Piece]:
        middle = line == (height - 1) // 2
        if not board.has(cell):
            return [(" " * (inner + 2 * pad), "")]
        if cell in digits:
            text = str(digits[cell]) if middle else ""
            if candidates and middle and inner >= 3:
                text = f"<{text}>"
            body = text.center(inner) if candidates else text.rjust(inner)
            style = "given" if cell in givens else "digit"
        elif candidates:
            shown = board.symbols[line * across : (line + 1) * across]
            left = bits(candidates[cell])
            body = "".join(str(d) if d in left else "·" for d in shown).ljust(inner)
            style = "candidate"
        else:
            body, style = ("?" if cell in marked and not pad else "·").rjust(inner), "candidate"
        if cell in marked:
            return [("[" * pad, "mark"), (body, "mark" if not pad else style), ("]" * pad, "mark")]
        return [(" " * pad, ""), (body, style), (" " * pad, "")]

    width = inner + 2 * pad
    lines = [frame.heading(width)]
    for row in range(1, board.rows + 2):
        if rule := frame.rule(row, width):
            lines.append(rule)
        for line in range(height if row <= board.rows else 0):
            label = str(row) if line == (height - 1) // 2 else ""
            pieces: list[Piece] = [(f"{label:>2} ", "frame")]
            for col in range(1, board.cols + 2):
                if col in frame.columns:
                    pieces.append(("│" if frame.wall_left(row, col) else " ", "frame"))
                if col <= board.cols:
                    pieces += content(Cell(row, col), line)
            lines.append(pieces)
    return lines


def ranges(numbers: Iterable[int]) -> list[str]:
    """Rising numbers, with a run of three or more as its ends: ["1", "3–7"]."""
    parts = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return parts


def as_text(lines: list[list[Piece]]) -> str:
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines)


class _Frame:
    """Walls run between regions and around holes. A line with no wall on it takes no room."""

    def __init__(self, board: Board, roomy: bool) -> None:
        self.board = board
        self.roomy = roomy
        rows = range(1, board.rows + 1)
        self.columns = [
            col
            for col in range(1, board.cols + 2)
            if roomy or any(self.wall_left(row, col) for row in rows)
        ]

    def width(self, cell: int) -> int:
        return 3 + self.board.cols * cell + len(self.columns)

    def wall_left(self, row: int, col: int) -> bool:
        return self._area(row, col) != self._area(row, col - 1)

    def wall_above(self, row: int, col: int) -> bool:
        return self._area(row, col) != self._area(row - 1, col)

    def heading(self, cell: int) -> list[Piece]:
        def label(col: int) -> str:
            text = str(col if len(str(col)) < cell else col % 10)
            return " " * (col in self.columns) + text.rjust(cell // 2 + 1).ljust(cell)

        return [("   " + "".join(map(label, range(1, self.board.cols + 1))), "frame")]

    def rule(self, row: int, cell: int) -> list[Piece]:
        text = "   "
        for col in range(1, self.board.cols + 2):
            if col in self.columns:
                walls = (
                    self.wall_left(row - 1, col),
                    self.wall_left(row, col),
                    self.wall_above(row, col - 1),
                    self.wall_above(row, col),
                )
                text += _CORNERS[sum(wall << place for place, wall in enumerate(walls))]
            if col <= self.board.cols:
                text += ("─" if self.wall_above(row, col) else " ") * cell
        return [(text, "frame")] if self.roomy or "─" in text else []

    def _area(self, row: int, col: int) -> int | None:
        cell = Cell(row, col)
        return self.board.region_of.get(cell, -1) if self.board.has(cell) else None
