"""Full rank."""

from functools import lru_cache
from typing import ClassVar, Literal

from stepsolver.constraints import Builder, Variable
from stepsolver.errors import UnsupportedError
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.own.language import Language, Machine
from stepsolver.rules.own.primitives import add_whole
from stepsolver.rules.params import Int, Path
from stepsolver.rules.paths import binds
from stepsolver.rules.sightlines import is_house, line_name, seen_from

_SMALLER, _TIED, _LARGER = range(3)
_SIDES = 4


def readings(board: Board) -> list[tuple[Cell, ...]]:
    """Every row and column, from either end."""
    rows, columns = range(1, board.rows + 1), range(1, board.cols + 1)
    lines = [*map(board.row, rows), *map(board.column, columns)]
    return [line[::way] for line in lines for way in (1, -1) if line]


class FullRank(Rule):
    """Read each row and column from either end, as a number. The reading along the cells is at
    place `rank` among them all, where the smallest is 1. No other reading equals it, unless `ties
    "any"`: then its rank is one more than the number of smaller readings."""

    kind: ClassVar[str] = "full-rank"
    syntax: ClassVar[str] = "full-rank r1c1-r1c2-r1c3-r1c4-r1c5-r1c6 rank 7"

    cells: Path
    rank: Int
    ties: Literal["none", "any"] = "none"

    def rivals(self, board: Board) -> list[tuple[Cell, ...]]:
        return [each for each in readings(board) if each != self.cells]

    def holds(self, grid: Grid) -> bool:
        own, others = grid.digits(self.cells), list(map(grid.digits, self.rivals(grid.board)))
        is_alone = self.ties == "any" or own not in others
        return is_alone and sum(other < own for other in others) == self.rank - 1

    def compile(self, build: Builder) -> None:
        rivals = self.rivals(build.board)
        orders = [_compared(build, rival, self.cells) for rival in rivals]
        if self.ties == "none":
            build.allow(orders, 1 << _SMALLER | 1 << _LARGER, "no other reading equals it")
        if not 0 < self.rank <= len(rivals) + 1:
            build.impossible(f"there are only {len(rivals) + 1} readings")
            return
        says = f"exactly {self.rank - 1} of the readings are smaller"
        build.count([(v, 1 << _SMALLER) for v in orders], self.rank - 1, self.rank - 1, says)
        every = readings(build.board)
        if binds(self, build) and self.cells in every and all(is_house(build, r) for r in every):
            first = sorted(build.board.symbols)[(self.rank - 1) // _SIDES]
            says = f"four readings start with each digit, so number {self.rank} starts with {first}"
            build.allow(build.digits(self.cells[:1]), 1 << first, says)

    def name(self, board: Board) -> str:
        return f"the rank {self.rank} {seen_from(board, self.cells)}"

    def statement(self, board: Board) -> str:
        ties = "" if self.ties == "any" else ", and no other equals it"
        return (
            "Each row and column is read from either end as a number. A rank is the place of its "
            f"reading among them all, from the smallest{ties}."
        )


def _compared(build: Builder, rival: tuple[Cell, ...], own: tuple[Cell, ...]) -> int:
    """A variable for how a reading compares with the clue's."""
    name = f"{line_name(build.board, rival)} read from {rival[0]}"
    labels = tuple(f"{word} {build.clue.name}" for word in ("below", "tied with", "above"))
    order = build.defined(Variable(name, 0b111, "case", rival, labels))
    in_turn = build.digits(cell for pair in zip(rival, own, strict=False) for cell in pair)
    language = _ordering(len(in_turn), _order(len(rival), len(own)), build.board.symbols)
    with build.defining(), build.bookkeeping():
        add_whole(build, (*in_turn, order), language, "readings go by their first difference")
    return order


@lru_cache(maxsize=4)
def _ordering(digits: int, if_alike: int, symbols: tuple[int, ...]) -> Language:
    """Reads a digit of each reading in turn, and then their order."""

    def move(state: tuple[int, int, int], code: int) -> tuple[int, int, int] | None:
        at, order, waiting = state
        if at == digits:
            return state if code == (if_alike if order == _TIED else order) else None
        if code not in symbols:
            return None
        if at % 2 == 0:
            return at + 1, order, code
        return at + 1, _order(waiting, code) if order == _TIED else order, 0

    codes = sorted({*symbols, _SMALLER, _TIED, _LARGER})
    try:
        return Language.of(Machine((0, _TIED, 0), move), digits + 1, codes)
    except UnsupportedError:
        raise UnsupportedError("full-rank on a board of this size is not supported") from None


def _order(rival: int, own: int) -> int:
    return _TIED if rival == own else _SMALLER if rival < own else _LARGER
