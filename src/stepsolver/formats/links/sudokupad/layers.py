"""The lines, underlays, overlays and fog of a SudokuPad drawing, as marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from stepsolver.errors import InvalidInputError
from stepsolver.formats import limits
from stepsolver.formats.drawings.colours import colour_of
from stepsolver.formats.drawings.marks import Mark, Other, Patch, Point, Stroke, Text
from stepsolver.formats.links.sudokupad.curves import subpaths
from stepsolver.formats.links.values import Object, listed, measure, objects, words
from stepsolver.formats.text import integer, quoted
from stepsolver.puzzle import Board, Cell, FogTrigger

_UNITS_PER_CELL = 64
_CELL_RANGE = re.compile(r"r(\d{1,3})c(\d{1,3})(?:-r(\d{1,3})c(\d{1,3}))?", re.IGNORECASE)


@dataclass(frozen=True)
class Frame:
    """Where the board lies in the drawing, which may have margins of cells around it."""

    top: int = 0
    left: int = 0

    def cells(self, places: object) -> list[Cell]:
        pairs = (_pair(place) for place in listed(places, "cells") if place != {})
        found = ((integer(row, "a row"), integer(col, "a column")) for row, col in pairs)
        return [Cell(row + 1 - self.top, col + 1 - self.left) for row, col in found]

    def point(self, place: object) -> Point:
        row, col = map(measure, _pair(place))
        return row - self.top, col - self.left

    def has(self, cell: Cell, board: Board) -> bool:
        """It is on the board or, where the drawing has a margin, next to it."""
        is_beside = 0 <= cell.row <= board.rows + 1 and 0 <= cell.col <= board.cols + 1
        return board.has(cell) or (is_beside and self != Frame())

    def named(self, names: object, board: Board) -> frozenset[Cell]:
        """From text like `r5c2r5c3` or `r1c1-r3c3`."""
        found: list[Cell] = []
        for top, left, bottom, right in _CELL_RANGE.findall(words(names)):
            rows = range(
                int(top) - self.top, min(int(bottom or top) - self.top, board.rows + 1) + 1
            )
            cols = range(
                int(left) - self.left, min(int(right or left) - self.left, board.cols + 1) + 1
            )
            found += [Cell(row, col) for row in rows for col in cols]
            limits.check_limit(len(found), 4 * len(board.cells), "the number of cells in a light")
        return frozenset(cell for cell in found if self.has(cell, board))


def _pair(place: object) -> list[object]:
    if not isinstance(place, list) or len(place) != 2:
        raise InvalidInputError(f"a place is a row and a column, not {quoted(place)}")
    return place


def marks_of(data: Object, frame: Frame) -> Iterator[Mark]:
    for key in ("lines", "arrows"):
        for entry in objects(data.get(key), key):
            places = listed(entry.get("wayPoints"), "wayPoints")
            points = tuple(frame.point(place) for place in places if place != {})
            width = measure(entry.get("thickness"), 1) / _UNITS_PER_CELL
            colour, curves = colour_of(entry.get("color")), subpaths(words(entry.get("d")))
            if points:
                yield Stroke(points, colour, width, key == "arrows")
            elif curves is None or re.search("[CQcq]", words(entry.get("d"))):
                yield Other("a curve, whose cells are at best an estimate")
            for curve in curves or ():
                scaled = ([row / _UNITS_PER_CELL, col / _UNITS_PER_CELL] for row, col in curve)
                yield Stroke(tuple(map(frame.point, scaled)), colour, width, key == "arrows")
    for key in ("underlays", "overlays"):
        for entry in objects(data.get(key), key):
            if entry.get("center") and entry.get("class") != "board-position":
                yield from _layer_marks(entry, frame.point(entry["center"]))


def _layer_marks(entry: Object, centre: Point) -> Iterator[Mark]:
    angle, text = measure(entry.get("angle"), 0), words(entry.get("text"))
    width, height = (measure(entry.get(key), 0) for key in ("width", "height"))
    fill, rim = (colour_of(entry.get(key)) for key in ("backgroundColor", "borderColor"))
    yield Patch(centre, width, height, bool(entry.get("rounded")), fill, rim, angle)
    if text:
        yield Text(centre, text, angle)


def triggers_of(data: Object, frame: Frame, board: Board) -> Iterator[FogTrigger]:
    total = 0
    for entry in objects(data.get("triggereffect"), "triggereffect"):
        trigger, effect = objects([entry.get("trigger"), entry.get("effect")], "a trigger")
        if effect.get("type") == "foglight":
            cells = frame.named(trigger.get("cell"), board)
            lights = frame.named(effect.get("cells"), board)
            total += len(cells) + len(lights)
            limits.check_limit(total, limits.VALUES, "the number of cells in the fog's triggers")
            yield FogTrigger(cells=cells, lights=lights)
