"""A cell and its name."""

import re
from typing import NamedTuple

from stepsolver.errors import InvalidInputError

_NAME = re.compile(r"r([0-9]{1,4})c([0-9]{1,4})", re.IGNORECASE)


class Cell(NamedTuple):
    """A row and a column, both counted from 1 at the top left."""

    row: int
    col: int

    def __str__(self) -> str:
        return f"r{self.row}c{self.col}"

    def moved(self, down: int, right: int) -> "Cell":
        return Cell(self.row + down, self.col + right)

    def touches(self, other: "Cell") -> bool:
        """By an edge or a corner."""
        return max(abs(self.row - other.row), abs(self.col - other.col)) == 1


def parse_cell(name: str) -> Cell:
    match = _NAME.fullmatch(name)
    if match is None:
        raise InvalidInputError(f"{name!r} is not a cell: write cells like r2c7")
    return Cell(int(match[1]), int(match[2]))
