"""One thing counted over two sets of cells, blue and orange, which mostly cancel.

`digits` is the set whose copies are counted, or 0 if the cells' digits are added up.
"""

from enum import IntEnum
from typing import NamedTuple

from stepsolver.constraints import FINDING, Constraint, Model, Sum, WeightedSum
from stepsolver.statements.claims import Claim
from stepsolver.statements.ways import has_own_name
from stepsolver.values import value


class Colour(IntEnum):
    """As the sign of its cells in the count."""

    BLUE = 1
    ORANGE = -1
    BOTH = 0


class Amount(NamedTuple):
    """low ≤ Σ coefficient × worth ≤ high, by some constraints. It is counted so many `times`."""

    terms: tuple[tuple[int, int], ...]
    low: int | None
    high: int | None
    by: tuple[Constraint, ...] = ()
    times: int = 1
    working: tuple[int, ...] = ()
    """For a total, the digits that make its bound."""

    @property
    def bound(self) -> int:
        return (self.high if self.low is None else self.low) or 0

    def is_named(self, model: Model) -> bool:
        """The name of its house or clue tells which cells are meant, and is shorter than theirs."""
        clue = self.by[0].clue
        is_whole = {(model.index.get(cell), 1) for cell in clue.cells} == set(self.terms)
        is_pair = len(self.terms) == 2 and not isinstance(self.by[0], Sum)
        is_known = clue.is_house or (has_own_name(clue, model) and not is_pair)
        return is_whole and is_known and all(c.clue is clue or c.clue.is_house for c in self.by[1:])

    def demand(self, digits: int, model: Model) -> Constraint:
        variables, coefficients = tuple(v for v, _ in self.terms), tuple(k for _, k in self.terms)
        if not digits:
            return Sum(FINDING, variables, coefficients, self.low, self.high)
        codes = range(model.symbols.bit_length())
        weights = tuple(tuple(k * (digits >> code & 1) for code in codes) for k in coefficients)
        return WeightedSum(FINDING, variables, weights, self.low, self.high)


@value
class Amounts(Claim):
    digits: int
    colour: Colour
    amounts: tuple[Amount, ...]

    def meaning(self, model: Model) -> list[Constraint]:
        return [amount.demand(self.digits, model) for amount in self.amounts]

    def named(self) -> tuple[Constraint, ...]:
        return tuple(c for amount in self.amounts for c in amount.by)


@value
class Laid(Amounts):
    """The houses and clues that make up one colour, or that set cells of one against the other."""

    opens: bool = False
    """It is the first, and says what is counted."""


@value
class Lead(Amounts):
    """By how much the blue cells that do not cancel are ahead of the orange ones."""


@value
class Reach(Amounts):
    """The most that what is left of blue can come to, or the least for orange, piece by piece."""

    @property
    def total(self) -> int:
        return sum(amount.times * amount.bound for amount in self.amounts)


@value
class Margin(Amounts):
    """What is left of each colour is within `spare` of its reach. The variables are cells of the
    conclusion that count more than once."""

    spare: int
