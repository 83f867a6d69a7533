"""General rules on sets of cells, which may bear a setter's own name."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from operator import eq
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from stepsolver.constraints import Builder, Clue, Variable
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid
from stepsolver.rules.own.named import Named
from stepsolver.rules.params import CellSet, Int, OneCell, Path
from stepsolver.rules.paths import binds
from stepsolver.rules.totals import balance
from stepsolver.rules.wording import every

Weight = Annotated[Int, Field(ge=-1000, le=1000)]
_MOST_TOTALS = 3
"""Equal sets have equal totals, which is worth saying of a few."""


class WeightedSum(Named):
    """Each digit times its entry in `weights` adds up to `total`. A weight may be negative, and a
    two-digit number has the weights 10 and 1. Digits may repeat."""

    kind: ClassVar[str] = "weighted-sum"
    syntax: ClassVar[str] = "weighted-sum r1c1-r1c2-r1c3 weights [2,1,-1] total 7"
    noun: ClassVar[str] = "weighted sum"
    shape: ClassVar[str] = "sum"

    cells: Path
    weights: tuple[Weight, ...]
    total: Int

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.weights) != len(self.cells):
            raise ValueError(f"it has {len(self.weights)} weights for {len(self.cells)} cells")
        return self

    def holds(self, grid: Grid) -> bool:
        terms = zip(grid.digits(self.cells), self.weights, strict=True)
        return sum(digit * weight for digit, weight in terms) == self.total

    def compile(self, build: Builder) -> None:
        build.sum(zip(build.digits(self.cells), self.weights, strict=True), self.total, self.total)

    def equation(self) -> str:
        """ "2×r1c1 + r1c2 − r1c3 = 7"."""
        terms = (
            f"{'−' if weight < 0 else '+'} {f'{abs(weight)}×' * (abs(weight) != 1)}{cell}"
            for cell, weight in zip(self.cells, self.weights, strict=True)
        )
        left = " ".join(terms)
        return f"{'−' * (left[0] == '−')}{left[2:]} = {str(self.total).replace('-', '−')}"

    def plain_statement(self, board: Board) -> str:
        return f"By {self.name(board)}, {self.equation()}."


def _copy(
    build: Builder, groups: Sequence[tuple[Cell, ...]], digit: int, nth: int = 1, each: bool = True
) -> int:
    """A variable for whether the first group has an nth copy of a digit. The others must agree."""
    name, where = build.clue.name, "every group of " * each
    subject = f"the digit {digit}" if nth == 1 else f"copy {nth} of the digit {digit}"
    labels = (f"missing from {name}", f"in {where}{name}")
    present = build.defined(Variable(subject, 0b11, "case", groups[0], labels))

    def tie(tied: Sequence[tuple[Cell, ...]]) -> None:
        counts = [[(v, 1 << digit) for v in build.digits(group)] for group in tied]
        with build.branch() as lacks:
            if nth == 1:
                cells = build.digits(cell for group in tied for cell in group)
                build.allow(cells, build.symbols & ~(1 << digit), f"it has no {digit}")
            for tests in counts if nth > 1 else ():
                build.count(tests, 0, nth - 1, "")
        with build.branch() as has:
            for group, tests in zip(tied, counts, strict=True):
                part = _part(build, group)
                build.count(tests, nth, len(tests), f"{part.name} has a {digit}" * (nth == 1))
                has[-1].clue = part
        build.cases(
            present, {0: lacks, 1: has}, f"{subject} is in {where}it or it is not", listed=False
        )

    if groups[1:] and build.clue.rule is not None:
        tie(groups)
        return present
    with build.defining():
        tie(groups[:1])
    if groups[1:]:
        tie(groups[1:])
    return present


def _part(build: Builder, group: tuple[Cell, ...]) -> Clue:
    """What one group needs is said of that group: another may have the digit too."""
    whole, cells = build.clue, set(group)
    if cells == set(whole.cells):
        return whole
    houses = [clue for clue in build.clues if clue.is_house and cells <= set(clue.cells)]
    name = f"the part of {whole.name} in {houses[0].name if houses else every(group)}"
    name = next((house.name for house in houses if len(house.cells) == len(cells)), name)
    return replace(whole, name=name, naming=None, cells=group, variables=build.digits(group))


class EqualSets(Named):
    """All the `groups` hold the same digits, each as often, in any order."""

    kind: ClassVar[str] = "equal-sets"
    syntax: ClassVar[str] = 'equal-sets groups [["r1c1","r1c2"],["r3c4","r4c4"]]'
    noun: ClassVar[str] = "matching set"
    shape: ClassVar[str] = "set"

    groups: Annotated[tuple[Path, ...], Field(min_length=2)]

    def holds(self, grid: Grid) -> bool:
        return len({tuple(sorted(grid.digits(group))) for group in self.groups}) == 1

    def compile(self, build: Builder) -> None:
        first, *others = self.groups
        if any(len(group) != len(first) for group in others):
            build.impossible("its groups differ in size")
            return
        size, symbols = len(first), build.board.symbols
        differ = binds(self, build) and any(_in_one_house(build, each) for each in self.groups)
        present = [_copy(build, self.groups, digit) for digit in symbols]
        if differ:
            says = f"each group has {size} different digits"
            build.count([(v, 0b10) for v in present], size, size, says)
        for nth, digit in product(() if differ else range(2, size + 1), symbols):
            _copy(build, self.groups, digit, nth)
        for group in others if binds(self, build) and len(others) <= _MOST_TOTALS else ():
            balance(build, build.digits(first), build.digits(group))

    def plain_statement(self, board: Board) -> str:
        return f"The groups of {self.a_sort} hold the same digits, in any order."

    def drawn_cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(cell for group in self.groups for cell in group))


def _in_one_house(build: Builder, cells: tuple[Cell, ...]) -> bool:
    """Houses are compiled before other clues."""
    houses = (set(clue.cells) for clue in build.clues if clue.is_house)
    return len(set(cells)) == len(cells) and any(house.issuperset(cells) for house in houses)


class DistinctCount(Named):
    """The cells hold exactly `count` different digits, or as many as the digit in `cell`."""

    kind: ClassVar[str] = "distinct-count"
    syntax: ClassVar[str] = 'distinct-count r1c2-r2c2-r2c3-r3c4 cell "r1c1"'
    noun: ClassVar[str] = "variety clue"
    shape: ClassVar[str] = "clue"

    cells: CellSet
    count: Int | None = None
    cell: OneCell | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.count is None) == (self.cell is None):
            raise ValueError("give either 'count' or 'cell'")
        return self

    def holds(self, grid: Grid) -> bool:
        wanted = self.count if self.cell is None else grid.digit[self.cell]
        return len(set(grid.digits(self.cells))) == wanted

    def compile(self, build: Builder) -> None:
        groups = [self.cells, *(self._full_parts(build) if binds(self, build) else ())]
        tests = [(_copy(build, groups, digit, each=False), 0b10) for digit in build.board.symbols]

        def has(count: int) -> None:
            if 0 < count <= min(len(tests), len(self.cells)):
                build.count(
                    tests, count, count, f"it has {count} different digit{'s' * (count > 1)}"
                )
            else:
                build.impossible(f"it cannot have {count} different digits")

        if self.cell is None:
            has(self.count or 0)
            return
        branches = {}
        for digit in build.board.symbols:
            with build.branch() as branches[digit]:
                has(digit)
        name = f"the number of different digits in {build.clue.name}"
        number = build.defined(Variable(name, build.symbols, "case", self.cells))
        with build.defining():
            build.relation(build.digit(self.cell), number, eq, "{0} counts its different digits")
        build.cases(number, branches, "each digit that it has counts once")

    def _full_parts(self, build: Builder) -> list[tuple[Cell, ...]]:
        """Where it has as many cells in a house as it has digits, those cells hold them all."""
        houses = (clue.cells for clue in build.clues if clue.is_house)
        parts = (tuple(cell for cell in self.cells if cell in house) for house in houses)
        return [part for part in parts if self.count == len(part) < len(self.cells)]

    def plain_statement(self, board: Board) -> str:
        number = "number" if self.cell is None else "circled digit"
        return f"The {number} of {self.a_sort} counts the different digits in its cells."

    def drawn_cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys([self.cell, *self.cells])) if self.cell else self.cells
