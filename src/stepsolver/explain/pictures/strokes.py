"""Lines through cells, with the bulbs, circles and arrowheads at their ends."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from stepsolver.explain.pictures.geometry import centre
from stepsolver.explain.pictures.lanes import Route, courses
from stepsolver.explain.pictures.svg import PAPER, arrowhead, circle, path, through, unit
from stepsolver.puzzle import Cell

End = Literal["", "bulb", "hollow", "circle", "diamond", "start", "arrow", "point"]
RADIUS = 38
_OPEN_ENDS = {"circle": RADIUS, "diamond": RADIUS - 6}


@dataclass(frozen=True)
class Pen:
    name: str
    """For the legend."""
    colour: str
    code: str = ""
    """A letter or two for a line that has no shape of its own."""
    width: float = 20
    first: End = ""
    last: End = ""

    @property
    def branches(self) -> bool:
        """Several lines may grow from one start."""
        return self.first != self.last and not self.code


class Stroke(NamedTuple):
    clue: int
    cells: Sequence[Cell]
    pen: Pen
    tag: str
    open_ends: tuple[bool, bool]


def draw_strokes(strokes: Sequence[Stroke]) -> Iterator[tuple[Stroke, str, list[complex]]]:
    """Each stroke's markup and the middles of its steps. Broad lines lie under thin ones."""
    strokes = sorted(strokes, key=lambda stroke: -stroke.pen.width)
    routes = [Route(s.cells, s.pen if s.pen.branches else None) for s in strokes]
    crossed: dict[complex, set[object]] = {}
    for stroke, course in zip(strokes, courses(routes), strict=True):
        pen, cells = stroke.pen, stroke.cells
        width, points = min(pen.width, course.room), list(course.points)
        middles = [(a + b) / 2 for a, b in pairwise(points)] or [points[0] - 36j]
        ends = ""
        for shape, at, inner in ((pen.first, 0, 1), (pen.last, -1, -2)):
            end: End = "" if stroke.open_ends[at] else shape
            heading = unit(points[at] - points[inner]) if len(points) > 1 else 1
            points[at] -= heading * _OPEN_ENDS.get(end, 0) * (len(points) > 1)
            points[at] += heading * 14 * (end == "arrow")
            on = points[at] if end in ("arrow", "point") else centre(cells[at])
            ends += _end(end, on, heading, pen)
        solid, jumps = _paths(cells, points)
        # A pale edge shows which of two lines passes over the other.
        owner = (pen, cells[0]) if pen.branches else object()
        visited = [*map(centre, cells), *((centre(a) + centre(b)) / 2 for a, b in pairwise(cells))]
        met = {other for point in visited for other in crossed.get(point, ())}
        for point in visited:
            crossed.setdefault(point, set()).add(owner)
        edged = met and owner not in met and pen.width > 8
        markup = path(solid, PAPER, width + 6) if edged else ""
        markup += path(solid, pen.colour, width)
        markup += path(jumps, pen.colour, 5, stroke_dasharray="2 11")
        yield stroke, markup + ends, middles


def sample(pen: Pen, at: complex) -> str:
    """A short stretch of the line, at half size."""
    left, right = at - 32, at + 32
    start, stop = (_OPEN_ENDS.get(end, 0) * 0.45 for end in (pen.first, pen.last))
    return (
        path(through((left + start, right - stop)), pen.colour, max(pen.width * 0.7, 4))
        + _end(pen.first, left, -1, pen, 0.45)
        + _end(pen.last, right, 1, pen, 0.45)
    )


def _paths(cells: Sequence[Cell], points: list[complex]) -> tuple[str, str]:
    """The stretches between touching cells, and the jumps over cells that are not on the line."""
    runs, jumps = [[points[0]]], ""
    for (first, second), step in zip(pairwise(cells), pairwise(points), strict=True):
        if not first.touches(second):
            runs.append([])
            jumps += through(step)
        runs[-1].append(step[1])
    return "".join(map(through, runs)), jumps


def _end(end: End, at: complex, heading: complex, pen: Pen, scale: float = 1) -> str:
    radius, colour = RADIUS * scale, pen.colour
    match end:
        case "bulb":
            return circle(at, radius, fill=colour)
        case "hollow":
            return circle(at, radius, fill=colour) + circle(at, radius * 0.7, fill=PAPER)
        case "circle":
            return circle(at, radius, fill="none", stroke=colour, stroke_width=4.5)
        case "diamond" | "start":
            corners = through((at + 1.15 * radius * 1j**n for n in range(4)), closed=True)
            return path(corners, colour, 4.5, fill=colour if end == "start" else "#f1f6ff")
        case "arrow":
            return path(arrowhead(at, heading, 14 + 10 * scale), colour, pen.width)
        case "point":
            head = arrowhead(at + heading * radius, heading, 1.15 * radius)
            return path(head + "Z", colour, 4, fill=colour)
    return ""
