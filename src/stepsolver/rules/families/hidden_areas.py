"""Regions and cages whose outlines the solver has to find."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import ClassVar

from stepsolver.constraints import (
    AllDifferent,
    Builder,
    ClueRecord,
    Connected,
    Constraint,
    Count,
    Number,
    Table,
    Variable,
)
from stepsolver.constraints.bits import mask_of
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.areas import connect, pieces, shapes
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.marks import marked_digit
from stepsolver.rules.params import Int, Num, OneCell, Path, Record, SetOrEmpty
from stepsolver.rules.paths import all_differ, open_piece

JOINED, BORDER = 0, 1
"""The codes of an edge."""


@dataclass(eq=False, slots=True)
class NoRepeats(ClueRecord):
    rules: list[AllDifferent]


@dataclass(eq=False, slots=True)
class Regions(ClueRecord):
    """The edges of hidden regions, and the bookkeeping behind them, sorted by what it shows."""

    size: int
    touching: list[int]
    """By cell, the mask of its neighbours."""
    edges: dict[int, tuple[int, int]]
    tables: dict[int, Table]
    """By edge or by cell, what ties it to the numbers of regions."""
    flows: dict[int, list[Constraint]]
    """By cell, what keeps it joined to enough others."""
    sizes: list[Count]
    no_repeats: NoRepeats

    def between(self, first: int, second: int) -> list[int]:
        """The edges from one mask of cells to another."""
        return [
            edge
            for edge, (a, b) in self.edges.items()
            if (first >> a & second >> b | first >> b & second >> a) & 1
        ]


class ConstructedRegions(Rule):
    """The board splits into hidden regions of `size` cells, each joined by edges, and no digit
    repeats in a region. Each pair in `borders` is in two regions, and each pair in `joins` in one.
    Rows and columns need rules of their own."""

    kind: ClassVar[str] = "constructed-regions"
    syntax: ClassVar[str] = 'constructed-regions size 6 borders [["r1c1","r1c2"]] joins []'

    size: Int
    borders: tuple[Path, ...] = ()
    joins: tuple[Path, ...] = ()

    def _flaw(self, board: Board) -> str:
        """Why no partition can exist, whatever the digits; or nothing."""
        if self.size < 1 or len(board.cells) % self.size:
            return f"the board does not split into regions of {self.size} cells"
        if any(len(pair) != 2 for pair in (*self.borders, *self.joins)):
            return "a border or a join does not have exactly two cells"
        if any(a == b for a, b in self.borders):
            return "a border has the same cell on both sides"
        return ""

    def holds(self, grid: Grid) -> bool:
        board = grid.board

        def may_grow(shape: tuple[Cell, ...]) -> bool:
            crossed = any(a in shape and b in shape for a, b in self.borders)
            return all_differ(grid.digits(shape)) and not crossed

        @cache
        def splits(room: frozenset[Cell]) -> bool:
            parts = pieces(board, room)
            if len(parts) != 1:
                sized = all(len(part) % self.size == 0 for part in parts)
                return sized and all(splits(frozenset(part)) for part in sorted(parts, key=len))
            return any(
                all((a in shape) == (b in shape) for a, b in self.joins)
                and splits(room.difference(shape))
                for shape in shapes(board, min(room), room, self.size, may_grow)
            )

        return not self._flaw(board) and splits(frozenset(board.cells))

    def compile(self, build: Builder) -> None:
        if flaw := self._flaw(build.board):
            build.impossible(flaw)
            return
        with build.bookkeeping():
            with (
                build.noting(Count) as sizes,
                build.noting(AllDifferent) as apart,
                build.noting(Table) as of_cells,
            ):
                regions = self._number_regions(build)
            with build.noting(Table) as of_edges:
                edges = self._edges(build, regions)
            flows = self._join_up(build, edges)
        board, cells = build.board, build.digits(regions)
        build.publish(
            Regions(
                build.clue,
                variables := (*cells, *edges.values()),
                self.size,
                [mask_of(build.digits(board.neighbours(cell))) for cell in board.cells],
                {edge: (build.digit(a), build.digit(b)) for (a, b), edge in edges.items()},
                dict(zip(variables, (*of_cells, *of_edges), strict=True)),
                {build.digit(cell): each for cell, each in flows.items()},
                sizes,
                NoRepeats(build.clue, (), apart, says="no digit repeats in a region"),
                says=f"a region has {self.size} cells",
            )
        )
        for pairs, code, word in (
            (self.borders, BORDER, "two regions"),
            (self.joins, JOINED, "one"),
        ):
            if marked := [edges[min(a, b), max(a, b)] for a, b in pairs if a != b]:
                build.allow(marked, 1 << code, f"each pair marked so is in {word}")

    def _number_regions(self, build: Builder) -> dict[Cell, int]:
        """Regions are numbered as they come in reading order, so a partition has one numbering."""
        cells, symbols = build.board.cells, build.board.symbols
        count = len(cells) // self.size
        regions = [
            build.choice(Variable(f"the region of {cell}", (1 << count) - 1, "region", (cell,)))
            for cell in cells
        ]
        build.automaton(
            regions,
            0,
            lambda met, region: max(met, region + 1) if region <= met else None,
            lambda _: True,
            "regions are numbered in reading order",
        )
        for region in range(count):
            says = f"a region has {self.size} cells"
            build.count([(v, 1 << region) for v in regions], self.size, self.size, says)
        rows = tuple((*pair, slot) for slot, pair in enumerate(product(range(count), symbols)))
        slots = []
        for cell, region in zip(cells, regions, strict=True):
            name = f"the region and digit of {cell}"
            slots.append(build.defined(Variable(name, (1 << len(rows)) - 1, "slot", (cell,))))
            build.add(Table(build.clue, (region, build.digit(cell), slots[-1]), rows))
        build.all_different(slots)
        return dict(zip(cells, regions, strict=True))

    def _edges(self, build: Builder, regions: dict[Cell, int]) -> dict[tuple[Cell, Cell], int]:
        board = build.board
        touching = [(a, b) for a in board.cells for b in board.neighbours(a) if a < b]
        marked = [(min(a, b), max(a, b)) for a, b in (*self.borders, *self.joins) if a != b]
        numbers = range(len(board.cells) // self.size)
        rows = tuple((a, b, JOINED if a == b else BORDER) for a, b in product(numbers, numbers))
        edges = {}
        for a, b in dict.fromkeys((*touching, *marked)):
            labels = ("joined", "a border")
            edge = Variable(f"the edge {a}–{b}", 0b11, "edge", (a, b), labels, structure=True)
            edges[a, b] = build.defined(edge)
            build.add(Table(build.clue, (regions[a], regions[b], edges[a, b]), rows))
        return edges

    def _join_up(
        self, build: Builder, edges: dict[tuple[Cell, Cell], int]
    ) -> dict[Cell, list[Constraint]]:
        """One cell of each region hands a unit to every cell of it, across joined edges only.

        So no part is cut off with fewer cells than a region has. Unlike "each numbered region is
        connected", this lets a proof about a few cells stay among those cells.
        """
        board, most = build.board, self.size // 2
        amounts = tuple(range(-most, most + 1))
        terms: dict[Cell, list[tuple[int, int]]] = {cell: [] for cell in board.cells}
        rules: dict[Cell, list[Constraint]] = {cell: [] for cell in board.cells}
        for (a, b), edge in edges.items():
            if b in board.neighbours(a):
                name, domain = f"the flow from {a} to {b}", (1 << len(amounts)) - 1
                flow = build.choice(Variable(name, domain, "slot", (a, b), numbers=amounts))
                with build.noting(Constraint) as crossing:
                    build.relation(edge, flow, _flows_if_joined, "nothing crosses a border")
                for cell, sign in ((a, -1), (b, 1)):
                    terms[cell].append((flow, sign))
                    rules[cell] += crossing
        for cell, flows in terms.items():
            name = f"the supply at {cell}"
            supply = build.choice(Variable(name, 0b11, "slot", (cell,), numbers=(0, self.size)))
            with build.noting(Constraint) as balance:
                build.sum([*flows, (supply, 1)], 1, 1)
            rules[cell] += balance
        return rules

    def name(self, board: Board) -> str:
        return "the rule of hidden regions"

    def statement(self, board: Board) -> str:
        return (
            f"Split the board into regions of {self.size} cells, each joined by edges. No digit "
            "repeats in a region."
        )


def _flows_if_joined(edge: Number, flow: Number) -> bool:
    return edge == JOINED or flow == 0


class HiddenCage(Record):
    clue: OneCell
    sum: Num
    known: SetOrEmpty = ()

    def name(self) -> str:
        return f"the hidden {self.sum} cage at {self.clue}"


@dataclass(eq=False, slots=True)
class CageRoom(ClueRecord):
    """The cells that one hidden cage may have: their `digits`, and their owners in `group`."""

    digits: tuple[int, ...]
    group: Connected
    size: int
    total: int


class CageShapes(Rule):
    """Each entry of `hidden` is a cage of `size` cells, joined by edges, whose digits all differ
    and add up to its `sum`. Its `clue` is its first cell in reading order, and it includes its
    `known` cells. Cages do not overlap, and avoid the cells in `free`."""

    kind: ClassVar[str] = "cage-shapes"
    syntax: ClassVar[str] = 'cage-shapes size 3 hidden [{"clue":"r1c1","sum":7,"known":[]}] free []'

    size: Int
    hidden: tuple[HiddenCage, ...]
    free: SetOrEmpty = ()

    def room(self, board: Board, cage: HiddenCage) -> list[Cell]:
        """The cells that come no earlier than the clue, and near enough to be in its cage."""
        row, col = cage.clue
        near = (c for c in board.cells if abs(c.row - row) + abs(c.col - col) < self.size)
        return [cell for cell in near if cell >= cage.clue and cell not in self.free]

    def holds(self, grid: Grid) -> bool:
        def outlines(cage: HiddenCage) -> Iterator[set[Cell]]:
            def may_grow(shape: tuple[Cell, ...]) -> bool:
                return all_differ(digits := grid.digits(shape)) and sum(digits) <= cage.sum

            room = set(self.room(grid.board, cage))
            for shape in shapes(grid.board, cage.clue, room, self.size, may_grow):
                if sum(grid.digits(shape)) == cage.sum and set(shape).issuperset(cage.known):
                    yield set(shape)

        def fit(cages: list[list[set[Cell]]]) -> bool:
            if not cages:
                return True
            tightest, *rest = sorted(cages, key=len)
            return any(
                fit([[other for other in cage if other.isdisjoint(shape)] for cage in rest])
                for shape in tightest
            )

        return fit([list(outlines(cage)) for cage in self.hidden])

    def compile(self, build: Builder) -> None:
        rooms = [self.room(build.board, cage) for cage in self.hidden]
        labels = ("in no cage", *(f"in {cage.name()}" for cage in self.hidden))
        owners = {}
        for cell in sorted({cell for room in rooms for cell in room}):
            codes = 1 | mask_of(code for code, room in enumerate(rooms, 1) if cell in room)
            owner = Variable(str(cell), codes, "cage", (cell,), labels, structure=True)
            owners[cell] = build.choice(owner)
        for code, (cage, room) in enumerate(zip(self.hidden, rooms, strict=True), 1):
            known = tuple(dict.fromkeys((cage.clue, *cage.known)))
            open_piece(build, cage.name(), known)
            if not set(known).issubset(room):
                build.impossible("it cannot include every cell that is marked as its own")
                continue
            members = [owners[cell] for cell in room]
            build.allow((owners[c] for c in known), 1 << code, "the cells marked for it are in it")
            says = f"it has {self.size} cells"
            build.count([(v, 1 << code) for v in members], self.size, self.size, says)
            with build.noting(Connected) as groups:
                connect(build, room, members, code, "its cells are joined")
            if not cage.sum % 1:
                parts = build.digits(room), groups[0], self.size, int(cage.sum)
                says = f"{{clue}} has {self.size} cell{'s' * (self.size != 1)}"
                build.publish(CageRoom(build.clue, (*members, *parts[0]), *parts, says=says))
            shares = [marked_digit(build, cell, owners[cell], code) for cell in room]
            with build.bookkeeping():
                build.sum([(v, 1) for v in shares], cage.sum, cage.sum)
                for digit in build.board.symbols:
                    build.count([(v, 1 << digit) for v in shares], 0, 1, "its digits all differ")

    def name(self, board: Board) -> str:
        return "the hidden cages"

    def statement(self, board: Board) -> str:
        return (
            f"Each hidden cage has {self.size} cells joined by edges, and its clue in the first of "
            "them in reading order. Its digits all differ and add up to the clue. Cages do not "
            "overlap."
        )

    def drawn_cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(c for cage in self.hidden for c in (cage.clue, *cage.known)))
