"""Lines that put digits in order: thermos, between lines and lockout lines."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import ClassVar, Literal

from stepsolver.constraints import (
    Builder,
    Cases,
    ClueName,
    ClueRecord,
    Constraint,
    Number,
    Relation,
    Table,
)
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import Bool, Num, Path, PathOrEmpty
from stepsolver.rules.paths import (
    Channel,
    Line,
    all_differ,
    binds,
    look_up,
    numbers_on,
    steps,
    variables_on,
)
from stepsolver.rules.relations import relate

NOT_TWO_ENDS = "it does not have exactly two ends"


@dataclass(eq=False, slots=True)
class RisingLine(ClueRecord):
    """Different cells from a bulb to a tip, with a link between each and the next."""

    links: tuple[Relation, ...]
    strict: bool


@dataclass(eq=False, slots=True)
class EndedLine(ClueRecord):
    """The cells `inside` lie between two ends or, if it `locks_out`, outside them."""

    ends: tuple[int, ...]
    inside: tuple[int, ...]
    apart: Relation
    """What keeps the ends from being equal."""
    demands: tuple[Constraint, ...]
    locks_out: bool


@dataclass(eq=False, slots=True)
class CopyPointer(ClueRecord):
    """The digit in `index` is the distance to a copy of `source`."""

    cases: Cases
    index: int
    source: int
    targets: dict[int, int]
    """By distance, the cell there, unless that is the source itself."""


class Thermo(Line):
    """Values rise along the line from its bulb, the first cell. `strict false` lets neighbours be
    equal. `orientation` may be "reverse", or "either" when the bulb's end is not shown."""

    kind: ClassVar[str] = "thermo"
    syntax: ClassVar[str] = "thermo r1c1-r1c2-r1c3"
    reads_values: ClassVar[bool] = True

    strict: Bool = True
    orientation: Literal["forward", "reverse", "either"] = "forward"
    channel: Channel = "V"

    def holds(self, grid: Grid) -> bool:
        return any(
            all(a < b if self.strict else a <= b for a, b in steps(values))
            for values in (numbers_on(grid, way, self.channel) for way in self.ways())
        )

    def compile(self, build: Builder) -> None:
        if len(ways := self.ways()) == 1:
            rise_along(build, variables_on(build, ways[0], self.channel), self.strict)
        else:
            options = []
            for way in ways:
                with build.branch() as rising:
                    rise(build, variables_on(build, way, self.channel), self.strict)
                options.append((str(way[0]), rising))
            build.any_of(f"the bulb of {build.clue.name}", options, "it rises from one of its ends")
        if self.strict and binds(self, build):
            build.all_different(build.digits(self.cells))

    def ways(self) -> list[tuple[Cell, ...]]:
        """The cells from the bulb to the tip, for each end that may be the bulb."""
        forward, reverse = self.cells, self.cells[::-1]
        return {"forward": [forward], "reverse": [reverse]}.get(
            self.orientation, [forward, reverse]
        )

    def naming(self, board: Board) -> ClueName:
        return ClueName(f"{'' if self.strict else 'slow '}thermo", "from", f"{self.ways()[0][0]}")

    def statement(self, board: Board) -> str:
        start = "one of its ends" if self.orientation == "either" else "its bulb"
        if self.strict:
            return f"Digits rise along a thermo from {start}."
        return f"Digits rise or stay the same along a slow thermo from {start}."


class SlowThermo(Line):
    """Digits never fall along the line from its bulb, the first cell. Neighbours may be equal."""

    kind: ClassVar[str] = "slow-thermo"
    syntax: ClassVar[str] = "slow-thermo r1c1-r1c2-r2c3"
    noun: ClassVar[str] = "slow thermo"

    def holds(self, grid: Grid) -> bool:
        return all(a <= b for a, b in steps(grid.digits(self.cells)))

    def compile(self, build: Builder) -> None:
        rise_along(build, build.digits(self.cells), strict=False)

    def statement(self, board: Board) -> str:
        return "Digits rise or stay the same along a slow thermo from its bulb."


class PointingThermo(Line):
    """Digits rise from the bulb. The digit at the tip says how many cells along `ray` the bulb's
    digit appears again."""

    kind: ClassVar[str] = "pointing-thermo"
    syntax: ClassVar[str] = 'pointing-thermo r1c1-r1c2 ray ["r2c3","r3c4","r4c5"]'
    noun: ClassVar[str] = "pointing thermo"

    ray: Path

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        found = look_up(grid.digits(self.ray), digits[-1])
        return all(a < b for a, b in steps(digits)) and found == digits[0]

    def compile(self, build: Builder) -> None:
        line = build.digits(self.cells)
        rise_along(build, line, strict=True)
        if binds(self, build):
            build.all_different(line)
        point_at_copy(build, line[-1], self.ray, self.cells[0])

    def statement(self, board: Board) -> str:
        return (
            "Digits rise along a pointing thermo from its bulb, and the digit at its tip says how "
            "many cells further on the bulb's digit appears again."
        )


class Between(Rule):
    """Each digit on the line lies strictly between the digits in its two `ends`. The path lists
    only the cells in between."""

    kind: ClassVar[str] = "between"
    syntax: ClassVar[str] = 'between r1c2-r1c3 ends ["r1c1","r1c4"]'

    cells: Path
    ends: Path

    def holds(self, grid: Grid) -> bool:
        ends = grid.digits(self.ends)
        return len(ends) == 2 and all(min(ends) < d < max(ends) for d in grid.digits(self.cells))

    def compile(self, build: Builder) -> None:
        if len(self.ends) != 2:
            build.impossible(NOT_TWO_ENDS)
            return
        options = []
        for low, high in (self.ends, self.ends[::-1]):
            with build.branch() as ordered:
                for cell in dict.fromkeys(self.cells):
                    rise(build, build.digits((low, cell, high)), strict=True)
            options.append((str(low), ordered))
        says = f"its digits lie between those of {self.ends[0]} and {self.ends[1]}"
        with build.noting(Constraint) as demands:
            build.any_of(f"the low end of {build.clue.name}", options, says)
        if binds(self, build):
            with build.noting(Relation) as apart:
                build.different(build.digit(self.ends[0]), build.digit(self.ends[1]))
            rule = f"the digits on {{clue}} lie between {self.ends[0]} and {self.ends[1]}"
            _keep_off_the_ends(build, self, apart, demands, rule)

    def naming(self, board: Board) -> ClueName:
        return ClueName("between line", "from", f"{self.ends[0]}")

    def statement(self, board: Board) -> str:
        return "The digits on a between line lie strictly between the digits at its two ends."

    def drawn_cells(self) -> tuple[Cell, ...]:
        return (*self.ends[:1], *self.cells, *self.ends[1:])


class Lockout(Rule):
    """The digits in the two `ends` differ by `gap` or more. Each digit on the line is below both or
    above both. The path lists only the cells in between."""

    kind: ClassVar[str] = "lockout"
    syntax: ClassVar[str] = 'lockout r1c2-r1c3 ends ["r1c1","r1c4"] gap 4'

    cells: PathOrEmpty
    ends: Path
    gap: Num

    def holds(self, grid: Grid) -> bool:
        ends = grid.digits(self.ends)
        low, high = min(ends), max(ends)
        outside = all(d < low or d > high for d in grid.digits(self.cells))
        return len(ends) == 2 and high - low >= self.gap and outside

    def compile(self, build: Builder) -> None:
        if len(self.ends) != 2:
            build.impossible(NOT_TWO_ENDS)
            return
        first, second = build.digits(self.ends)
        with build.noting(Relation) as apart:
            relate(build, first, second, "at-least", self.gap)
        with build.noting(Constraint) as demands:
            for v in build.digits(dict.fromkeys(self.cells)):
                if v in (first, second):
                    build.impossible("one of its ends is also on the line")
                elif first == second:
                    build.different(v, first)
                else:
                    rows = _locked_out(build.board.symbols)
                    says = "{0} is below both {1} and {2}, or above both"
                    build.add(Table(build.clue, (v, first, second), rows, says=says))
        if binds(self, build) and first != second:
            rule = (
                f"{self.ends[0]} and {self.ends[1]} differ by at least {self.gap}, and each digit "
                "on {clue} is below both or above both"
            )
            _keep_off_the_ends(build, self, apart if self.gap > 0 else [], [*apart, *demands], rule)

    def naming(self, board: Board) -> ClueName:
        return ClueName("lockout line", "from", f"{self.ends[0]}")

    def statement(self, board: Board) -> str:
        return (
            f"The digits at the ends of a lockout line differ by at least {self.gap}, and each "
            "digit on the line is below both or above both."
        )

    def drawn_cells(self) -> tuple[Cell, ...]:
        return (*self.ends[:1], *self.cells, *self.ends[1:])


def rise(build: Builder, variables: tuple[int, ...], strict: bool) -> None:
    for lower, higher in steps(variables):
        if strict:
            relate(build, lower, higher, "less")
        else:
            build.relation(lower, higher, _at_most, "{0} is at most {1}", "at-most")


def rise_along(build: Builder, line: tuple[int, ...], strict: bool) -> None:
    with build.noting(Relation) as links:
        rise(build, line, strict)
    if links and all_differ(line):
        says = f"digits {'rise' if strict else 'never fall'} along {{clue}}"
        build.publish(RisingLine(build.clue, line, tuple(links), strict, says=says))


def point_at_copy(build: Builder, index: int, ray: tuple[Cell, ...], source: Cell) -> None:
    """The variable `index` counts along the ray to a cell that holds the digit of `source`."""
    reach = build.where(index, lambda t: 1 <= t <= len(ray))
    if reach != build.symbols:
        build.allow([index], reach, f"{{0}} counts along a ray of length {len(ray)}")
    branches = {}
    for distance, target in enumerate(ray, 1):
        if reach >> distance & 1:
            with build.branch() as branches[distance]:
                build.equal(build.digit(target), build.digit(source))
    says = f"{{0}} counts from {ray[0]} on to a copy of {source}"
    with build.noting(Cases) as cases:
        build.cases(index, branches, says)
    copied = build.digit(source)
    targets = {d: build.digit(ray[d - 1]) for d in branches if ray[d - 1] != source}
    build.publish(CopyPointer(build.clue, cases[0].variables, cases[0], index, copied, targets))


def _keep_off_the_ends(
    build: Builder,
    rule: Between | Lockout,
    apart: list[Relation],
    demands: list[Constraint],
    says: str,
) -> None:
    """No cell of the line repeats an end. With ends that are apart, techniques can use it."""
    ends, inside = build.digits(rule.ends), build.digits(dict.fromkeys(rule.cells))
    for v, end in product(inside, ends):
        build.different(v, end)
    if apart and inside and all_differ(cells := (*ends, *inside)):
        fields = ends, inside, apart[0], tuple(demands), isinstance(rule, Lockout)
        build.publish(EndedLine(build.clue, cells, *fields, says=says))


def _at_most(first: Number, second: Number) -> bool:
    return first <= second


@cache
def _locked_out(symbols: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    rows = product(sorted(symbols), repeat=3)
    return tuple((d, a, b) for d, a, b in rows if d < min(a, b) or d > max(a, b))
