"""Sandwich sums."""

from typing import ClassVar, Literal

from stepsolver.constraints import Builder, Cases
from stepsolver.puzzle import Board
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import Digit, Num, Path
from stepsolver.rules.sightlines import crust_span, is_house, line_name
from stepsolver.statements.outside import Stretch

_BEFORE, _CLOSED = "before", "closed"
Reading = str | tuple[int, int]
"""How far a reader of the line has got; between the crusts, the first crust and the sum so far."""


class SandwichStretch(Stretch):
    """The crusts of a house, and the filling between them."""


class Sandwich(Rule):
    """The digits between the two crusts add up to `sum`. The crusts are the earliest copies of the
    board's first and last symbols; with `crusts`, the first two cells that hold either digit. A
    line that lacks a crust passes, unless `endpointOccurrences` asks for exactly one of each."""

    kind: ClassVar[str] = "sandwich"
    syntax: ClassVar[str] = "sandwich r1c1-r1c2-r1c3-r1c4-r1c5-r1c6 sum 7"

    cells: Path
    sum: Num
    crusts: tuple[Digit, Digit] | None = None
    endpoint_occurrences: Literal["none", "exactly-one", "at-most-one"] = "none"

    def crust_digits(self, board: Board) -> tuple[int, int]:
        return self.crusts or (board.symbols[0], board.symbols[-1])

    def holds(self, grid: Grid) -> bool:
        digits, crusts = grid.digits(self.cells), self.crust_digits(grid.board)
        if self.crusts:
            ends = [at for at, digit in enumerate(digits) if digit in crusts][:2]
        else:
            least, most = self._copies()
            if not all(least <= digits.count(crust) <= most for crust in crusts):
                return False
            ends = sorted({digits.index(crust) for crust in crusts if crust in digits})
        return len(ends) < 2 or sum(digits[ends[0] + 1 : ends[1]]) == self.sum

    def _copies(self) -> tuple[int, int]:
        """How often each crust may occur."""
        limits = {"exactly-one": (1, 1), "at-most-one": (0, 1)}
        return limits.get(self.endpoint_occurrences, (0, len(self.cells)))

    def compile(self, build: Builder) -> None:
        crusts = self.crust_digits(build.board)
        says = f"the digits between {crusts[0]} and {crusts[1]} add up to {self.sum}"
        if crusts[0] != crusts[1] and is_house(build, self.cells):
            self._compile_by_span(build, crusts, says)
        else:
            self._compile_by_reading(build, crusts, says)

    def _compile_by_span(self, build: Builder, crusts: tuple[int, int], says: str) -> None:
        span = crust_span(build, self.cells, crusts)
        extents, branches = span.extents(summed=True), {}
        for extent in extents:
            with build.branch() as branches[extent.code]:
                build.sum([(v, 1) for v in extent.summed], self.sum, self.sum)
        with build.noting(Cases) as rules:
            build.cases(span.variable, branches, says)
        if not self.sum % 1:
            names = "the sandwich", build.clue.name
            parts = span.variables, span.line, extents, int(self.sum), tuple(rules)
            build.publish(SandwichStretch(build.clue, *parts, *names, (span.definition,)))

    def _compile_by_reading(self, build: Builder, crusts: tuple[int, int], says: str) -> None:
        digits = build.digits(self.cells)
        if not self.crusts and self.endpoint_occurrences != "none":
            for crust in crusts:
                how_often = self.endpoint_occurrences.replace("-", " ")
                tests = [(v, 1 << crust) for v in digits]
                build.count(tests, *self._copies(), f"the line has {how_often} {crust}")

        def move(state: Reading, digit: int) -> Reading | None:
            if isinstance(state, str):
                return (digit, 0) if state == _BEFORE and digit in crusts else state
            opener, total = state
            if digit in crusts and (self.crusts or digit != opener):
                return _CLOSED if total == self.sum else None
            # Past the sum every total is alike: the other crust must never come.
            return opener, min(total + digit, int(self.sum) + 1)

        def words(state: Reading) -> str:
            if isinstance(state, str):
                return "no crust yet" if state == _BEFORE else "a finished sandwich"
            return f"{state[1] if state[1] <= self.sum else 'too much'} after a {state[0]}"

        start: Reading = _BEFORE
        build.automaton(digits, start, move, lambda _: True, says, words)

    def name(self, board: Board) -> str:
        return f"the {self.sum} sandwich in {line_name(board, self.cells)}"

    def statement(self, board: Board) -> str:
        first, last = self.crust_digits(board)
        return f"A sandwich clue adds up the digits between the {first} and the {last} of its line."
