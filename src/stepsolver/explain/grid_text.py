"""The board in characters: regions, holes, candidates and marked cells, with no need of colour."""

from collections.abc import Collection, Iterable, Mapping
from itertools import groupby, zip_longest
from math import ceil, sqrt
from textwrap import wrap

from stepsolver.constraints.bits import bits
from stepsolver.puzzle import Board, Cell

WIDTH = 80
FEW = 3
FOG = "░"
# By the walls that meet: up 1, down 2, left 4, right 8.
_CORNERS = " │││─┘┐┤─└┌├─┴┬┼"

StyledText = tuple[str, str]
"""Text and its style: "", "frame", "given", "digit", "candidate" or "mark"."""


def grid_lines(
    board: Board,
    digits: Mapping[Cell, int],
    *,
    givens: Collection[Cell] = (),
    marked: Collection[Cell] = (),
    fogged: Collection[Cell] = (),
    candidates: Mapping[Cell, int] | None = None,
) -> list[list[StyledText]]:
    """Marked cells stand in [brackets]. `candidates` are masks, and need not cover every cell.
    Fogged cells are shaded at their sides.

    What a large board has no room for in 80 columns is listed under it.
    """
    candidates = {c: mask for c, mask in (candidates or {}).items() if c not in digits}
    symbols = board.symbols
    size = len(str(max(symbols)))
    across = _marks_across(board)
    pencilled = bool(candidates) and has_room_for_marks(board)
    inner = across if pencilled else size
    height = ceil(len(symbols) / across) if pencilled else 1
    pad = int(_Frame(board, pencilled).width(inner + 2) <= WIDTH)
    frame = _Frame(board, spaced=pencilled or not pad)

    def content(cell: Cell, line: int) -> list[StyledText]:
        middle = line == (height - 1) // 2
        if not board.has(cell):
            return [(" " * (inner + 2 * pad), "")]
        if cell in digits:
            text = str(digits[cell]) if middle else ""
            body = (text and f"<{text}>").center(inner) if pencilled else text.rjust(inner)
            style = "given" if cell in givens else "digit"
        elif pencilled and cell in candidates:
            shown = symbols[line * across : (line + 1) * across]
            left = bits(candidates[cell])
            body = "".join(str(d) if d in left else "·" for d in shown).ljust(inner)
            style = "candidate"
        elif pencilled:
            body, style = ("·" * middle).center(inner), "candidate"
        else:
            body, style = ("?" if cell in marked and not pad else "·").rjust(inner), "candidate"
        if cell in marked:
            return [("[" * pad, "mark"), (body, "mark" if not pad else style), ("]" * pad, "mark")]
        if cell in fogged and not pencilled and cell not in digits:
            return [(FOG * (inner + 2 * pad), "frame")]
        side = (FOG * pad, "frame") if cell in fogged else (" " * pad, "")
        return [side, (body, style), side]

    width = inner + 2 * pad
    lines = [frame.heading(width)]
    for row in range(1, board.rows + 2):
        rule = frame.rule(row, width)
        if pencilled or "─" in rule[0][0]:
            lines.append(rule)
        for line in range(height if row <= board.rows else 0):
            label = str(row) if line == (height - 1) // 2 else ""
            pieces: list[StyledText] = [(f"{label:>2} ", "frame")]
            for col in range(1, board.cols + 2):
                if col in frame.columns:
                    pieces.append(("│" if frame.wall_left(row, col) else " ", "frame"))
                if col <= board.cols:
                    pieces += content(Cell(row, col), line)
            lines.append(pieces)
    if marked and not pad:
        lines += _note("Marked", map(str, sorted(marked)))
    if not pencilled:
        lines += _candidate_note(board, candidates, marked)
    return lines


def _marks_across(board: Board) -> int:
    count = len(board.symbols)
    return max(count, 3) if count < 5 else ceil(sqrt(count))


def has_room_for_marks(board: Board) -> bool:
    return max(board.symbols) < 10 and _Frame(board, True).width(_marks_across(board) + 2) <= WIDTH


def side_by_side(first: list[str], second: list[str]) -> list[str]:
    """Or one above the other, if they are too wide."""
    width = max(map(len, (*first, *second)))
    if 2 * width + 2 > WIDTH:
        return [*first, "", *second]
    return [f"{a:<{width}}  {b}".rstrip() for a, b in zip_longest(first, second, fillvalue="")]


def ranges(numbers: Iterable[int]) -> list[str]:
    """Rising numbers, with a run of three or more as its ends: ["1", "3–7"]."""
    parts = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return parts


def as_text(lines: list[list[StyledText]]) -> str:
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines)


def _candidate_note(
    board: Board, candidates: Mapping[Cell, int], marked: Collection[Cell]
) -> list[list[StyledText]]:
    """Those of the marked cells or, if none is marked, of the cells that are nearly settled."""
    most = len(board.symbols) - 1 if marked else FEW
    listed = (
        f"{cell}={','.join(ranges(bits(mask)))}"
        for cell, mask in sorted(candidates.items())
        if 0 < mask.bit_count() <= most and (cell in marked or not marked)
    )
    return _note("Candidates" if marked else "Few candidates", listed)


def _note(heading: str, items: Iterable[str]) -> list[list[StyledText]]:
    listed = " ".join(items)
    lines = wrap(f"{heading}: {listed}", WIDTH, initial_indent="   ", subsequent_indent="     ")
    return [[(line, "")] for line in lines if listed]


class _Frame:
    """Walls run between regions and around holes. Unless `spaced`, only walls part two columns."""

    def __init__(self, board: Board, spaced: bool) -> None:
        self.board = board
        rows = range(1, board.rows + 1)
        self.columns = [
            col
            for col in range(1, board.cols + 2)
            if spaced or any(self.wall_left(row, col) for row in rows)
        ]

    def width(self, cell: int) -> int:
        return 3 + self.board.cols * cell + len(self.columns)

    def wall_left(self, row: int, col: int) -> bool:
        return self._area(row, col) != self._area(row, col - 1)

    def wall_above(self, row: int, col: int) -> bool:
        return self._area(row, col) != self._area(row - 1, col)

    def heading(self, cell: int) -> list[StyledText]:
        def label(col: int) -> str:
            text = str(col if len(str(col)) <= cell else col % 10)
            return " " * (col in self.columns) + text.rjust(cell // 2 + 1).ljust(cell)

        return [("   " + "".join(map(label, range(1, self.board.cols + 1))), "frame")]

    def rule(self, row: int, cell: int) -> list[StyledText]:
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
        return [(text, "frame")]

    def _area(self, row: int, col: int) -> int | None:
        cell = Cell(row, col)
        return self.board.region_of.get(cell, -1) if self.board.has(cell) else None
