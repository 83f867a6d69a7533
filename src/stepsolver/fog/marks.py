"""Marks in single cells, of which more may lie under the fog."""

from stepsolver.constraints import Builder, ClueName
from stepsolver.constraints.bits import bits
from stepsolver.fog.glimpse import Glimpse
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.families.cell_clues import CountingCircles, Extremum


class SomeExtremes(Extremum):
    """A lit mark points at each neighbour that is not marked, so it shows which ones are."""

    lit: tuple[Cell, ...]

    def compile(self, build: Builder) -> None:
        before = len(build.clues)
        super().compile(build)
        build.clues[before:] = [c for c in build.clues[before:] if c.cells[0] in self.lit]


class SomeCircles(Glimpse):
    """No digit is in more of the lit circles than it counts."""

    def compile(self, build: Builder) -> None:
        circles = build.digits(self.cells)
        for digit in bits(build.symbols):
            if digit < len(circles):
                build.count([(v, 1 << digit) for v in circles], 0, digit, "")

    def naming(self, board: Board) -> ClueName:
        return ClueName("counting circles", "at", str(self.at))

    def statement(self, board: Board) -> str:
        return CountingCircles.model_construct(cells=self.cells).statement(board)


class HiddenGiven(Glimpse):
    """A given under the fog, as a clue that a step can peek at."""

    digit: int

    def compile(self, build: Builder) -> None:
        build.allow(build.digits(self.cells), 1 << self.digit, f"{{0}} is given as {self.digit}")

    def naming(self, board: Board) -> ClueName:
        return ClueName("covered given", "at", str(self.at))
