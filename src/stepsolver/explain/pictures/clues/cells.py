"""Shapes in single cells."""

from collections.abc import Callable, Iterable, Sequence

from stepsolver.explain.pictures.clues.drawing import draw, plain_name
from stepsolver.explain.pictures.geometry import centre
from stepsolver.explain.pictures.sheet import SWATCH, Sheet
from stepsolver.explain.pictures.svg import arrowhead, box, circle, group, pair, path, through, unit
from stepsolver.puzzle import Cell
from stepsolver.rules.families.cell_clues import (
    CountingCircles,
    Extremum,
    ParityCells,
    PressureGauge,
    Tardis,
)
from stepsolver.rules.families.pointers import PointingArrow

SHADE, EDGE = "#d3d6db", "#737985"
_SIDES = (1, 1j, -1, -1j)
_TARGETS = {
    "greater": (">", "a greater digit"),
    "less": ("<", "a smaller digit"),
    "first-five": ("5", "the first 5"),
}


def stamp(
    sheet: Sheet, cells: Iterable[Cell], meaning: str, shape: Callable[[complex], str]
) -> None:
    sheet.add("areas", *(shape(centre(cell)) for cell in cells))
    sheet.explain(meaning, group([shape(0)], transform=f"translate({pair(SWATCH)}) scale(.58)"))


def pointer(sheet: Sheet, cell: Cell, ray: Sequence[Cell], meaning: str) -> None:
    """A broad arrow that fills its cell and points along the ray."""
    heading = unit(centre(ray[0]) - centre(cell)) if ray else 1
    half = (-36 + 13j, 4 + 13j, 4 + 30j)
    shape = [*half, 42, *(point.conjugate() for point in half[::-1])]

    def arrow(at: complex) -> str:
        corners = through((at + heading * point for point in shape), closed=True)
        return path(corners, "#8fb0dd", 2, fill="#b4cff3", fill_opacity=0.55)

    stamp(sheet, [cell], meaning, arrow)
    sheet.anchors += [centre(cell) + 44 * heading * side for side in (-1, 1j, -1j)]


@draw.register
def _parity(rule: ParityCells, sheet: Sheet) -> None:
    if rule.parity == "odd":
        stamp(sheet, rule.cells, "odd", lambda at: circle(at, 38, fill=SHADE))
    else:
        stamp(sheet, rule.cells, "even", lambda at: box(at, 72, 72, fill=SHADE))


@draw.register
def _counting_circles(rule: CountingCircles, sheet: Sheet) -> None:
    def ring(at: complex) -> str:
        return circle(at, 42, fill="none", stroke="#4b7fc4", stroke_width=3.5)

    # Separate sets count separately, so each set after the first has a letter.
    if "counting circle" in sheet.legend:
        letter = sheet.letter()
        for cell in rule.cells:
            sheet.label(cell, letter, "#2a5ea3")
    stamp(sheet, rule.cells, "counting circle", ring)


@draw.register
def _extremum(rule: Extremum, sheet: Sheet) -> None:
    """The chevrons point at the smaller digit."""

    def shape(at: complex, sides: Iterable[complex] = _SIDES) -> str:
        reach, way = (46, 1) if rule.type == "max" else (37, -1)
        points = "".join(arrowhead(at + reach * side, way * side, 12) for side in sides)
        return box(at, 100, 100, fill="#e3e5e9") + path(points, EDGE, 3)

    stamp(sheet, (), f"{'greater' if rule.type == 'max' else 'less'} than its neighbours", shape)
    for cell in rule.cells:
        others = [near for near in sheet.board.neighbours(cell) if near not in rule.cells]
        at = centre(cell)
        sheet.add("areas", shape(at, [unit(centre(near) - at) for near in others]))


@draw.register
def _tardis(rule: Tardis, sheet: Sheet) -> None:
    def shape(at: complex) -> str:
        return box(at, 78, 78, rx=6, fill="#d5e4f8", stroke="#4b7fc4", stroke_width=3)

    stamp(sheet, [rule.cell], "tardis", shape)


@draw.register
def _gauge(rule: PressureGauge, sheet: Sheet) -> None:
    fill, stroke = ("#dcebfb", "#4b7fc4") if rule.type == "low" else ("#fde0da", "#cf6652")
    letter = rule.type[0].upper()

    def dial(at: complex) -> str:
        return circle(at, 40, fill=fill, stroke=stroke, stroke_width=3)

    stamp(sheet, [rule.cell], f"{plain_name(rule, sheet)} ({letter})", dial)
    sheet.label(rule.cell, letter)


@draw.register
def _pointing_arrow(rule: PointingArrow, sheet: Sheet) -> None:
    code, target = _TARGETS.get(rule.target, (f"={rule.source}", f"the digit of {rule.source}"))
    pointer(sheet, rule.cell, rule.ray, f"{code}: gives the distance to {target}")
    sheet.tag(code)
