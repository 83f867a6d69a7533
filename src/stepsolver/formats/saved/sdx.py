"""SudoCue's `.sdx`: a grid of candidates, with a `u` before each digit of a player."""

import re

from stepsolver.formats.classic import classic_puzzle
from stepsolver.formats.filling import candidates_of, grid_marks
from stepsolver.formats.finding import content_lines
from stepsolver.formats.grids import Line
from stepsolver.formats.progress import with_progress, written_in
from stepsolver.puzzle import Position, Puzzle


def read_sdx(text: str) -> Puzzle:
    empty = classic_puzzle({})
    board, lines = empty.board, content_lines(text)
    # No cell has a 0 among its candidates, so one can stand for the "u".
    marks = grid_marks([Line(at, re.sub(r"\bu(?=[1-9]\b)", "0", row)) for at, row in lines], board)
    candidates = candidates_of(marks, board)
    entries = {cell: max(digits) for cell, digits in candidates.items() if 0 in digits}
    candidates = {cell: digits for cell, digits in candidates.items() if cell not in entries}
    givens = written_in(empty, candidates)
    return with_progress(classic_puzzle(givens), Position(entries=entries, marks=candidates))
