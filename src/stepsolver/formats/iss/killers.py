"""A 9x9 killer Sudoku as text: a character for each cell, or a number between colons."""

import re
from collections import defaultdict
from string import ascii_lowercase, ascii_uppercase, digits

from stepsolver.errors import InvalidInputError
from stepsolver.formats.iss.items import Item, name_of
from stepsolver.puzzle import Cell, standard_board

_POINTERS = {
    "<": (0, -1),
    ">": (0, 1),
    "^": (-1, 0),
    "v": (1, 0),
    "`": (-1, -1),
    "'": (-1, 1),
    ",": (1, -1),
    ".": (1, 1),
}
_TOTALS = digits + ascii_uppercase + ascii_lowercase[:10]
_LONG = re.compile(r"3x3:(d?):k:((?:[0-9]{1,5}:){80}[0-9]{1,5}):?")


def short_killer(text: str) -> list[Item]:
    """Each cell points to a neighbour in its cage, but for one, which has the total."""
    cells = standard_board(9).cells
    marks = dict(zip(cells, text, strict=True))
    cages: dict[Cell, list[str]] = defaultdict(list)
    for cell in cells:
        head = cell
        for _ in range(9):
            head = head.moved(*_POINTERS.get(marks.get(head, ""), (0, 0)))
        if marks.get(head, "<") in _POINTERS:
            raise InvalidInputError(f"the killer's arrows from {cell} lead to no total")
        cages[head].append(name_of(cell))
    return [Item("Cage", (str(_TOTALS.index(marks[head])), *cage)) for head, cage in cages.items()]


def long_killer(text: str) -> list[Item]:
    """A cell's number is 256 times its cage's total, plus the number of that cage."""
    if not (match := _LONG.fullmatch(text)):
        raise InvalidInputError("a killer that starts with 3x3::k: goes on with 81 numbers")
    cages: dict[int, list[str]] = defaultdict(list)
    totals: dict[int, int] = {}
    for cell, number in zip(standard_board(9).cells, match[2].split(":"), strict=True):
        total, cage = divmod(int(number), 256)
        if total and totals.setdefault(cage, total) != total:
            raise InvalidInputError(f"the cage at {cell} has two totals")
        if total:
            cages[cage].append(name_of(cell))
    diagonals = [Item("Diagonal", (slope,)) for slope in ("1", "-1") if match[1]]
    return [*diagonals, *(Item("Cage", (str(totals[n]), *cage)) for n, cage in cages.items())]
