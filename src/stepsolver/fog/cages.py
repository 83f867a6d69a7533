"""What the lit part of a cage proves, and where the rest of it can lie."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import comb
from typing import NamedTuple

from stepsolver.constraints import Builder, ClueName
from stepsolver.fog.glimpse import (
    End,
    Glimpse,
    add_rule,
    add_ways,
    limits,
    parts_of_sets,
    spread,
)
from stepsolver.fog.light import Cells
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.areas import pieces
from stepsolver.rules.base import Rule
from stepsolver.rules.families.cage_arithmetic import ProductCage
from stepsolver.rules.families.cage_digits import LookAndSay
from stepsolver.rules.families.cages import Cage
from stepsolver.rules.paths import variables_on
from stepsolver.rules.wording import every

_UNLABELLED = frozenset({"equality-cage", "sum-free-cage", "layered-cage"})
"""The rules say all that these ask, so there is no number in a corner to wait for."""
CAGES = _UNLABELLED | {"cage", "product-cage", "remainder-cage", "look-and-say"}


class Shape(NamedTuple):
    cells: Cells
    end: End


class CageGlimpse(Glimpse):
    """Lit cells of a cage, with the covered ones to which they have no wall."""

    sort: Rule
    """The cage, as if it had just these cells. Until its number is lit, it is one with none."""
    outside: tuple[Cell, ...] = ()
    """Cells at its corners that it is seen not to have."""
    largest: int = 0
    shapes: tuple[Shape, ...] = ()
    """It has one of these."""
    binds: bool = True

    def compile(self, build: Builder) -> None:
        if not self.binds:
            return
        if len(self.shapes) != 1:
            self._add(build, Shape(frozenset(self.cells), End.OPEN))
        name = f"the rest of {build.clue.name}"
        add_ways(build, name, self.shapes, self._label, lambda shape: self._add(build, shape))

    def _add(self, build: Builder, shape: Shape) -> None:
        cells, further = tuple(sorted(shape.cells)), shape.end is End.FURTHER
        rule, digits = self.sort.model_copy(update={"cells": cells}), build.digits(cells)
        if shape.end is End.CLOSED or rule.kind in ("layered-cage", "sum-free-cage"):
            add_rule(build, rule)
            return
        says = "it is part of a cage that meets its rule"
        if isinstance(rule, Cage) and rule.total is not None:
            addends = variables_on(build, cells, rule.channel)
            if (least := limits(build, addends)[0]) >= 0:
                build.sum([(v, 1) for v in addends], None, rule.total - least * further)
            says = f"{every(cells)} are among the different digits that make its {rule.total}"
        elif isinstance(rule, LookAndSay):
            for each in rule.counts:
                build.count([(v, 1 << each.digit) for v in digits], 0, each.count, "")
        elif isinstance(rule, ProductCage) and rule.product:
            whole = rule.product
            factors = build.where(digits[0], lambda digit: digit > 0 and not whole % digit)
            build.allow(digits, factors, f"each digit divides {whole}")
            says = f"{every(cells)} are among the different digits that multiply to {whole}"
        elif rule.kind == "equality-cage":
            says = f"{every(cells)} are among digits that are half low and half odd"
        if not _is_distinct(rule):
            return
        sizes = range(len(cells) + further, self.largest + 1)
        is_on_values = bool(build.values) and rule.reads_values
        sets = None if is_on_values else parts_of_sets(rule, build.board, len(cells), sizes)
        if sets is None or len(sets) == comb(len(build.board.symbols), len(cells)):
            build.all_different(digits)
        elif sets:
            build.combinations(digits, sets, says)
        else:
            build.impossible("no digits are left to complete it")

    def _label(self, shape: Shape) -> str:
        more = "-".join(map(str, sorted(shape.cells.difference(self.cells))))
        if not more:
            return "nothing" if shape.end is End.CLOSED else "at least one cell"
        return more + {End.OPEN: " and perhaps more", End.FURTHER: " and more"}.get(shape.end, "")

    def naming(self, board: Board) -> ClueName:
        whole = self.sort.naming(board)
        assert whole is not None
        return whole._replace(place=str(self.at))

    def statement(self, board: Board) -> str:
        return self.sort.statement(board) if self.binds else ""


def _is_distinct(rule: Rule) -> bool:
    if isinstance(rule, Cage):
        return not rule.repeats
    return rule.kind in ("equality-cage", "sum-free-cage") or getattr(rule, "distinct", False)


def cage_glimpses(
    cages: Sequence[tuple[Rule, bool]], board: Board, lit: Cells
) -> Iterator[CageGlimpse]:
    """Of cages that are partly covered, each with whether it binds as it is written."""
    found = [(rule, each) for rule, binds in cages for each in _cut(rule, binds, board, lit)]
    for rule, glimpse in found:
        cells = frozenset(rule.drawn_cells())
        others = [each for _, each in found if each is not glimpse]
        fog = _Fog(glimpse, others, board, lit)
        # A cage that is in pieces, or lies over another, may be anywhere.
        if not _has_demand(glimpse.sort) or not cells <= fog.reach or pieces(board, cells)[1:]:
            yield glimpse.model_copy(update={"largest": len(board.symbols)})
            continue
        shapes = spread([Shape(frozenset(glimpse.cells), End.OPEN)], fog.closer)
        is_foreseen = len(cells) > fog.largest or any(
            s.cells == cells if s.end is End.CLOSED else s.cells <= cells for s in shapes
        )
        update = {"largest": fog.largest, "shapes": tuple(shapes) if is_foreseen else ()}
        yield glimpse.model_copy(update=update)


def _has_demand(sort: Rule) -> bool:
    return not isinstance(sort, Cage) or sort.total is not None


def _cut(rule: Rule, binds: bool, board: Board, lit: Cells) -> Iterator[CageGlimpse]:
    """Cages do not overlap, so two lit parts that open on one covered cell are of one cage."""
    cells = frozenset(rule.drawn_cells())
    left = set(cells & lit)
    while left:
        known, waiting = {min(left)}, [min(left)]
        while waiting:
            cell = waiting.pop()
            nears = {n for n in board.neighbours(cell) if n in cells and lit & {cell, n}}
            nears |= cells.intersection(_corners(cell, cells) if cell in lit else ())
            waiting += (new := nears - known)
            known |= new
        left -= known
        own = tuple(sorted(known))
        if rule.kind in _UNLABELLED or min(cells) in known & lit:
            sort = rule.model_copy(update={"cells": own})
        else:
            sort = Cage.model_construct(cells=own, repeats=not _is_distinct(rule))
        outside = {corner for cell in known & lit for corner in _corners(cell, cells)} - cells
        yield CageGlimpse.model_construct(
            cells=own, at=min(known & lit), sort=sort, binds=binds, outside=(*sorted(outside),)
        )


def _corners(cell: Cell, cage: Cells) -> Iterator[Cell]:
    """Between two open sides, the outline cuts the corner unless the cell beyond is in too."""
    for down, right in product((-1, 1), repeat=2):
        if cage >= {cell.moved(down, 0), cell.moved(0, right)}:
            yield cell.moved(down, right)


class _Fog:
    """Where one cage can go on: into covered cells, and through the parts of cages that show no
    number. Its own number, if it shows one, is in its first cell."""

    def __init__(
        self, glimpse: CageGlimpse, others: Sequence[CageGlimpse], board: Board, lit: Cells
    ) -> None:
        self.board, self.lit = board, lit
        has_number = glimpse.sort.kind not in _UNLABELLED
        first = glimpse.at if has_number else board.cells[0]
        self.parts: dict[Cell, Cells] = {
            cell: frozenset([cell]) for cell in board.cells if cell not in lit and cell >= first
        }
        for other in others:
            is_free = not _has_demand(other.sort) if has_number else other.sort.kind in _UNLABELLED
            for cell in set(other.cells) - lit:
                self.parts.pop(cell, None)
                if is_free and min(other.cells) >= first:
                    self.parts[cell] = frozenset(other.cells)
        self.parts = {c: part for c, part in self.parts.items() if part.isdisjoint(glimpse.outside)}
        self.reach = frozenset(glimpse.cells)
        while more := frozenset().union(*self._next_to(self.reach)):
            self.reach |= more
        self.largest = min(len(self.reach), _most_cells(glimpse.sort, board))

    def closer(self, shape: Shape) -> list[Shape] | None:
        if shape.end is End.CLOSED:
            return None
        grown = [shape.cells | part for part in self._next_to(shape.cells)]
        grown = [cells for cells in grown if len(cells) <= self.largest]
        if shape.end is End.OPEN:
            return [Shape(shape.cells, end) for end in (End.CLOSED, End.FURTHER)[: 1 + bool(grown)]]
        return [Shape(cells, End.OPEN) for cells in grown]

    def _next_to(self, cells: Cells) -> list[Cells]:
        nears = {near for cell in cells - self.lit for near in self.board.neighbours(cell)}
        return [self.parts[near] for near in sorted(nears - cells) if near in self.parts]


def _most_cells(rule: Rule, board: Board) -> int:
    return len(board.symbols) if _is_distinct(rule) else len(board.cells)
