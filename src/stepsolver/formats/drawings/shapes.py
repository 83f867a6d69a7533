"""What a player sees in a drawing: lines, circles, dots, clues. None has a meaning yet."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from stepsolver.formats.drawings.colours import Colour
from stepsolver.formats.drawings.marks import Point
from stepsolver.puzzle import Cell

Form = Literal[
    "line", "arrow", "diagonal", "cage", "circle", "pill", "square", "diamond", "shading", "dot",
    "letter", "sign", "corner circle", "outside clue", "diagonal clue", "outward chevrons",
    "inward chevrons", "text", "mark",
]  # fmt: skip


@dataclass(frozen=True, eq=False)
class Shape:
    """`cells` run along a line, inwards from an outside clue, and to the point of a sign."""

    form: Form
    cells: tuple[Cell, ...]
    colour: Colour | None = None
    text: str = ""
    size: float = 0
    """The width of a line, or of a circle."""
    is_hollow: bool = False
    points: tuple[Point, ...] = ()
    """The two ends of a line, or the centre of anything else."""

    @property
    def number(self) -> int | None:
        return int(self.text) if re.fullmatch("[0-9]{1,9}", self.text) else None

    def __str__(self) -> str:
        if self.form == "mark" and not self.cells:
            return self.text
        colour = "white" if self.is_hollow else self.colour.name if self.colour else ""
        text = f'"{self.text[:30]}"' if self.text else ""
        return " ".join(word for word in (colour, self.form, text, self._place()) if word)

    def _place(self) -> str:
        if self.form in ("line", "arrow", "diagonal"):
            return f"from {self.cells[0]} to {self.cells[-1]}"
        if self.form in ("dot", "letter", "sign"):
            return f"between {self.cells[0]} and {self.cells[1]}"
        if self.form in ("outside clue", "diagonal clue"):
            across = self.cells[0].row == self.cells[-1].row
            side = "beside" if across or self.form == "diagonal clue" else "at the end of"
            return f"{side} {self.cells[0]}"
        return f"at {min(self.cells)}" if self.cells else "outside the grid"


def cells_of(shapes: Iterable[Shape]) -> list[Cell]:
    return list(dict.fromkeys(cell for shape in shapes for cell in shape.cells))
