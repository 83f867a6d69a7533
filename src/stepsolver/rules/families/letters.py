"""Cages whose totals are written in letters."""

from dataclasses import dataclass
from itertools import combinations, product
from math import prod
from typing import Annotated, ClassVar

from pydantic import Field, PlainValidator

from stepsolver.constraints import Builder, ClueRecord, Table
from stepsolver.constraints.bits import bits
from stepsolver.errors import UnsupportedError
from stepsolver.puzzle import Board, Cell
from stepsolver.rules import expressions as algebra
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.families.cage_arithmetic import cage_total
from stepsolver.rules.marks import number_variable
from stepsolver.rules.params import Bool, CellSet, Record
from stepsolver.rules.paths import open_piece

MOST_READINGS = 1_000_000
"""Of the letters of one expression that is not linear."""
MOST_NUMBERS = 10_000
"""Of one letter."""


@dataclass(eq=False, slots=True)
class LetteredTotal(ClueRecord):
    """A cage whose expression is not linear."""

    table: Table
    """Its total, and then its letters."""


class LetteredCage(Record):
    cells: CellSet
    expression: Annotated[algebra.Expression, PlainValidator(algebra.parse)]

    def totals(self, board: Board) -> range:
        size = len(self.cells)
        return range(size * min(board.symbols), size * max(board.symbols) + 1)


class CageExpressions(Rule):
    """Each letter stands for one whole number, which may be 0 or negative, and each cage's digits
    add up to its expression. With `distinct true` the letters all differ. Digits may repeat.

    An expression is {"op":"letter","name":"A"}, {"op":"number","value":3}, or
    {"op":OP,"left":…,"right":…} where OP is "add", "subtract", "multiply", "divide" or "power".
    Division must be exact, and an exponent is not negative."""

    kind: ClassVar[str] = "cage-expressions"
    syntax: ClassVar[str] = (
        'cage-expressions cages [{"cells":["r1c1","r1c2"],"expression":{"op":"letter","name":"A"}},'
        '{"cells":["r3c3"],"expression":{"op":"letter","name":"A"}}] distinct false'
    )

    cages: Annotated[tuple[LetteredCage, ...], Field(min_length=1)]
    distinct: Bool

    def numbers(self, board: Board) -> dict[str, list[int]]:
        """By letter, what it could stand for on any filling of the board."""
        ranges = [(cage.expression, cage.totals(board)) for cage in self.cages]
        limits = algebra.letter_limits((e, totals[0], totals[-1]) for e, totals in ranges)
        found = {}
        for letter, limit in sorted(limits.items()):
            if 2 * limit >= MOST_NUMBERS:
                raise UnsupportedError(f"the letter {letter} can stand for too many numbers")
            alone = [(e, totals) for e, totals in ranges if algebra.letters_of(e) == [letter]]
            found[letter] = [
                number
                for number in range(-limit, limit + 1)
                if all(algebra.value_of(e, {letter: number}) in totals for e, totals in alone)
            ]
        return found

    def holds(self, grid: Grid) -> bool:
        numbers = self.numbers(grid.board)
        totals = [(cage.expression, sum(grid.digits(cage.cells))) for cage in self.cages]

        def completes(chosen: dict[str, int]) -> bool:
            ready = ((e, total) for e, total in totals if set(algebra.letters_of(e)) <= set(chosen))
            if any(algebra.value_of(e, chosen) != total for e, total in ready):
                return False
            unset = [[x for x in algebra.letters_of(e) if x not in chosen] for e, _ in totals]
            if not any(unset):
                return True
            letter = min(filter(None, unset), key=len)[0]
            return any(
                completes({**chosen, letter: number})
                for number in numbers[letter]
                if not (self.distinct and number in chosen.values())
            )

        return completes({})

    def compile(self, build: Builder) -> None:
        numbers = self.numbers(build.board)
        if not all(numbers.values()):
            build.impossible("a letter has no number that gives its cage a possible total")
            return
        letters = {
            x: build.choice(number_variable(f"letter {x}", each, "letter", (), shown=True))
            for x, each in numbers.items()
        }
        for a, b in combinations(letters.values(), 2) if self.distinct else ():
            build.different(a, b)
        for cage in self.cages:
            name = f"the {algebra.written(cage.expression)} cage at {min(cage.cells)}"
            open_piece(build, name, cage.cells)
            if (form := algebra.linear(cage.expression)) is None:
                _tabulate(build, cage, letters)
            else:
                terms = [(v, 1) for v in build.digits(cage.cells)]
                terms += [(letters[x], -k) for x, k in form.items() if x]
                build.sum(terms, form.get("", 0), form.get("", 0))

    def name(self, board: Board) -> str:
        return "the lettered cages"

    def statement(self, board: Board) -> str:
        different = "different " if self.distinct else ""
        return (
            f"Each letter stands for a {different}whole number. The digits in a lettered cage add "
            "up to its expression."
        )

    def drawn_cells(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(cell for cage in self.cages for cell in cage.cells))


def _tabulate(build: Builder, cage: LetteredCage, letters: dict[str, int]) -> None:
    used, text = algebra.letters_of(cage.expression), algebra.written(cage.expression)
    variables = [build.variables[letters[x]] for x in used]
    if prod(variable.domain.bit_count() for variable in variables) > MOST_READINGS:
        raise UnsupportedError(f"the letters of {text} can stand for too many numbers")
    total = cage_total(build, cage.cells)
    totals, rows = set(bits(build.variables[total].domain)), []
    for codes in product(*(bits(variable.domain) for variable in variables)):
        chosen = {x: int(v.number(c)) for x, v, c in zip(used, variables, codes, strict=True)}
        if (value := algebra.value_of(cage.expression, chosen)) is not None and value in totals:
            rows.append((value, *codes))
    scope = (total, *(letters[x] for x in used))
    table = Table(build.clue, scope, tuple(rows), says=f"{{0}} is {text}")
    build.add(table)
    build.publish(LetteredTotal(build.clue, scope, table))
