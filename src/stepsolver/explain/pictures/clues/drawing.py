"""The function that every kind's drawing registers with, and what it does for any other kind."""

from collections.abc import Iterable
from functools import singledispatch

from stepsolver.explain.pictures.sheet import Sheet
from stepsolver.rules import Rule


@singledispatch
def draw(rule: Rule, sheet: Sheet) -> None:
    if rule.drawn_cells():
        outlined(rule, sheet)
    else:
        sheet.explain(plain_name(rule, sheet))


def outlined(rule: Rule, sheet: Sheet) -> None:
    """An outline with a letter, which the legend gives the clue's name for."""
    letter = sheet.letter()
    name = rule.name(sheet.board).removeprefix("the ")
    sheet.fence(rule.drawn_cells(), letter, f"{letter}: {name}", letter, dash="")


def plain_name(rule: Rule, sheet: Sheet) -> str:
    """Without its place: "German whisper"."""
    naming = rule.naming(sheet.board)
    return naming.sort if naming else rule.name(sheet.board).removeprefix("the ")


def run_together(digits: Iterable[int]) -> str:
    written = list(map(str, digits))
    return ("" if all(len(digit) == 1 for digit in written) else ",").join(written)
