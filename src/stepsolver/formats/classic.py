"""A classic Sudoku as a line of digits."""

from math import isqrt

from stepsolver.errors import InvalidInputError
from stepsolver.formats.assembly import check_digits
from stepsolver.formats.text import integer
from stepsolver.puzzle import Declaration, Puzzle, standard_board


def read_classic(text: str) -> Puzzle:
    marks = "".join(text.split())
    if len(marks) not in (16, 36, 81):
        raise InvalidInputError(f"a classic has 81 cells, not {len(marks)}")
    board = standard_board(isqrt(len(marks)))
    pairs = zip(board.cells, marks, strict=True)
    givens = {cell: integer(mark, str(cell)) for cell, mark in pairs if mark not in ".0"}
    check_digits(givens, board)
    rule = Declaration(label="sudoku", kind="sudoku")
    return Puzzle(board=board, declarations=(rule,), givens=givens)
