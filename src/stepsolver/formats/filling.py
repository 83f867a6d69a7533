"""A whole grid of digits or of pencil marks, for a board that is already known."""

from collections.abc import Sequence
from contextlib import suppress

from stepsolver.errors import InvalidInputError
from stepsolver.formats.alphabets import Alphabet, letter_a
from stepsolver.formats.grids import (
    Line,
    check_grid_lines,
    grid_rows,
    is_border,
    is_mark,
    spread_marks,
    words_of,
)
from stepsolver.puzzle import Board, Cell


def digits_of(marks: Sequence[str], board: Board) -> dict[Cell, int]:
    alphabet = Alphabet(min(1, *board.symbols), letter_a(marks))
    numbers = zip(_cells(marks, board), map(alphabet.number, marks), strict=True)
    return {cell: number for cell, number in numbers if number is not None}


def candidates_of(marks: Sequence[str], board: Board) -> dict[Cell, frozenset[int]]:
    """Each mark is a cell's candidates, side by side."""
    if max(board.symbols) > 9:
        raise InvalidInputError("a grid of marks needs digits up to 9; write 'r1c2=1,10' instead")
    blank = "" if 0 in board.symbols else "0"
    written = zip(_cells(marks, board), marks, strict=True)
    return {c: frozenset(map(int, m)) for c, m in written if m.isdigit() and m != blank}


def _cells(marks: Sequence[str], board: Board) -> tuple[Cell, ...]:
    if len(marks) == len(board.cells):
        return board.cells
    return Board(rows=board.rows, cols=board.cols, symbols=board.symbols).cells


def grid_marks(lines: list[Line], board: Board, otherwise: str = "") -> list[str]:
    """A mark for each cell of the rectangle, or for each cell that exists."""
    lines = [line for line in lines if "bosanowa" not in line.text.lower()]
    check_grid_lines(lines)
    counts = (board.rows * board.cols, len(board.cells))
    is_square = board.rows == board.cols and not board.holes
    if is_square:
        with suppress(InvalidInputError):
            return [mark for row in grid_rows(lines, board.rows) for mark in row.marks]
    rows = [line.text for line in lines if not (is_border(line.text) and "+" in line.text)]
    words = [word for row in rows for word in words_of(row)]
    if len(words) == 1 and len(words[0]) == len(board.cells) * len(board.symbols) > 16:
        return spread_marks(words[0], len(board.symbols))
    for marks in (words, list("".join(words))):
        if len(marks) in counts and all(is_mark(mark, len(board.symbols)) for mark in marks):
            if is_square and len(lines) == board.rows:
                break  # one row is too long and another too short
            return marks
    if is_square and len(lines) > 1:
        grid_rows(lines, board.rows)
    shape = f"a whole grid of {board.rows} rows of {board.cols} cells, with '.' for a blank"
    raise InvalidInputError(
        f"expected {otherwise}, or {shape}" if otherwise else f"expected {shape}"
    )
