"""A jigsaw Sudoku as text: its givens, and a layout with a character for each cell's region."""

import re
from collections import Counter
from math import isqrt

from stepsolver.errors import InvalidInputError
from stepsolver.formats.classic import classic_puzzle, read_classic
from stepsolver.formats.filling import digits_of, grid_marks
from stepsolver.formats.finding import SIZES, content_lines
from stepsolver.formats.grids import words_of
from stepsolver.puzzle import Board, Cell, Puzzle

_SIDES = range(4, 17)
_WORD = re.compile(r"[\w.*-]{16,512}+")
_LABEL = re.compile(r"(?im)^\W*+(?:regions?|layout|shapes?|jigsaw)[ \t]*+:[ \t]*+$")


def read_grids(text: str) -> Puzzle:
    """A classic, or a jigsaw if the text has a layout."""
    rest, layout = without_layout(text)
    return _jigsaw(rest, layout) if layout else read_classic(text)


def is_layout(marks: str) -> bool:
    """n characters, n times each, in patches. In a grid of digits, neighbours differ."""
    size = isqrt(len(marks))
    if size not in _SIDES or len(set(marks)) != size or set(Counter(marks).values()) != {size}:
        return False
    across = sum(marks[at] == marks[at - 1] for at in range(len(marks)) if at % size)
    down = sum(above == below for above, below in zip(marks, marks[size:], strict=False))
    return min(across, down) > 0 and 2 * (across + down) >= size * (size - 1)


def without_layout(text: str) -> tuple[str, str]:
    """The text with its layout cut out, and the layout, which is empty if there is none."""
    lines = text.split("\n")
    content = content_lines(text)[:100]
    for line in content:
        for word in _WORD.findall(line.text):
            for layout in (word, word[len(word) // 2 :]):
                if is_layout(layout):
                    lines[line.number - 1] = "".join(line.text.rsplit(layout, 1)).rstrip(" \t,;")
                    return "\n".join(lines), layout
    rows = [(line, row) for line in content if (row := "".join(words_of(line.text))).isalnum()]
    for at, (_, row) in enumerate(rows):
        block = rows[at : at + len(row)]
        if {len(each) for _, each in block} == {len(block)} and is_layout(
            layout := "".join(each for _, each in block)
        ):
            for line, _ in block:
                lines[line.number - 1] = ""
            return "\n".join(lines), layout
    return text, ""


def _jigsaw(text: str, layout: str) -> Puzzle:
    """`text` holds the givens, or nothing."""
    size = isqrt(len(layout))
    text = _LABEL.sub("", text)
    puzzle = classic_puzzle({}, size)
    if size in SIZES and content_lines(text):
        puzzle = read_classic(text)
    elif lines := content_lines(text):
        puzzle = classic_puzzle(digits_of(grid_marks(lines, puzzle.board), puzzle.board), size)
    board = puzzle.board
    if board.rows != size:
        raise InvalidInputError(f"the regions are {size}x{size}, but the grid is not")
    regions: dict[str, list[Cell]] = {}
    for cell, mark in zip(board.cells, layout, strict=True):
        regions.setdefault(mark, []).append(cell)
    shapes = tuple(map(tuple, regions.values()))
    board = Board(rows=size, cols=size, symbols=board.symbols, regions=shapes)
    return puzzle.model_copy(update={"board": board})
