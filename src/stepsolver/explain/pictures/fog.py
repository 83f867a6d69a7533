"""The fog, and the parts of clues that are in sight. Each part is drawn up to its covered cells."""

from collections.abc import Collection

from stepsolver.explain.pictures.clues.drawing import draw
from stepsolver.explain.pictures.geometry import centre, outline
from stepsolver.explain.pictures.sheet import SWATCH, Entry, Sheet
from stepsolver.explain.pictures.svg import box, circle, path
from stepsolver.fog.cages import CageGlimpse
from stepsolver.fog.glimpse import End, Glimpse
from stepsolver.fog.lines import LineGlimpse
from stepsolver.fog.marks import HiddenGiven, SomeCircles
from stepsolver.puzzle import Cell
from stepsolver.rules.families.cell_clues import CountingCircles

FOG = "#aeb6c4"
KEY = Entry(box(SWATCH, 56, 56, fill=FOG), "fog")


def cover(cells: Collection[Cell], is_peek: bool) -> str:
    """A peek thins it."""
    return path(outline(cells), None, fill=FOG, fill_opacity=0.45 if is_peek else 1)


@draw.register
def _something(rule: Glimpse, sheet: Sheet) -> None:
    sheet.label(rule.at, "?")
    sheet.explain("?: part of a clue that the fog still covers")


@draw.register
def _given(rule: HiddenGiven, sheet: Sheet) -> None:
    ring = circle(centre(rule.at), 40, fill="none", stroke="#4a5261", stroke_width=3)
    sheet.add("signs", ring)


@draw.register
def _circles(rule: SomeCircles, sheet: Sheet) -> None:
    draw(CountingCircles.model_construct(cells=rule.cells), sheet)


@draw.register
def _cage(rule: CageGlimpse, sheet: Sheet) -> None:
    sheet.label_in = rule.at
    draw(rule.sort, sheet)
    sheet.label_in = None


@draw.register
def _line(rule: LineGlimpse, sheet: Sheet) -> None:
    """An open end has no bulb or head."""
    sheet.open_ends = (rule.stretch.start is not End.CLOSED, rule.stretch.end is not End.CLOSED)
    if len(rule.cells) > 1:
        draw(rule.sort.model_copy(update={"bulb": rule.pill} if rule.pill else {}), sheet)
    else:
        _something(rule, sheet)
    sheet.open_ends = (False, False)
