"""The clues around the grid: a text, and for a diagonal one its small arrow."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import copysign, dist

from stepsolver.formats.drawings.marks import (
    Point,
    Stroke,
    Text,
    around,
    cell_at,
    centre_of,
    mean_of,
)
from stepsolver.formats.drawings.places import is_inside, ray
from stepsolver.formats.drawings.shapes import Shape
from stepsolver.formats.drawings.strokes import heading
from stepsolver.puzzle import Board, Cell

_GLYPHS = {"↖": (-1, -1), "↗": (-1, 1), "↘": (1, 1), "↙": (1, -1)}


def is_pointer(stroke: Stroke, board: Board) -> bool:
    """A short diagonal arrow beside the grid."""
    down, right = map(abs, heading(stroke))
    is_short = all(dist(point, stroke.points[0]) < 1.2 for point in stroke.points)
    is_slanted = min(down, right) > 0.5 * max(down, right)
    return is_short and is_slanted and not is_inside(mean_of(stroke.points), board)


def margin_shapes(
    texts: Sequence[Text], pointers: Sequence[Stroke], board: Board
) -> Iterator[Shape]:
    beside: dict[Cell, list[Text]] = {}
    for text in texts:
        beside.setdefault(cell_at(text.centre), []).append(text)
    for pointer in pointers:
        step = _step(heading(pointer))
        tip = max(pointer.points, key=lambda point: point[0] * step[0] + point[1] * step[1])
        first = cell_at((round(tip[0]) + step[0] / 2, round(tip[1]) + step[1] / 2))
        place = first.moved(-step[0], -step[1])
        near = (each for cell in sorted(around([place])) for each in beside.get(cell, ()))
        fitting = (each for each in near if dist(each.centre, centre_of(place)) < 0.72)
        clue = min(fitting, key=lambda each: dist(each.centre, centre_of(place)), default=None)
        if clue:
            beside[cell_at(clue.centre)].remove(clue)
        yield _clue(clue.text if clue else "", ray(first, step, board), diagonal=True)
    stacked = Counter(_inwards(place, board) for place, here in beside.items() for _ in here)
    for place, here in beside.items():
        first, step = _inwards(place, board)
        for text in here:
            if glyph := next((glyph for glyph in _GLYPHS if glyph in text.text), None):
                cells = ray(place.moved(*_GLYPHS[glyph]), _GLYPHS[glyph], board)
                yield _clue(text.text.replace(glyph, "").strip("\ufe0e\ufe0f "), cells, True)
            elif stacked[first, step] == 1 and place.moved(*step) == first:
                yield _clue(text.text, ray(first, step, board), diagonal=all(step))
            else:
                yield Shape("text", (), text=text.text, points=(text.centre,))


def _clue(text: str, cells: tuple[Cell, ...], diagonal: bool) -> Shape:
    if not cells:
        return Shape("text", (), text=text)
    return Shape("diagonal clue" if diagonal else "outside clue", cells, text=text)


def _step(towards: Point) -> tuple[int, int]:
    return int(copysign(1, towards[0])), int(copysign(1, towards[1]))


def _inwards(place: Cell, board: Board) -> tuple[Cell, tuple[int, int]]:
    nearest = Cell(min(max(place.row, 1), board.rows), min(max(place.col, 1), board.cols))
    down = (place.row < 1) - (place.row > board.rows)
    return nearest, (down, (place.col < 1) - (place.col > board.cols))
