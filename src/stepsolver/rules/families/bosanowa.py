"""The one rule of a Bosanowa chart."""

from dataclasses import dataclass
from typing import ClassVar

from stepsolver.constraints import Builder, ClueRecord, Distance, Sum, Variable
from stepsolver.constraints.bits import span
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.statements.bosanowa import Side


@dataclass(eq=False, slots=True)
class Tile(ClueRecord):
    """One tile's equation. Its variables are its gaps, then its neighbours, then its number."""

    number: int
    sides: tuple[Side, ...]
    equation: Sum

    def others(self, *sides: Side) -> tuple[Side, ...]:
        return tuple([side for side in self.sides if side not in sides])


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
        sides: dict[Cell, list[Side]] = {tile: [] for tile in board.cells}
        for tile in board.cells:
            for near in board.neighbours(tile, ((0, 1), (1, 0))):
                name = f"the gap between {tile} and {near}"
                gap = build.defined(Variable(name, sizes, "gap", (tile, near)))
                build.open_part(f"gap-{tile}-{near}", "gap", name, (tile, near))
                distance = Distance(build.clue, (*build.digits((tile, near)), gap))
                with build.defining():
                    build.add(distance)
                sides[tile].append(Side(build.digit(near), gap, distance))
                sides[near].append(Side(build.digit(tile), gap, distance))
        for tile, around in sides.items():
            build.open_part(f"tile-{tile}", "tile", f"the equation of {tile}", (tile,))
            number, gaps = build.digit(tile), [side.gap for side in around]
            equation = Sum(build.clue, (number, *gaps), (-1, *[1] * len(gaps)), 0, 0)
            # Where the chart's own techniques apply, those for any sum keep off.
            equation.bookkeeping = build.clue.rule is not None
            build.add(equation)
            variables = (*gaps, *(side.near for side in around), number)
            build.publish(Tile(build.clue, variables, number, tuple(around), equation))

    def name(self, board: Board) -> str:
        return "the Bosanowa rule"

    def statement(self, board: Board) -> str:
        return (
            f"Each tile holds a number from {min(board.symbols)} to {max(board.symbols)}, equal "
            "to the sum of its gaps: its differences from the tiles that share an edge with it."
        )
