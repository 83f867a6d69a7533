"""Marks on single cells that limit their digits or compare them with their neighbours."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from stepsolver.constraints import Builder, Cases, ClueName, ClueRecord, Count
from stepsolver.constraints.bits import bits, mask_of, span
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.classes import slashed
from stepsolver.rules.params import Bool, CellSet, Digit, OneCell
from stepsolver.rules.paths import open_piece
from stepsolver.rules.relations import relate

UNUSED, USED = 0b01, 0b10
"""The choices of whether counting circles hold a digit."""


@dataclass(eq=False, slots=True)
class Circles(ClueRecord):
    """By digit: the choice of whether the `cells` use it, its variable, and what using it asks."""

    cells: tuple[int, ...]
    choices: dict[int, Cases]
    selectors: dict[int, int]
    counts: dict[int, Count]


@dataclass(eq=False, slots=True)
class Gauge(ClueRecord):
    """By reading, what the digit in `cell` asks of its neighbours."""

    cell: int
    cases: Cases
    counts: dict[int, Count]


class ParityCells(Rule):
    """Every one of the cells has an odd value, or every one an even value, as `parity` says."""

    kind: ClassVar[str] = "parity-cells"
    syntax: ClassVar[str] = 'parity-cells r1c1-r5c5 parity "odd"'
    reads_values: ClassVar[bool] = True

    cells: CellSet
    parity: Literal["odd", "even"]

    def holds(self, grid: Grid) -> bool:
        return all(value % 2 == (self.parity == "odd") for value in grid.values(self.cells))

    def compile(self, build: Builder) -> None:
        for cell, v in zip(self.cells, build.values_of(self.cells), strict=True):
            open_piece(build, f"the {self._mark()} at {cell}", [cell])
            mask = build.where(v, lambda value: value % 2 == (self.parity == "odd"))
            build.allow([v], mask, f"{{0}} is {self.parity}")

    def naming(self, board: Board) -> ClueName:
        return ClueName(self._mark(), "at", f"{self.cells[0]}")

    def statement(self, board: Board) -> str:
        return f"An {self._mark()} holds an {self.parity} digit."

    def _mark(self) -> str:
        return "odd circle" if self.parity == "odd" else "even square"


class AbsentDigits(Rule):
    """None of the listed digits is in any of the cells."""

    kind: ClassVar[str] = "absent-digits"
    syntax: ClassVar[str] = "absent-digits r1c1-r1c2-r2c1-r2c2 digits [2,4]"

    cells: CellSet
    digits: Annotated[tuple[Digit, ...], Field(min_length=1)]

    def holds(self, grid: Grid) -> bool:
        return not any(digit in self.digits for digit in grid.digits(self.cells))

    def compile(self, build: Builder) -> None:
        banned = mask_of(self.digits)
        says = f"{slashed(banned)} may not be used"
        build.allow(build.digits(self.cells), build.symbols & ~banned, says)

    def naming(self, board: Board) -> ClueName:
        return ClueName(f"no-{slashed(mask_of(self.digits))} clue", "at", f"{min(self.cells)}")

    def statement(self, board: Board) -> str:
        return "The digits of an exclusion clue appear in none of its cells."


class Extremum(Rule):
    """Each marked cell is less (`type "min"`) or greater (`"max"`) than every unmarked cell that
    shares an edge with it. With `exhaustive true`, no unmarked cell is: each has a neighbour that
    is less (or greater) than itself."""

    kind: ClassVar[str] = "extremum"
    syntax: ClassVar[str] = 'extremum r2c2-r5c5 type "max" exhaustive false'

    cells: CellSet
    type: Literal["min", "max"]
    exhaustive: Bool

    def holds(self, grid: Grid) -> bool:
        def beats(cell: Cell, other: Cell) -> bool:
            first, second = grid.digit[cell], grid.digit[other]
            return first < second if self.type == "min" else first > second

        board = grid.board
        marked = all(beats(c, near) for c in self.cells for near in self._beaten(board, c))
        return marked and all(
            any(beats(near, cell) for near in board.neighbours(cell))
            for cell in self._unmarked(board)
        )

    def compile(self, build: Builder) -> None:
        for cell in self.cells:
            open_piece(build, f"the {self.type}imum at {cell}", [cell])
            for near in self._beaten(build.board, cell):
                low, high = build.digits((cell, near) if self.type == "min" else (near, cell))
                relate(build, low, high, "less")
        for cell in self._unmarked(build.board):
            open_piece(build, f"the lack of a {self.type}imum mark at {cell}", [cell])
            self._not_extreme(build, cell)

    def _not_extreme(self, build: Builder, cell: Cell) -> None:
        nears, branches = build.digits(build.board.neighbours(cell)), {}
        for digit in bits(build.symbols):
            beyond = build.symbols & (span(0, digit - 1) if self.type == "min" else -2 << digit)
            with build.branch() as branches[digit]:
                if beyond and nears:
                    build.count([(v, beyond) for v in nears], 1, len(nears), "")
                else:
                    build.impossible(f"no neighbour of {cell} can be {self._word()} than {digit}")
        build.cases(build.digit(cell), branches, f"a neighbour of {{0}} is {self._word()} than it")

    def _beaten(self, board: Board, cell: Cell) -> list[Cell]:
        return [near for near in board.neighbours(cell) if near not in self.cells]

    def _unmarked(self, board: Board) -> list[Cell]:
        """The cells that are known not to be extreme."""
        return [cell for cell in board.cells if cell not in self.cells] if self.exhaustive else []

    def _word(self) -> str:
        return "less" if self.type == "min" else "greater"

    def naming(self, board: Board) -> ClueName:
        return ClueName(f"{self.type}imum", "at", f"{self.cells[0]}")

    def statement(self, board: Board) -> str:
        rule = f"A {self.type}imum is {self._word()} than each unmarked digit next to it."
        others = f" Every unmarked digit has a neighbour {self._word()} than itself."
        return rule + others * self.exhaustive


class CountingCircles(Rule):
    """A digit in a circle says how many of the circles hold that digit."""

    kind: ClassVar[str] = "counting-circles"
    syntax: ClassVar[str] = "counting-circles r1c1-r2c4-r5c5"

    cells: CellSet

    def holds(self, grid: Grid) -> bool:
        return all(digit == times for digit, times in Counter(grid.digits(self.cells)).items())

    def compile(self, build: Builder) -> None:
        circles = build.digits(self.cells)
        usable = build.symbols & span(1, len(circles))
        if usable != build.symbols:
            build.allow(circles, usable, f"a digit counts from 1 to all {len(circles)} circles")
        choices, counts = {}, {}
        for digit in bits(usable):
            with build.branch() as absent:
                build.allow(circles, build.symbols & ~(1 << digit), f"no circle holds {digit}")
            with build.branch() as present, build.noting(Count) as count:
                says = f"{digit} is in exactly {digit} of the circles"
                build.count([(v, 1 << digit) for v in circles], digit, digit, says)
            options = [("in no circle", absent), ("in the circles", present)]
            says = f"{digit} is in exactly {digit} of the circles, or in none"
            with build.noting(Cases) as cases:
                build.any_of(f"the digit {digit}", options, says)
            choices[digit], counts[digit] = cases[0], count[0]
        selectors = {digit: choice.variables[0] for digit, choice in choices.items()}
        says = f"a digit N fills N circles, so their different digits add up to {len(circles)}"
        watched = (*circles, *selectors.values())
        build.publish(Circles(build.clue, watched, circles, choices, selectors, counts, says=says))

    def naming(self, board: Board) -> ClueName:
        return ClueName("set of counting circles", "at", f"{min(self.cells)}")

    def statement(self, board: Board) -> str:
        return "A digit in a circle says how many circles hold that digit."


class _Compared(Rule):
    """A cell whose digit is compared with those of some others."""

    cell: OneCell
    neighbours: CellSet

    def drawn_cells(self) -> tuple[Cell, ...]:
        return (self.cell, *self.neighbours)


class Tardis(_Compared):
    """The digit in `cell` is greater than that in each of its listed `neighbours`."""

    kind: ClassVar[str] = "tardis"
    syntax: ClassVar[str] = 'tardis cell "r2c2" neighbours ["r1c2","r2c1","r2c3","r3c2"]'

    @model_validator(mode="after")
    def _apart(self) -> Self:
        if self.cell in self.neighbours:
            raise ValueError(f"{self.cell} is listed among its own neighbours")
        return self

    def holds(self, grid: Grid) -> bool:
        return all(grid.digit[self.cell] > digit for digit in grid.digits(self.neighbours))

    def compile(self, build: Builder) -> None:
        for near in build.digits(self.neighbours):
            relate(build, near, build.digit(self.cell), "less")

    def naming(self, board: Board) -> ClueName:
        return ClueName("tardis", "at", f"{self.cell}")

    def statement(self, board: Board) -> str:
        return "The digit in a tardis is greater than the digits around it."


class PressureGauge(_Compared):
    """The digit in `cell` counts the listed `neighbours` that are greater than it (`type "low"`)
    or less than it (`"high"`)."""

    kind: ClassVar[str] = "pressure-gauge"
    syntax: ClassVar[str] = 'pressure-gauge type "low" cell "r1c1" neighbours ["r1c2","r2c1"]'

    type: Literal["low", "high"]

    def holds(self, grid: Grid) -> bool:
        reading, around = grid.digit[self.cell], grid.digits(self.neighbours)
        return reading == sum(d > reading if self.type == "low" else d < reading for d in around)

    def counted(self, reading: int) -> int:
        """The mask of the digits that a reading counts."""
        return -2 << reading if self.type == "low" else span(0, reading - 1)

    def compile(self, build: Builder) -> None:
        gauge = build.digit(self.cell)
        around = [v for v in build.digits(self.neighbours) if v != gauge]
        readings = build.symbols & span(0, len(around))
        if readings != build.symbols:
            build.allow([gauge], readings, f"{{0}} counts among {len(around)} cells")
        branches, counts = {}, {}
        for reading in bits(readings):
            mask = build.symbols & self.counted(reading)
            says = f"{self.cell} has exactly {reading} of its neighbours {self.side()} {reading}"
            with build.branch() as branches[reading], build.noting(Count) as count:
                build.count([(v, mask) for v in around], reading, reading, says)
            counts[reading] = count[0]
        with build.noting(Cases) as cases:
            build.cases(gauge, branches, f"{{0}} counts its neighbours that are {self.side()} it")
        build.publish(Gauge(build.clue, cases[0].variables, gauge, cases[0], counts))

    def side(self) -> str:
        return "above" if self.type == "low" else "below"

    def naming(self, board: Board) -> ClueName:
        return ClueName(f"{self.type}-pressure gauge", "at", f"{self.cell}")

    def statement(self, board: Board) -> str:
        size = "greater" if self.type == "low" else "less"
        return f"A {self.type}-pressure gauge counts the digits around it that are {size} than it."
