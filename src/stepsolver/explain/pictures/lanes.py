"""Lines that run between the same two cells are drawn side by side."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from stepsolver.explain.pictures.geometry import centre
from stepsolver.explain.pictures.svg import unit
from stepsolver.puzzle import Cell

LANE = 17
ROAD = 64
"""The width that all the lanes between two cells must fit in."""


@dataclass(frozen=True)
class Route:
    cells: Sequence[Cell]
    trunk: Hashable = None
    """Routes with the same trunk, as two thermos from one bulb, are one line until they part."""


@dataclass(frozen=True)
class Course:
    points: list[complex]
    """One for each cell of the route."""
    room: float
    """How wide the line may be."""


def courses(routes: Sequence[Route]) -> list[Course]:
    users: dict[frozenset[Cell], dict[Hashable, complex]] = {}
    for number, route in enumerate(routes):
        for step, user, heading in _steps(number, route):
            users.setdefault(step, {}).setdefault(user, heading)
    found = []
    for number, route in enumerate(routes):
        shifts, room = [], float(ROAD)
        for step, user, heading in _steps(number, route):
            sharing = users[step]
            lane = min(LANE, ROAD / len(sharing))
            # Sides are those of the first line here, so lines that run together never swap.
            side = 1j * next(iter(sharing.values()))
            shifts.append(
                (heading, side * lane * (list(sharing).index(user) - (len(sharing) - 1) / 2))
            )
            if len(sharing) > 1:
                room = min(room, lane - 3)
        found.append(Course(list(_points(route.cells, shifts)), room))
    return found


def _steps(number: int, route: Route) -> Iterator[tuple[frozenset[Cell], Hashable, complex]]:
    for n, (first, second) in enumerate(pairwise(route.cells), 1):
        user = number if route.trunk is None else (route.trunk, *route.cells[:n])
        yield frozenset((first, second)), user, unit(centre(second) - centre(first))


def _points(cells: Sequence[Cell], shifts: list[tuple[complex, complex]]) -> Iterator[complex]:
    if not shifts:
        yield from map(centre, cells)
        return
    ends = [shifts[-1], shifts[0]] if cells[0] == cells[-1] else [shifts[0], shifts[-1]]
    for cell, (before, after) in zip(cells, pairwise([ends[0], *shifts, ends[1]]), strict=True):
        yield centre(cell) + _joint(*before, *after)


def _joint(arriving: complex, first: complex, leaving: complex, second: complex) -> complex:
    """Where two shifted steps meet. If they never do, the line keeps to the wider shift."""
    turn = (arriving.conjugate() * leaving).imag
    if abs(turn) < 0.1:
        return max(first, second, key=abs)
    return first + arriving * ((second - first).conjugate() * leaving).imag / turn
