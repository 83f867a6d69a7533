"""Clues that make cells copy each other."""

from typing import ClassVar

from stepsolver.constraints import Builder, ClueName
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import CellSet, Path
from stepsolver.rules.paths import Line, mirrored, steps


class Palindrome(Line):
    """The values along the line read the same from either end."""

    kind: ClassVar[str] = "palindrome"
    syntax: ClassVar[str] = "palindrome r1c3-r2c3-r3c4"
    noun: ClassVar[str] = "palindrome"
    reads_values: ClassVar[bool] = True

    def holds(self, grid: Grid) -> bool:
        return grid.values(self.cells) == grid.values(self.cells[::-1])

    def compile(self, build: Builder) -> None:
        _copy(build, mirrored(build.values_of(self.cells)))

    def statement(self, board: Board) -> str:
        return "The digits along a palindrome read the same from either end."


class GreekCarpet(Line):
    """The digits along the rolled-up line appear again, in the same order, along `unrolled`."""

    kind: ClassVar[str] = "greek-carpet"
    syntax: ClassVar[str] = 'greek-carpet r1c1-r1c2 unrolled ["r4c4","r4c5"]'
    noun: ClassVar[str] = "carpet"

    unrolled: Path

    def holds(self, grid: Grid) -> bool:
        return grid.digits(self.cells) == grid.digits(self.unrolled)

    def compile(self, build: Builder) -> None:
        rolled, unrolled = build.digits(self.cells), build.digits(self.unrolled)
        if len(rolled) == len(unrolled):
            _copy(build, list(zip(rolled, unrolled, strict=True)))
        else:
            build.impossible("it is not as long unrolled as rolled up")

    def statement(self, board: Board) -> str:
        return "The digits along a rolled-up carpet appear in the same order where it unrolls."

    def drawn_cells(self) -> tuple[Cell, ...]:
        return (*self.cells, *self.unrolled)


class Clone(Rule):
    """The cells all hold the same digit. Cloned shapes take a declaration for each set of matching
    cells."""

    kind: ClassVar[str] = "clone"
    syntax: ClassVar[str] = "clone r1c1-r4c5"

    cells: CellSet

    def holds(self, grid: Grid) -> bool:
        return len(set(grid.digits(self.cells))) == 1

    def compile(self, build: Builder) -> None:
        _copy(build, steps(build.digits(self.cells)))

    def naming(self, board: Board) -> ClueName:
        return ClueName("clone", "of", f"{self.cells[0]}")

    def statement(self, board: Board) -> str:
        return "Cloned cells hold the same digit."


def _copy(build: Builder, pairs: list[tuple[int, int]]) -> None:
    for first, second in pairs:
        if first != second:
            build.equal(first, second)
