"""Where on the board a point lies: on an edge, on a corner, or beside the grid."""

from stepsolver.formats.drawings.marks import Point, cell_at
from stepsolver.puzzle import Board, Cell


def _off_line(coordinate: float) -> float:
    return abs(coordinate - round(coordinate))


def on_grid_line(point: Point) -> bool:
    return min(map(_off_line, point)) < 0.02


def edge_at(point: Point, board: Board, slack: float = 0.12) -> tuple[Cell, ...]:
    """The two cells whose common edge has the point near its middle."""
    row, col = point
    if _off_line(row) <= slack and _off_line(col) >= 0.25:
        pair = (cell_at((row - 0.5, col)), cell_at((row + 0.5, col)))
    elif _off_line(col) <= slack and _off_line(row) >= 0.25:
        pair = (cell_at((row, col - 0.5)), cell_at((row, col + 0.5)))
    else:
        return ()
    return pair if all(map(board.has, pair)) else ()


def corner_at(point: Point, board: Board) -> tuple[Cell, ...]:
    if max(map(_off_line, point)) > 0.1:
        return ()
    row, col = map(round, point)
    around = (Cell(row + down, col + right) for down in (0, 1) for right in (0, 1))
    return tuple(filter(board.has, around))


def is_inside(point: Point, board: Board) -> bool:
    return 0 <= point[0] <= board.rows and 0 <= point[1] <= board.cols


def ray(first: Cell, step: tuple[int, int], board: Board) -> tuple[Cell, ...]:
    cells = []
    while board.has(first) and step != (0, 0):
        cells.append(first)
        first = first.moved(*step)
    return tuple(cells)
