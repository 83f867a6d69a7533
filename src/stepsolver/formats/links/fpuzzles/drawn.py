"""The cosmetic marks and coloured cells of f-puzzles JSON."""

from collections.abc import Iterator

from stepsolver.formats.drawings.colours import colour_of
from stepsolver.formats.drawings.marks import (
    Mark,
    Outline,
    Patch,
    Stroke,
    Text,
    centre_of,
    mean_of,
)
from stepsolver.formats.links.values import Object, listed, measure, words
from stepsolver.puzzle import Cell, parse_cell


def cells_named(names: object) -> tuple[Cell, ...]:
    """They may lie beside the grid."""
    return tuple(parse_cell(str(name)[:40]) for name in listed(names, "cells"))


def marks_of(key: str, entry: Object) -> Iterator[Mark]:
    cells, text = cells_named(entry.get("cells")), words(entry.get("value"))
    rim, angle = colour_of(entry.get("outlineC", "black")), measure(entry.get("angle"), 0)
    if key == "line":
        for line in listed(entry.get("lines"), "lines"):
            yield Stroke(
                tuple(map(centre_of, cells_named(line))), rim, measure(entry.get("width"), 0.3) / 2
            )
    elif key == "cage" and cells:
        yield Outline(cells, text, rim)
    elif cells:
        centre = mean_of([centre_of(cell) for cell in cells])
        if key != "text":
            width, height = (measure(entry.get(side), 0.5) for side in ("width", "height"))
            fill = colour_of(entry.get("baseC"))
            yield Patch(centre, width, height, key == "circle", fill, rim, angle)
        yield Text(centre, text, angle)


def shading(cell: Cell, colour: object) -> Patch:
    """A colour that is only a number in the player's palette counts as grey."""
    return Patch(
        centre_of(cell), 1, 1, False, colour_of(colour if isinstance(colour, str) else "grey")
    )
