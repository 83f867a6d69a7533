"""Outside clues that give a total."""

from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Annotated, ClassVar

from pydantic import Field

from stepsolver.constraints import Builder, Cases, ClueName, ClueRecord, Constraint, Variable
from stepsolver.constraints.bits import mask_of
from stepsolver.puzzle import Board
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.families.neighbourhoods import neighbour_rule
from stepsolver.rules.marks import number_variable, tie_value
from stepsolver.rules.params import Bool, Int, Num, Path
from stepsolver.rules.paths import Channel, numbers_on, variables_on
from stepsolver.rules.sightlines import line_name, seen_from
from stepsolver.rules.wording import every
from stepsolver.statements.outside import Extent, Stretch


class LittleKiller(Rule):
    """The digits along the arrow's diagonal add up to `sum`. They may repeat, unless `repeats
    false`. `channel "V"` adds up values."""

    kind: ClassVar[str] = "little-killer"
    syntax: ClassVar[str] = "little-killer r1c3-r2c2-r3c1 sum 12"

    cells: Path
    sum: Num
    channel: Channel = "D"
    repeats: Bool = True

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        numbers = numbers_on(grid, self.cells, self.channel)
        return sum(numbers) == self.sum and (self.repeats or len(set(digits)) == len(digits))

    def compile(self, build: Builder) -> None:
        if not self.repeats:
            build.all_different(build.digits(self.cells))
        build.sum(
            [(v, 1) for v in variables_on(build, self.cells, self.channel)], self.sum, self.sum
        )

    def naming(self, board: Board) -> ClueName:
        return ClueName(f"{self.sum} diagonal", "from", f"{self.cells[0]}")

    def statement(self, board: Board) -> str:
        repeats = "may repeat" if self.repeats else "all differ"
        return f"The digits along a little killer's diagonal add up to its clue, and {repeats}."


class XSumStretch(Stretch):
    """The first X cells of a line."""


class XSum(Rule):
    """The nearest digit says how many cells to add up, itself included, and they make `sum`. With
    `count`, that many are added up whatever the nearest digit is."""

    kind: ClassVar[str] = "x-sum"
    syntax: ClassVar[str] = "x-sum r1c1-r1c2-r1c3-r1c4-r1c5-r1c6 sum 12"

    cells: Path
    sum: Num
    count: Int | None = None

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        length = digits[0] if self.count is None else self.count
        return 1 <= length <= len(digits) and sum(digits[:length]) == self.sum

    def compile(self, build: Builder) -> None:
        digits = build.digits(self.cells)
        if self.count is not None:
            if 1 <= self.count <= len(digits):
                build.sum([(v, 1) for v in digits[: self.count]], self.sum, self.sum)
            else:
                build.impossible(f"it cannot count {self.count} cells")
            return
        lengths = [d for d in build.board.symbols if 1 <= d <= len(digits)]
        first, branches = digits[:1], {}
        for length in lengths:
            left = self.sum - length
            with build.branch() as branches[length]:
                build.sum([(v, 1) for v in digits[1:length]], left, left)
        with build.noting(Constraint) as rules:
            if len(lengths) < len(build.board.symbols):
                build.allow(first, mask_of(lengths), f"{{0}} counts from 1 to {len(digits)} cells")
            build.cases(digits[0], branches, f"{{0}} counts the cells that add up to {self.sum}")
        if lengths and not self.sum % 1:
            extents = (
                Extent(digits[0], x, digits[:x], first, (1 << x,), digits[:x]) for x in lengths
            )
            parts = digits, digits, tuple(extents), int(self.sum), tuple(rules)
            build.publish(XSumStretch(build.clue, *parts, "the X-sum", build.clue.name))

    def name(self, board: Board) -> str:
        return f"the {self.sum} X-sum {seen_from(board, self.cells)}"

    def statement(self, board: Board) -> str:
        if self.count is not None:
            return f"The first {self.count} digits make {self.name(board)}."
        return "An X-sum is the total of the first X digits, where X is the first digit."


@dataclass(eq=False, slots=True)
class Runs(ClueRecord):
    cells: tuple[tuple[int, int], ...]
    """Each cell's digit, and whether it is in a run."""
    total: int


class RunSum(Rule):
    """A digit is in a run if the one before it or after it differs from it by 1. The digits of the
    line that are in runs add up to `sum`."""

    kind: ClassVar[str] = "run-sum"
    syntax: ClassVar[str] = "run-sum r1c1-r1c2-r1c3-r1c4-r1c5-r1c6 sum 7"

    cells: Path
    sum: Num

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        steps = [at for at, (a, b) in enumerate(pairwise(digits)) if abs(a - b) == 1]
        return sum(digits[at] for at in {*steps, *(at + 1 for at in steps)}) == self.sum

    def compile(self, build: Builder) -> None:
        with build.defining():
            links = [self._link(build, at) for at in range(len(self.cells) - 1)]
            marked = [
                self._share(build, at, links[max(at - 1, 0) : at + 1])
                for at in range(len(self.cells))
            ]
        build.sum([(share, 1) for _, share in marked], self.sum, self.sum)
        if not self.sum % 1:
            cells = tuple(zip(build.digits(self.cells), (m for m, _ in marked), strict=True))
            variables = tuple(v for pair in cells for v in pair)
            says = "{clue} is made of runs of two or more consecutive digits"
            build.publish(Runs(build.clue, variables, cells, int(self.sum), says=says))

    def _link(self, build: Builder, at: int) -> int:
        pair = self.cells[at : at + 2]
        name = f"the step from {pair[0]} to {pair[1]}"
        link = build.defined(Variable(name, 0b11, "link", pair, ("a jump", "consecutive")))
        with neighbour_rule(build):
            build.table(
                (*build.digits(pair), link),
                lambda a, b, linked: linked == (abs(a - b) == 1),
                "a step is consecutive if its digits differ by 1",
            )
        return link

    def _share(self, build: Builder, at: int, links: list[int]) -> tuple[int, int]:
        """Whether a cell is in a run, and what it adds."""
        cell, line = self.cells[at], line_name(build.board, self.cells)
        labels = (f"outside the runs of {line}", f"in a run of {line}")
        mark = build.defined(Variable(str(cell), 0b11, "run", (cell,), labels))
        with neighbour_rule(build):
            build.table(
                (mark, *links),
                lambda counted, *linked: counted == any(linked),
                "a cell is in a run if a step to it or from it is consecutive",
            )
        name = f"what {cell} adds to {line}"
        share = build.defined(number_variable(name, (0, *build.board.symbols), "value", (cell,)))
        says = "a cell adds its digit if it is in a run, and else nothing"
        tie_value(build, cell, mark, share, lambda digit, counted: digit * counted, says)
        return mark, share

    def name(self, board: Board) -> str:
        return f"the {self.sum} run sum of {line_name(board, self.cells)}"

    def statement(self, board: Board) -> str:
        return "A run sum adds up the digits of its line that are next to a consecutive digit."


class Doll(Stretch):
    """One doll of a clue: its two ends, and the cells between them."""


class DollSum(Rule):
    """For each of `sums` the line has a doll: two digits that add up to it, around digits that add
    up to it too. Dolls may overlap or nest, and others may occur unlisted."""

    kind: ClassVar[str] = "doll-sum"
    syntax: ClassVar[str] = "doll-sum r1c1-r1c2-r1c3-r1c4-r1c5-r1c6 sums [5,7]"

    cells: Path
    sums: Annotated[tuple[Num, ...], Field(min_length=1)]

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        ends = list(combinations(range(len(digits)), 2))
        return all(
            any(digits[i] + digits[j] == total == sum(digits[i + 1 : j]) for i, j in ends)
            for total in self.sums
        )

    def compile(self, build: Builder) -> None:
        digits, least = build.digits(self.cells), min(build.board.symbols)
        line = line_name(build.board, self.cells)
        for total in dict.fromkeys(self.sums):
            options, covered = [], []
            for i, j in combinations(range(len(digits)), 2):
                inside = digits[i + 1 : j]
                if len(inside) * least <= total and (inside or total == 0):
                    with build.branch() as branch:
                        build.sum([(digits[i], 1), (digits[j], 1)], total, total)
                        build.sum([(v, 1) for v in inside], total, total)
                    options.append((f"{self.cells[i]}–{self.cells[j]}", branch))
                    covered.append(digits[i : j + 1])
            says = f"two cells of {line} add up to {total}, as do the cells between them"
            names = f"the {total} doll", f"the {total} doll in {line}"
            with build.noting(Cases) as rules:
                build.any_of(names[1], options, says)
            if rules and not total % 1:
                selector, pairs = rules[0].variables[0], combinations(build.board.symbols, 2)
                frames = tuple(mask_of(pair) for pair in pairs if sum(pair) == total)
                extents = tuple(
                    Extent(selector, code, cells, (cells[0], cells[-1]), frames, cells[1:-1])
                    for code, cells in enumerate(covered)
                )
                parts = (selector, *digits), digits, extents, int(total), tuple(rules)
                build.publish(Doll(build.clue, *parts, *names))

    def name(self, board: Board) -> str:
        return f"the doll clue {every(self.sums)} of {line_name(board, self.cells)}"

    def statement(self, board: Board) -> str:
        return "A doll sum is made by two digits of its line, and again by the digits between them."
