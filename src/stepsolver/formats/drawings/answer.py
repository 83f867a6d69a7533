"""A stored answer checks a reading. It chooses and drops rules; no deduction ever sees it."""

from collections.abc import Iterator, Mapping, Sequence

from stepsolver.formats.assembly import declare
from stepsolver.formats.houses import lines_of
from stepsolver.puzzle import Board, Cell, Declaration
from stepsolver.rules import Grid, rule_of


class Answer:
    def __init__(self, board: Board, digits: Mapping[Cell, int], is_strict: bool) -> None:
        """If `is_strict`, a rule fails where the answer has none of the board's digits."""
        self.board, self.is_strict = board, is_strict
        self.grid = Grid(board, {c: digit for c, digit in digits.items() if digit in board.symbols})

    def allows(self, declaration: Declaration) -> bool:
        try:
            return rule_of(declaration, self.board).holds(self.grid) != declaration.negated
        except KeyError:
            return not self.is_strict

    def allows_all(self, declarations: Sequence[Declaration]) -> bool:
        return all(map(self.allows, declarations))

    def allows_given(self, cell: Cell, digit: int) -> bool:
        return self.grid.digit.get(cell, None if self.is_strict else digit) == digit

    def houses_met(self) -> Iterator[Declaration]:
        """Rows, columns or regions: each sort only if all of it holds."""
        lines = lines_of(self.board)
        for sort in (lines[: self.board.rows], lines[self.board.rows :], self.board.regions):
            if self.allows_all(houses := [declare("unique", sorted(house)) for house in sort]):
                yield from houses
