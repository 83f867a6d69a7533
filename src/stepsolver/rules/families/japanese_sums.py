"""Japanese sums."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Annotated, ClassVar, Self

from pydantic import Field, ValidationInfo, model_validator

from stepsolver.constraints import Builder, ClueName, Number, Variable
from stepsolver.errors import UnsupportedError
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import Bool, CellSet, Int, Record, board_of
from stepsolver.rules.sightlines import is_house, line_name
from stepsolver.rules.wording import every

MOST_LAYOUTS = 1000
_LONGEST_LINE = 25

Layout = tuple[tuple[Cell, ...], ...]
"""The cells of each run."""


class Sums(Record):
    cells: Annotated[CellSet, Field(max_length=_LONGEST_LINE)]
    sums: tuple[Int | None, ...]

    def layouts(self, symbols: Sequence[int], all_differ: bool = False) -> Iterator[Layout]:
        """Those in which each run is of a length that could make its sum."""
        rising = sorted(symbols if all_differ else list(symbols) * len(self.cells))
        lengths = [
            [
                n
                for n in range(1, len(self.cells) + 1)
                if total is None or sum(rising[:n]) <= total <= sum(rising[-n:])
            ]
            for total in self.sums
        ]
        return _placed(self.cells, lengths) if all(lengths) else iter(())

    def fits(self, layout: Layout, grid: Grid) -> bool:
        runs = zip(layout, self.sums, strict=True)
        return all(total in (None, sum(grid.digits(run))) for run, total in runs)

    def in_runs(self, layout: Layout) -> dict[Cell, bool]:
        return dict.fromkeys(self.cells, False) | {cell: True for run in layout for cell in run}

    @property
    def words(self) -> list[str]:
        return ["?" if total is None else str(total) for total in self.sums]


class JapaneseSums(Rule):
    """Some cells are shaded. Each entry of `clues` has a row or a column, and in `sums` the totals
    of all its runs of unshaded cells, in order. Two runs have a shaded cell or more between them. A
    total of null is not known. All the clues read the same shading. With `shaded true` the
    totals are of the shaded runs instead."""

    kind: ClassVar[str] = "japanese-sums"
    syntax: ClassVar[str] = (
        'japanese-sums clues [{"cells":["r1c1","r1c2","r1c3","r1c4","r1c5","r1c6"],"sums":[7,4]}]'
    )

    clues: Annotated[tuple[Sums, ...], Field(min_length=1)]
    shaded: Bool = False

    @property
    def colour(self) -> str:
        return "shaded" if self.shaded else "unshaded"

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
                [clue.in_runs(each) for each in clue.layouts(symbols) if clue.fits(each, grid)]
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
            name = ClueName("Japanese clue", "of", line_name(build.board, clue.cells))
            build.open_part(build.clue.label, self.kind, name, clue.cells)
            _lay_out(build, clue, shades, self)

    def name(self, board: Board) -> str:
        return "the Japanese sums"

    def statement(self, board: Board) -> str:
        return (
            "Some cells are shaded. The Japanese sums outside a row or column are the totals of "
            f"its runs of {self.colour} cells, in order."
        )

    def drawn_cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(cell for clue in self.clues for cell in clue.cells))


def _placed(cells: tuple[Cell, ...], lengths: list[list[int]]) -> Iterator[Layout]:
    if not lengths:
        yield ()
        return
    room = len(cells) - sum(each[0] + 1 for each in lengths[1:])
    for length in lengths[0]:
        for at in range(room - length + 1):
            for rest in _placed(cells[at + length + 1 :], lengths[1:]):
                yield (cells[at : at + length], *rest)


def _lay_out(build: Builder, clue: Sums, shades: dict[Cell, int], rule: JapaneseSums) -> None:
    """The layout is pencilled in. It gives each cell its shade, and each run its total."""
    line = line_name(build.board, clue.cells)
    layouts = list(clue.layouts(build.board.symbols, is_house(build, clue.cells)))
    says = f"the {rule.colour} runs of {line} add up to {every(clue.words)}"
    if not layouts:
        build.impossible(f"its runs cannot add up to {every(clue.words)}")
        return
    name, labels = f"the {rule.colour} part of {line}", tuple(map(_label, layouts))
    chosen = build.choice(Variable(name, (1 << len(layouts)) - 1, "case", clue.cells, labels))
    shadings, branches = list(map(clue.in_runs, layouts)), {}
    for cell in clue.cells:
        by_layout = [shading[cell] == rule.shaded for shading in shadings]
        build.relation(chosen, shades[cell], partial(_has_shade, by_layout), says)
    for code, layout in enumerate(layouts):
        with build.branch() as branches[code]:
            for run, total in zip(layout, clue.sums, strict=True):
                if total is not None:
                    build.sum([(v, 1) for v in build.digits(run)], total, total)
    build.cases(chosen, branches, says, listed=False)


def _has_shade(by_layout: list[bool], layout: Number, shade: Number) -> bool:
    return by_layout[int(layout)] == shade


def _label(layout: Layout) -> str:
    runs = (f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in layout)
    return " with ".join(runs) or "nothing"


def _agree(lines: list[list[dict[Cell, bool]]]) -> bool:
    """Whether each line has a shading that suits those of the others."""
    if not lines:
        return True
    fewest, *others = sorted(lines, key=len)
    return any(
        _agree(
            [[s for s in line if all(s.get(c, v) == v for c, v in own.items())] for line in others]
        )
        for own in fewest
    )
