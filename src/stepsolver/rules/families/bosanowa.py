"""The one rule of a Bosanowa chart."""

from typing import ClassVar

from stepsolver.constraints import Builder, Distance, Variable
from stepsolver.constraints.bits import span
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule


class Bosanowa(Rule):
    """Each tile equals the sum of its differences from the tiles that share an edge with it."""

    kind: ClassVar[str] = "bosanowa"
    syntax: ClassVar[str] = "bosanowa"

    def holds(self, grid: Grid) -> bool:
        return all(
            grid.digit[tile]
            == sum(
                abs(grid.digit[tile] - near) for near in grid.digits(grid.board.neighbours(tile))
            )
            for tile in grid.board.cells
        )

    def compile(self, build: Builder) -> None:
        board = build.board
        sizes = span(0, max(board.symbols) - min(board.symbols))
        gaps: dict[Cell, list[int]] = {tile: [] for tile in board.cells}
        for tile in board.cells:
            for near in board.neighbours(tile, ((0, 1), (1, 0))):
                name = f"the gap between {tile} and {near}"
                gap = build.defined(Variable(name, sizes, "gap", (tile, near)))
                gaps[tile].append(gap)
                gaps[near].append(gap)
                build.open_part(f"gap-{tile}-{near}", "gap", name, (tile, near))
                with build.defining():
                    build.add(Distance(build.clue, (*build.digits((tile, near)), gap)))
        for tile in board.cells:
            build.open_part(f"tile-{tile}", "tile", f"the equation of {tile}", (tile,))
            build.sum([(build.digit(tile), -1), *((gap, 1) for gap in gaps[tile])], 0, 0)

    def name(self, board: Board) -> str:
        return "the Bosanowa rule"

    def statement(self, board: Board) -> str:
        return (
            f"Each tile holds a number from {min(board.symbols)} to {max(board.symbols)}, equal "
            "to the sum of its gaps: its differences from the tiles that share an edge with it."
        )
