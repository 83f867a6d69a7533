"""The cosmetic lines, cages and symbols of SudokuMaker JSON."""

from collections.abc import Iterator, Mapping

from stepsolver.errors import InvalidInputError
from stepsolver.formats.drawings.colours import colour_of
from stepsolver.formats.drawings.marks import (
    Drawing,
    Mark,
    Other,
    Outline,
    Patch,
    Point,
    Stroke,
    Text,
)
from stepsolver.formats.links.sudokumaker import ids
from stepsolver.formats.links.sudokumaker.fog import fog_of
from stepsolver.formats.links.values import Object, an_object, listed, measure, objects, words
from stepsolver.formats.text import integer
from stepsolver.puzzle import Board

_LINES, _CAGES, _SYMBOLS = 2000, 2001, 2002


def drawing_of(constraints: Mapping[int, list[Object]], board: Board) -> Drawing:
    drawing = Drawing(fog=fog_of(constraints, board))
    for number, read in ((_LINES, _lines), (_CAGES, _cages), (_SYMBOLS, _symbols)):
        for constraint in constraints[number]:
            try:
                drawing.marks += list(read(constraint, board))
            except InvalidInputError:
                # They declare nothing, so an odd one is left over and not refused.
                drawing.marks.append(Other(f"cosmetic {read.__name__.strip('_')}"))
    return drawing


def _point(place: object) -> Point:
    point = an_object(place, "a point")
    return measure(point.get("y")), measure(point.get("x"))


def _lines(constraint: Object, board: Board) -> Iterator[Mark]:
    style = an_object(constraint.get("style"), "a style")
    colour, width = colour_of(style.get("color", "grey")), measure(style.get("thickness"), 0.15)
    for line in listed(constraint.get("lines"), "lines"):
        yield Stroke(tuple(map(_point, listed(line, "a line"))), colour, width)


def _cages(constraint: Object, board: Board) -> Iterator[Mark]:
    style = an_object(an_object(constraint.get("style"), "a style").get("cage"), "a style")
    for cage in objects(constraint.get("cages"), "cages"):
        if cells := tuple(ids.cells(board, cage.get("cells"))):
            yield Outline(cells, words(cage.get("value")), colour_of(style.get("color", "black")))


def _symbols(constraint: Object, board: Board) -> Iterator[Mark]:
    """In a link, a symbol is x, y and the place of its look in `params`."""
    looks = dict(enumerate(objects(constraint.get("params"), "params")))
    for symbol in listed(constraint.get("symbols"), "symbols"):
        if isinstance(symbol, list):
            x, y, look, *_ = *symbol, None, None, None
            yield _symbol((measure(y), measure(x)), looks.get(integer(look or 0, "a look"), {}))
        else:
            held = an_object(symbol, "a symbol")
            yield _symbol(_point(held.get("position")), an_object(held.get("params"), "params"))


def _symbol(centre: Point, look: Object) -> Mark:
    angle = measure(look.get("angle"), 0)
    fill, rim = colour_of(look.get("fill")), colour_of(look.get("stroke"))
    match look.get("type"):
        case "text":
            return Text(centre, words(look.get("text")), angle)
        case "rectangle":
            width, height = measure(look.get("width")), measure(look.get("height"))
            return Patch(centre, width, height, False, fill, rim, angle)
        case "ellipse":
            width, height = 2 * measure(look.get("rx")), 2 * measure(look.get("ry"))
            return Patch(centre, width, height, True, fill, rim, angle)
    return Other("a cosmetic symbol")
