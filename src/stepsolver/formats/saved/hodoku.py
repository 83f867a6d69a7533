"""HoDoKu's library line, `:0000:x:grid:deleted:::`, with a `+` before each digit of a player."""

import re

from stepsolver.errors import InvalidInputError
from stepsolver.formats.classic import classic_puzzle
from stepsolver.formats.finding import content_lines
from stepsolver.formats.progress import with_progress
from stepsolver.formats.saved.telling import HODOKU_LINE
from stepsolver.formats.text import quoted
from stepsolver.puzzle import Cell, Position, Puzzle, standard_board


def read_hodoku(text: str) -> Puzzle:
    """The fields after the deleted candidates describe one step, and are no part of the game."""
    match = HODOKU_LINE.fullmatch(content_lines(text)[0].text)
    assert match
    board = standard_board(9)
    marks = re.findall(r"\+[1-9]|.", match["grid"] or match["bare"])
    if len(marks) != len(board.cells) or "+" in marks:
        raise InvalidInputError(f"a HoDoKu line has 81 cells, and this has {len(marks)}")
    filled = {
        cell: mark for cell, mark in zip(board.cells, marks, strict=True) if mark not in "-.0"
    }
    givens = {cell: int(mark) for cell, mark in filled.items() if mark.isdigit()}
    left: dict[Cell, frozenset[int]] = {}
    for deleted in (match["deleted"] or "").split():
        if not re.fullmatch("[1-9]{3}", deleted):
            cause = f"a deleted candidate is a digit, a row and a column, not {quoted(deleted)}"
            raise InvalidInputError(cause)
        digit, *place = map(int, deleted)
        left[Cell(*place)] = left.get(Cell(*place), frozenset(board.symbols)) - {digit}
    entries = {cell: int(mark) for cell, mark in filled.items()}
    return with_progress(classic_puzzle(givens), Position(entries=entries, marks=left))
