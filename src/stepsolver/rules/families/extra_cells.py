"""Cells beside the grid, whose digits are no part of the answer."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Annotated, Any, ClassVar

from pydantic import Field, PlainValidator, ValidationInfo

from stepsolver.constraints import Builder, Variable
from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.puzzle import Board, Cell, parse_cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.naming import distinct_names
from stepsolver.rules.own.inner import inner_rule, without_tricks
from stepsolver.rules.params import board_of, cells_in
from stepsolver.rules.wording import every

MOST_EXTRA = 40
_FARTHEST = 64
_MOST_TRIES = 300_000


def with_cells(board: Board, extra: tuple[Cell, ...]) -> Board:
    rows, cols = (max(side) for side in zip((board.rows, board.cols), *extra, strict=True))
    whole = {Cell(row, col) for row in range(1, rows + 1) for col in range(1, cols + 1)}
    holes = frozenset(whole.difference(board.cells, extra))
    return Board(rows=rows, cols=cols, symbols=board.symbols, holes=holes, regions=board.regions)


def _outside(name: Any, info: ValidationInfo) -> Cell:
    try:
        cell = parse_cell(str(name))
    except InvalidInputError as error:
        raise ValueError(error.cause) from None
    if board_of(info).has(cell) or not 0 < min(cell) <= max(cell) <= _FARTHEST:
        raise ValueError(f"{cell} is not off the board and within {_FARTHEST} rows and columns")
    return cell


def _rule(written: Any, info: ValidationInfo) -> Rule:
    return inner_rule(written, with_cells(board_of(info), info.data.get("extra", ())))


class ExtraCells(Rule):
    """Each of the `extra` cells lies off the board and holds one of its digits, such that all the
    `rules` hold. These may name extra cells beside the board's own, and count every cell at its
    digit. The extra digits are no part of the answer."""

    kind: ClassVar[str] = "extra-cells"
    syntax: ClassVar[str] = (
        'extra-cells extra ["r11c1"] rules [{"kind":"arrow","cells":["r1c1","r1c2"],'
        '"bulb":["r11c1"]},{"kind":"arrow","cells":["r4c4","r5c4"],"bulb":["r11c1"]}]'
    )

    extra: Annotated[
        tuple[Annotated[Cell, PlainValidator(_outside)], ...],
        Field(min_length=1, max_length=MOST_EXTRA),
    ]
    rules: tuple[Annotated[Any, PlainValidator(_rule)], ...]

    def holds(self, grid: Grid) -> bool:
        digit, tries = dict(grid.digit), count()
        trial = Grid(grid.board, digit)

        def can_fill(waiting: list[tuple[Rule, set[Cell]]]) -> bool:
            """The rule that lacks the fewest cells is served first."""
            if next(tries) > _MOST_TRIES:
                raise UnsupportedError("the extra cells have too many fillings to try")
            if not all(rule.holds(trial) for rule, lacks in waiting if not lacks):
                return False
            return all(map(can_fill_group, _linked([each for each in waiting if each[1]])))

        def can_fill_group(group: list[tuple[Rule, set[Cell]]]) -> bool:
            cell = min((len(lacks), min(lacks)) for _, lacks in group)[1]
            rest = [(rule, lacks - {cell}) for rule, lacks in group]
            for symbol in grid.board.symbols:
                digit[cell] = symbol
                if can_fill(rest):
                    return True
            return False

        return can_fill([(rule, set(self.extra) & set(cells_in(rule))) for rule in self.rules])

    def compile(self, build: Builder) -> None:
        board, first = build.board, len(build.variables)
        extra = {c: build.choice(Variable(str(c), build.symbols, "extra")) for c in self.extra}
        whole = build.clue
        with build.beside(extra):
            for rule, name in zip(self.rules, distinct_names(self.rules, board), strict=True):
                build.open_part(
                    whole.label, whole.kind, name, filter(board.has, rule.drawn_cells())
                )
                with without_tricks(build):
                    rule.compile(build)
        for v, variable in enumerate(build.variables[first:], first):
            build.variables[v] = replace(variable, cells=tuple(filter(board.has, variable.cells)))

    def name(self, board: Board) -> str:
        return "the rules on extra cells"

    def statement(self, board: Board) -> str:
        has = "each hold a digit too" if self.extra[1:] else "holds a digit too"
        rules = dict.fromkeys(rule.statement(board) for rule in self.rules)
        return " ".join([f"Off the grid, {every(self.extra)} {has}.", *rules])


def _linked(
    waiting: list[tuple[Rule, set[Cell]]],
) -> Iterator[list[tuple[Rule, set[Cell]]]]:
    """In groups that lack no cell in common, and so can be filled each by itself."""
    while waiting:
        cells = set(waiting[0][1])
        while wider := [lacks for _, lacks in waiting if lacks & cells and lacks - cells]:
            cells.update(*wider)
        yield [each for each in waiting if each[1] & cells]
        waiting = [each for each in waiting if not each[1] & cells]
