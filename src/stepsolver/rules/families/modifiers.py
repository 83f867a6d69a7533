"""Hidden marks that change what a cell counts for: doublers, negators and electrons."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from stepsolver.constraints import Builder, ClueRecord, Count, Number, Table, Variable
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.families.houses import describe_house
from stepsolver.rules.marks import MARKED, marked_digit, number_variable, tie_value
from stepsolver.rules.params import Bool, CellSet, Digit, Int, Num
from stepsolver.rules.paths import all_differ, binds, open_piece
from stepsolver.rules.wording import every

_MOST_ATOM_ROWS = 10_000


@dataclass(eq=False, slots=True)
class Quota(ClueRecord):
    """How many cells of a group are marked."""

    count: Count


@dataclass(eq=False, slots=True)
class DistinctMarks(ClueRecord):
    """No digit is marked twice."""

    marks: dict[int, int]
    """By cell."""
    copies: dict[int, Table]
    """By cell, what makes its digit count as marked."""
    once: dict[int, Count]
    """By digit."""


@dataclass(eq=False, slots=True)
class EveryDigitMarked(ClueRecord):
    """Groups with no cell in common need as many marks as there are digits, and those differ."""

    distinct: DistinctMarks
    quotas: list[Count]


class ValueModifier(Rule):
    """Some hidden cells have a value of `factor` × digit + `offset`; any other cell's value is its
    digit. Each group in `exactly` has `count` such cells, and each in `atMostOne` no more than one.
    With `distinct true` their digits all differ. Only kinds that read values are affected."""

    kind: ClassVar[str] = "value-modifier"
    syntax: ClassVar[str] = (
        'value-modifier name "doubler" factor 2 offset 0 exactly [["r1c1","r1c2","r1c3","r1c4"]] '
        "count 1 atMostOne [] distinct true"
    )
    shared: ClassVar[bool] = True

    label: Literal["doubler", "negator"] | None = Field(None, alias="name")
    factor: Num
    offset: Num
    exactly: tuple[CellSet, ...]
    count: Int
    at_most_one: tuple[CellSet, ...]
    distinct: Bool

    def modified(self, digit: int) -> Number:
        return self.factor * digit + self.offset

    def groups(self) -> list[tuple[tuple[Cell, ...], int, int]]:
        """Each group, with the fewest and the most modified cells that it may have."""
        exact = [(group, self.count, self.count) for group in self.exactly]
        return [*exact, *((group, 0, 1) for group in self.at_most_one)]

    def may_complete(self, grid: Grid, chosen: set[Cell], undecided: set[Cell]) -> bool:
        """No limit rules out these modified cells, given that more may come from `undecided`."""
        if self.distinct and not all_differ(grid.digits(tuple(chosen))):
            return False
        return all(
            low - len(undecided.intersection(group)) <= len(chosen.intersection(group)) <= high
            for group, low, high in self.groups()
        )

    def holds(self, grid: Grid) -> bool:
        chosen, either_way = set(), []
        for cell, digit in grid.digit.items():
            value = grid.modified.get(cell, digit)
            if value not in (digit, self.modified(digit)):
                return False
            if value != digit:
                chosen.add(cell)
            elif value == self.modified(digit) and any(cell in group for group in self.exactly):
                either_way.append(cell)

        def completes(chosen: set[Cell], rest: list[Cell]) -> bool:
            return self.may_complete(grid, chosen, set(rest)) and (
                not rest or completes(chosen, rest[1:]) or completes({*chosen, rest[0]}, rest[1:])
            )

        return completes(chosen, either_way)

    def compile(self, build: Builder) -> None:
        board, word = build.board, self.adjective()
        marks = {cell: self._mark(build, cell) for cell in board.cells}
        clue, distinct, quotas = build.clue, self.distinct and self._distinct(build, marks), []
        for group, low, high in self.groups():
            amount, house = (
                low if low == high else "at most 1",
                str(describe_house(board, group)[1]),
            )
            open_piece(build, house, group)
            says = f"{house} has {amount} {word} cell{'s' * (high != 1)}"
            with build.noting(Count) as counts:
                build.count([(marks[cell], MARKED) for cell in group], low, high, says)
            build.publish(Quota(build.clue, counts[0].variables, counts[0], says=says))
            quotas += counts
        if distinct and clue.rule and (needing := _apart_and_needing(quotas, len(board.symbols))):
            says = f"the {len(board.symbols)} {word} cells differ, so every digit is {word} once"
            clue.records.append(
                EveryDigitMarked(clue, distinct.variables, distinct, needing, says=says)
            )

    def _distinct(self, build: Builder, marks: dict[Cell, int]) -> DistinctMarks:
        word, symbols, cells = self.adjective(), build.board.symbols, build.digits(marks)
        with build.defining(), build.noting(Table) as tables:
            copies = [marked_digit(build, cell, mark, 1) for cell, mark in marks.items()]
        with build.bookkeeping(), build.noting(Count) as counts:
            for digit in symbols:
                tests = [(v, 1 << digit) for v in copies]
                build.count(tests, 0, 1, f"at most one {digit} is {word}")
        record = DistinctMarks(
            build.clue,
            (*cells, *marks.values()),
            dict(zip(cells, marks.values(), strict=True)),
            dict(zip(cells, tables, strict=True)),
            dict(zip(symbols, counts, strict=True)),
            says=f"no digit is {word} twice",
        )
        build.publish(record)
        return record

    def _mark(self, build: Builder, cell: Cell) -> int:
        symbols, word = build.board.symbols, self.adjective()
        mark = build.choice(
            Variable(str(cell), 0b11, "modifier", (cell,), ("plain", word), structure=True)
        )
        if cell not in build.values:
            values = (*symbols, *map(self.modified, symbols))
            name = f"the value of {cell}"
            build.values[cell] = build.defined(number_variable(name, values, "value", (cell,)))
        with build.defining():
            tie_value(
                build,
                cell,
                mark,
                build.values[cell],
                lambda digit, marked: self.modified(digit) if marked else digit,
                f"a {word} cell counts as {self._formula()}",
            )
        return mark

    def adjective(self) -> str:
        return {(2, 0): "doubled", (-1, 0): "negated"}.get((self.factor, self.offset), "modified")  # type: ignore[arg-type]

    def _formula(self) -> str:
        times = {1: "", 2: "twice ", -1: "minus "}.get(self.factor, f"{self.factor} times ")  # type: ignore[arg-type]
        shift = f" {'plus' if self.offset > 0 else 'less'} {abs(self.offset)}"
        return f"{times}its digit{shift if self.offset else ''}"

    def name(self, board: Board) -> str:
        return f"the rule of {self.adjective()} cells"

    def statement(self, board: Board) -> str:
        word = self.adjective()
        parts = [f"Some cells are {word}: the value of each is {self._formula()}."]
        for groups, amount in ((self.exactly, self.count), (self.at_most_one, "at most 1")):
            if kinds := dict.fromkeys(describe_house(board, group)[0] for group in groups):
                whole = len(groups) == len(kinds) * board.rows and "region" not in kinds
                parts.append(
                    f"Each {every(kinds)}{'' if whole else ' that is marked'} has {amount}."
                )
        if self.distinct:
            parts.append(f"No digit is {word} twice.")
        return " ".join(parts)


def _apart_and_needing(quotas: list[Count], marks: int) -> list[Count]:
    """Groups with no cell in common that need so many marks between them, if there are such."""
    for start in range(len(quotas)):
        chosen, taken = [], set[int]()
        for quota in quotas[start:]:
            if quota.low and taken.isdisjoint(quota.variables):
                chosen.append(quota)
                taken.update(quota.variables)
        if sum(quota.low for quota in chosen) == marks:
            return chosen
    return []


def _charges(digits: Sequence[int], forced: int) -> set[int]:
    """What the electrons among some digits can add up to."""
    totals = {0}
    for digit in digits:
        totals = {total + digit for total in totals} | (totals if digit > forced else set())
    return totals


@cache
def _atom_rows(
    total: Number, forced: int, symbols: tuple[int, ...], size: int
) -> tuple[tuple[int, ...], ...]:
    """The digits that an atom can hold, if the atoms around it are left out of account."""

    @cache
    def works(digits: tuple[int, ...]) -> bool:
        return total in _charges(digits, forced)

    return tuple(row for row in product(symbols, repeat=size) if works(tuple(sorted(row))))


class Molecules(Rule):
    """Some cells of the `atoms` are electrons, and each atom's electrons add up to `sum`. A digit
    up to `electronMax` is always an electron; a higher one may be. A cell that atoms share is an
    electron in all of them or in none."""

    kind: ClassVar[str] = "molecules"
    syntax: ClassVar[str] = 'molecules atoms [["r1c1","r1c2","r2c1","r2c2"]] sum 8 electronMax 5'

    atoms: Annotated[tuple[CellSet, ...], Field(min_length=1)]
    sum: Num
    electron_max: Digit

    def holds(self, grid: Grid) -> bool:
        # Cells that lie in the same atoms matter only by what they add up to together.
        alike: dict[frozenset[int], list[int]] = {}
        for cell in self.drawn_cells():
            atoms = frozenset(at for at, atom in enumerate(self.atoms) if cell in atom)
            alike.setdefault(atoms, []).append(grid.digit[cell])
        parts = sorted(alike, key=sorted)
        totals = {(0,) * len(self.atoms)}
        for done, atoms in enumerate(parts, 1):
            finished = atoms.difference(*parts[done:])
            grown = (
                tuple(total + charge * (at in atoms) for at, total in enumerate(so_far))
                for so_far in totals
                for charge in _charges(alike[atoms], self.electron_max)
            )
            totals = {
                each
                for each in grown
                if max(each) <= self.sum and all(each[at] == self.sum for at in finished)
            }
        return bool(totals)

    def compile(self, build: Builder) -> None:
        charges: dict[Cell, int] = {}
        for atom in self.atoms:
            open_piece(build, f"the atom at {min(atom)}", atom)
            for cell in atom:
                if cell not in charges:
                    charges[cell] = self._charge(build, cell)
            build.sum([(charges[cell], 1) for cell in atom], self.sum, self.sum)
            if binds(self, build) and len(build.board.symbols) ** len(atom) <= _MOST_ATOM_ROWS:
                rows = _atom_rows(self.sum, self.electron_max, build.board.symbols, len(atom))
                says = f"its digits up to {self.electron_max}, with any others, make {self.sum}"
                build.add(Table(build.clue, build.digits(atom), rows, says=says))

    def _charge(self, build: Builder, cell: Cell) -> int:
        labels = ("neutral", "an electron")
        mark = build.choice(Variable(str(cell), 0b11, "electron", (cell,), labels, structure=True))
        numbers = (0, *build.board.symbols)
        charge = build.defined(number_variable(f"the charge of {cell}", numbers, "value", (cell,)))

        def charge_of(digit: int, electron: int) -> int | None:
            return digit if electron else 0 if digit > self.electron_max else None

        says = f"an electron's charge is its digit, and any digit up to {self.electron_max} is one"
        tie_value(build, cell, mark, charge, charge_of, says)
        return charge

    def name(self, board: Board) -> str:
        return "the molecules"

    def statement(self, board: Board) -> str:
        return (
            f"The electrons of each atom add up to {self.sum}. A digit up to {self.electron_max} "
            "is always an electron; a higher one may be an electron or neutral, with a charge of 0."
        )

    def drawn_cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(cell for atom in self.atoms for cell in atom))
