"""Clues on the edge or the corner between cells."""

from collections import Counter
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from stepsolver.constraints import Builder, ClueName, Number
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import CellSet, Digit, OneCell, PathOrEmpty
from stepsolver.rules.paths import Channel, numbers_on, open_piece, variables_on
from stepsolver.rules.relations import Op, PairRelation, relate, related

TwoCells = Annotated[tuple[OneCell, ...], Field(min_length=2, max_length=2)]

_DOTS: dict[str, tuple[Op, int]] = {"white": ("difference", 1), "black": ("ratio", 2)}
_MARKS: dict[tuple[str, Number | None], str] = {
    ("sum", 10): "X",
    ("sum", 5): "V",
    ("difference", 1): "white dot",
    ("ratio", 2): "black dot",
}


class Kropki(Rule):
    """Two cells joined by a white dot hold consecutive values. Across a black dot, one value is
    double the other. A missing dot says nothing, unless a `negative` rule covers that pair."""

    kind: ClassVar[str] = "kropki"
    syntax: ClassVar[str] = "kropki r1c1-r1c2 white"
    reads_values: ClassVar[bool] = True

    cells: TwoCells
    colour: Literal["white", "black"]

    def holds(self, grid: Grid) -> bool:
        return related(*_DOTS[self.colour], *grid.values(self.cells))

    def compile(self, build: Builder) -> None:
        first, second = build.values_of(self.cells)
        relate(build, first, second, *_DOTS[self.colour])

    def naming(self, board: Board) -> ClueName:
        return ClueName(f"{self.colour} dot", "between", f"{self.cells[0]} and {self.cells[1]}")

    def statement(self, board: Board) -> str:
        if self.colour == "white":
            return "Digits joined by a white dot are consecutive."
        return "Of two digits joined by a black dot, one is double the other."


class Pair(Rule):
    """The values of two cells stand in a relation: `difference N`, `at-least N` (they differ by N
    or more), `ratio N`, `sum N`, `less` (the first is the smaller), `multiple` (the smaller divides
    the larger) or `shift` (neither is 5, and they share just one of parity and side of 5). An X is
    `sum 10` and a V is `sum 5`."""

    kind: ClassVar[str] = "pair"
    syntax: ClassVar[str] = "pair r1c1-r1c2 sum 10"
    reads_values: ClassVar[bool] = True

    cells: TwoCells
    relation: PairRelation
    channel: Channel = "V"

    def holds(self, grid: Grid) -> bool:
        return self.relation.holds(*numbers_on(grid, self.cells, self.channel))

    def compile(self, build: Builder) -> None:
        self.relation.compile(build, *variables_on(build, self.cells, self.channel))

    def naming(self, board: Board) -> ClueName:
        return ClueName(self._mark(), "between", f"{self.cells[0]} and {self.cells[1]}")

    def statement(self, board: Board) -> str:
        if self.relation.op == "less":
            return "An inequality sign points at the smaller of its two digits."
        article = "an" if self._mark() == "X" else "a"
        return f"Digits joined by {article} {self._mark()} {self.relation.phrase()}."

    def _mark(self) -> str:
        op, value = self.relation.op, self.relation.value
        if op == "less":
            return "inequality sign"
        if op in ("multiple", "shift") or value is None:
            return f"{op} mark"
        return _MARKS.get((op, value), f"{op.replace('at-least', 'gap')}-{value} mark")


class Negative(Rule):
    """No two cells that share an edge hold digits in any of the `relations`, apart from the pairs
    under `except`. `within` keeps the rule to pairs inside one of its groups, and `direction` to
    pairs that lie one way. With `difference 1` and no exceptions this is non-consecutive Sudoku."""

    kind: ClassVar[str] = "negative"
    syntax: ClassVar[str] = 'negative relations [{"op":"difference","value":1}] except []'

    relations: Annotated[tuple[PairRelation, ...], Field(min_length=1)]
    exempt: tuple[PathOrEmpty, ...] = Field((), alias="except")
    within: tuple[CellSet, ...] | None = None
    direction: Literal["horizontal", "vertical"] | None = None

    def holds(self, grid: Grid) -> bool:
        return all(self._unrelated(*grid.digits(pair)) for pair in self.pairs(grid.board))

    def compile(self, build: Builder) -> None:
        name, says = build.clue.name, f"{{0}} and {{1}} {self._phrase()}"
        test = self._unrelated
        for pair in self.pairs(build.board):
            open_piece(build, name, pair)
            first, second = build.digits(pair)
            build.relation(first, second, test, says, "negative")

    def pairs(self, board: Board) -> list[tuple[Cell, Cell]]:
        """The pairs that it covers, left or upper cell first."""
        moves = {"horizontal": ((0, 1),), "vertical": ((1, 0),), None: ((0, 1), (1, 0))}
        exempt = {frozenset(pair) for pair in self.exempt if len(pair) == 2}
        return [
            (cell, near)
            for cell in board.cells
            for near in board.neighbours(cell, moves[self.direction])
            if frozenset((cell, near)) not in exempt
            and (self.within is None or any(cell in g and near in g for g in self.within))
        ]

    def name(self, board: Board) -> str:
        return "the negative constraint"

    def statement(self, board: Board) -> str:
        ways = {"horizontal": "side by side", "vertical": "one above the other", None: ""}
        subject = f"Two digits {ways[self.direction] or 'that share an edge'}"
        if self.within is not None:
            subject += " inside a marked area"
        return f"{subject} {self._phrase()}{', unless they are marked' if self.exempt else ''}."

    def _unrelated(self, first: Number, second: Number) -> bool:
        return not any(relation.holds(first, second) for relation in self.relations)

    def _phrase(self) -> str:
        if len(self.relations) > 1 and all(each.op == "sum" for each in self.relations):
            return f"do not add up to {' or '.join(str(each.value) for each in self.relations)}"
        return " and ".join(relation.phrase(holding=False) for relation in self.relations)


class Quadruple(Rule):
    """Each listed digit is in the cells, usually the four round a corner, at least as often as it
    is listed."""

    kind: ClassVar[str] = "quadruple"
    syntax: ClassVar[str] = "quadruple r1c1-r1c2-r2c1-r2c2 digits [1,2,2]"

    cells: CellSet
    digits: Annotated[tuple[Digit, ...], Field(min_length=1)]

    def holds(self, grid: Grid) -> bool:
        return Counter(self.digits) <= Counter(grid.digits(self.cells))

    def compile(self, build: Builder) -> None:
        cells = build.digits(self.cells)
        if len(self.digits) > len(cells):
            build.impossible("it lists more digits than it has cells")
            return
        for digit, times in sorted(Counter(self.digits).items()):
            build.count([(v, 1 << digit) for v in cells], times, len(cells), "")

    def naming(self, board: Board) -> ClueName:
        listed = ("" if max(self.digits) < 10 else "/").join(map(str, sorted(self.digits)))
        return ClueName(f"{listed} quadruple", "at", f"{min(self.cells)}")

    def statement(self, board: Board) -> str:
        return "The digits in a quadruple circle all appear in the cells that it touches."
