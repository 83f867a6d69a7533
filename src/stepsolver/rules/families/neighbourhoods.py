"""Whole-board rules that tie a digit to cells nearby or opposite, and magic squares."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field

from stepsolver.constraints import Builder, ClueName, ClueRecord, Count, Number, Table
from stepsolver.constraints.bits import mask_of
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import Digit, Num, Path
from stepsolver.rules.wording import either


@dataclass(eq=False, slots=True)
class NeighbourRule(ClueRecord):
    """A demand on two or three neighbours along a line, which is read at a glance."""

    table: Table


@contextmanager
def neighbour_rule(build: Builder) -> Iterator[None]:
    """Publishes each table that is added inside as a `NeighbourRule`."""
    with build.noting(Table) as tables:
        yield
    for table in tables:
        build.publish(NeighbourRule(build.clue, table.variables, table))


@dataclass(eq=False, slots=True)
class MatedDigit(ClueRecord):
    digit: int
    needs: dict[int, Count]
    """By cell: one of its mates is in place, or it is another digit."""
    mates: dict[int, list[tuple[int, int]]]
    """By cell, the cells that could supply a mate, each with the digit that it would need."""


class FlatMates(Rule):
    """Wherever `digit` is, `above` is directly above it or `below` is directly below it, or both.
    Those two digits are free to go elsewhere too."""

    kind: ClassVar[str] = "flat-mates"
    syntax: ClassVar[str] = "flat-mates digit 5 above 1 below 9"

    digit: Digit
    above: Digit
    below: Digit

    def mates(self, board: Board, cell: Cell) -> list[tuple[Cell, int]]:
        """The cells that could supply a mate, each with the digit that it would need."""
        both = ((cell.moved(-1, 0), self.above), (cell.moved(1, 0), self.below))
        return [(near, digit) for near, digit in both if board.has(near)]

    def holds(self, grid: Grid) -> bool:
        return all(
            any(grid.digit[near] == mate for near, mate in self.mates(grid.board, cell))
            for cell in grid.board.cells
            if grid.digit[cell] == self.digit
        )

    def compile(self, build: Builder) -> None:
        record = MatedDigit(build.clue, build.digits(build.board.cells), self.digit, {}, {})
        for cell, v in zip(build.board.cells, record.variables, strict=True):
            mates = self.mates(build.board, cell)
            record.mates[v] = [(build.digit(near), mate) for near, mate in mates]
            tests = [(near, 1 << mate) for near, mate in record.mates[v]]
            tests.append((v, build.symbols & ~(1 << self.digit)))
            needs = either(f"{mate} in {near}" for near, mate in mates) if mates else "a mate"
            with build.noting(Count) as added:
                build.count(tests, 1, len(tests), f"{self.digit} in {cell} needs {needs}")
            (record.needs[v],) = added
        build.publish(record)

    def name(self, board: Board) -> str:
        return "the flat-mates rule"

    def statement(self, board: Board) -> str:
        return f"Each {self.digit} has {self.above} just above it or {self.below} just below it."


class RotationalSums(Rule):
    """Turn the board half round, and each cell lands on its opposite. Opposite digits add up to one
    of `sums`, which may differ from pair to pair. A centre cell is its own opposite."""

    kind: ClassVar[str] = "rotational-sums"
    syntax: ClassVar[str] = "rotational-sums sums [5,10,15]"

    sums: Annotated[tuple[Num, ...], Field(min_length=1)]

    def pairs(self, board: Board) -> list[tuple[Cell, Cell]]:
        opposite = {c: Cell(board.rows + 1 - c.row, board.cols + 1 - c.col) for c in board.cells}
        return [(cell, far) for cell, far in opposite.items() if cell <= far and board.has(far)]

    def holds(self, grid: Grid) -> bool:
        return all(sum(grid.digits(pair)) in self.sums for pair in self.pairs(grid.board))

    def compile(self, build: Builder) -> None:
        def test(first: Number, second: Number) -> bool:
            return first + second in self.sums

        says = f"{{0}} and {{1}}, its opposite, add up to {either(self.sums)}"
        for pair in self.pairs(build.board):
            first, second = build.digits(pair)
            build.relation(first, second, test, says)

    def name(self, board: Board) -> str:
        return "the rotational sums rule"

    def statement(self, board: Board) -> str:
        return f"Digits opposite each other through the centre add up to {either(self.sums)}."


MAGIC_LINES = (
    *((row, row + 1, row + 2) for row in (0, 3, 6)),
    *((column, column + 3, column + 6) for column in (0, 1, 2)),
    (0, 4, 8),
    (2, 4, 6),
)


class MagicSquare(Rule):
    """At least one of `places` is a magic square. Its nine cells, taken as three rows of three,
    hold 1 to 9, and each row, column and diagonal adds up to 15."""

    kind: ClassVar[str] = "magic-square"
    syntax: ClassVar[str] = (
        'magic-square places [["r4c4","r4c5","r4c6","r5c4","r5c5","r5c6","r6c4","r6c5","r6c6"]]'
    )

    places: Annotated[tuple[Path, ...], Field(min_length=1)]

    def holds(self, grid: Grid) -> bool:
        return any(
            sorted(digits) == list(range(1, 10))
            and all(sum(digits[at] for at in line) == 15 for line in MAGIC_LINES)
            for digits in map(grid.digits, self.places)
        )

    def squares(self) -> list[tuple[Cell, ...]]:
        """The places that have nine different cells."""
        return [place for place in dict.fromkeys(self.places) if len(place) == len(set(place)) == 9]

    def compile(self, build: Builder) -> None:
        options = []
        for place in self.squares():
            with build.branch() as branch:
                _compile_square(build, build.digits(place))
            options.append((f"around {place[4]}", branch))
        build.any_of("the magic square", options, "one of the places is a magic square")

    def naming(self, board: Board) -> ClueName:
        squares = self.squares()
        return ClueName(
            "magic square", "at", f"{squares[0][0]}" if len(squares) == 1 else "the magic square"
        )

    def statement(self, board: Board) -> str:
        return "A magic square holds 1 to 9, and its rows, columns and diagonals each add up to 15."

    def drawn_cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(cell for place in self.places for cell in place))


def _compile_square(build: Builder, digits: tuple[int, ...]) -> None:
    """Where each digit can go follows from the sums, by counting the ways that it makes 15."""
    centre = "the centre is on four lines, and only 5 makes 15 in four ways"
    corners = "a corner is on three lines, and besides 5 only even digits make 15 in three ways"
    sides = "5 takes the centre and the even digits take the corners"
    build.allow([digits[4]], 1 << 5, centre)
    build.allow([digits[at] for at in (0, 2, 6, 8)], mask_of((2, 4, 6, 8)), corners)
    build.allow(digits[1::2], mask_of((1, 3, 7, 9)), sides)
    build.all_different(digits)
    for line in MAGIC_LINES:
        build.sum([(digits[at], 1) for at in line], 15, 15)
