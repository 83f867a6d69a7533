"""From a puzzle and its lit cells to the puzzle that the player can see.

Nothing that is covered has a say in the result: not in its clues, their names or their order.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from stepsolver.fog.cages import CAGES, cage_glimpses
from stepsolver.fog.courses import line_glimpses
from stepsolver.fog.glimpse import Glimpse
from stepsolver.fog.light import Cells
from stepsolver.fog.lines import LINES
from stepsolver.fog.marks import SomeCircles, SomeExtremes
from stepsolver.puzzle import Board, Cell, Declaration, Puzzle, parse_cell
from stepsolver.rules import Rule, rule_of
from stepsolver.rules.families.cell_clues import Extremum
from stepsolver.rules.families.dots import Negative
from stepsolver.rules.families.houses import places_in_regions

_ON_EDGES = frozenset({"kropki", "pair"})
_ON_CORNERS = frozenset({"quadruple", "absent-digits"})
_IN_CELLS = frozenset({"parity-cells", "index"})
_IN_ONE_CELL = frozenset({"tardis", "pressure-gauge", "pointing-arrow"})
_OUTSIDE = frozenset(
    {"little-killer", "sandwich", "x-sum", "skyscraper", "numbered-room", "run-sum"}
    | {"outside", "ordered-block", "doll-sum", "hidden-modular", "full-rank"}
)
_GROUPS = {
    "equal-sums": "groups",
    "mean-lines": "lines",
    "molecules": "atoms",
    "coordinate-arrows": "arrows",
    "cage-expressions": "cages",
}
"""Kinds that hold for any few of their groups, and the parameter that lists those."""


def seen(puzzle: Puzzle, lit: Cells, peeked: Iterable[Declaration] = ()) -> Puzzle:
    """It has no fog of its own, only cells that are `fogged`. `peeked` clues are there whole."""
    board, peeked = puzzle.board, list(peeked)
    fogged = frozenset(board.cells) - lit
    looking = _Looking(puzzle, lit)
    for declaration in puzzle.declarations:
        if declaration not in peeked:
            looking.at(declaration)
    update = {
        "declarations": (*looking.everywhere, *looking.clues(), *peeked),
        "givens": {cell: digit for cell, digit in puzzle.givens.items() if cell in lit},
        "fog": None,
        "fogged": fogged,
        "is_peeked": bool(peeked),
        "stored_solution": None,
        "reading": None,
    }
    return puzzle.model_copy(update=update)


def made(rule: Rule, label: str) -> Declaration:
    return Declaration(label=label, kind=rule.kind, params={"made": rule})


class _Looking:
    def __init__(self, puzzle: Puzzle, lit: Cells) -> None:
        self.board, self.lit, self.has_margin = puzzle.board, lit, any(puzzle.margin)
        self.prose = puzzle.prose
        self.is_clear = lit.issuperset(self.board.cells)
        self.everywhere: list[Declaration] = []
        """The rules that the fog does not cover."""
        self.whole: list[Declaration] = []
        self.parts: list[Glimpse] = []
        self.lines: list[tuple[Rule, bool]] = []
        self.cages: list[tuple[Rule, bool]] = []

    def clues(self) -> Iterator[Declaration]:
        """Two arrows that part only under the fog look like one, and are one here."""
        yield from sorted(self.whole, key=lambda d: (d.kind, repr(d.params), d.negated))
        parts = [
            *self.parts,
            *line_glimpses(self.lines, self.board, self.lit, self.prose),
            *cage_glimpses(self.cages, self.board, self.lit),
        ]
        named = sorted({(_stem(each, self.board), repr(each)): each for each in parts}.items())
        for stem, namesakes in groupby(named, lambda each: each[0][0]):
            for number, (_, glimpse) in enumerate(namesakes, 1):
                yield made(glimpse, f"{stem}-{number}" if number > 1 else stem)

    def at(self, declaration: Declaration) -> None:
        board, lit, kind = self.board, self.lit, declaration.kind
        rule = rule_of(declaration, board)
        cells, binds = rule.drawn_cells(), not declaration.negated and not declaration.condition
        shown = tuple(cell for cell in cells if cell in lit)
        if kind in _OUTSIDE:
            self.whole += [declaration] * self._sees_outside(cells)
        elif not cells or _is_house(rule, board) or kind == "japanese-sums":
            self.everywhere += self._of_the_board(declaration, rule, binds)
        elif self.is_clear:
            self.whole.append(declaration)
        elif isinstance(rule, Extremum) and binds:
            self._extremes(declaration, rule)
        elif not shown:
            return
        elif kind == "counting-circles" and binds:
            self.parts.append(SomeCircles.model_construct(cells=(*sorted(shown),), at=min(shown)))
        elif binds and (kind in _IN_CELLS or kind in _GROUPS or kind == "cage-shapes"):
            self.whole += self._in_sight(declaration)
        elif shown == cells or (kind in _ON_EDGES and Cell.touches(*cells)):
            self.whole.append(declaration)
        elif kind in _IN_ONE_CELL or (kind in _ON_CORNERS and _is_window(cells)):
            self.whole += [declaration] * (kind in _ON_CORNERS or cells[0] in lit)
        elif kind in LINES:
            self.lines.append((rule, binds))
        elif kind in CAGES:
            self.cages.append((rule, binds))
        elif kind == "unique" and binds:
            self.whole += self._in_sight(declaration)
        else:
            self.parts += (Glimpse.model_construct(cells=(c,), at=c) for c in shown)

    def _sees_outside(self, cells: tuple[Cell, ...]) -> bool:
        """Fog stops at the edge of the drawing, which may have a margin."""
        first, second = cells[0], cells[min(1, len(cells) - 1)]
        place = first.moved(first.row - second.row, first.col - second.col)
        if first == second:
            return not self.has_margin or first in self.lit
        return place in self.lit or not (self.has_margin or self.board.has(place))

    def _of_the_board(self, declaration: Declaration, rule: Rule, binds: bool) -> list[Declaration]:
        """A rule about the edges that have no mark binds those that are in sight."""
        params, lit = declaration.params, self.lit
        if self.is_clear:
            return [declaration]
        if isinstance(rule, Negative) and rule.exempt:
            board = self.board
            edges = ((c, n) for c in board.cells for n in board.neighbours(c, ((0, 1), (1, 0))))
            marked = set(map(frozenset, rule.exempt))
            free = [e for e in edges if lit.isdisjoint(e) or frozenset(e) in marked]
            update = {"except": [list(map(str, edge)) for edge in free]}
            return [_with(declaration, update)] * binds
        if rule.kind == "constructed-regions":
            update = {
                key: [pair for pair in params.get(key, ()) if _cells(pair) & lit]
                for key in ("borders", "joins")
            }
            return [_with(declaration, update)] * binds
        return [declaration]

    def _extremes(self, declaration: Declaration, rule: Extremum) -> None:
        lit, board = self.lit, self.board
        shown = [cell for cell in rule.cells if cell in lit]
        known = {n for c in shown for n in (c, *board.neighbours(c)) if n in rule.cells}
        if shown or rule.exhaustive:
            fields = {**vars(rule), "cells": tuple(sorted(known)), "lit": tuple(sorted(lit))}
            self.whole.append(made(SomeExtremes.model_construct(**fields), declaration.label))

    def _in_sight(self, declaration: Declaration) -> list[Declaration]:
        """The same rule, with only those of its marks or groups that are lit."""

        def lit_ones(items: list[Any]) -> list[Any]:
            return [each for each in items if _cells(each) <= self.lit]

        params = declaration.params
        if declaration.kind == "cage-shapes":
            cages = [each for each in params["hidden"] if _cells(each["clue"]) <= self.lit]
            hidden = [each | {"known": lit_ones(each["known"]) or [each["clue"]]} for each in cages]
            return [_with(declaration, {"hidden": hidden, "free": lit_ones(params["free"])})]
        key = _GROUPS.get(declaration.kind, "cells")
        kept = lit_ones(params[key])
        return [_with(declaration, {key: kept})] if kept else []


def _with(declaration: Declaration, params: dict[str, Any]) -> Declaration:
    return declaration.model_copy(update={"params": declaration.params | params})


def _cells(value: object) -> Cells:
    """Those of a name, a list of names, or a record with a list of `cells`."""
    if isinstance(value, dict):
        value = value["cells"]
    names = value if isinstance(value, list | tuple) else [value]
    return frozenset(parse_cell(str(name)) for name in names)


def _is_window(cells: tuple[Cell, ...]) -> bool:
    return len(cells) == 4 and all(a == b or a.touches(b) for a in cells for b in cells)


def _is_house(rule: Rule, board: Board) -> bool:
    """One that the grid itself shows, or that the rules name: a diagonal, or a disjoint group."""
    if rule.kind != "unique":
        return False
    cells = set(rule.drawn_cells())
    places = places_in_regions(board)
    lines = ({c.row for c in cells}, {c.col for c in cells})
    slopes = ({c.row - c.col for c in cells}, {c.row + c.col for c in cells})
    is_straight = len(cells) == len(board.symbols) and 1 in map(len, (*lines, *slopes))
    return is_straight or not board.regions or cells in map(set, (*board.regions, *places))


def _stem(glimpse: Glimpse, board: Board) -> str:
    return f"{glimpse.naming(board).noun.lower().replace(' ', '-')}-at-{glimpse.at}"
