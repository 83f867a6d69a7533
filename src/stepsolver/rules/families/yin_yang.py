"""A hidden shading in two colours."""

from dataclasses import dataclass
from typing import ClassVar

from stepsolver.constraints import Automaton, Builder, ClueRecord, Constraint, Table, Variable
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.areas import connect, pieces
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.families.class_boards import windows
from stepsolver.rules.paths import open_piece

COLOURS = ("unshaded", "shaded")

_NOT_CHEQUERED = tuple(
    (a, b, c, d)
    for a in (0, 1)
    for b in (0, 1)
    for c in (0, 1)
    for d in (0, 1)
    if not a == d != b == c
)


@dataclass(eq=False, slots=True)
class Rim(ClueRecord):
    """The shades round the outside of the board, clockwise."""

    rule: Automaton


@dataclass(eq=False, slots=True)
class Block(ClueRecord):
    """One rule of a 2×2: that it has both colours, or that it is no chequerboard."""

    rule: Constraint


def rim(board: Board) -> list[Cell]:
    """The cells along the outside of the board, clockwise."""
    top = [Cell(1, col) for col in range(1, board.cols + 1)]
    right = [Cell(row, board.cols) for row in range(1, board.rows + 1)]
    bottom = [Cell(board.rows, col) for col in range(board.cols, 0, -1)]
    left = [Cell(row, 1) for row in range(board.rows, 0, -1)]
    return [cell for cell in dict.fromkeys((*top, *right, *bottom, *left)) if board.has(cell)]


class YinYang(Rule):
    """Every cell is shaded or unshaded. Each colour forms one group, joined by edges, and no 2×2
    block is all of one colour. Other rules read the shading through `if uniform` and `unless
    uniform`, which cannot tell the colours apart."""

    kind: ClassVar[str] = "yin-yang"
    syntax: ClassVar[str] = "yin-yang"
    shared: ClassVar[bool] = True

    def holds(self, grid: Grid) -> bool:
        board = grid.board
        colours = (grid.shaded, set(board.cells) - grid.shaded)
        return all(len(pieces(board, colour)) == 1 for colour in colours) and not any(
            colour.issuperset(window) for colour in colours for window in windows(board)
        )

    def compile(self, build: Builder) -> None:
        board = build.board
        if not build.shades:
            self._shade(build)
        shades = [build.shades[cell] for cell in board.cells]
        for code, colour in enumerate(COLOURS):
            build.count([(v, 1 << code) for v in shades], 1, len(shades), f"some cell is {colour}")
            connect(build, board.cells, shades, code, f"the {colour} cells are all joined")
        self._compile_rim(build)
        for window in windows(board):
            open_piece(build, f"the 2×2 at {window[0]}", window)
            four = tuple(build.shades[cell] for cell in window)
            says = f"the 2×2 at {window[0]} is not all one colour"
            with build.noting(Constraint) as rules:
                build.count([(v, 0b10) for v in four], 1, 3, says)
                says = (
                    f"the 2×2 at {window[0]} is no chequerboard, which would cut one colour in two"
                )
                build.add(Table(build.clue, four, _NOT_CHEQUERED, says=says))
            for rule in rules:
                build.publish(Block(build.clue, four, rule, says=rule.says))

    def _shade(self, build: Builder) -> None:
        for cell in build.board.cells:
            shade = Variable(str(cell), 0b11, "shade", (cell,), COLOURS, structure=True)
            build.shades[cell] = build.defined(shade)
        with build.defining():
            says = "the colours are interchangeable, which lets us choose that of {0}"
            build.allow([build.shades[build.board.cells[0]]], 0b10, says)

    def _compile_rim(self, build: Builder) -> None:
        """Two stretches of one colour on the rim, once joined, would part those of the other."""

        def move(state: tuple[int, int], colour: int) -> tuple[int, int] | None:
            last, stretches = state
            stretches += colour != last
            return (colour, stretches) if stretches <= 3 else None

        with build.bookkeeping(), build.noting(Automaton) as rules:
            shades = [build.shades[cell] for cell in rim(build.board)]
            says = "each colour has at most one stretch of the rim"
            build.automaton(shades, (-1, 0), move, lambda _: True, says)
        says = "as each colour is joined up, the colour changes at most twice round the rim"
        build.publish(Rim(build.clue, tuple(shades), rules[0], says=says))

    def name(self, board: Board) -> str:
        return "the yin-yang rule"

    def statement(self, board: Board) -> str:
        return (
            "Shade some cells so that the shaded cells are joined by edges, the unshaded cells "
            "are too, and no 2×2 block is all one colour."
        )
