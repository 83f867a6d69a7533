"""A player's entries and pencil marks, as typed on a command line or passed from Python."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from stepsolver.errors import InvalidInputError
from stepsolver.formats.alphabets import Alphabet, letter_a
from stepsolver.formats.assembly import check_cell, check_digits
from stepsolver.formats.classic import content_lines
from stepsolver.formats.grids import Line, check_grid_lines, grid_rows, is_border, is_mark, words_of
from stepsolver.formats.sources import STDIN, read_text
from stepsolver.formats.text import integer, located, quoted, tidy
from stepsolver.puzzle import Board, Cell, Position, Puzzle, parse_cell

Entries = str | Path | Mapping[Any, int] | Sequence[Sequence[int | None]] | None
Marks = str | Path | Mapping[Any, Iterable[int]] | None

_ASSIGNMENT = re.compile(r"(r[0-9]{1,4}c[0-9]{1,4})\s*+[=:]", re.IGNORECASE)
_FILE_NAME = re.compile(r"[^=\n]*[A-Za-z_]\w*\.[A-Za-z]{2,4}")


def read_position(
    puzzle: Puzzle, entries: Entries = None, marks: Marks = None, *, files: bool = True
) -> Position:
    """Entries are "r1c1=5 r2c3=7", a whole grid, or a mapping; marks are "r1c2=1,3" or a mapping.

    Either may name a file, unless `files` is false. An entry that repeats a given is left out, and
    so are the marks of a cell that is filled.
    """
    with located("entries"):
        entered = _entries(_text_or_value(entries, files), puzzle.board)
        check_digits(entered, puzzle.board)
        for cell, digit in entered.items():
            _check_given(puzzle, cell, {digit})
    with located("marks"):
        marked = _marks(_text_or_value(marks, files), puzzle.board)
        for cell, digits in marked.items():
            for digit in sorted(digits):
                check_digits({cell: digit}, puzzle.board)
            _check_given(puzzle, cell, digits)
    filled = entered.keys() | puzzle.givens.keys()
    return Position(
        entries={cell: digit for cell, digit in entered.items() if cell not in puzzle.givens},
        marks={cell: digits for cell, digits in marked.items() if cell not in filled},
    )


def _check_given(puzzle: Puzzle, cell: Cell, digits: set[int] | frozenset[int]) -> None:
    if cell in puzzle.givens and puzzle.givens[cell] not in digits:
        typed = " or ".join(map(str, sorted(digits)))
        raise InvalidInputError(
            f"{cell} is given as {puzzle.givens[cell]}, so it cannot be {typed}"
        )


def _text_or_value(value: object, files: bool) -> object:
    if not isinstance(value, str | Path):
        return value
    if files and (isinstance(value, Path) or value == STDIN or os.path.exists(value)):
        return tidy(read_text(value))
    if files and len(str(value)) < 500 and _FILE_NAME.fullmatch(str(value)):
        raise InvalidInputError(f"there is no file {quoted(value)}")
    return tidy(str(value))


def _entries(value: object, board: Board) -> dict[Cell, int]:
    if isinstance(value, str) and not re.search(r"(?im)^[^#\n]{0,80}?r[0-9]{1,4}c[0-9]", value):
        return _grid(value, board) if value.strip() else {}
    if isinstance(value, list | tuple):
        return _grid(repr(value).replace("None", "null"), board) if value else {}
    entries: dict[Cell, int] = {}
    for cell, typed in _assignments(value, board, "r1c1=5 r2c3=7"):
        digit = integer(typed, f"the entry at {cell}")
        if entries.setdefault(cell, digit) != digit:
            raise InvalidInputError(f"{cell} is entered as both {entries[cell]} and {digit}")
    return entries


def _marks(value: object, board: Board) -> dict[Cell, frozenset[int]]:
    marks: dict[Cell, frozenset[int]] = {}
    for cell, typed in _assignments(value, board, "r1c2=1,3,4 r1c3=2,9"):
        if isinstance(typed, str):
            words = words_of(typed)
            # Where every symbol is one digit, "134" can only be three of them.
            typed = list("".join(words)) if max(board.symbols) <= 9 else words
        if not isinstance(typed, Iterable):
            raise InvalidInputError(f"the marks of {cell} must be a list of digits")
        digits = frozenset(integer(each, f"a mark at {cell}") for each in typed)
        if not digits:
            raise InvalidInputError(f"{cell} has no marks; leave the cell out instead")
        if marks.setdefault(cell, digits) != digits:
            raise InvalidInputError(f"{cell} is marked twice")
    return marks


def _assignments(value: object, board: Board, example: str) -> list[tuple[Cell, object]]:
    if value is None:
        return []
    if isinstance(value, Mapping):
        return [(_cell(key, board), each) for key, each in value.items()]
    if not isinstance(value, str):
        raise InvalidInputError(f"expected text like {example!r}, or a mapping from cells")
    before, *parts = _ASSIGNMENT.split(re.sub("#.*", "", value))
    if words_of(before):
        raise InvalidInputError(f"cannot read {quoted(before.strip())}: write it like {example!r}")
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return [(_cell(name, board), typed.strip(" \t\n,;\"'")) for name, typed in pairs]


def _cell(key: object, board: Board) -> Cell:
    name = f"r{key[0]}c{key[1]}" if isinstance(key, tuple) and len(key) == 2 else str(key)
    return check_cell(parse_cell(name.strip()[:40]), board)


def _grid(text: str, board: Board) -> dict[Cell, int]:
    lines = [line for line in content_lines(text) if "bosanowa" not in line.text.lower()]
    check_grid_lines(lines)
    rectangle = Board(rows=board.rows, cols=board.cols, symbols=board.symbols).cells
    marks = _grid_marks(lines, board)
    alphabet = Alphabet(min(1, *board.symbols), letter_a(marks))
    cells = rectangle if len(marks) == len(rectangle) else board.cells
    numbers = zip(cells, map(alphabet.number, marks), strict=True)
    return {cell: number for cell, number in numbers if number is not None}


def _grid_marks(lines: list[Line], board: Board) -> list[str]:
    """A mark for each cell of the rectangle, or for each cell that exists."""
    counts = (board.rows * board.cols, len(board.cells))
    is_square = board.rows == board.cols and not board.holes
    if is_square:
        with suppress(InvalidInputError):
            return [mark for row in grid_rows(lines, board.rows) for mark in row.marks]
    rows = [line.text for line in lines if not (is_border(line.text) and "+" in line.text)]
    words = [word for row in rows for word in words_of(row)]
    for marks in (words, list("".join(words))):
        if len(marks) in counts and all(is_mark(mark, len(board.symbols)) for mark in marks):
            if is_square and len(lines) == board.rows:
                break  # one row is too long and another too short
            return marks
    if is_square and len(lines) > 1:
        grid_rows(lines, board.rows)
    shape = f"a whole grid of {board.rows} rows of {board.cols} cells, with '.' for a blank"
    raise InvalidInputError(f"expected entries like 'r1c1=5 r2c3=7', or {shape}")
