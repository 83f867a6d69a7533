"""Each kind of clue as setters draw it. A kind with no usual picture gets a labelled outline."""

from collections.abc import Sequence

from stepsolver.explain.pictures.clues import areas, cages, cells, edges, lines, outside, own
from stepsolver.explain.pictures.clues.drawing import draw, plain_name
from stepsolver.explain.pictures.clues.together import draw_together
from stepsolver.explain.pictures.geometry import corner
from stepsolver.explain.pictures.sheet import SWATCH, Sheet, badge
from stepsolver.puzzle import Declaration, Puzzle
from stepsolver.rules import Rule, rule_of

__all__ = ["areas", "cages", "cells", "draw_clues", "edges", "lines", "outside", "own"]

_FALSE, _CONDITIONAL = "#c0261c", "#7a4b00"
_TESTS = {
    "distinct": "its digits all differ",
    "connected": "its cells are connected",
    "uniform": "its cells have one colour",
}


def draw_clues(puzzle: Puzzle) -> Sheet:
    """A clue that is declared twice, as "true if" and "false unless", is drawn once."""
    sheet = Sheet(puzzle.board)
    firsts: dict[str, int] = {}
    alike: dict[int, list[Declaration]] = {}
    for number, declaration in enumerate(puzzle.declarations):
        first = firsts.setdefault(repr((declaration.kind, declaration.params)), number)
        alike.setdefault(first, []).append(declaration)
        sheet.numbers[declaration.label] = first
    rules = {number: rule_of(same[0], puzzle.board) for number, same in alike.items()}
    as_written = {n: rules[n] for n, same in alike.items() if set(map(_standing, same)) == {"true"}}
    drawn = draw_together(sheet, as_written)
    straight = {n: rule for n, rule in rules.items() if isinstance(rule, outside.Straight)}
    captioned = len({outside.reading(rule).caption for rule in straight.values()}) > 1
    conditions: dict[str, str] = {}
    # A little killer has one place to stand, so it goes before the clues that can make way.
    for number in sorted(sorted(rules.keys() - drawn), key=straight.__contains__):
        sheet.begin(number)
        if number in straight:
            outside.draw_straight(straight[number], sheet, captioned)
        else:
            draw(rules[number], sheet)
        _tag_standing(sheet, rules[number], alike[number], conditions)
    sheet.finish()
    return sheet


def _tag_standing(
    sheet: Sheet, rule: Rule, declarations: Sequence[Declaration], conditions: dict[str, str]
) -> None:
    """`conditions` has the tag of each way to bind that has come up so far."""
    standings = sorted(set(map(_standing, declarations)), reverse=True)
    meaning = "; ".join(standings)
    if meaning == "true":
        return
    if _are_complementary(declarations):
        meaning = f"{standings[0]}, else false"
    if meaning == "false":
        words, colour = "not", _FALSE
    else:
        words = conditions.setdefault(meaning, f"if {len(conditions) + 1}" if conditions else "if")
        colour = _CONDITIONAL
    sheet.anchors += [corner(cell) + 72 + 91j for cell in rule.drawn_cells()]
    subject = "this clue"
    if sheet.anchors:
        sheet.tag(words, colour)
    else:
        sheet.legend.pop(plain_name(rule, sheet), None)
        subject = rule.name(sheet.board)
    sheet.explain(f"{subject} is {meaning}", badge(SWATCH, words, colour, 28))


def _are_complementary(declarations: Sequence[Declaration]) -> bool:
    """The clue is true if a test passes, and false if it does not."""
    ways = {
        (d.negated, d.condition and (d.condition.test, d.condition.expected)) for d in declarations
    }
    return any(ways == {(False, (test, True)), (True, (test, False))} for test in _TESTS)


def _standing(declaration: Declaration) -> str:
    verdict = "false" if declaration.negated else "true"
    if condition := declaration.condition:
        return f"{verdict} {'if' if condition.expected else 'unless'} {_TESTS[condition.test]}"
    return verdict
