"""Clues that a player knows as one thing, though each has a declaration of its own."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from stepsolver.explain.pictures.clues.areas import draw_house
from stepsolver.explain.pictures.geometry import outline, pieces
from stepsolver.explain.pictures.sheet import SWATCH, Sheet
from stepsolver.explain.pictures.svg import box, path, text
from stepsolver.puzzle import Board, Cell
from stepsolver.rules import Rule
from stepsolver.rules.families.copies import Clone
from stepsolver.rules.families.houses import Unique, places_in_regions

_GREY = "#7d8798"
_CLONES = "clones: shapes with one letter hold the same digits in the same places"
DISJOINT = "disjoint groups: no digit repeats in the same place of different boxes"


def draw_together(sheet: Sheet, rules: Mapping[int, Rule]) -> set[int]:
    """Draws the board's houses too. Returns those of `rules` that need no more drawing."""
    return _houses(sheet, rules) | _clones(sheet, rules)


def disjoint_groups(board: Board, houses: Iterable[Iterable[Cell]]) -> set[frozenset[Cell]]:
    """The cells in each place of the board's regions, if all such groups are among the houses."""
    groups = set(map(frozenset, places_in_regions(board)))
    # Where the regions are rows, these are just the columns.
    spread = all(len({c.row for c in g}) > 1 and len({c.col for c in g}) > 1 for g in groups)
    return groups if spread and groups <= set(map(frozenset, houses)) else set()


def _houses(sheet: Sheet, rules: Mapping[int, Rule]) -> set[int]:
    """A full set of disjoint groups would tint every cell, so it is only named."""
    board = sheet.board
    declared = {n: frozenset(rule.cells) for n, rule in rules.items() if isinstance(rule, Unique)}
    if groups := disjoint_groups(board, (*declared.values(), *board.houses)):
        sheet.explain(DISJOINT)
    for house in board.houses:
        if frozenset(house) not in groups:
            draw_house(sheet, house)
    return {number for number, cells in declared.items() if cells in groups}


def _clones(sheet: Sheet, rules: Mapping[int, Rule]) -> set[int]:
    """Touching cells that are copied by the same shifts are one shape, with one letter."""
    clones = {n: sorted(rule.cells) for n, rule in rules.items() if isinstance(rule, Clone)}
    shifted: dict[tuple[tuple[int, int], ...], dict[Cell, int]] = defaultdict(dict)
    for number, cells in clones.items():
        first = cells[0]
        shifted[tuple((c.row - first.row, c.col - first.col) for c in cells)][first] = number
    for shifts, numbers in shifted.items():
        for shape in pieces(numbers):
            letter = f"={sheet.letter()}"
            sheet.begin(numbers[shape[0]])
            for shift in shifts:
                copy = [cell.moved(*shift) for cell in shape]
                sheet.add("areas", path(outline(copy, 4), None, fill=_GREY, fill_opacity=0.2))
                sheet.label(copy[0], letter)
            swatch = box(SWATCH, 56, 56, fill=_GREY, fill_opacity=0.2)
            sheet.explain(_CLONES, swatch, text(SWATCH, letter, 26))
    return set(clones)
