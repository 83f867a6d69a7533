"""A puzzle as an f-puzzles link. It is read back before it is given out, so no rule can change."""

import json
from collections.abc import Hashable
from itertools import chain

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats.assembly import MAY_BE_MISSING
from stepsolver.formats.houses import House, is_plain, lines_of, split_houses
from stepsolver.formats.links.fpuzzles.cosmetics import PENCIL_MARKS
from stepsolver.formats.links.fpuzzles.entries import entries_of, small_text
from stepsolver.formats.links.fpuzzles.fog import fog_keys
from stepsolver.formats.links.fpuzzles.meaning import demands
from stepsolver.formats.links.fpuzzles.reader import read_fpuzzles
from stepsolver.formats.links.lzstring import pack
from stepsolver.formats.links.values import Object
from stepsolver.puzzle import Board, Cell, Declaration, Puzzle, parse_cell, standard_board
from stepsolver.rules import rule_of

_ALWAYS_STATED = ("whispers", "slow-thermo", "allowed-digits", "absent-digits")
"""Most programs that open a link know these only as marks, whatever its keys say."""


def write_fpuzzles(puzzle: Puzzle) -> str:
    board = puzzle.board
    standard = standard_board(board.rows)
    houses, others = split_houses(puzzle)
    if (board.cells, board.symbols) != (standard.cells, standard.symbols) or puzzle.is_bosanowa:
        raise UnsupportedError(
            "f-puzzles needs a square Sudoku whose digits run from 1 to its size"
        )
    if not houses.issuperset(lines_of(board)):
        raise UnsupportedError("f-puzzles would add the rule that rows and columns have no repeats")
    regions = _regions(board, houses)
    data: Object = {"size": board.rows, "title": puzzle.title, "author": puzzle.setter}
    data["ruleset"] = _ruleset(puzzle)
    data["grid"] = _grid(puzzle, regions, others)
    for cell, held in zip(board.cells, chain(*data["grid"]), strict=True):
        if marks := held.get(PENCIL_MARKS):
            _put(
                data, "text", small_text(str(cell).upper(), "/".join(map(str, marks)), PENCIL_MARKS)
            )
    for house in sorted(map(sorted, houses.difference(lines_of(board), regions))):
        key = "extraregion" if len(house) == board.rows else "killercage"
        _put(data, key, {"cells": [str(cell).upper() for cell in house]})
    for declaration in filter(is_plain, others):
        for key, entry in entries_of(declaration, board.rows):
            _put(data, key, entry)
    for key, entries in fog_keys(puzzle.fog, board).items() if puzzle.fog else ():
        data.setdefault(key, []).extend(entries)
    if puzzle.stored_solution:
        data["solution"] = [puzzle.stored_solution.get(cell, 0) for cell in board.cells]
    _check_same(puzzle, data)
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    return f"https://www.f-puzzles.com/?load={pack(text)}\n"


def _put(data: Object, key: str, entry: object) -> None:
    if entry is True:
        data[key] = True
    elif isinstance(entry, dict) or entry not in data.get(key, []):
        data.setdefault(key, []).append(entry)


def _ruleset(puzzle: Puzzle) -> str:
    """A player needs the rules in words to know what each line means."""
    stated = (
        each for each in puzzle.declarations if each.kind in _ALWAYS_STATED or not puzzle.prose
    )
    rules = (rule_of(declaration, puzzle.board) for declaration in stated)
    sentences = list(dict.fromkeys(rule.statement(puzzle.board) for rule in rules))
    if puzzle.prose:
        return "\n".join([puzzle.prose, *(each for each in sentences if each not in puzzle.prose)])
    if any(MAY_BE_MISSING in warning for warning in puzzle.warnings):
        sentences.append("The source of this puzzle may have further rules.")
    return "\n".join(sentences)


def _regions(board: Board, houses: set[House]) -> list[House]:
    regions = board.regions or standard_board(board.rows).regions
    return [region for region in map(frozenset, regions) if region in houses]


def _grid(puzzle: Puzzle, regions: list[House], others: list[Declaration]) -> list[list[Object]]:
    board = puzzle.board
    region_of = {cell: at for at, region in enumerate(sorted(regions, key=min)) for cell in region}
    held: dict[Cell, Object] = {cell: {} for cell in board.cells}
    for cell, default in standard_board(board.rows).region_of.items():
        if cell in puzzle.givens:
            held[cell] |= {"value": puzzle.givens[cell], "given": True}
        if region_of.get(cell) != default:
            held[cell]["region"] = region_of.get(cell)
    for each in others:
        if each.kind in ("allowed-digits", "absent-digits"):
            for cell in map(parse_cell, each.params["cells"]):
                before = held[cell].get("givenPencilMarks", board.symbols)
                keep = each.kind == "allowed-digits"
                marks = [digit for digit in before if (digit in each.params["digits"]) == keep]
                held[cell]["givenPencilMarks"] = marks
    return [[held[cell] for cell in board.row(row)] for row in range(1, board.rows + 1)]


def _all_demands(puzzle: Puzzle) -> set[Hashable]:
    houses, others = split_houses(puzzle)
    return {*houses, *(part for each in others for part in demands(each, puzzle.board))}


def _check_same(puzzle: Puzzle, data: Object) -> None:
    """By the keys alone, which are all that f-puzzles enforces."""
    try:
        written = _all_demands(read_fpuzzles(data | {"ruleset": ""}))
    except InvalidInputError as error:
        raise UnsupportedError(f"f-puzzles cannot hold this puzzle ({error.cause})") from None
    for declaration in split_houses(puzzle)[1]:
        if not demands(declaration, puzzle.board) <= written:
            raise UnsupportedError(f"f-puzzles would drop or change the rule {declaration.label!r}")
    if written != _all_demands(puzzle):
        raise UnsupportedError("f-puzzles would apply a negative rule to more pairs of cells")
