"""General rules on sets of cells, which may bear a setter's own name."""

from collections import Counter
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from stepsolver.constraints import Builder, Constraint, Variable
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid
from stepsolver.rules.own.named import Named
from stepsolver.rules.params import CellSet, Int, OneCell, Path
from stepsolver.rules.paths import binds

Weight = Annotated[Int, Field(ge=-1000, le=1000)]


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
        return f"{' '.join(terms).removeprefix('+ ')} = {str(self.total).replace('-', '−')}"

    def plain_statement(self, board: Board) -> str:
        return f"By {self.name(board)}, {self.equation()}."


def _has(build: Builder, cells: tuple[Cell, ...], digit: int, low: int, high: int) -> None:
    build.count([(v, 1 << digit) for v in build.digits(cells)], low, high, "")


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
        most = 1 if binds(self, build) and self._one_has_no_repeat(build) else len(first)
        numbers = []
        for digit in build.board.symbols:
            name = f"the number of {digit}s in each group of {build.clue.name}"
            numbers.append(build.defined(Variable(name, (2 << most) - 1, "case", first)))
            mine, theirs = (dict[int, list[Constraint]]() for _ in range(2))
            for times in range(most + 1):
                with build.branch() as mine[times]:
                    _has(build, first, digit, times, times)
                with build.branch() as theirs[times]:
                    for group in self.groups if binds(self, build) else others:
                        _has(build, group, digit, times, times)
            says = f"its groups have equally many {digit}s"
            if not binds(self, build):
                with build.defining():
                    build.cases(numbers[-1], mine, says)
            build.cases(numbers[-1], theirs, says)
        if binds(self, build):
            self._add_consequences(build, numbers, most)

    def _one_has_no_repeat(self, build: Builder) -> bool:
        return any(cannot_repeat(build, group) for group in self.groups)

    def _add_consequences(self, build: Builder, numbers: list[int], most: int) -> None:
        size = len(self.groups[0])
        if most == 1:
            says = f"each group has {size} different digits"
            build.count([(v, 0b10) for v in numbers], size, size, says)
        for group in self.groups[1:] if len(self.groups) < 5 else ():
            terms = Counter(build.digits(group))
            terms.subtract(build.digits(self.groups[0]))
            build.sum(terms.items(), 0, 0)

    def plain_statement(self, board: Board) -> str:
        return f"The groups of {self.a_sort} hold the same digits, in any order."

    def drawn_cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(cell for group in self.groups for cell in group))


def cannot_repeat(build: Builder, cells: tuple[Cell, ...]) -> bool:
    """Whether they lie in one house, of those compiled so far."""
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
        tests = [(self._presence(build, digit), 0b10) for digit in build.board.symbols]

        def has(count: int) -> None:
            if 0 < count <= min(len(tests), len(self.cells)):
                build.count(tests, count, count, f"it has {count} different digit{'s' * (count > 1)}")
            else:
                build.impossible(f"it cannot have {count} different digits")

        if self.cell is None:
            has(self.count or 0)
            return
        branches = {}
        for digit in build.board.symbols:
            with build.branch() as branches[digit]:
                has(digit)
        build.cases(build.digit(self.cell), branches, "{0} counts its different digits")

    def _presence(self, build: Builder, digit: int) -> int:
        labels = (f"missing from {build.clue.name}", f"in {build.clue.name}")
        present = build.defined(Variable(f"the digit {digit}", 0b11, "case", self.cells, labels))
        with build.branch() as lacks:
            _has(build, self.cells, digit, 0, 0)
        with build.branch() as has:
            _has(build, self.cells, digit, 1, len(self.cells))
        with build.defining():
            build.cases(present, {0: lacks, 1: has}, f"it has a {digit} or it has none")
        return present

    def plain_statement(self, board: Board) -> str:
        number = "number" if self.cell is None else "circled digit"
        return f"The {number} of {self.a_sort} counts the different digits in its cells."

    def drawn_cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys([self.cell, *self.cells])) if self.cell else self.cells
