"""Strokes as shapes: the cells that a line visits, and the small signs that are drawn by hand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil, dist, floor

from stepsolver.formats.drawings.marks import Point, Stroke, cell_at, centre_of, mean_of
from stepsolver.formats.drawings.places import edge_at, on_grid_line
from stepsolver.formats.drawings.shapes import Form, Shape
from stepsolver.puzzle import Board, Cell

_REACH = 0.4
"""A line visits a cell if it comes this near its centre. A knight's move passes at 0.45."""


def stroke_shapes(strokes: Sequence[Stroke], board: Board) -> Iterator[Shape]:
    chevrons: dict[Cell, list[Stroke]] = defaultdict(list)
    seen = set()
    for stroke in strokes:
        key = (min(stroke.points, stroke.points[::-1]), stroke.colour, stroke.has_head)
        if key in seen or stroke.colour is None or _is_border(stroke, board):
            continue
        seen.add(key)
        if _is_chevron(stroke) and not edge_at(_middle(stroke), board, 0.05):
            chevrons[cell_at(_middle(stroke))].append(stroke)
        elif shape := _shape(stroke, board):
            yield shape
    yield from (_chevrons(cell, group, board) for cell, group in chevrons.items())


def _shape(stroke: Stroke, board: Board) -> Shape | None:
    points, colour = stroke.points, stroke.colour
    if diagonal := _diagonal(stroke, board):
        return Shape("diagonal", diagonal, colour)
    if _is_chevron(stroke) and (pair := edge_at(_middle(stroke), board, 0.05)):
        return sign(pair, heading(stroke)) or Shape("mark", pair, colour)
    cells = cells_along(points)
    on_board = tuple(filter(board.has, cells))
    is_long = len(cells) > 1 and _extent(stroke) > (0.3 if stroke.has_head else 0.45)
    ends = (points[0], points[-1])
    if is_long and on_board == cells and not all(map(on_grid_line, points)):
        form: Form = "arrow" if stroke.has_head else "line"
        return Shape(form, cells, colour, size=stroke.width, points=ends)
    if colour and colour.is_white:
        return None
    if len(on_board) == 1 and len(points) > 4 and ends[0] == ends[1] and _extent(stroke) > 0.6:
        form = "diamond" if len(points) == 5 else "circle"
        return Shape(form, on_board, colour, size=0.8, is_hollow=True, points=(_middle(stroke),))
    return Shape("mark", on_board, colour, points=ends)


def cells_along(points: Sequence[Point]) -> tuple[Cell, ...]:
    """An end on a border belongs to the side that the line comes from."""
    first, last = _nudged(points[0], points[1]), _nudged(points[-1], points[-2])
    passed = (cell for start, end in pairwise(points) for cell in _passed(start, end))
    return tuple(cell for cell, _ in groupby([cell_at(first), *passed, cell_at(last)]))


def _nudged(end: Point, inner: Point) -> Point:
    share = 0.01 / max(dist(end, inner), 0.01)
    return end[0] + share * (inner[0] - end[0]), end[1] + share * (inner[1] - end[1])


def _passed(start: Point, end: Point) -> Iterator[Cell]:
    steps = ceil(4 * dist(start, end)) or 1
    down, right = end[0] - start[0], end[1] - start[1]
    samples = (
        (start[0] + down * at / steps, start[1] + right * at / steps) for at in range(steps + 1)
    )
    for cell, _ in groupby(map(cell_at, samples)):
        row, col = centre_of(cell)
        along = ((row - start[0]) * down + (col - start[1]) * right) / (down**2 + right**2 or 1)
        along = min(max(along, 0), 1)
        if dist((row, col), (start[0] + along * down, start[1] + along * right)) <= _REACH:
            yield cell


def _extent(stroke: Stroke) -> float:
    rows, cols = [p[0] for p in stroke.points], [p[1] for p in stroke.points]
    return max(max(rows) - min(rows), max(cols) - min(cols))


def _middle(stroke: Stroke) -> Point:
    rows, cols = zip(*stroke.points, strict=True)
    return (min(rows) + max(rows)) / 2, (min(cols) + max(cols)) / 2


def _is_chevron(stroke: Stroke) -> bool:
    if len(stroke.points) != 3 or stroke.has_head or _extent(stroke) > 0.5:
        return False
    left, apex, right = stroke.points
    return abs(dist(left, apex) - dist(apex, right)) < 0.03


def heading(stroke: Stroke) -> Point:
    """Where a small arrow or a chevron points."""
    tail, tip = stroke.points[:2]
    if _is_chevron(stroke):
        tail = mean_of(stroke.points[::2])
    return tip[0] - tail[0], tip[1] - tail[1]


def sign(pair: tuple[Cell, ...], towards: Point, text: str = "") -> Shape | None:
    """An inequality sign, if it points at one of the two cells."""
    first, second = pair
    along = towards[0] * (second.row - first.row) + towards[1] * (second.col - first.col)
    if abs(along) <= 0.8 * dist(towards, (0, 0)):
        return None
    return Shape("sign", pair if along > 0 else pair[::-1], text=text)


def as_sign(shape: Shape) -> Shape | None:
    """A v between two cells of a column may be a sign that points down."""
    if shape.form == "letter" and shape.text in ("v", "V"):
        return sign(shape.cells, (1, 0))
    return shape if shape.form == "sign" else None


def _chevrons(cell: Cell, group: list[Stroke], board: Board) -> Shape:
    centre = centre_of(cell)
    outward = {
        dist(each.points[1], centre) > dist(mean_of(each.points[::2]), centre) for each in group
    }
    at_edges = all(dist(each.points[1], centre) > 0.3 for each in group)
    if len(outward) > 1 or not at_edges or not board.has(cell):
        return Shape(
            "mark", (cell,) * board.has(cell), group[0].colour, points=group[0].points[::2]
        )
    return Shape("outward chevrons" if outward.pop() else "inward chevrons", (cell,))


def _diagonal(stroke: Stroke, board: Board) -> tuple[Cell, ...]:
    size, (top, *_, bottom) = board.rows, sorted(stroke.points)
    for start, cols in ((0, range(1, size + 1)), (size, range(size, 0, -1))):
        from_corners = max(dist(top, (0, start)), dist(bottom, (size, size - start)))
        is_straight = all(abs(abs(col - start) - row) < 0.1 for row, col in stroke.points)
        if from_corners < 0.3 and is_straight and size == board.cols:
            return tuple(Cell(row, col) for row, col in enumerate(cols, 1))
    return ()


def _is_border(stroke: Stroke, board: Board) -> bool:
    """It redraws the frame, the borders of regions, or whole grid lines."""
    for start, end in pairwise(stroke.points):
        axis = 0 if abs(start[0] - end[0]) < 0.02 else 1
        line, (low, high) = round(start[axis]), sorted((start[1 - axis], end[1 - axis]))
        if max(abs(start[axis] - line), abs(end[axis] - line)) > 0.06:
            return False
        if stroke.width < 0.045 and high - low >= (board.cols, board.rows)[axis] - 0.1:
            continue
        for at in range(floor(low + 0.1) + 1, ceil(high - 0.1) + 1):
            sides = (Cell(*((side, at), (at, side))[axis]) for side in (line, line + 1))
            first, second = map(board.region_of.get, sides)
            if first == second is not None:
                return False
    return True
