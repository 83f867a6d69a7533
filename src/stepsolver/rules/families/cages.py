"""Cages."""

from typing import ClassVar

from stepsolver.constraints import Builder, ClueName
from stepsolver.puzzle import Board
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import Bool, CellSet, Num
from stepsolver.rules.paths import Channel, numbers_on, variables_on


class Cage(Rule):
    """The digits in the cage all differ, unless `repeats true`. With a `total`, their values add
    up to it; with `channel "D"`, the digits themselves do."""

    kind: ClassVar[str] = "cage"
    syntax: ClassVar[str] = "cage r1c1-r1c2-r2c1 total 20"
    reads_values: ClassVar[bool] = True

    cells: CellSet
    total: Num | None = None
    repeats: Bool = False
    channel: Channel = "V"

    def holds(self, grid: Grid) -> bool:
        distinct = len(set(grid.digits(self.cells))) == len(self.cells)
        numbers = numbers_on(grid, self.cells, self.channel)
        adds_up = self.total is None or sum(numbers) == self.total
        return (self.repeats or distinct) and adds_up

    def compile(self, build: Builder) -> None:
        if not self.repeats:
            build.all_different(build.digits(self.cells))
        if self.total is not None:
            addends = variables_on(build, self.cells, self.channel)
            build.sum([(v, 1) for v in addends], self.total, self.total)

    def naming(self, board: Board) -> ClueName:
        total = "" if self.total is None else str(self.total)
        return ClueName("cage", "at", f"{min(self.cells)}", total)

    def statement(self, board: Board) -> str:
        if self.repeats:
            return "The digits in a cage add up to its total, and may repeat."
        return "The digits in a cage all differ, and add up to its total if it has one."
