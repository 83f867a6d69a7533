"""What has come to light between two sights of a puzzle."""

from dataclasses import dataclass
from typing import Literal

from stepsolver.fog.glimpse import Glimpse
from stepsolver.puzzle import Board, Cell, Puzzle
from stepsolver.rules import Rule, rule_of
from stepsolver.rules.naming import distinct_names

_MARKS = ("parity-cells", "index", "extremum")
"""One declaration holds many marks, each of which is news by itself."""


@dataclass(frozen=True)
class Sighting:
    label: str
    name: str
    share: Literal["all", "part", "more", "rest"]


@dataclass(frozen=True)
class News:
    cells: list[Cell]
    givens: dict[Cell, int]
    clues: list[Sighting]


def news(before: Puzzle, after: Puzzle) -> News:
    board, lit = after.board, before.fogged - after.fogged
    earlier = [rule_of(each, board) for each in before.declarations]
    rules = [rule_of(each, board) for each in after.declarations]
    clues = []
    names = distinct_names(rules, board)
    for declaration, rule, name in zip(after.declarations, rules, names, strict=True):
        if rule.kind in _MARKS:
            marks = (
                rule.model_copy(update={"cells": (c,)}) for c in rule.drawn_cells() if c in lit
            )
            clues += [Sighting(declaration.label, each.name(board), "all") for each in marks]
        elif rule.drawn_cells() and not any(_is_same(rule, old) for old in earlier):
            clues.append(Sighting(declaration.label, str(name), _share(rule, earlier, board)))
    givens = {cell: digit for cell, digit in sorted(after.givens.items()) if cell in lit}
    return News(sorted(lit), givens, clues)


def _is_same(rule: Rule, old: Rule) -> bool:
    """Less room under the fog is no new clue."""
    if type(rule) is not type(old) or rule.drawn_cells() != old.drawn_cells():
        return False
    return all(
        getattr(rule, field) == getattr(old, field)
        for field in type(rule).model_fields
        if field not in ("courses", "longest", "shapes", "largest", "outside", "at")
    )


def _share(rule: Rule, earlier: list[Rule], board: Board) -> Literal["all", "part", "more", "rest"]:
    cells = set(rule.drawn_cells())
    grows = any(
        isinstance(old, Glimpse)
        and cells.issuperset(old.cells)
        and _noun(old, board) == _noun(rule, board)
        for old in earlier
    )
    if isinstance(rule, Glimpse):
        return "more" if grows else "part"
    return "rest" if grows else "all"


def _noun(rule: Rule, board: Board) -> str:
    naming = rule.naming(board)
    return naming.noun if naming else ""
