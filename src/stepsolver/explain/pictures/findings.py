"""What a solve has settled besides digits: shading, doublers, hidden borders and cages, gaps."""

from collections.abc import Sequence

from stepsolver.constraints import Model, Variable
from stepsolver.constraints.bits import is_single, lowest
from stepsolver.explain.pictures.geometry import (
    CELL,
    centre,
    corner,
    middle,
    wall_between,
)
from stepsolver.explain.pictures.sheet import SWATCH, TINTS, Entry, badge
from stepsolver.explain.pictures.svg import INK, box, circle, path, text, through

_SHADED, _UNSHADED, _MARKED = "#566074", "#f6c945", "#9b3fc9"


def findings(model: Model, masks: Sequence[int]) -> dict[int, str]:
    """By variable, markup for the findings layer."""
    return {
        v: markup
        for v in range(model.cell_count, len(masks))
        if is_single(masks[v]) and (markup := _finding(model.variables[v], lowest(masks[v])))
    }


def findings_legend(model: Model) -> list[Entry]:
    entries = {}
    for variable in model.variables[model.cell_count :]:
        match variable.role:
            case "shade":
                entries["shaded"] = _shade(SWATCH, 1, 56)
                entries["unshaded"] = _shade(SWATCH, 0, 56)
            case "modifier" | "electron":
                entries[variable.label(1)] = _marked(SWATCH, 26)
            case "edge":
                entries["border found"] = path(through((SWATCH - 36, SWATCH + 36)), INK, 8)
            case "cage":
                tint = box(SWATCH, 56, 56, fill=TINTS[1], fill_opacity=0.3)
                entries["cells with one number are in one hidden cage"] = tint
            case "gap":
                entries["gap between two tiles"] = badge(SWATCH, "2", size=28)
    return [Entry(drawing, meaning) for meaning, drawing in entries.items()]


def _finding(variable: Variable, code: int) -> str:
    cells = variable.cells
    match variable.role:
        case "shade":
            return _shade(centre(cells[0]), code, CELL)
        case "modifier" | "electron" if code:
            return _marked(centre(cells[0]), 44)
        case "edge" if code and cells[0].touches(cells[1]):
            return path(wall_between(*cells), INK, 8)
        case "cage" if code:
            tint = box(
                centre(cells[0]), CELL, CELL, fill=TINTS[code % len(TINTS)], fill_opacity=0.3
            )
            return tint + text(corner(cells[0]) + 14 + 88j, f"#{code}", 16, fill=INK)
        case "gap":
            return badge(middle(cells), variable.label(code), "#565d69")
    return ""


def _shade(at: complex, shaded: int, side: float) -> str:
    """An unshaded cell is tinted too, to tell it from one that is still open."""
    if shaded:
        return box(at, side, side, fill=_SHADED, fill_opacity=0.38)
    return box(at, side, side, fill=_UNSHADED, fill_opacity=0.16)


def _marked(at: complex, radius: float) -> str:
    return circle(
        at,
        radius,
        fill=_MARKED,
        fill_opacity=0.16,
        stroke=_MARKED,
        stroke_width=3,
        stroke_dasharray="8 7",
    )
