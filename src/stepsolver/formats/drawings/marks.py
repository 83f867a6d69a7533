"""What a program draws, before anything is made of it. Lengths are in cells."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import floor

from stepsolver.formats.drawings.colours import Colour
from stepsolver.puzzle import Cell, Fog

Point = tuple[float, float]
"""Down and right from the top left corner of the board."""


@dataclass(frozen=True)
class Stroke:
    points: tuple[Point, ...]
    colour: Colour | None
    width: float
    has_head: bool = False


@dataclass(frozen=True)
class Patch:
    """A rectangle, or an ellipse or pill."""

    centre: Point
    width: float
    height: float
    is_round: bool
    fill: Colour | None = None
    rim: Colour | None = None
    angle: float = 0


@dataclass(frozen=True)
class Text:
    centre: Point
    text: str
    angle: float = 0


@dataclass(frozen=True)
class Outline:
    """A cage."""

    cells: tuple[Cell, ...]
    text: str = ""
    colour: Colour | None = None


@dataclass(frozen=True)
class Other:
    """Something whose place or form cannot be told, such as a picture."""

    what: str


Mark = Stroke | Patch | Text | Outline | Other


@dataclass
class Drawing:
    marks: list[Mark] = field(default_factory=list)
    fog: Fog | None = None


def cell_at(point: Point) -> Cell:
    return Cell(floor(point[0]) + 1, floor(point[1]) + 1)


def centre_of(cell: Cell) -> Point:
    return cell.row - 0.5, cell.col - 0.5


def mean_of(points: tuple[Point, ...] | list[Point]) -> Point:
    return sum(p[0] for p in points) / len(points), sum(p[1] for p in points) / len(points)


def around(cells: Iterable[Cell]) -> set[Cell]:
    """The 3×3 blocks that a lamp in each of these cells lights."""
    return {
        cell.moved(down, right) for cell in cells for down in (-1, 0, 1) for right in (-1, 0, 1)
    }
