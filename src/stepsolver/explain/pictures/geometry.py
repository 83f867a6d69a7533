"""Where cells are, and the outlines of sets of them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from math import ceil, sqrt

from stepsolver.explain.pictures.svg import through
from stepsolver.puzzle import Cell
from stepsolver.puzzle.board import ORTHOGONAL

CELL = 100
TILE = 72
"""The side of a Bosanowa tile, which leaves room for the links."""
MOST_SPOTS = 16
"""With more symbols than this, candidates are written as a list."""


def corner(cell: Cell) -> complex:
    """The top left one."""
    return CELL * complex(cell.col - 1, cell.row - 1)


def centre(cell: Cell) -> complex:
    return corner(cell) + CELL * (0.5 + 0.5j)


def middle(cells: Collection[Cell]) -> complex:
    return sum(map(centre, cells)) / len(cells)


def wall_between(first: Cell, second: Cell) -> str:
    """Path data for the edge that two neighbours share."""
    at, along = middle((first, second)), 0.5j * (centre(second) - centre(first))
    return through((at - along, at + along))


def is_window(cells: Collection[Cell]) -> bool:
    """The four cells around one corner."""
    first = min(cells)
    return set(cells) == {first.moved(down, right) for down in (0, 1) for right in (0, 1)}


def pieces(cells: Iterable[Cell]) -> list[list[Cell]]:
    """The groups that are joined by edges, each starting with its first cell."""
    left, found = set(cells), []
    while left:
        piece = [min(left)]
        left.remove(piece[0])
        for cell in piece:
            near = [n for move in ORTHOGONAL if (n := cell.moved(*move)) in left]
            left.difference_update(near)
            piece += near
        found.append(piece)
    return found


def outline(cells: Iterable[Cell], inset: float = 0) -> str:
    """Path data for the loops around some cells, drawn `inset` inside their edges."""
    return "".join(through(loop, closed=True) for loop in _loops(set(cells), inset))


def _loops(cells: set[Cell], inset: float) -> Iterator[list[complex]]:
    """Walks clockwise. Turning right first keeps apart two cells that meet only at a corner."""
    edges: dict[tuple[complex, complex], None] = {}
    for cell in sorted(cells):
        at = corner(cell)
        for heading, outside in ((1, (-1, 0)), (1j, (0, 1)), (-1, (1, 0)), (-1j, (0, -1))):
            if cell.moved(*outside) not in cells:
                edges[at, heading] = None
            at += CELL * heading
    walked = set()
    for at, ahead in edges:
        loop = []
        while (at, ahead) not in walked:
            walked.add((at, ahead))
            at += CELL * ahead
            turned = next(way for way in (ahead * 1j, ahead, ahead * -1j) if (at, way) in edges)
            if turned != ahead:
                loop.append(at + inset * 1j * (ahead + turned))
            ahead = turned
        if loop:
            yield loop


def candidate_spots(
    symbols: Sequence[int], side: float, drop: float
) -> tuple[dict[int, complex], float]:
    """Each candidate's centre from its cell's corner, and their font size.

    They fill a square of `side`, whose own centre is `drop` below that of the cell.
    """
    if len(symbols) > MOST_SPOTS:
        return {}, 20
    across = max(ceil(sqrt(len(symbols))), 2)
    down = ceil(len(symbols) / across)
    pitch = min(side / across, 32)
    first = complex(CELL - pitch * (across - 1), CELL - pitch * (down - 1) + 2 * drop) / 2
    spots = {
        digit: first + pitch * complex(n % across, n // across) for n, digit in enumerate(symbols)
    }
    return spots, round(pitch * (0.92 if max(symbols) < 10 else 0.74))
