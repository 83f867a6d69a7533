"""Cages that say which digits go together."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice, pairwise, product
from typing import Annotated, ClassVar

from pydantic import Field

from stepsolver.constraints import Builder, ClueName, Number
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.puzzle import Board
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import CellSet, Digit, Digits, Int, Num, Record
from stepsolver.rules.wording import either

MOST_SETS = 400
"""A cage with more digit sets than this is not worth stating as a list of them."""


def digit_sets(
    symbols: Sequence[int], size: int, may_grow: Callable[[tuple[int, ...]], bool]
) -> Iterator[int]:
    """As masks, the sets of `size` symbols that pass `may_grow` as they are built up."""

    def grown(chosen: tuple[int, ...], rest: list[int]) -> Iterator[int]:
        if len(chosen) == size:
            yield mask_of(chosen)
            return
        for at in range(len(rest) - (size - len(chosen)) + 1):
            if may_grow(longer := (*chosen, rest[at])):
                yield from grown(longer, rest[at + 1 :])

    return grown((), sorted(symbols))


class EqualityCage(Rule):
    """The digits all differ, and the cage has as many low digits as high and as many odd as even.
    The middle digit, 5 on a standard board, is neither low nor high and cannot be in it."""

    kind: ClassVar[str] = "equality-cage"
    syntax: ClassVar[str] = "equality-cage r1c1-r1c2-r2c1-r2c2"

    cells: CellSet

    def holds(self, grid: Grid) -> bool:
        digits, twice_middle = grid.digits(self.cells), len(grid.board.symbols) + 1
        low = sum(2 * digit < twice_middle for digit in digits)
        high = sum(2 * digit > twice_middle for digit in digits)
        odd = sum(digit % 2 for digit in digits)
        return len(set(digits)) == len(digits) == 2 * low == 2 * high == 2 * odd

    def compile(self, build: Builder) -> None:
        digits, symbols = build.digits(self.cells), build.board.symbols
        half, odd_one_out = divmod(len(digits), 2)
        if odd_one_out:
            build.impossible("an odd number of cells cannot be half low and half high")
            return
        low = mask_of(d for d in symbols if 2 * d < len(symbols) + 1)
        high = mask_of(d for d in symbols if 2 * d > len(symbols) + 1)
        odd = mask_of(d for d in symbols if d % 2)
        if middle := build.symbols & ~low & ~high:
            build.allow(digits, low | high, f"{bits(middle)[0]} is neither low nor high")
        for mask, word in ((low, "low"), (odd, "odd")):
            says = f"exactly half of its digits are {word}"
            build.count([(v, mask) for v in digits], half, half, says)

        def may_grow(chosen: tuple[int, ...]) -> bool:
            used = mask_of(chosen)
            return all((used & kind).bit_count() <= half for kind in (low, high, odd, ~odd))

        sets = list(islice(digit_sets(bits(low | high), len(digits), may_grow), MOST_SETS))
        if len(sets) < MOST_SETS:
            build.combinations(digits, sets, "its digits are half low and half odd")
        else:
            build.all_different(digits)

    def naming(self, board: Board) -> ClueName:
        return ClueName("equality cage", "at", f"{min(self.cells)}")

    def statement(self, board: Board) -> str:
        return (
            "An equality cage has different digits: as many low as high, as many odd as even, and "
            "none that is exactly in the middle."
        )


class LayeredCage(Rule):
    """The digits of `upper` float: each is in a higher row than every other digit of the cage. The
    cage may be all of one layer."""

    kind: ClassVar[str] = "layered-cage"
    syntax: ClassVar[str] = "layered-cage r1c1-r2c1-r2c2-r3c1 upper [2,4,6,8]"

    cells: CellSet
    upper: Digits

    def holds(self, grid: Grid) -> bool:
        floating = [cell for cell in self.cells if grid.digit[cell] in self.upper]
        sunk = [cell for cell in self.cells if cell not in floating]
        return all(above.row < below.row for above, below in product(floating, sunk))

    def compile(self, build: Builder) -> None:
        def level(first: Number, second: Number) -> bool:
            return (first in self.upper) == (second in self.upper)

        def floats(above: Number, below: Number) -> bool:
            return above in self.upper or below not in self.upper

        upper = either(self.upper)
        rows = [build.digits(row) for _, row in groupby(sorted(self.cells), lambda c: c.row)]
        for row in rows:
            for a, b in pairwise(row):
                build.relation(a, b, level, f"both or neither of {{0}} and {{1}} are {upper}")
        for higher, lower in pairwise(rows):
            for a, b in product(higher, lower):
                build.relation(a, b, floats, f"if {{1}} is {upper}, so is {{0}} above it")

    def naming(self, board: Board) -> ClueName:
        return ClueName("layered cage", "at", f"{min(self.cells)}")

    def statement(self, board: Board) -> str:
        return f"In a layered cage, any {either(self.upper)} is in a row above all other digits."


class SumFreeCage(Rule):
    """The digits all differ. Add any two of them, or one to itself, and take the remainder on
    division by `modulus`: that is never a digit of the cage."""

    kind: ClassVar[str] = "sum-free-cage"
    syntax: ClassVar[str] = "sum-free-cage r1c1-r1c2-r2c1 modulus 10"

    cells: CellSet
    modulus: Int

    def _sum_free(self, digits: Sequence[int]) -> bool:
        return all((a + b) % self.modulus not in digits for a, b in product(digits, digits))

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        return self.modulus >= 1 and len(set(digits)) == len(digits) and self._sum_free(digits)

    def compile(self, build: Builder) -> None:
        if self.modulus < 1:
            build.impossible("its modulus is less than 1")
            return
        sets = digit_sets(build.board.symbols, len(self.cells), self._sum_free)
        says = f"no digit is the sum of two of them, or twice one, modulo {self.modulus}"
        build.combinations(build.digits(self.cells), sets, says)

    def naming(self, board: Board) -> ClueName:
        return ClueName("sum-free cage", "at", f"{min(self.cells)}")

    def statement(self, board: Board) -> str:
        return (
            "A sum-free cage has different digits, and none is the sum of two of them, or twice "
            f"one, modulo {self.modulus}."
        )


class DigitCount(Record):
    digit: Digit
    count: Int


class LookAndSay(Rule):
    """Each entry of `counts` says exactly how many cells of the cage hold its digit. Digits that
    are not listed are free."""

    kind: ClassVar[str] = "look-and-say"
    syntax: ClassVar[str] = 'look-and-say r1c3-r1c4-r2c4-r2c3 counts [{"digit":5,"count":2}]'

    cells: CellSet
    counts: Annotated[tuple[DigitCount, ...], Field(min_length=1)]

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        return all(digits.count(entry.digit) == entry.count for entry in self.counts)

    def compile(self, build: Builder) -> None:
        digits = build.digits(self.cells)
        for entry in self.counts:
            says = f"it holds the digit {entry.digit} exactly {_times(entry.count)}"
            build.count([(v, 1 << entry.digit) for v in digits], entry.count, entry.count, says)

    def naming(self, board: Board) -> ClueName:
        return ClueName("look-and-say cage", "at", f"{min(self.cells)}")

    def statement(self, board: Board) -> str:
        return "A look-and-say cage says exactly how often some digits occur in it."


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


class Vault(Rule):
    """No digit inside the vault occurs in any of its `neighbours`, touching or not. Digits may
    repeat inside. With `sum`, they add up to it."""

    kind: ClassVar[str] = "vault"
    syntax: ClassVar[str] = 'vault r1c1-r1c2 neighbours ["r2c1","r2c2","r1c3"] sum 9'

    cells: CellSet
    neighbours: CellSet
    sum: Num | None = None

    def holds(self, grid: Grid) -> bool:
        inside = grid.digits(self.cells)
        sealed = set(inside).isdisjoint(grid.digits(self.neighbours))
        return sealed and (self.sum is None or sum(inside) == self.sum)

    def compile(self, build: Builder) -> None:
        inside, rim = build.digits(self.cells), build.digits(self.neighbours)
        for a, b in product(inside, rim):
            build.different(a, b, "{0} inside differs from {1} on its rim")
        if self.sum is not None:
            build.sum([(v, 1) for v in inside], self.sum, self.sum)

    def naming(self, board: Board) -> ClueName:
        total = "" if self.sum is None else f"{self.sum} "
        return ClueName(f"{total}vault", "at", f"{min(self.cells)}")

    def statement(self, board: Board) -> str:
        return (
            "No digit in a vault occurs anywhere on its rim. Its digits may repeat, and add up to "
            "its total if it has one."
        )
