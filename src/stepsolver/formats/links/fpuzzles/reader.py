"""f-puzzles JSON to a puzzle."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from stepsolver.errors import InvalidInputError, StepsolverError, UnsupportedError
from stepsolver.formats import limits
from stepsolver.formats.drawings.marks import Drawing
from stepsolver.formats.drawings.understanding import understood
from stepsolver.formats.links.draft import Draft, start_draft
from stepsolver.formats.links.fpuzzles import clues
from stepsolver.formats.links.fpuzzles.cosmetics import (
    COPY_FLAGS,
    COSMETICS,
    read_cosmetics,
)
from stepsolver.formats.links.fpuzzles.drawn import shading
from stepsolver.formats.links.fpuzzles.fog import FOG_KEYS, fog_of
from stepsolver.formats.links.fpuzzles.metadata import flags_of, read_metadata
from stepsolver.formats.links.values import Object, check_keys, flag, listed, objects, words
from stepsolver.formats.text import integer, quoted
from stepsolver.puzzle import Cell, Puzzle, standard_board

_READERS = clues.BUILT_IN | clues.EXTENSIONS
_KEYS = (
    *("size", "grid", "title", "author", "ruleset", "solution", "successMessage", "metadata", "id"),
    *("disabledlogic", "truecandidatesoptions", "highlightConflicts"),
    *("disjointgroups", "nonconsecutive", "negative"),
    *(*_READERS, *clues.MARKED_CELLS, *clues.SWITCHES, *COSMETICS, *FOG_KEYS),
)
_COLOURS = ("c", "cArray", "highlight")
_CELL_KEYS = (
    *("value", "given", "region", "givenPencilMarks", "parity"),
    *("centerPencilMarks", "cornerPencilMarks", "candidates", *_COLOURS),
)
_STYLE = ("outlineC", "fontC", "baseC", "width", "height", "size", "angle", *COPY_FLAGS)


def read_fpuzzles(data: Object) -> Puzzle:
    switched_on = {key: value for key, value in data.items() if value is not False}
    check_keys(switched_on, _KEYS, "the f-puzzles data")
    grid = _grid(data)
    draft = _start(grid, max(grid).row)
    metadata = read_metadata(data)
    stated = flags_of(metadata)
    switched_on |= dict.fromkeys(stated & clues.SWITCHES.keys(), True)
    for name in sorted(stated - {"norowcol", *clues.SWITCHES}):
        draft.doubt(f"the setting {quoted(name)}")
    draft.add_houses(with_lines="norowcol" not in stated)
    drawing = Drawing(fog=fog_of(switched_on, metadata, draft.board))
    _read_cells(draft, drawing, grid)
    _read_switches(draft, switched_on)
    _read_clues(draft, switched_on)
    _read_negatives(draft, switched_on)
    read_cosmetics(drawing, switched_on)
    draft.answer = _answer(draft, data.get("solution") or metadata.get("solution"))
    return understood(
        draft,
        drawing,
        words(data.get("title") or metadata.get("title")),
        words(data.get("author") or metadata.get("author")),
        words(data.get("ruleset") or metadata.get("rules")),
    )


def _grid(data: Object) -> dict[Cell, Object]:
    rows = [objects(row, "a row of the grid") for row in listed(data.get("grid"), "the grid")]
    size = integer(data.get("size", len(rows)), "the size")
    limits.check_board_size(size, size)
    if [len(row) for row in rows] != [size] * size:
        raise InvalidInputError(f"the grid must have {size} rows of {size} cells")
    return {Cell(r, c): cell for r, row in enumerate(rows, 1) for c, cell in enumerate(row, 1)}


def _start(grid: dict[Cell, Object], size: int) -> Draft:
    board = standard_board(size)
    numbers = {cell: held.get("region", board.region_of[cell]) for cell, held in grid.items()}
    region_of = {cell: integer(n, "a region") for cell, n in numbers.items() if n is not None}
    return start_draft(board, {cell: number for cell, number in region_of.items() if number >= 0})


def _read_cells(draft: Draft, drawing: Drawing, grid: dict[Cell, Object]) -> None:
    for cell, held in grid.items():
        check_keys(held, _CELL_KEYS, f"the cell {cell}")
        value = words(held.get("value"))
        if flag(held, "given") and value not in ("", "0"):
            draft.givens[cell] = integer(value, f"the given at {cell}")
        elif re.fullmatch("[1-9][0-9]?", value):
            draft.typed[cell] = int(value)
        if marks := listed(held.get("givenPencilMarks"), "givenPencilMarks"):
            digits = sorted({integer(mark, "a pencil mark") for mark in marks})
            draft.add("allowed-digits", [cell], digits=digits)
        if parity := words(held.get("parity")).lower():
            if parity not in ("odd", "even"):
                raise UnsupportedError(f"the parity {quoted(held['parity'])} is not supported")
            draft.add("parity-cells", [cell], parity=parity)
        colours = (held.get(key) for key in _COLOURS)
        drawing.marks += [shading(cell, c) for c in colours if c not in (None, "", 0, [], [0])]


def _read_switches(draft: Draft, data: Object) -> None:
    for key, (kind, params) in clues.SWITCHES.items():
        if flag(data, key):
            draft.add(kind, **params)
    if flag(data, "disjointgroups"):
        draft.add_disjoint_groups()


@contextmanager
def _under(key: str) -> Iterator[None]:
    try:
        yield
    except StepsolverError as error:
        raise type(error)(f"{key}: {error.cause}") from None


def _entries(data: Object, key: str, fields: str) -> list[Object]:
    entries = objects(data.get(key), key)
    for entry in entries:
        check_keys(entry, (*fields.split(), *_STYLE), "an entry")
    return entries


def _read_clues(draft: Draft, data: Object) -> None:
    for key, reader in _READERS.items():
        with _under(key):
            for entry in _entries(data, key, reader.fields):
                reader.read(draft, entry)
    for key, (kind, params) in clues.MARKED_CELLS.items():
        with _under(key):
            marked = [entry.get("cell") for entry in _entries(data, key, "cell")]
            draft.add(kind, clues.cells_of(draft, marked), **params)


def _read_negatives(draft: Draft, data: Object) -> None:
    negatives = listed(data.get("negative"), "negative")
    for name in negatives:
        if name not in ("ratio", "xv", "foglight"):
            raise UnsupportedError(f"the negative constraint {quoted(name)} is not supported")
    white, black, xv = (objects(data.get(key), key) for key in ("difference", "ratio", "xv"))
    dots = [clues.cells_of(draft, dot.get("cells")) for dot in (*white, *black)]
    if flag(data, "nonconsecutive"):
        draft.add_negative("difference", [1], dots)
    if "ratio" in negatives:
        draft.add_negative("ratio", [clues.dot_value(dot, 2) for dot in black] or [2], dots)
    if "xv" in negatives:
        marks = [mark.get("cells") for mark in xv if words(mark.get("value"))]
        draft.add_negative("sum", [5, 10], [clues.cells_of(draft, mark) for mark in marks])


def _answer(draft: Draft, stored: object) -> dict[Cell, int]:
    """Blanks and anything else that is no digit are left out."""
    if isinstance(stored, str):
        stored = stored.split(",") if "," in stored else list("".join(stored.split()))
    if not isinstance(stored, list) or len(stored) != len(draft.board.cells):
        return {}
    digits = {str(digit): digit for digit in draft.board.symbols}
    marks = zip(draft.board.cells, map(words, stored), strict=True)
    return {cell: digits[mark] for cell, mark in marks if mark in digits}
