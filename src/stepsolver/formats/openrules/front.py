"""The board and the givens, from the front matter."""

import json
import re
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import limits
from stepsolver.formats.assembly import check_cell, check_digits, check_symbols
from stepsolver.formats.openrules.yamltext import read_mapping
from stepsolver.formats.text import integer, located, one_line, quoted
from stepsolver.puzzle import Board, Cell, parse_cell, standard_board
from stepsolver.rules.registry import did_you_mean

_KEYS = ("format", "regions", "negate", "givens", "board", "fog", "status", "flags")
_NOTES = ("title", "setter", "source", "case", "library", "exported", "drawingCoverage")
# Not in the format, but people add them and they cannot be rules.
_OTHER_NOTES = ("author", "date", "description", "difficulty", "license", "notes", "tags", "url")
_NOTE_LINE = re.compile(rf"^({'|'.join((*_NOTES, *_OTHER_NOTES))}): ++(.{{1,999}})$", re.MULTILINE)
_BOARD_KEYS = ("rows", "cols", "symbols", "regions", "houses", "activeCells", "givens")


@dataclass(frozen=True)
class FrontMatter:
    values: dict[str, Any]
    lines: dict[str, int]

    def at(self, key: str) -> AbstractContextManager[None]:
        return located(line=self.lines.get(key))

    def text(self, key: str) -> str:
        value = self.values.get(key, "")
        return one_line(value) if isinstance(value, str) else ""

    def check_keys(self) -> None:
        known = [*_KEYS, *_NOTES, *_OTHER_NOTES]
        for key in self.values:
            if key not in known:
                cause = f"the front matter key {quoted(key)} is not supported"
                raise UnsupportedError(cause + did_you_mean(key[:60], known), line=self.lines[key])
        for key, allowed in (("format", "open-rules"), ("negate", "all")):
            if self.values.get(key, allowed) != allowed:
                cause = f"{key} can only be {allowed!r}, not {quoted(self.values[key])}"
                raise InvalidInputError(cause, line=self.lines[key])


def read_front_matter(text: str, first_line: int) -> FrontMatter:
    try:
        return FrontMatter(*read_mapping(text, first_line))
    except InvalidInputError:
        return FrontMatter(*read_mapping(_NOTE_LINE.sub(_as_text, text), first_line))


def _as_text(note: re.Match[str]) -> str:
    """People write titles such as "Chains: part 2", which YAML would have in quotes."""
    try:
        read_mapping(note[0], 1)
    except InvalidInputError:
        return f"{note[1]}: {json.dumps(note[2].strip(), ensure_ascii=False)}"
    return note[0]


def read_board(front: FrontMatter, sudoku_size: int | None) -> Board:
    board = _own_board(front) if "board" in front.values else None
    if sudoku_size:
        with front.at("board"):
            board = _standard(board, sudoku_size)
    if board is None:
        raise InvalidInputError("there is no board: declare 'sudoku 9x9', or give a 'board'")
    with front.at("regions"):
        extra = _cell_lists(front.values.get("regions"), board, "regions")
        if extra and not sudoku_size:
            raise InvalidInputError("without 'sudoku 9x9', 'regions' belongs inside 'board'")
    return board.model_copy(update={"houses": board.houses + extra}) if extra else board


def _standard(own: Board | None, size: int) -> Board:
    board = standard_board(size)
    if own is None:
        return board
    if (own.cells, own.symbols) != (board.cells, board.symbols) or own.holes or own.regions:
        cause = f"a board is {size} by {size} with symbols 1 to {size} and has no regions"
        raise InvalidInputError(f"beside 'sudoku {size}x{size}', {cause}")
    return Board(
        rows=size, cols=size, symbols=board.symbols, regions=board.regions, houses=own.houses
    )


def _own_board(front: FrontMatter) -> Board:
    with front.at("board"):
        given = _board_mapping(front)
        rows, cols = integer(given["rows"], "rows"), integer(given["cols"], "cols")
        limits.check_board_size(rows, cols)
    with front.at("symbols"):
        symbols = tuple(integer(each, "a symbol") for each in _list(given["symbols"], "symbols"))
        check_symbols(symbols)
    board = Board(rows=rows, cols=cols, symbols=symbols)
    if "activeCells" in given:
        with front.at("activeCells"):
            holes = frozenset(board.cells) - set(_cells(given["activeCells"], board))
        board = Board(rows=rows, cols=cols, symbols=symbols, holes=holes)
    with front.at("regions"):
        regions = _cell_lists(given.get("regions"), board, "regions")
        _check_disjoint(regions)
    with front.at("houses"):
        houses = _cell_lists(given.get("houses"), board, "houses")
    return Board(
        rows=rows, cols=cols, symbols=symbols, holes=board.holes, regions=regions, houses=houses
    )


def _board_mapping(front: FrontMatter) -> dict[str, Any]:
    given = front.values["board"]
    if not isinstance(given, dict):
        raise InvalidInputError("'board' must hold rows, cols and symbols")
    for key in given:
        if key not in _BOARD_KEYS:
            cause = f"a board has no key {quoted(key)}{did_you_mean(key[:60], list(_BOARD_KEYS))}"
            raise InvalidInputError(cause, line=front.lines[key])
    for key in ("rows", "cols", "symbols"):
        if key not in given:
            raise InvalidInputError(f"the board needs {key!r}")
    return given


def _check_disjoint(regions: tuple[tuple[Cell, ...], ...]) -> None:
    seen: set[Cell] = set()
    for region in regions:
        if shared := seen.intersection(region):
            raise InvalidInputError(f"{min(shared)} is in two regions")
        seen.update(region)


def _list(value: object, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise InvalidInputError(f"{what} must be a list")
    return value


def _cell(name: object, board: Board) -> Cell:
    if not isinstance(name, str):
        raise InvalidInputError("a cell is written like r2c7")
    return check_cell(parse_cell(name[:40]), board)


def _cells(value: object, board: Board) -> tuple[Cell, ...]:
    listed = re.findall(r"[^-,\s]+", value) if isinstance(value, str) else _list(value, "cells")
    if not listed:
        raise InvalidInputError("a list of cells is empty")
    return tuple(dict.fromkeys(_cell(name, board) for name in listed))


def _cell_lists(value: object, board: Board, what: str) -> tuple[tuple[Cell, ...], ...]:
    lists = _list(value or [], what)
    limits.check_limit(len(lists), limits.DECLARATIONS, f"the number of {what}")
    return tuple(_cells(each, board) for each in lists)


def read_givens(front: FrontMatter, board: Board) -> dict[Cell, int]:
    outer, inner = front.values.get("givens"), front.values.get("board", {}).get("givens")
    with front.at("givens"):
        if outer and inner:
            raise InvalidInputError("givens go at the top level or in 'board', not in both")
        givens: dict[Cell, int] = {}
        for cell, digit in _given_pairs(outer or inner or [], board):
            if cell in givens:
                raise InvalidInputError(f"{cell} is given twice")
            givens[cell] = integer(digit, f"the given at {cell}")
        check_digits(givens, board)
    return givens


def _given_pairs(value: object, board: Board) -> list[tuple[Cell, object]]:
    if isinstance(value, str) and "=" in value:
        words = "=".join(part.strip() for part in value.split("=")).replace(",", " ").split()
        return [(_cell(word.partition("=")[0], board), word.partition("=")[2]) for word in words]
    if isinstance(value, str):
        grid = "".join(value.split())
        if len(grid) != (size := board.rows * board.cols):
            raise InvalidInputError(f"the givens have {len(grid)} characters for {size} cells")
        places = ((divmod(at, board.cols), mark) for at, mark in enumerate(grid) if mark != ".")
        return [(Cell(row + 1, col + 1), mark) for (row, col), mark in places]
    entries = _list(value, "givens")
    if not all(isinstance(each, dict) and each.keys() == {"cell", "digit"} for each in entries):
        raise InvalidInputError("a listed given is written like {cell: r1c4, digit: 1}")
    return [(_cell(each["cell"], board), each["digit"]) for each in entries]
