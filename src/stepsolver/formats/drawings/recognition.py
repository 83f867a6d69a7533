"""Marks to shapes. One shape may be several marks: a circle and the digits that lie on it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import cos, dist, radians, sin

from stepsolver.formats import limits
from stepsolver.formats.drawings.colours import BLACK
from stepsolver.formats.drawings.margins import is_pointer, margin_shapes
from stepsolver.formats.drawings.marks import (
    Mark,
    Other,
    Outline,
    Patch,
    Point,
    Stroke,
    Text,
    cell_at,
    centre_of,
)
from stepsolver.formats.drawings.places import corner_at, edge_at, is_inside
from stepsolver.formats.drawings.shapes import Form, Shape
from stepsolver.formats.drawings.strokes import sign, stroke_shapes
from stepsolver.puzzle import Board, Cell

_SIGNS = {
    **dict.fromkeys("<＜‹˂ᐸ", (0, -1)), **dict.fromkeys(">＞›˃ᐳ", (0, 1)),
    **dict.fromkeys("^∧˄Λ⋀ᐱʌ", (-1, 0)), **dict.fromkeys("∨˅⋁ᐯ", (1, 0)),
}  # fmt: skip
_DOTS = dict.fromkeys("○◯⚪◦", True) | dict.fromkeys("●⬤⚫•", False)


def shapes_of(marks: Sequence[Mark], board: Board) -> list[Shape]:
    strokes = [mark for mark in marks if isinstance(mark, Stroke) and mark.points]
    length = sum(dist(*step) for stroke in strokes for step in pairwise(stroke.points))
    limits.check_limit(len(marks), limits.DRAWN_MARKS, "the number of marks in the drawing")
    area = sum(_area(mark, board) for mark in marks if isinstance(mark, Patch))
    limits.check_limit(int(length + area), limits.DRAWN_CELLS, "the number of cells drawn over")
    specks = [each for each in strokes if len(set(each.points)) == 1]
    strokes = [each for each in strokes if len(set(each.points)) > 1]
    texts = [mark for mark in dict.fromkeys(marks) if isinstance(mark, Text) and mark.text]
    inside = _Texts([text for text in texts if is_inside(text.centre, board)])
    outside = [text for text in texts if not is_inside(text.centre, board)]
    shapes = [
        *(_speck(each, board) for each in specks if each.colour and not each.colour.is_white),
        *stroke_shapes([each for each in strokes if not is_pointer(each, board)], board),
        *margin_shapes(outside, [each for each in strokes if is_pointer(each, board)], board),
    ]
    for mark in dict.fromkeys(marks):
        if isinstance(mark, Patch):
            shapes += _patch_shapes(mark, inside, board)
        elif isinstance(mark, Outline):
            shapes.append(_cage(mark, inside, board))
        elif isinstance(mark, Other):
            shapes.append(Shape("mark", (), text=mark.what))
    shapes += (_text_shape(text, board) for text in inside.left())
    return _with_heads(_without_halos(shapes))


def _area(patch: Patch, board: Board) -> float:
    is_seen = any(colour and not colour.is_white for colour in (patch.fill, patch.rim))
    return is_seen * min(max(patch.width, patch.height, 0) ** 2, len(board.cells))


def _speck(stroke: Stroke, board: Board) -> Shape:
    cell = cell_at(stroke.points[0])
    return Shape("mark", (cell,) * board.has(cell), stroke.colour)


class _Texts:
    """Those that no shape has taken yet."""

    def __init__(self, texts: list[Text]) -> None:
        self._by_cell: dict[Cell, list[Text]] = defaultdict(list)
        for text in texts:
            self._by_cell[cell_at(text.centre)].append(text)

    def take(self, point: Point, reach: float) -> list[Text]:
        corners = ((point[0] + a, point[1] + b) for a in (-reach, reach) for b in (-reach, reach))
        taken = []
        for here in (self._by_cell[cell] for cell in set(map(cell_at, corners))):
            taken += [text for text in here if dist(text.centre, point) <= reach]
            here[:] = [text for text in here if dist(text.centre, point) > reach]
        return sorted(taken, key=lambda text: text.centre)

    def left(self) -> list[Text]:
        return [text for here in self._by_cell.values() for text in here]


def _cage(outline: Outline, texts: _Texts, board: Board) -> Shape:
    cells = tuple(dict.fromkeys(outline.cells))
    if not all(map(board.has, cells)):
        return Shape("mark", (), text="a cage that leaves the grid")
    if outline.colour is None and len(cells) == 1:
        return Shape("text", cells, text=outline.text)
    row, col = min(cells)
    text = outline.text or " ".join(each.text for each in texts.take((row - 0.8, col - 0.8), 0.25))
    return Shape("cage", cells, outline.colour, text)


def _patch_shapes(patch: Patch, texts: _Texts, board: Board) -> Iterator[Shape]:
    is_hollow = patch.fill is None or patch.fill.is_white
    colour = patch.rim if is_hollow else patch.fill
    small, size = sorted((patch.width, patch.height))
    if colour is None or colour.is_white or small < 0.05:
        return
    shape = Shape("mark", (), colour, size=size, is_hollow=is_hollow, points=(patch.centre,))
    covered = _covered(patch, board)
    if size < 0.6 and (pair := edge_at(patch.centre, board)):
        written = texts.take(patch.centre, 0.2)
        if len(written) == 1 and not written[0].text.isdecimal():
            yield _text_shape(written[0], board)
        else:
            form: Form = "dot" if patch.is_round else "mark"
            yield replace(shape, form=form, cells=pair, text=_joined(written))
    elif size < 1 and patch.is_round and (around := corner_at(patch.centre, board)):
        digits = _joined(texts.take(patch.centre, 0.36))
        yield replace(shape, form="corner circle", cells=around, text=digits)
    elif not patch.is_round and small > 0.93 and not is_hollow and not patch.angle % 90:
        if len(covered) < len(board.cells):
            yield from (replace(shape, form="shading", cells=(cell,)) for cell in covered)
    elif size <= 1.05 and board.has(cell := cell_at(patch.centre)):
        is_centred = dist(patch.centre, centre_of(cell)) < 0.37 and size - small < 0.15
        form = "circle" if patch.is_round else "diamond" if patch.angle % 90 else "square"
        yield replace(shape, form=form if is_centred else "mark", cells=(cell,))
    elif patch.is_round and small <= 1 and len(covered) > 1:
        yield replace(shape, form="pill", cells=covered)
    elif len(covered) < len(board.cells):
        yield replace(shape, cells=covered)


def _covered(patch: Patch, board: Board) -> tuple[Cell, ...]:
    """The cells whose centres it covers."""
    reach = max(patch.width, patch.height) / 2
    row, col = patch.centre
    low, high = cell_at((row - reach, col - reach)), cell_at((row + reach, col + reach))
    rows = range(max(low.row, 1), min(high.row, board.rows) + 1)
    cols = range(max(low.col, 1), min(high.col, board.cols) + 1)
    found = []
    for cell in filter(board.has, (Cell(r, c) for r in rows for c in cols)):
        down, right = _turned((cell.row - 0.5 - row, cell.col - 0.5 - col), -patch.angle)
        if abs(down) < patch.height / 2 and abs(right) < patch.width / 2:
            found.append(cell)
    return tuple(found)


def _turned(towards: Point, degrees: float) -> Point:
    """Clockwise, as the page shows it."""
    (down, right), angle = towards, radians(degrees)
    return down * cos(angle) + right * sin(angle), right * cos(angle) - down * sin(angle)


def _joined(texts: list[Text]) -> str:
    return " ".join(word for each in texts for word in each.text.split())


def _text_shape(text: Text, board: Board) -> Shape:
    if pair := edge_at(text.centre, board, 0.2):
        if (is_hollow := _DOTS.get(text.text.rstrip("\ufe0e\ufe0f"))) is not None:
            return Shape("dot", pair, BLACK, is_hollow=is_hollow)
        towards = (1, 0) if text.text in "vV" and text.angle else _SIGNS.get(text.text)
        pointed = sign(pair, _turned(towards, text.angle), text.text) if towards else None
        return pointed or Shape("letter", pair, text=text.text)
    if (around := corner_at(text.centre, board)) and "".join(text.text.split()).isdecimal():
        return Shape("corner circle", around, text=_joined([text]))
    cell = cell_at(text.centre)
    return Shape("text", (cell,) * board.has(cell), text=text.text)


def _without_halos(shapes: list[Shape]) -> list[Shape]:
    """A white line along another only sets it off."""
    lines = [shape for shape in shapes if shape.form in ("line", "arrow")]
    inked = {cell for line in lines if not _is_white(line) for cell in line.cells}
    halos = {line for line in lines if _is_white(line) and inked.issuperset(line.cells)}
    return [shape for shape in shapes if shape not in halos]


def _with_heads(shapes: list[Shape]) -> list[Shape]:
    """A thin line with a small stroke of its colour at one end is an arrow."""
    small = defaultdict(list)
    for shape in shapes:
        if shape.form == "mark" and len(shape.cells) == 1 and len(shape.points) == 2:
            small[shape.cells[0], shape.colour].append(shape)
    found, heads = [], set()
    for shape in shapes:
        if shape.form in ("line", "arrow") and shape.size < 0.1:
            first, last = (small.get((shape.cells[end], shape.colour), []) for end in (0, -1))
            heads.update(last or first)
            if last or (first and shape.form == "line"):
                way = 1 if last else -1
                shape = replace(
                    shape, form="arrow", cells=shape.cells[::way], points=shape.points[::way]
                )
        found.append(shape)
    return [shape for shape in found if shape not in heads]


def _is_white(shape: Shape) -> bool:
    return bool(shape.colour and shape.colour.is_white)
