"""Japanese sums."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated, ClassVar, Self

from pydantic import Field, ValidationInfo, model_validator

from stepsolver.constraints import Builder, Constraint, Variable
from stepsolver.errors import UnsupportedError
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import CellSet, Int, Record, board_of
from stepsolver.rules.paths import open_piece
from stepsolver.rules.sightlines import line_name
from stepsolver.rules.wording import every

MOST_LAYOUTS = 1000
_LONGEST_LINE = 25
UNSHADED, SHADED = 0, 1

Layout = tuple[tuple[Cell, ...], ...]
"""The cells of each run."""


class Sums(Record):
    cells: Annotated[CellSet, Field(max_length=_LONGEST_LINE)]
    sums: tuple[Int | None, ...]

    def layouts(self, symbols: Sequence[int], start: int = 0, done: int = 0) -> Iterator[Layout]:
        """Those in which each run is of a length that could make its sum."""
        if done == len(self.sums):
            yield ()
            return
        total, room = self.sums[done], len(self.cells) - 2 * (len(self.sums) - done - 1)
        for length in range(1, room - start + 1):
            if total is None or length * min(symbols) <= total <= length * max(symbols):
                for at in range(start, room - length + 1):
                    for rest in self.layouts(symbols, at + length + 1, done + 1):
                        yield (self.cells[at : at + length], *rest)

    def fits(self, layout: Layout, grid: Grid) -> bool:
        runs = zip(layout, self.sums, strict=True)
        return all(total in (None, sum(grid.digits(run))) for run, total in runs)

    def shading(self, layout: Layout) -> dict[Cell, int]:
        return dict.fromkeys(self.cells, SHADED) | {c: UNSHADED for run in layout for c in run}

    @property
    def words(self) -> list[str]:
        return ["?" if total is None else str(total) for total in self.sums]


class JapaneseSums(Rule):
    """Some cells are shaded. Each entry of `clues` has a row or a column, and in `sums` the totals
    of all its runs of unshaded cells, in order. Two runs have a shaded cell or more between them. A
    total of null is not known. All the clues read the same shading."""

    kind: ClassVar[str] = "japanese-sums"
    syntax: ClassVar[str] = (
        'japanese-sums clues [{"cells":["r1c1","r1c2","r1c3","r1c4","r1c5","r1c6"],"sums":[7,4]}]'
    )

    clues: Annotated[tuple[Sums, ...], Field(min_length=1)]

    @model_validator(mode="after")
    def _check(self, info: ValidationInfo) -> Self:
        for clue in self.clues:
            if next(islice(clue.layouts(board_of(info).symbols), MOST_LAYOUTS, None), None):
                cause = f"japanese-sums with over {MOST_LAYOUTS:,} ways to lay out one line"
                raise UnsupportedError(f"{cause} is not supported")
        return self

    def holds(self, grid: Grid) -> bool:
        symbols = grid.board.symbols
        return _agree(
            [
                [clue.shading(each) for each in clue.layouts(symbols) if clue.fits(each, grid)]
                for clue in self.clues
            ]
        )

    def compile(self, build: Builder) -> None:
        role, labels = "case" if build.shades else "shade", ("unshaded", "shaded")
        shades = {
            cell: build.choice(Variable(str(cell), 0b11, role, (cell,), labels, structure=True))
            for cell in self.drawn_cells()
        }
        for clue in self.clues:
            line = line_name(build.board, clue.cells)
            open_piece(build, f"the Japanese clue of {line}", clue.cells)
            layouts = clue.layouts(build.board.symbols)
            options = [_option(build, clue, layout, shades) for layout in layouts]
            says = f"the unshaded runs of {line} add up to {every(clue.words)}"
            build.any_of(f"the unshaded part of {line}", options, says)

    def name(self, board: Board) -> str:
        return "the Japanese sums"

    def statement(self, board: Board) -> str:
        return (
            "Some cells are shaded. The Japanese sums outside a row or column are the totals of "
            "its runs of unshaded cells, in order."
        )

    def drawn_cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(cell for clue in self.clues for cell in clue.cells))


def _option(
    build: Builder, clue: Sums, layout: Layout, shades: dict[Cell, int]
) -> tuple[str, list[Constraint]]:
    with build.branch() as demands:
        for cell, shade in clue.shading(layout).items():
            build.allow([shades[cell]], 1 << shade, f"{cell} is {'un' * (not shade)}shaded")
        for run, total in zip(layout, clue.sums, strict=True):
            if total is not None:
                build.sum([(v, 1) for v in build.digits(run)], total, total)
    runs = (f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in layout)
    return " with ".join(runs) or "nothing", demands


def _agree(lines: list[list[dict[Cell, int]]]) -> bool:
    """Whether each line has a shading that suits those of the others."""
    if not lines:
        return True
    fewest, *others = sorted(lines, key=len)
    return any(
        _agree([[s for s in line if all(s.get(c, v) == v for c, v in own.items())] for line in others])
        for own in fewest
    )
