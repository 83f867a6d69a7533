"""SudokuMaker JSON to a puzzle."""

from collections import defaultdict
from math import isqrt

from stepsolver.errors import InvalidInputError, StepsolverError, UnsupportedError
from stepsolver.formats import limits
from stepsolver.formats.assembly import check_cell, check_symbols
from stepsolver.formats.drawings.understanding import understood
from stepsolver.formats.links.draft import Draft, grouped, start_draft
from stepsolver.formats.links.sudokumaker import clues
from stepsolver.formats.links.sudokumaker.drawn import drawing_of
from stepsolver.formats.links.values import (
    Object,
    an_object,
    check_keys,
    flag,
    listed,
    objects,
    words,
)
from stepsolver.formats.text import integer, quoted
from stepsolver.puzzle import Board, Cell, Puzzle

_GIVENS, _REGIONS, _CUSTOM_CODE, _ROWS_AND_COLUMNS = 0, 1, 1000, 2003
_NON_CONSECUTIVE = 15
_BASIC_FIELDS = {_GIVENS: "", _NON_CONSECUTIVE: "", _REGIONS: "regions", _ROWS_AND_COLUMNS: "areas"}
_COMMON_FIELDS = ("type", "id", "name", "style", "disabled", "enabled", "solverIgnored")
_KEYS = (
    *("type", "size", "width", "height", "minDigit", "maxDigit", "cells", "constraints"),
    *(
        "name",
        "author",
        "comment",
        "id",
        "creationTimestamp",
        "export",
        "exportSettings",
        "messages",
    ),
)
_OVERRIDES = {
    clues.DIFFERENCE: (clues.RATIO, "overrideNegativeDifferences"),
    clues.RATIO: (clues.DIFFERENCE, "overrideNegativeRatios"),
}

ByType = defaultdict[int, list[Object]]


def read_sudokumaker(document: Object) -> Puzzle:
    data = an_object(document.get("puzzle", document.get("sudoku")), "the puzzle")
    constraints, ignored = _constraints(data)
    check_keys(data, _KEYS, "the SudokuMaker data")
    cells = objects(data.get("cells"), "cells")
    draft = _houses(data, _board(data, len(cells)), constraints)
    _read_cells(draft, cells, givens_apply=bool(constraints[_GIVENS]))
    for name in ignored:
        draft.doubt(f"{name}, which its setter left unenforced")
    for number, reader in clues.READERS.items():
        for constraint in constraints[number]:
            try:
                reader.read(draft, constraint)
            except StepsolverError as error:
                raise type(error)(f"{_name(constraint)}: {error.cause}") from None
    _read_negatives(draft, constraints)
    title, setter, prose = (words(data.get(key)) for key in ("name", "author", "comment"))
    return understood(draft, drawing_of(constraints, draft.board), title, setter, prose)


def _name(constraint: Object) -> str:
    definition = constraint.get("definition")
    defined = definition.get("name") if isinstance(definition, dict) else None
    if name := words(defined) or words(constraint.get("name")):
        return f"the constraint {quoted(name)}"
    return f"the constraint of type {_type(constraint)}"


def _type(constraint: Object) -> int:
    return integer(constraint.get("type"), "a constraint's type")


def _constraints(data: Object) -> tuple[ByType, list[str]]:
    """Those in force, and the names of those that are only drawn."""
    found: ByType = defaultdict(list)
    ignored = []
    for constraint in objects(data.get("constraints"), "constraints"):
        if flag(constraint, "disabled") or constraint.get("enabled") is False:
            continue
        number = _type(constraint)
        if number == _CUSTOM_CODE:
            raise UnsupportedError(f"{_name(constraint)} is custom code, which is never run")
        if number not in clues.READERS and number not in _BASIC_FIELDS:
            raise UnsupportedError(f"{_name(constraint)} is not supported")
        fields = _BASIC_FIELDS[number] if number in _BASIC_FIELDS else clues.READERS[number].fields
        if fields is not None:
            check_keys(constraint, (*fields.split(), *_COMMON_FIELDS), _name(constraint))
        if fields is not None and flag(constraint, "solverIgnored"):
            ignored.append(_name(constraint))
        else:
            found[number].append(constraint)
    return found, ignored


def _board(data: Object, count: int) -> Board:
    if data.get("type") not in (None, "sudoku", "custom"):
        raise UnsupportedError(f"puzzles of type {quoted(data['type'])} are not supported")
    usual = 9 if data.get("type") == "custom" and count % 9 == 0 else isqrt(count)
    cols = integer(data.get("width") or data.get("size") or usual, "the width")
    rows = integer(data.get("height") or data.get("size") or count // max(cols, 1), "the height")
    limits.check_board_size(rows, cols)
    if count != rows * cols:
        raise InvalidInputError(f"there are {count} cells for a {rows}x{cols} grid")
    low = integer(data.get("minDigit", 1), "minDigit")
    high = integer(data.get("maxDigit", 9 if data.get("type") == "custom" else cols), "maxDigit")
    if low > high:
        raise InvalidInputError(f"the digits cannot run from {low} to {high}")
    check_symbols(sorted({low, high}))
    return Board(rows=rows, cols=cols, symbols=tuple(range(low, high + 1)))


def _houses(data: Object, board: Board, constraints: ByType) -> Draft:
    first, *others = [_regions(board, each) for each in constraints[_REGIONS]] or [{}]
    draft = start_draft(board, first)
    areas = [objects(each.get("areas"), "areas") for each in constraints[_ROWS_AND_COLUMNS]]
    draft.add_houses(with_lines=data.get("type") != "custom" or not all(areas))
    for region_of in others:
        for region in grouped(region_of):
            draft.add("unique", region)
    for area in (area for each in areas for area in each):
        _rows_and_columns(draft, area)
    return draft


def _regions(board: Board, constraint: Object) -> dict[Cell, int]:
    numbers = [integer(each, "a region") for each in listed(constraint.get("regions"), "regions")]
    if len(numbers) != len(board.cells):
        raise InvalidInputError(f"the regions list {len(numbers)} cells, not {len(board.cells)}")
    return {cell: number for cell, number in zip(board.cells, numbers, strict=True) if number >= 0}


def _rows_and_columns(draft: Draft, area: Object) -> None:
    x, y, width, height = (integer(area.get(key), key) for key in ("x", "y", "width", "height"))
    check_cell(Cell(y + 1, x + 1), draft.board)
    check_cell(Cell(y + height, x + width), draft.board)
    rows, cols = range(y + 1, y + height + 1), range(x + 1, x + width + 1)
    for row in rows:
        draft.add("unique", [Cell(row, col) for col in cols])
    for col in cols:
        draft.add("unique", [Cell(row, col) for row in rows])


def _read_cells(draft: Draft, cells: list[Object], givens_apply: bool) -> None:
    for cell, held in zip(draft.board.cells, cells, strict=True):
        if held.get("colors"):
            draft.doubt("coloured cells")
        if held.get("value") is None:
            continue
        is_given = flag(held, "given")
        if is_given and not givens_apply:
            draft.doubt("givens that its setter switched off")
        digits = draft.givens if is_given and givens_apply else draft.typed
        digits[cell] = integer(held["value"], f"the digit at {cell}")


def _read_negatives(draft: Draft, constraints: ByType) -> None:
    """A mark exempts its edge from its own type's negative, and may from the other colour's."""
    if constraints[_NON_CONSECUTIVE]:
        black = _overriding(constraints, clues.DIFFERENCE)
        white = [
            {
                "clues": [
                    dot
                    for dot in objects(each.get("clues"), "clues")
                    if dot.get("value") in (1, None)
                ]
            }
            for each in constraints[clues.DIFFERENCE]
        ]
        dots = [edge for each in (*white, *black) for edge in clues.marked_edges(draft, each)]
        draft.add_negative("difference", [1], dots)
    for number, op in clues.OPS.items():
        lists = [listed(each.get("negative"), "negative") for each in constraints[number]]
        exempting = [*constraints[number], *_overriding(constraints, number)]
        marked = [edge for each in exempting for edge in clues.marked_edges(draft, each)]
        draft.add_negative(op, [integer(v, "a negative") for each in lists for v in each], marked)


def _overriding(constraints: ByType, number: int) -> list[Object]:
    """The dots of the other colour that are exempt from this type's negative, as by default."""
    if number not in _OVERRIDES:
        return []
    other, switch = _OVERRIDES[number]
    return [each for each in constraints[other] if switch not in each or flag(each, switch)]
