"""Cages with a product, a remainder, or a total that is tied to something else."""

from itertools import islice
from math import prod
from typing import Annotated, ClassVar

from pydantic import Field

from stepsolver.constraints import Builder, ClueName, WeightedSum
from stepsolver.constraints.bits import mask_of
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.families.cage_digits import MOST_SETS, digit_sets
from stepsolver.rules.marks import digit_total
from stepsolver.rules.params import Bool, CellSet, Int, Num, OneCell, Path
from stepsolver.rules.paths import binds
from stepsolver.rules.relations import PairRelation
from stepsolver.rules.totals import balance, share_a_total
from stepsolver.rules.wording import every

Groups = Annotated[tuple[CellSet, ...], Field(min_length=1)]


def cage_total(build: Builder, cells: tuple[Cell, ...]) -> int:
    if len(cells) == 1:
        return build.digit(cells[0])
    return digit_total(build, cells, f"the total of the cage at {min(cells)}")


class ProductCage(Rule):
    """The digits multiply to `product`. With `distinct true` they all differ."""

    kind: ClassVar[str] = "product-cage"
    syntax: ClassVar[str] = "product-cage r1c1-r1c2-r2c1 product 24 distinct true"

    cells: CellSet
    product: Num
    distinct: Bool

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        return prod(digits) == self.product and not (
            self.distinct and len(set(digits)) < len(digits)
        )

    def compile(self, build: Builder) -> None:
        digits = build.digits(self.cells)
        if self.product == 0:
            build.count([(v, 1) for v in digits], 1, len(digits), "one of its digits is 0")
        elif self.product < 0 or self.product.denominator != 1:
            build.impossible(f"no digits multiply to {self.product}")
        else:
            factors = [d for d in build.board.symbols if d and self.product % d == 0]
            build.allow(digits, mask_of(factors), f"each digit divides {self.product}")
            if self.distinct and self._compile_sets(build, factors):
                return
            self._compile_primes(build, factors)
        if self.distinct:
            build.all_different(digits)

    def _compile_sets(self, build: Builder, factors: list[int]) -> bool:
        """State the cage as a list of digit sets, if that is short."""

        def may_grow(chosen: tuple[int, ...]) -> bool:
            left, rest = divmod(self.product, prod(chosen))
            return not rest and left <= max(factors) ** (len(self.cells) - len(chosen))

        sets = list(islice(digit_sets(factors, len(self.cells), may_grow), MOST_SETS))
        if len(sets) < MOST_SETS:
            says = f"its digits multiply to {self.product}"
            build.combinations(build.digits(self.cells), sets, says)
        return len(sets) < MOST_SETS

    def _compile_primes(self, build: Builder, factors: list[int]) -> None:
        digits, left = build.digits(self.cells), int(self.product)
        for prime in range(2, max(factors, default=0) + 1):
            if needed := power_in(left, prime):
                left //= prime**needed
                weights = tuple(power_in(d, prime) for d in range(build.symbols.bit_length()))
                says = f"its digits have {needed} factor{'s' * (needed > 1)} of {prime} in all"
                rows = (weights,) * len(digits)
                build.add(WeightedSum(build.clue, digits, rows, needed, needed, says=says))
        if left != 1:
            build.impossible(f"no digits multiply to {self.product}")

    def naming(self, board: Board) -> ClueName:
        return ClueName(f"×{self.product} cage", "at", f"{min(self.cells)}")

    def statement(self, board: Board) -> str:
        repeats = "all differ" if self.distinct else "may repeat"
        return f"The digits in a product cage multiply to its clue, and {repeats}."


def power_in(number: int, prime: int) -> int:
    """How often `prime` divides a positive number."""
    return 1 + power_in(number // prime, prime) if number and number % prime == 0 else 0


class RemainderCage(Rule):
    """The total of the digits leaves `remainder` on division by `modulus`. With `distinct true`
    they all differ."""

    kind: ClassVar[str] = "remainder-cage"
    syntax: ClassVar[str] = "remainder-cage r1c1-r1c2-r2c1 modulus 3 remainder 1 distinct false"

    cells: CellSet
    modulus: Int
    remainder: Int
    distinct: Bool

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        repeats = self.distinct and len(set(digits)) < len(digits)
        return self.modulus >= 1 and sum(digits) % self.modulus == self.remainder and not repeats

    def compile(self, build: Builder) -> None:
        if not 0 <= self.remainder < self.modulus:
            build.impossible(f"no total leaves {self.remainder} on division by {self.modulus}")
            return
        if self.distinct:
            build.all_different(build.digits(self.cells))
        total = cage_total(build, self.cells)
        fitting = build.where(total, lambda number: number % self.modulus == self.remainder)
        build.allow(
            [total], fitting, f"{{0}} leaves {self.remainder} on division by {self.modulus}"
        )

    def naming(self, board: Board) -> ClueName:
        return ClueName(f"remainder {self.remainder} cage", "at", f"{min(self.cells)}")

    def statement(self, board: Board) -> str:
        repeats = "all differ" if self.distinct else "may repeat"
        return (
            f"A remainder cage shows what its total leaves on division by {self.modulus}. Its "
            f"digits {repeats}."
        )


class NMate(Rule):
    """The digit in `cell` counts that many cells along `ray` to its mate. The digit and its mate
    add up to the total of `cage`, whose digits all differ."""

    kind: ClassVar[str] = "n-mate"
    syntax: ClassVar[str] = 'n-mate cell r1c1 ray ["r1c2","r1c3","r1c4"] cage ["r1c1","r2c1"]'

    cell: OneCell
    ray: Path
    cage: CellSet

    def holds(self, grid: Grid) -> bool:
        steps, caged = grid.digit[self.cell], grid.digits(self.cage)
        if not 1 <= steps <= len(self.ray) or len(set(caged)) < len(caged):
            return False
        return steps + grid.digit[self.ray[steps - 1]] == sum(caged)

    def compile(self, build: Builder) -> None:
        source, ray = build.digit(self.cell), build.digits(self.ray)
        caged = build.digits(self.cage)
        build.all_different(caged)
        total = cage_total(build, self.cage)
        reach = [steps for steps in build.board.symbols if 1 <= steps <= len(ray)]
        if len(reach) < len(build.board.symbols):
            build.allow([source], mask_of(reach), f"{{0}} counts at most {len(ray)} cells along")
        branches = {}
        for steps in reach:
            with build.branch() as branches[steps]:
                mate = ray[steps - 1]
                rest = [v for v in caged if v != source]
                if source in caged and rest not in ([], [mate]) and binds(self, build):
                    # The digit is on both sides, so its mate makes the rest of the cage.
                    balance(build, rest, [mate])
                build.sum([(total, 1), (mate, -1)], steps, steps)
        says = "{0} and the digit that many cells along add up to the cage's total"
        build.cases(source, branches, says)

    def naming(self, board: Board) -> ClueName:
        return ClueName("mate arrow", "from", f"{self.cell} through {self.ray[0]}")

    def statement(self, board: Board) -> str:
        return (
            "A digit N on a mate arrow and the digit N cells along add up to the total of its "
            "cage, whose digits all differ."
        )

    def drawn_cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys((self.cell, *self.cage)))


class EqualSums(Rule):
    """The digits of each of `groups` add up to the same total. They may repeat."""

    kind: ClassVar[str] = "equal-sums"
    syntax: ClassVar[str] = 'equal-sums groups [["r1c1","r1c2"],["r3c4","r4c4","r5c4"]]'

    groups: Groups

    def holds(self, grid: Grid) -> bool:
        return len({sum(grid.digits(group)) for group in self.groups}) == 1

    def compile(self, build: Builder) -> None:
        share_a_total(build, [build.digits(group) for group in self.groups])

    def naming(self, board: Board) -> ClueName:
        return ClueName("equal sums", "at", f"{min(self.groups[0])}")

    def statement(self, board: Board) -> str:
        return "The groups of an equal-sums clue all have the same total."

    def drawn_cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(cell for group in self.groups for cell in group))


class CagePair(Rule):
    """The digit totals of two `cages` stand in `relation`, as two cells do on a dot. Digits may
    repeat."""

    kind: ClassVar[str] = "cage-pair"
    syntax: ClassVar[str] = (
        'cage-pair cages [["r1c1","r1c2"],["r2c1","r2c2"]] relation {"op":"ratio","value":2}'
    )

    cages: Groups
    relation: PairRelation

    def holds(self, grid: Grid) -> bool:
        totals = [sum(grid.digits(cage)) for cage in self.cages]
        return len(totals) == 2 and self.relation.holds(*totals)

    def compile(self, build: Builder) -> None:
        if len(self.cages) == 2:
            self.relation.compile(build, *(cage_total(build, cage) for cage in self.cages))
        else:
            build.impossible("it does not have exactly two cages")

    def naming(self, board: Board) -> ClueName:
        return ClueName("pair of cages", "at", f"{every(min(cage) for cage in self.cages)}")

    def statement(self, board: Board) -> str:
        return f"The totals of {self.name(board)} {self.relation.phrase()}."

    def drawn_cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(cell for cage in self.cages for cell in cage))
