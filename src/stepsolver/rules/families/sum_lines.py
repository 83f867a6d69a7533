"""Lines whose digits add up."""

from dataclasses import dataclass
from fractions import Fraction
from math import gcd
from typing import Annotated, ClassVar

from pydantic import Field

from stepsolver.constraints import Builder, ClueName, ClueRecord, Sum, Variable
from stepsolver.constraints.bits import span
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import Bool, Path, PathOrEmpty
from stepsolver.rules.paths import (
    Channel,
    Line,
    all_differ,
    binds,
    mirrored,
    numbers_on,
    open_piece,
    variables_on,
)
from stepsolver.rules.totals import balance, share_a_total

Paths = Annotated[tuple[Path, ...], Field(min_length=1)]


class Arrow(Rule):
    """The values along the shaft add up to the value in the `bulb`. A bulb of several cells is a
    pill: its digits are read as one number, which the shaft's digits add up to. With `partial
    true` only part of the shaft is known, so its digits add up to the bulb or less."""

    kind: ClassVar[str] = "arrow"
    syntax: ClassVar[str] = 'arrow r1c2-r1c3 bulb ["r1c1"]'
    reads_values: ClassVar[bool] = True

    cells: Path
    bulb: PathOrEmpty
    partial: Bool = False

    def holds(self, grid: Grid) -> bool:
        if not self.bulb:
            return False
        if len(self.bulb) == 1 and not self.partial:
            return sum(grid.values(self.cells)) == grid.values(self.bulb)[0]
        shaft = sum(grid.digits(self.cells))
        number = sum(d * 10**place for place, d in enumerate(reversed(grid.digits(self.bulb))))
        return shaft <= number if self.partial else shaft == number

    def compile(self, build: Builder) -> None:
        if not self.bulb:
            build.impossible("it has no bulb")
        elif len(self.bulb) == 1 and not self.partial:
            balance(build, build.values_of(self.cells), build.values_of(self.bulb))
        else:
            bulb = [(v, -(10**place)) for place, v in enumerate(build.digits(self.bulb)[::-1])]
            shaft = [(v, 1) for v in build.digits(self.cells)]
            build.sum([*shaft, *bulb[::-1]], None if self.partial else 0, 0)

    def naming(self, board: Board) -> ClueName:
        return ClueName("arrow", "from", f"{self.drawn_cells()[0]}")

    def statement(self, board: Board) -> str:
        bulb = "the number read in its pill" if len(self.bulb) > 1 else "the digit in its circle"
        if self.partial:
            return f"The digits on an unfinished arrow add up to at most {bulb}."
        return f"The digits along an arrow add up to {bulb}."

    def drawn_cells(self) -> tuple[Cell, ...]:
        return (*self.bulb, *self.cells)


class DoubleArrow(Rule):
    """The digits on the line add up to the sum of the digits in its two `ends`. The path lists only
    the cells in between. With `repeats false` all of these digits differ."""

    kind: ClassVar[str] = "double-arrow"
    syntax: ClassVar[str] = 'double-arrow r1c2-r1c3 ends ["r1c1","r1c4"]'
    reads_values: ClassVar[bool] = True

    cells: Path
    ends: Path
    channel: Channel = "D"
    repeats: Bool = True

    def holds(self, grid: Grid) -> bool:
        line, ends = (numbers_on(grid, cells, self.channel) for cells in (self.cells, self.ends))
        distinct = all_differ(grid.digits(self.drawn_cells()))
        return len(ends) == 2 and sum(line) == sum(ends) and (self.repeats or distinct)

    def compile(self, build: Builder) -> None:
        if len(self.ends) != 2:
            build.impossible("it does not have exactly two ends")
            return
        line, ends = (variables_on(build, cells, self.channel) for cells in (self.cells, self.ends))
        balance(build, line, ends)
        if not self.repeats:
            build.all_different(build.digits(self.drawn_cells()))

    def naming(self, board: Board) -> ClueName:
        return ClueName("double arrow", "from", f"{self.ends[0]}")

    def statement(self, board: Board) -> str:
        tail = "" if self.repeats else ", and none of these digits repeats"
        return f"The digits along a double arrow add up to the sum of its two circles{tail}."

    def drawn_cells(self) -> tuple[Cell, ...]:
        return (*self.ends[:1], *self.cells, *self.ends[1:])


class RegionSum(Line):
    """The values in each of the line's `segments` add up to the same total. The segments are the
    stretches between region borders, and are taken as the file gives them."""

    kind: ClassVar[str] = "region-sum"
    syntax: ClassVar[str] = 'region-sum r1c2-r1c3-r1c4 segments [["r1c2","r1c3"],["r1c4"]]'
    noun: ClassVar[str] = "region-sum line"
    reads_values: ClassVar[bool] = True

    segments: Paths
    loop: Bool = False

    def holds(self, grid: Grid) -> bool:
        return len({sum(grid.values(segment)) for segment in self.segments}) == 1

    def compile(self, build: Builder) -> None:
        share_a_total(build, [build.values_of(segment) for segment in self.segments])

    def statement(self, board: Board) -> str:
        return "Box borders cut a region-sum line into segments that all have the same total."


@dataclass(eq=False, slots=True)
class Zipped(ClueRecord):
    """A zipper with a middle cell, which each of its pairs adds up to."""

    centre: int
    sums: dict[int, Sum]
    """By cell, the sum that makes it less than the centre."""


class Zipper(Line):
    """Every two digits equally far from the line's middle add up to the same total. If there is a
    middle cell, its digit is that total."""

    kind: ClassVar[str] = "zipper"
    syntax: ClassVar[str] = "zipper r1c1-r1c2-r1c3-r1c4-r1c5"
    noun: ClassVar[str] = "zipper"

    def groups(self) -> list[tuple[Cell, ...]]:
        middle, odd = divmod(len(self.cells), 2)
        return [*mirrored(self.cells), *[(self.cells[middle],)] * odd]

    def holds(self, grid: Grid) -> bool:
        return len({sum(grid.digits(group)) for group in self.groups()}) == 1

    def compile(self, build: Builder) -> None:
        with build.noting(Sum) as added:
            share_a_total(build, [build.digits(group) for group in self.groups()])
        cells = build.digits(self.cells)
        # With a 0 on the board, a part can be as great as the whole.
        if len(cells) % 2 and not build.symbols & 1:
            centre = cells[len(cells) // 2]
            pairs = (each for each in added if centre in each.variables)
            sums = {v: each for each in pairs for v in each.variables if v != centre}
            build.publish(Zipped(build.clue, cells, centre, sums))

    def statement(self, board: Board) -> str:
        total = "the digit in its middle" if len(self.cells) % 2 else "the same total"
        return f"Digits equally far from the middle of a zipper add up to {total}."


class MeanLines(Rule):
    """The digits on each of the `lines` have the same average, which need not be whole."""

    kind: ClassVar[str] = "mean-lines"
    syntax: ClassVar[str] = 'mean-lines lines [["r1c1","r1c2"],["r3c1","r3c2","r3c3"]]'

    lines: Paths

    def holds(self, grid: Grid) -> bool:
        return len({Fraction(sum(grid.digits(line)), len(line)) for line in self.lines}) == 1

    def compile(self, build: Builder) -> None:
        if binds(self, build) and len(self.lines) > 2:
            self._through_the_mean(build)
            return
        by_length: dict[int, list[tuple[int, ...]]] = {}
        for line in sorted(self.lines, key=len):
            by_length.setdefault(len(line), []).append(build.digits(line))
        shortest = by_length[min(by_length)][0]
        for first, *others in by_length.values():
            for other in others:
                balance(build, other, first)
            if first is not shortest:
                common = gcd(len(first), len(shortest))
                terms = [(v, len(shortest) // common) for v in first]
                build.sum([*terms, *((v, -len(first) // common) for v in shortest)], 0, 0)

    def _through_the_mean(self, build: Builder) -> None:
        """Every length times the mean is whole, so their common divisor times the mean is too."""
        unit, symbols = gcd(*map(len, self.lines)), build.board.symbols
        name = "the lines' mean" if unit == 1 else f"{unit} times the lines' mean"
        means = span(unit * min(symbols), unit * max(symbols))
        mean = build.choice(Variable(name, means, "total", self.drawn_cells()))
        for line in self.lines:
            open_piece(build, f"the mean line from {line[0]}", line)
            build.sum([*((v, 1) for v in build.digits(line)), (mean, -len(line) // unit)], 0, 0)

    def naming(self, board: Board) -> ClueName:
        return ClueName("set of mean lines", "at", f"{self.lines[0][0]}")

    def statement(self, board: Board) -> str:
        return "The digits on each mean line have the same average."

    def drawn_cells(self) -> tuple[Cell, ...]:
        return tuple(cell for line in self.lines for cell in line)
