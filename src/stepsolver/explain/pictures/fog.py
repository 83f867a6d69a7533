"""The fog, and the parts of clues that are in sight. Each part is drawn up to its covered cells."""

from zlib import crc32

from stepsolver.explain.pictures.clues.drawing import draw
from stepsolver.explain.pictures.geometry import CELL, centre, outline
from stepsolver.explain.pictures.sheet import SWATCH, Entry, Sheet
from stepsolver.explain.pictures.svg import box, circle, element, path, through
from stepsolver.fog.cages import CageGlimpse
from stepsolver.fog.glimpse import End, Glimpse
from stepsolver.fog.lines import LineGlimpse
from stepsolver.fog.marks import HiddenGiven, SomeCircles
from stepsolver.puzzle import Puzzle
from stepsolver.rules.families.cell_clues import CountingCircles

_FOG, _DENSITY = "#5d6b85", 0.45
KEY = Entry(box(SWATCH, 56, 56, fill=_FOG, fill_opacity=_DENSITY), "fog")


def cover(puzzle: Puzzle) -> tuple[str, str | None]:
    """The fog, which lies under all that a player writes, and the `clip-path` that keeps the clues
    out of it. A peek has none."""
    area = outline(puzzle.fogged)
    fog = path(area, None, fill=_FOG, fill_opacity=_DENSITY)
    if puzzle.is_peeked:
        return fog, None
    # Pictures may share a page, so the name goes by the shape.
    name, far = f"lit-{crc32(area.encode()):x}", CELL * 1000
    all_round = through((far * 1j**n for n in range(4)), closed=True)
    clip = element("clipPath", element("path", d=all_round + area, clip_rule="evenodd"), id=name)
    return clip + fog, f"url(#{name})"


@draw.register
def _something(rule: Glimpse, sheet: Sheet) -> None:
    sheet.label(rule.at, "?")
    sheet.explain("?: part of a clue that the fog still covers")


@draw.register
def _given(rule: HiddenGiven, sheet: Sheet) -> None:
    sheet.add("signs", circle(centre(rule.at), 40, fill="none", stroke=_FOG, stroke_width=3))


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
