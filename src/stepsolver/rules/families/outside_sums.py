"""Outside clues that give a total."""

from typing import ClassVar, Literal

from stepsolver.constraints import Builder
from stepsolver.puzzle import Board
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import Bool, Num, Path


class LittleKiller(Rule):
    """The digits along the arrow's diagonal add up to `sum`. They may repeat, unless `repeats
    false`. `channel "V"` adds up values."""

    kind: ClassVar[str] = "little-killer"
    syntax: ClassVar[str] = "little-killer r1c3-r2c2-r3c1 sum 12"

    cells: Path
    sum: Num
    channel: Literal["D", "V"] = "D"
    repeats: Bool = True

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        numbers = grid.values(self.cells) if self.channel == "V" else digits
        return sum(numbers) == self.sum and (self.repeats or len(set(digits)) == len(digits))

    def compile(self, build: Builder) -> None:
        read = build.values_of if self.channel == "V" else build.digits
        if not self.repeats:
            build.all_different(build.digits(self.cells))
        build.sum([(v, 1) for v in read(self.cells)], self.sum, self.sum)

    def name(self, board: Board) -> str:
        return f"the {self.sum} diagonal from {self.cells[0]}"

    def statement(self, board: Board) -> str:
        repeats = "may repeat" if self.repeats else "all differ"
        return f"The digits along a little killer's diagonal add up to its clue, and {repeats}."
