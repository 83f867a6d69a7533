"""Each kind of clue as setters draw it. A kind with no usual picture gets a labelled outline."""

from stepsolver.explain.pictures.clues import areas, cages, cells, edges, lines, outside
from stepsolver.explain.pictures.clues.drawing import draw, plain_name
from stepsolver.explain.pictures.geometry import corner
from stepsolver.explain.pictures.sheet import SWATCH, Sheet, badge
from stepsolver.puzzle import Declaration, Puzzle
from stepsolver.rules import rule_of

__all__ = ["areas", "cages", "cells", "draw_clues", "edges", "lines", "outside"]

_FALSE, _CONDITIONAL = "#c0261c", "#7a4b00"
_TESTS = {
    "distinct": "its digits all differ",
    "connected": "its cells are connected",
    "uniform": "its cells have one colour",
}


def draw_clues(puzzle: Puzzle) -> Sheet:
    sheet = Sheet(puzzle.board)
    for house in puzzle.board.houses:
        areas.draw_house(sheet, house)
    rules = [rule_of(declaration, puzzle.board) for declaration in puzzle.declarations]
    captioned = len({rule.kind for rule in rules if isinstance(rule, outside.Straight)}) > 1
    # A little killer has one place to stand, so it goes before the clues that can make way.
    for number, rule in sorted(enumerate(rules), key=lambda r: isinstance(r[1], outside.Straight)):
        declaration = puzzle.declarations[number]
        sheet.begin(number)
        if isinstance(rule, outside.Straight):
            outside.draw_straight(rule, sheet, captioned)
        else:
            draw(rule, sheet)
        sheet.anchors += [corner(cell) + 72 + 91j for cell in rule.drawn_cells()]
        if sheet.anchors:
            _tag_standing(sheet, declaration)
        elif declaration.negated:
            name = plain_name(rule, sheet)
            sheet.legend.pop(name, None)
            sheet.explain(f"{name} is broken somewhere", badge(SWATCH, "not", _FALSE, 24))
    sheet.finish()
    return sheet


def _tag_standing(sheet: Sheet, declaration: Declaration) -> None:
    if declaration.negated:
        sheet.tag("not", _FALSE)
        sheet.explain("this clue is false", badge(SWATCH, "not", _FALSE, 24))
    if condition := declaration.condition:
        word = "if" if condition.expected else "unless"
        code = f"{word} {condition.test[0].upper()}"
        sheet.tag(code, _CONDITIONAL)
        meaning = f"applies {'only if' if condition.expected else word} {_TESTS[condition.test]}"
        sheet.explain(meaning, badge(SWATCH, code, _CONDITIONAL, 21))
