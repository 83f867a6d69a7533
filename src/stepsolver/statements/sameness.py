"""What can be said of digits before they are known: that they match others, or their class does."""

from dataclasses import dataclass

from stepsolver.constraints import FINDING, Allowed, Constraint, Model, WeightedSum, any_of
from stepsolver.constraints.bits import bits
from stepsolver.statements.claims import Claim


@dataclass(frozen=True, slots=True)
class SameDigits(Claim):
    """The cells hold the same digits as `others`, and a full set more for each house by which the
    first `added` of `homes` outnumber the rest. They are what those two sides do not share."""

    others: tuple[int, ...]
    homes: tuple[Constraint, ...]
    added: int

    @property
    def surplus(self) -> int:
        return 2 * self.added - len(self.homes)

    def meaning(self, model: Model) -> list[Constraint]:
        signs = [1] * len(self.variables) + [-1] * len(self.others)
        cells, codes = self.variables + self.others, range(model.symbols.bit_length())
        each = (
            tuple(tuple(sign * (code == digit) for code in codes) for sign in signs)
            for digit in bits(model.symbols)
        )
        return [WeightedSum(FINDING, cells, rows, self.surplus, self.surplus) for rows in each]


@dataclass(frozen=True, slots=True)
class OnlyThese(Claim):
    """No others `among` some cells can be one of `digits`: a house, or the ones named last."""

    among: tuple[int, ...]
    digits: int
    home: Constraint | None = None

    def meaning(self, model: Model) -> list[Constraint]:
        return [Allowed(FINDING, (v,), ~self.digits) for v in self.among if v not in self.variables]


@dataclass(frozen=True, slots=True)
class Coloured(Claim):
    """The cells are all among `digits` and the `opposite` ones are not, or the other way round."""

    opposite: tuple[int, ...]
    digits: int

    def meaning(self, model: Model) -> list[Constraint]:
        def reading(side: int) -> list[Allowed]:
            alike = [Allowed(FINDING, (v,), side) for v in self.variables]
            return alike + [Allowed(FINDING, (v,), ~side) for v in self.opposite]

        return [any_of(FINDING, map(reading, (self.digits, ~self.digits)))]
