"""Lines that restrict each digit by its neighbours on the line."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import ClassVar

from stepsolver.constraints import Builder, ClueName, ClueRecord, Number, Table, Variable
from stepsolver.constraints.bits import mask_of
from stepsolver.constraints.builder import Test
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid
from stepsolver.rules.families.neighbourhoods import neighbour_rule
from stepsolver.rules.params import Bool, Num
from stepsolver.rules.paths import Line, all_differ, binds, steps, triples
from stepsolver.rules.relations import distance, relate


@dataclass(eq=False, slots=True)
class FarApart(ClueRecord):
    """A line whose neighbours differ by some gap or more."""


class Whispers(Line):
    """Neighbouring values on the line differ by `gap` or more: 5 on a German whisper, 4 on a Dutch
    one. `loop true` joins the last cell to the first."""

    kind: ClassVar[str] = "whispers"
    syntax: ClassVar[str] = "whispers r1c1-r1c2-r1c3 gap 5"
    reads_values: ClassVar[bool] = True

    gap: Num
    loop: Bool = False

    def holds(self, grid: Grid) -> bool:
        return all(
            distance(*step) >= self.gap for step in steps(grid.values(self.cells), self.loop)
        )

    def compile(self, build: Builder) -> None:
        for first, second in steps(build.values_of(self.cells), self.loop):
            relate(build, first, second, "at-least", self.gap)
        says = f"neighbours on {{clue}} differ by at least {self.gap}"
        build.publish(FarApart(build.clue, build.values_of(self.cells), says=says))

    def style(self, board: Board) -> str:
        styles: dict[Number, str] = {5: "German whisper", 4: "Dutch whisper"}
        return styles.get(self.gap, "whisper") if len(board.symbols) >= 9 else "whisper"

    def naming(self, board: Board) -> ClueName:
        return ClueName(self.style(board), "from", f"{self.cells[0]}")

    def statement(self, board: Board) -> str:
        return f"Neighbouring digits on a {self.style(board)} differ by at least {self.gap}."


class CloseWhispers(Line):
    """Neighbouring digits on the line differ by `gap` or less. They may be equal."""

    kind: ClassVar[str] = "close-whispers"
    syntax: ClassVar[str] = "close-whispers r1c1-r1c2-r1c3 gap 2"
    noun: ClassVar[str] = "close whisper"

    gap: Num

    def holds(self, grid: Grid) -> bool:
        return all(abs(a - b) <= self.gap for a, b in steps(grid.digits(self.cells)))

    def compile(self, build: Builder) -> None:
        for first, second in steps(build.digits(self.cells)):
            keep_close(build, first, second, self.gap)

    def statement(self, board: Board) -> str:
        return f"Neighbouring digits on a close whisper differ by at most {self.gap}."


class Parity(Line):
    """Odd and even digits alternate along the line. `loop true` joins its ends."""

    kind: ClassVar[str] = "parity"
    syntax: ClassVar[str] = "parity r1c1-r1c2-r1c3"
    noun: ClassVar[str] = "parity line"

    loop: Bool = False

    def holds(self, grid: Grid) -> bool:
        return all(_opposite_parity(a, b) for a, b in steps(grid.digits(self.cells), self.loop))

    def compile(self, build: Builder) -> None:
        says = "one of {0} and {1} is odd and the other even"
        for first, second in steps(build.digits(self.cells), self.loop):
            build.relation(first, second, _opposite_parity, says, "other-class")

    def statement(self, board: Board) -> str:
        return "Odd and even digits alternate along a parity line."


class Primality(Line):
    """Prime and composite digits alternate along the line, so it has no 1 and no 0. `loop true`
    joins its ends."""

    kind: ClassVar[str] = "primality"
    syntax: ClassVar[str] = "primality r1c1-r1c2-r1c3"
    noun: ClassVar[str] = "prime line"

    loop: Bool = False

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        return min(digits) > 1 and all(_one_prime(a, b) for a, b in steps(digits, self.loop))

    def compile(self, build: Builder) -> None:
        line = build.digits(self.cells)
        build.allow(line, build.symbols & ~0b11, "each of its digits is prime or composite")
        for first, second in steps(line, self.loop):
            says = "exactly one of {0} and {1} is prime"
            build.relation(first, second, _one_prime, says, "other-class")

    def statement(self, board: Board) -> str:
        return "Prime and composite digits alternate along a prime line; 1 is neither."


class Summit(Line):
    """Digits keep rising, or keep falling, along the line, and turn exactly at each 1 and 9.
    Neighbours are never equal. `loop true` joins its ends."""

    kind: ClassVar[str] = "summit"
    syntax: ClassVar[str] = "summit r1c1-r1c2-r1c3-r1c4"
    noun: ClassVar[str] = "summit line"

    loop: Bool = False

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        moving = all(a != b for a, b in steps(digits, self.loop))
        return moving and all(_turns_rightly(*triple) for triple in triples(digits, self.loop))

    def compile(self, build: Builder) -> None:
        line = build.digits(self.cells)
        for first, second in steps(line, self.loop):
            build.different(first, second)
        says = "{0}, {1} and {2} run one way, unless {1} is a 1 or a 9, where they turn"
        for triple in triples(line, self.loop):
            if all_differ(triple):
                with neighbour_rule(build):
                    build.add(
                        Table(build.clue, triple, _summit_rows(build.board.symbols), says=says)
                    )
            else:
                with neighbour_rule(build):
                    build.table(triple, _turns_rightly, says)
        if binds(self, build) and len(line) > 3 and all_differ(line):
            self._compile_slopes(build)

    def _compile_slopes(self, build: Builder) -> None:
        """Whether each step rises is worth pencilling in, since it carries on to the next."""
        slopes = []
        for pair in steps(self.cells, self.loop):
            name = f"the step from {pair[0]} to {pair[1]}"
            slopes.append(build.defined(Variable(name, 0b11, "case", pair, ("a fall", "a rise"))))
            branches = {}
            for code, (low, high) in enumerate(map(build.digits, (pair[::-1], pair))):
                with build.branch() as branches[code]:
                    relate(build, low, high, "less")
            build.cases(slopes[-1], branches, "each step is a rise or a fall")
        says = "it turns at {1} if that is a 1 or a 9, and else goes on the same way"
        middles = build.digits((*self.cells[1:], self.cells[0]))
        for (before, after), v in zip(steps(slopes, self.loop), middles, strict=False):
            with neighbour_rule(build):
                build.table((before, v, after), lambda a, d, b: (a != b) == (d in (1, 9)), says)

    def statement(self, board: Board) -> str:
        return "Digits rise or fall steadily along a summit line, and turn at every 1 and 9."


class ShifterLine(Line):
    """The line has no 5. Neighbours in one region share their parity and their side of 5.
    Neighbours in different regions share exactly one of the two."""

    kind: ClassVar[str] = "shifter-line"
    syntax: ClassVar[str] = "shifter-line r1c2-r1c3-r1c4"
    noun: ClassVar[str] = "shifter line"

    def holds(self, grid: Grid) -> bool:
        return 5 not in grid.digits(self.cells) and all(
            _shared_traits(*grid.digits(step)) == (2 if _one_region(grid.board, *step) else 1)
            for step in steps(self.cells)
        )

    def compile(self, build: Builder) -> None:
        if 5 in build.board.symbols:
            build.allow(build.digits(self.cells), build.symbols & ~(1 << 5), "it has no 5")
        for step in steps(self.cells):
            first, second = build.digits(step)
            if _one_region(build.board, *step):
                says = "{0} and {1} share their parity and their side of 5"
                build.relation(first, second, _share_both, says, "same-class")
            else:
                relate(build, first, second, "shift")

    def statement(self, board: Board) -> str:
        return (
            "A shifter line has no 5. Neighbours on it share their parity and their side of 5 "
            "inside a box, and share exactly one of the two across a border."
        )


def keep_close(build: Builder, first: int, second: int, gap: Number) -> None:
    build.relation(first, second, _within(gap), f"{{0}} and {{1}} differ by at most {gap}", "close")


def primes(board: Board) -> int:
    return mask_of(filter(_is_prime, board.symbols))


@cache
def _within(gap: Number) -> Test:
    return lambda a, b: distance(a, b) <= gap


def _opposite_parity(first: Number, second: Number) -> bool:
    return first % 2 != second % 2


def _is_prime(number: Number) -> bool:
    return number > 1 and all(number % factor for factor in range(2, int(number)))


def _one_prime(first: Number, second: Number) -> bool:
    return _is_prime(first) != _is_prime(second)


def _turns_rightly(before: int, digit: int, after: int) -> bool:
    onward = (digit - before) * (after - digit)
    return onward < 0 if digit in (1, 9) else onward > 0


@cache
def _summit_rows(symbols: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    return tuple(row for row in product(sorted(symbols), repeat=3) if _turns_rightly(*row))


def _shared_traits(first: Number, second: Number) -> int:
    return (first % 2 == second % 2) + ((first > 5) == (second > 5))


def _share_both(first: Number, second: Number) -> bool:
    return _shared_traits(first, second) == 2


def _one_region(board: Board, first: Cell, second: Cell) -> bool:
    return first in board.region_of and board.region_of[first] == board.region_of.get(second)
