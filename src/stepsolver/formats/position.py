"""A player's entries and pencil marks, as typed on a command line or passed from Python."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from stepsolver.errors import InvalidInputError
from stepsolver.formats.assembly import check_cell
from stepsolver.formats.filling import candidates_of, digits_of, grid_marks
from stepsolver.formats.finding import content_lines, sections
from stepsolver.formats.grids import words_of
from stepsolver.formats.houses import boxes_of
from stepsolver.formats.progress import (
    check_entries,
    check_given,
    check_marks,
    on_empty_cells,
    written_in,
)
from stepsolver.formats.sources import STDIN, read_text
from stepsolver.formats.text import integer, located, quoted, tidy
from stepsolver.puzzle import Board, Cell, Position, Puzzle, parse_cell

Entries = str | Path | Mapping[Any, int] | Sequence[Sequence[int | None]] | None
Marks = str | Path | Mapping[Any, Iterable[int]] | None

_ASSIGNMENT = re.compile(r"(r[0-9]{1,4}c[0-9]{1,4})\s*+[=:]", re.IGNORECASE)
_KNOWN = re.compile(r"(r[0-9]{1,4}c[0-9]{1,4})(?:[-–|](r[0-9]{1,4}c[0-9]{1,4}))?=([a-z]++)")
_NAMES_A_CELL = re.compile(r"(?im)^[^#\n]{0,80}?r[0-9]{1,4}c[0-9]")
_FILE_NAME = re.compile(r"[^=\n]*[A-Za-z_]\w*\.[A-Za-z]{2,4}")


def read_position(
    puzzle: Puzzle,
    entries: Entries = None,
    marks: Marks = None,
    corner: Marks = None,
    known: str | None = None,
    *,
    files: bool = True,
) -> Position:
    """Entries are "r1c1=5 r2c3=7" and marks are "r1c2=1,3", or either is a whole grid or a mapping.

    Each may name a file, unless `files` is false. An entry that repeats a given is left out, and
    so are the marks of a cell that is filled. Without entries, whatever is not passed comes from
    the position that was saved with the puzzle.
    """
    board = puzzle.board
    saved = puzzle.position if puzzle.position and entries is None else Position.model_construct()
    entered, marked, cornered = saved.entries, saved.marks, saved.corner
    if entries is not None:
        with located("entries"):
            entered = _entries(_text_or_value(entries, files), board)
            check_entries(puzzle, entered)
    if marks is not None:
        with located("marks"):
            marked = _marks(value := _text_or_value(marks, files), board)
            check_marks(puzzle, marked)
            for cell, digits in marked.items():
                check_given(puzzle, cell, digits)
        if entries is None and _is_grid(value) and all(c in marked for c in puzzle.givens):
            entered = entered | written_in(puzzle, marked)
    if corner is not None:
        with located("corner marks"):
            cornered = _marks(_text_or_value(corner, files), board)
            check_marks(puzzle, cornered)
            if outside := cornered.keys() - boxes_of(puzzle).keys():
                raise InvalidInputError(f"{min(outside)} is in no box that holds every digit")
    position = on_empty_cells(
        puzzle, Position.model_construct(entries=entered, marks=marked, corner=cornered)
    )
    with located("known"):
        return position.model_copy(update={"known": _known(known or "", board)})


def _known(text: str, board: Board) -> dict[tuple[Cell, ...], str]:
    """ "r1c1=shaded r2c2-r2c3=border"."""
    found: dict[tuple[Cell, ...], str] = {}
    for item in re.findall(r"[^\s,;]+", re.sub(r"\s*+=\s*+", "=", text.lower())):
        if not (match := _KNOWN.fullmatch(item)):
            raise InvalidInputError(
                f"{quoted(item)} should be like r1c1=shaded or r1c1-r1c2=border"
            )
        cells = tuple(sorted(map(parse_cell, filter(None, match.groups()[:2]))))
        for cell in cells:
            check_cell(cell, board)
        if found.setdefault(cells, match[3]) != match[3]:
            raise InvalidInputError(f"{cells[0]} is given as both {found[cells]} and {match[3]}")
    return found


def _is_grid(value: object) -> bool:
    return isinstance(value, str) and bool(content_lines(value)) and not _NAMES_A_CELL.search(value)


def _text_or_value(value: object, files: bool) -> object:
    if not isinstance(value, str | Path):
        return value
    if files and (isinstance(value, Path) or value == STDIN or os.path.exists(value)):
        return tidy(read_text(value))
    if files and len(str(value)) < 500 and _FILE_NAME.fullmatch(str(value)):
        raise InvalidInputError(f"there is no file {quoted(value)}")
    return tidy(str(value))


def _entries(value: object, board: Board) -> dict[Cell, int]:
    if isinstance(value, list | tuple):
        value = repr(value).replace("None", "null") if value else ""
    if isinstance(value, str) and _is_grid(value):
        parts = sections(value)
        lines = parts.get("state") or parts["puzzle"]
        return digits_of(grid_marks(lines, board, "entries like 'r1c1=5 r2c3=7'"), board)
    entries: dict[Cell, int] = {}
    for cell, typed in _assignments(value, board, "r1c1=5 r2c3=7"):
        digit = integer(typed, f"the entry at {cell}")
        if entries.setdefault(cell, digit) != digit:
            raise InvalidInputError(f"{cell} is entered as both {entries[cell]} and {digit}")
    return entries


def _marks(value: object, board: Board) -> dict[Cell, frozenset[int]]:
    if isinstance(value, str) and _is_grid(value):
        return candidates_of(
            grid_marks(content_lines(value), board, "marks like 'r1c2=1,3'"), board
        )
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
