"""Lines that restrict which digits they hold, in any order."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import comb
from typing import Annotated, ClassVar

from pydantic import Field

from stepsolver.constraints import Builder, ClueName, ClueRecord, Combinations, Number, Variable
from stepsolver.constraints.bits import bits, mask_of, span
from stepsolver.constraints.builder import Test
from stepsolver.puzzle import Board
from stepsolver.rules.base import Grid
from stepsolver.rules.classes import slashed
from stepsolver.rules.families.step_lines import keep_close
from stepsolver.rules.params import Bool, Digit, Num
from stepsolver.rules.paths import Line, all_differ, binds, steps
from stepsolver.rules.relations import distance

MOST_NABNER_SETS = 40


@dataclass(eq=False, slots=True)
class NoneConsecutive(ClueRecord):
    """A nabner whose sets of digits are not listed among its demands."""


@dataclass(eq=False, slots=True)
class FewDigits(ClueRecord):
    """A line of at `most` so many different digits."""

    most: int


class Renban(Line):
    """The line holds a run of consecutive values, each once, in any order."""

    kind: ClassVar[str] = "renban"
    syntax: ClassVar[str] = "renban r1c1-r1c2-r1c3"
    noun: ClassVar[str] = "renban"
    reads_values: ClassVar[bool] = True

    def holds(self, grid: Grid) -> bool:
        return all(b - a == 1 for a, b in steps(sorted(grid.values(self.cells))))

    def compile(self, build: Builder) -> None:
        line = build.values_of(self.cells)
        if line == build.digits(self.cells):
            make_run(build, line)
            return
        reach = len(line) - 1
        says = f"{{0}} and {{1}} differ by {'1' if reach == 1 else f'1 to {reach}'}"
        for first, second in combinations(line, 2):
            build.relation(first, second, _in_one_run(reach), says, "run")

    def statement(self, board: Board) -> str:
        return "A renban holds a run of consecutive digits, each once, in any order."


class Bremban(Line):
    """The digits on the line form a run with no gap. Unlike on a renban, they may repeat."""

    kind: ClassVar[str] = "bremban"
    syntax: ClassVar[str] = "bremban r1c3-r1c4-r2c4"
    noun: ClassVar[str] = "bremban"

    def holds(self, grid: Grid) -> bool:
        digits = set(grid.digits(self.cells))
        return max(digits) - min(digits) + 1 == len(digits)

    def compile(self, build: Builder) -> None:
        line, symbols = build.digits(dict.fromkeys(self.cells)), build.board.symbols
        if len(line) == 2 or (binds(self, build) and len(line) <= max(symbols) - min(symbols)):
            for first, second in combinations(line, 2):
                keep_close(build, first, second, len(line) - 1)
        for digit in range(min(symbols) + 1, max(symbols)) if len(line) > 2 else ():
            self._not_skipping(build, line, digit)

    def _not_skipping(self, build: Builder, line: tuple[int, ...], digit: int) -> None:
        options = []
        for side, mask in (("below", span(0, digit - 1)), ("above", ~span(0, digit))):
            with build.branch() as one_side:
                build.allow(line, build.symbols & mask, f"its digits are all {side} {digit}")
            options.append((f"all {side} {digit}", one_side))
        if build.symbols >> digit & 1:
            with build.branch() as present:
                build.count([(v, 1 << digit) for v in line], 1, len(line), "")
            options.append((f"a run that includes {digit}", present))
        build.any_of(build.clue.name, options, f"its digits do not skip {digit}")

    def statement(self, board: Board) -> str:
        return "The digits on a bremban form a run with no gap, in any order, and may repeat."


class Nabner(Line):
    """No two digits anywhere on the line are consecutive. They may repeat, unless `distinct
    true`."""

    kind: ClassVar[str] = "nabner"
    syntax: ClassVar[str] = "nabner r1c1-r1c2-r1c3 distinct true"
    noun: ClassVar[str] = "nabner"

    distinct: Bool = False

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        apart = not any(digit + 1 in digits for digit in digits)
        return apart and (not self.distinct or all_differ(digits))

    def compile(self, build: Builder) -> None:
        line = build.digits(self.cells)
        if self.distinct:
            build.all_different(line)
        for first, second in combinations(dict.fromkeys(line), 2):
            says = "{0} and {1} are not consecutive"
            build.relation(first, second, _not_consecutive, says, "negative")
        spread = self.distinct and len(line) > 2 and all_differ(line) and binds(self, build)
        if spread and (sets := spread_sets(build.symbols, len(line))):
            says = "its digits all differ and no two are consecutive"
            build.add(Combinations(build.clue, line, sets, says=says))
        elif binds(self, build):
            says = "no two digits on {clue} are consecutive"
            build.publish(NoneConsecutive(build.clue, line, says=says))

    def statement(self, board: Board) -> str:
        repeats = "equal or " if self.distinct else ""
        return f"No two digits anywhere on a nabner are {repeats}consecutive."


class LimitedDigits(Line):
    """The line holds at most `max` different digits."""

    kind: ClassVar[str] = "limited-digits"
    syntax: ClassVar[str] = "limited-digits r1c3-r1c4-r2c5-r3c4 max 2"

    max: Num

    def holds(self, grid: Grid) -> bool:
        return len(set(grid.digits(self.cells))) <= self.max

    def compile(self, build: Builder) -> None:
        if self.max < 1:
            build.impossible("it allows no digit at all")
            return
        used = [(self._used(build, digit), 0b10) for digit in bits(build.symbols)]
        build.count(used, 0, int(self.max), f"it holds at most {self.max} different digits")
        says = f"{{clue}} holds at most {self.max} different digits"
        build.publish(FewDigits(build.clue, build.digits(self.cells), int(self.max), says=says))

    def _used(self, build: Builder, digit: int) -> int:
        line, name = build.digits(dict.fromkeys(self.cells)), build.clue.name
        labels = (f"absent from {name}", f"on {name}")
        used = build.defined(Variable(f"the digit {digit}", 0b11, "case", self.cells, labels))
        with build.branch() as absent:
            build.allow(line, build.symbols & ~(1 << digit), f"it has no {digit}")
        with build.branch() as present:
            build.count([(v, 1 << digit) for v in line], 1, len(line), "")
        with build.defining():
            build.cases(used, {0: absent, 1: present}, f"{digit} is either on it or not")
        return used

    def naming(self, board: Board) -> ClueName:
        return ClueName(f"{self.max}-digit line", "from", f"{self.cells[0]}")

    def statement(self, board: Board) -> str:
        return f"A {self.max}-digit line holds at most {self.max} different digits."


class AllowedDigits(Line):
    """Every digit on the line is one of `digits`. Not all of them need appear."""

    kind: ClassVar[str] = "allowed-digits"
    syntax: ClassVar[str] = "allowed-digits r1c1-r1c2-r1c3 digits [2,3,5,7]"

    digits: Annotated[tuple[Digit, ...], Field(min_length=1)]

    def holds(self, grid: Grid) -> bool:
        return all(digit in self.digits for digit in grid.digits(self.cells))

    def compile(self, build: Builder) -> None:
        mask = mask_of(self.digits)
        build.allow(build.digits(self.cells), mask, f"only {slashed(mask)} may be used")

    def naming(self, board: Board) -> ClueName:
        noun, preposition = ("line", "from") if self.cells[1:] else ("mark", "at")
        return ClueName(f"{slashed(mask_of(self.digits))} {noun}", preposition, f"{self.cells[0]}")

    def statement(self, board: Board) -> str:
        if not self.cells[1:]:
            return "A cell that is marked with some digits holds one of them."
        return f"The lines marked {slashed(mask_of(self.digits))} hold only those digits."


def make_run(build: Builder, line: tuple[int, ...]) -> None:
    """The digits are consecutive, in some order."""
    windows = (span(low, low + len(line) - 1) for low in bits(build.symbols))
    runs = [window for window in windows if not window & ~build.symbols]
    if not runs:
        build.impossible(f"the board has no {len(line)} consecutive digits")
    elif len(line) > 1:
        build.combinations(line, runs, f"it holds {len(line)} consecutive digits")


@cache
def spread_sets(symbols: int, size: int) -> tuple[int, ...] | None:
    """The sets of `size` symbols with no two consecutive, or None if there may be too many."""
    low, high = bits(symbols)[0], bits(symbols)[-1]
    room = range(low, high - size + 2)
    if comb(len(room), size) > MOST_NABNER_SETS:
        return None
    spread = (mask_of(d + i for i, d in enumerate(packed)) for packed in combinations(room, size))
    return tuple(mask for mask in spread if not mask & ~symbols)


@cache
def _in_one_run(reach: int) -> Test:
    return lambda a, b: 1 <= distance(a, b) <= reach and (a - b) % 1 == 0


def _not_consecutive(first: Number, second: Number) -> bool:
    return abs(first - second) != 1
