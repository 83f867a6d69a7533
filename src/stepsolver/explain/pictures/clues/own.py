"""Clues that hold a setter's own rule. They have no usual picture, so the legend names them."""

from collections.abc import Sequence
from itertools import pairwise
from zlib import crc32

from stepsolver.explain.pictures.clues.cages import DOTTED
from stepsolver.explain.pictures.clues.drawing import draw, plain_name
from stepsolver.explain.pictures.sheet import Sheet
from stepsolver.explain.pictures.strokes import End, Pen
from stepsolver.puzzle import Cell
from stepsolver.rules.families.extra_cells import ExtraCells
from stepsolver.rules.families.own_lines import OwnRelation, Pattern
from stepsolver.rules.families.own_sets import DistinctCount, EqualSets, WeightedSum
from stepsolver.rules.own.named import Named
from stepsolver.rules.wording import every

_COLOURS = ("#f3c98b", "#a9dcc3", "#c9b8ee", "#f5b3bf", "#a6d3f0", "#d5dd94")
_MOST_DRAWN = 30


def _own_line(rule: Named, sheet: Sheet, cells: Sequence[Cell], first: End, loop: bool) -> None:
    """The colour and the code go by the name, so that the lines of one rule look alike."""
    words = (rule.called or rule.noun).replace("-", " ").split()
    code = "".join(word[0] for word in words[:2]).upper() + words[-1][-1] * words[-1][-1].isdigit()
    colour = _COLOURS[crc32(rule.sort.encode()) % len(_COLOURS)]
    runs = [[cells[0]]]
    for before, cell in pairwise(cells):
        runs += [] if before.touches(cell) else [[]]
        runs[-1].append(cell)
    if runs[1:] and min(map(len, runs)) > 1:
        for run in runs:
            sheet.line(run, Pen(f"{rule.sort}, in pieces", colour, code))
    elif cells[1:] and not runs[1:]:
        name = rule.sort + ", read from the diamond" * bool(first)
        sheet.line(cells, Pen(name, colour, code, first=first), loop)
    else:
        letter = sheet.letter()
        for number, cell in enumerate(cells, 1):
            sheet.fence(
                [cell], f"{letter}{number}", f"{rule.sort}, in the order of its numbers", "a1"
            )


@draw.register
def _relation(rule: OwnRelation, sheet: Sheet) -> None:
    allowed = rule.allowed(sheet.board)
    first: End = "" if all(pair[::-1] in allowed for pair in allowed) else "start"
    if rule.cells:
        _own_line(rule, sheet, rule.cells, first, rule.loop)
        return
    near = [link for link in rule.links if Cell.touches(*link)]
    for link in near if len(rule.links) <= _MOST_DRAWN else ():
        _own_line(rule, sheet, link, first, False)
    sheet.explain(rule.name(sheet.board).removeprefix("the "))


@draw.register
def _pattern(rule: Pattern, sheet: Sheet) -> None:
    _own_line(rule, sheet, rule.cells, "start", False)


@draw.register
def _weighted_sum(rule: WeightedSum, sheet: Sheet) -> None:
    letter = sheet.letter()
    sheet.fence(rule.cells, letter, f"{letter}: {rule.equation()}", letter, DOTTED)


@draw.register
def _equal_sets(rule: EqualSets, sheet: Sheet) -> None:
    if len(rule.drawn_cells()) == len(sheet.board.cells) and rule.called:
        sheet.explain(rule.sentence or rule.called)
        return
    letter = sheet.letter()
    for cells in rule.groups:
        sheet.fence(cells, f"={letter}", "cages with one letter hold the same digits", "=", DOTTED)


@draw.register
def _distinct_count(rule: DistinctCount, sheet: Sheet) -> None:
    if rule.cell is None:
        sheet.fence(rule.cells, f"#{rule.count}", "so many different digits", "#", DOTTED)
        return
    letter = sheet.letter()
    meaning = "the cell marked # counts the different digits in the cage with its letter"
    sheet.fence(rule.cells, letter, meaning, "#", DOTTED)
    sheet.label(rule.cell, f"#{letter}")


@draw.register
def _extra_cells(rule: ExtraCells, sheet: Sheet) -> None:
    """The extra cells have no place in the picture, so the legend names them."""
    sheet.explain("rules on extra cells")
    for inner in rule.rules if len(rule.rules) <= _MOST_DRAWN else ():
        if cells := list(filter(sheet.board.has, inner.drawn_cells())):
            letter, extra = sheet.letter(), [c for c in inner.drawn_cells() if c not in cells]
            meaning = f"{letter}: {plain_name(inner, sheet)} with {every(extra)}"
            sheet.fence(cells, letter, meaning, letter, dash="")
