"""Diagonals, and cells a chess move apart."""

from collections.abc import Iterator
from functools import cache
from typing import ClassVar, Literal

from stepsolver.constraints import Builder, ClueName, Number
from stepsolver.constraints.builder import Test
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import CellSet, Digits
from stepsolver.rules.paths import Channel, numbers_on
from stepsolver.rules.wording import either

Move = Literal["knight", "king", "orthogonal", "bishop"]

_FORWARD = {
    "knight": ((1, -2), (1, 2), (2, -1), (2, 1)),
    "king": ((0, 1), (1, -1), (1, 0), (1, 1)),
    "orthogonal": ((0, 1), (1, 0)),
}
_APART = {
    "knight": "a knight's move apart",
    "king": "a king's move apart",
    "orthogonal": "side by side",
    "bishop": "a bishop's move apart",
}


def pairs_apart(board: Board, move: Move) -> Iterator[tuple[Cell, Cell]]:
    """Each two cells one move apart, once."""
    slides = tuple((far, way * far) for far in range(1, board.rows) for way in (-1, 1))
    moves = _FORWARD.get(move, slides)
    return ((cell, near) for cell in board.cells for near in board.neighbours(cell, moves))


class Diagonal(Rule):
    """No digit repeats on one long diagonal: `main` starts at the top left corner, and `anti` at
    the top right."""

    kind: ClassVar[str] = "diagonal"
    syntax: ClassVar[str] = 'diagonal direction "main"'

    direction: Literal["main", "anti"]

    def line(self, board: Board) -> tuple[Cell, ...]:
        if self.direction == "main":
            return tuple(cell for cell in board.cells if cell.row == cell.col)
        return tuple(cell for cell in board.cells if cell.row + cell.col == board.cols + 1)

    def holds(self, grid: Grid) -> bool:
        line = self.line(grid.board)
        return len(set(grid.digits(line))) == len(line)

    def compile(self, build: Builder) -> None:
        build.clue.cells = self.line(build.board)
        build.all_different(build.digits(build.clue.cells))

    def naming(self, board: Board) -> ClueName:
        return ClueName("diagonal", "from", f"r1c{1 if self.direction == 'main' else board.cols}")

    def statement(self, board: Board) -> str:
        return f"No digit repeats on {self.name(board)}."


class _AntiMove(Rule):
    move: ClassVar[Move]

    def holds(self, grid: Grid) -> bool:
        return all(grid.digit[a] != grid.digit[b] for a, b in pairs_apart(grid.board, self.move))

    def compile(self, build: Builder) -> None:
        says = f"{{0}} and {{1}}, {_APART[self.move]}, differ"
        for a, b in pairs_apart(build.board, self.move):
            build.different(build.digit(a), build.digit(b), says)

    def name(self, board: Board) -> str:
        return f"the {self.kind} rule"

    def statement(self, board: Board) -> str:
        return f"Cells {_APART[self.move]} hold different digits."


class AntiKnight(_AntiMove):
    """Two cells that a chess knight could jump between never hold the same digit."""

    kind: ClassVar[str] = "anti-knight"
    syntax: ClassVar[str] = "anti-knight"
    move: ClassVar[Move] = "knight"


class AntiKing(_AntiMove):
    """Two cells that touch, even at a corner, never hold the same digit."""

    kind: ClassVar[str] = "anti-king"
    syntax: ClassVar[str] = "anti-king"
    move: ClassVar[Move] = "king"


class ScopedMove(Rule):
    """A move rule for some digits only. One `move` away from a digit in `digits` there is no equal
    digit (`same`), or none that differs from it by 1 (`consecutive`). A bishop is never blocked.
    With a `scope`, only pairs of its cells count. `channel "V"` compares values; it is still the
    digit that must be listed."""

    kind: ClassVar[str] = "scoped-move"
    syntax: ClassVar[str] = 'scoped-move move "bishop" relation "same" digits [9]'

    move: Move
    relation: Literal["same", "consecutive"]
    digits: Digits
    scope: CellSet | None = None
    channel: Channel = "D"

    @property
    def gap(self) -> int:
        """The forbidden difference."""
        return 0 if self.relation == "same" else 1

    def pairs(self, board: Board) -> list[tuple[Cell, Cell]]:
        scope = set(self.scope or board.cells)
        return [pair for pair in pairs_apart(board, self.move) if scope.issuperset(pair)]

    def holds(self, grid: Grid) -> bool:
        for pair in self.pairs(grid.board):
            first, second = numbers_on(grid, pair, self.channel)
            listed = any(digit in self.digits for digit in grid.digits(pair))
            if listed and abs(first - second) == self.gap:
                return False
        return True

    def compile(self, build: Builder) -> None:
        says = (
            f"{{0}} and {{1}}, {_APART[self.move]}, are not both {either(self.digits)}"
            if self.gap == 0 and len(set(self.digits)) == 1
            else f"{{0}} and {{1}}, {_APART[self.move]}, are not {self._forbidden()} "
            f"if either is {either(self.digits)}"
        )
        for pair in self.pairs(build.board):
            first, second = build.digits(pair)
            if self.channel == "V" and build.values:
                self._compile_values(build, pair, says)
            elif self.gap == 0 and set(self.digits) == set(build.board.symbols):
                build.different(first, second, says)
            else:
                build.relation(first, second, _clear_of(self.digits, self.gap), says)

    def _compile_values(self, build: Builder, pair: tuple[Cell, Cell], says: str) -> None:
        first, second = build.values_of(pair)
        with build.branch() as apart:
            build.relation(first, second, _not_apart_by(self.gap), says)
        for v in build.digits(pair):
            build.cases(v, dict.fromkeys(self.digits, apart), self.statement(build.board)[:-1])

    def _forbidden(self) -> str:
        return "equal" if self.gap == 0 else "consecutive"

    def name(self, board: Board) -> str:
        return f"the {self.move} move rule"

    def statement(self, board: Board) -> str:
        marked = "Marked cells" if self.scope else "Cells"
        return (
            f"{marked} {_APART[self.move]} are not {self._forbidden()} "
            f"if either is {either(self.digits)}."
        )


@cache
def _clear_of(digits: tuple[int, ...], gap: int) -> Test:
    def test(first: Number, second: Number) -> bool:
        return abs(first - second) != gap or not (first in digits or second in digits)

    return test


@cache
def _not_apart_by(gap: int) -> Test:
    return lambda first, second: abs(first - second) != gap
