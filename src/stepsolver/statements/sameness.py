"""What can be said of digits before they are known: that they match others, or their class does."""

from itertools import permutations

from stepsolver.constraints import FINDING, Allowed, Constraint, Count, Model, WeightedSum, any_of
from stepsolver.constraints.bits import bits
from stepsolver.statements.claims import Claim
from stepsolver.values import value


@value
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


@value
class OnlyThese(Claim):
    """No others `among` some cells can be one of `digits`: a house, or the ones named last."""

    among: tuple[int, ...]
    digits: int
    home: Constraint | None = None

    def meaning(self, model: Model) -> list[Constraint]:
        return [Allowed(FINDING, (v,), ~self.digits) for v in self.among if v not in self.variables]


@value
class Coloured(Claim):
    """The first team is all in one of the two classes, and the second, if any, in the other."""

    teams: tuple[tuple[int, ...], ...]
    classes: tuple[int, ...]
    colours: tuple[str, ...] = ()
    """Those that the teams get here."""

    def meaning(self, model: Model) -> list[Constraint]:
        ways = (zip(self.teams, order, strict=False) for order in permutations(self.classes))
        return [any_of(FINDING, ([Allowed(FINDING, *each) for each in way] for way in ways))]


@value
class SameClass(Claim):
    """The cells are all in one of the classes."""

    classes: tuple[int, ...]

    def meaning(self, model: Model) -> list[Constraint]:
        return [any_of(FINDING, ([Allowed(FINDING, self.variables, c)] for c in self.classes))]


@value
class OtherClasses(Claim):
    """No two of the cells are in one class."""

    classes: tuple[int, ...]

    def meaning(self, model: Model) -> list[Constraint]:
        size = len(self.variables)
        return [Count(FINDING, self.variables, (each,) * size, 0, 1) for each in self.classes]


@value
class ClassCount(Claim):
    """The house has at least, or at most, one cell in a class for each of the `parts`."""

    home: Constraint
    digits: int
    classes: tuple[int, ...]
    parts: tuple[tuple[int, ...], ...]
    is_least: bool

    def meaning(self, model: Model) -> list[Constraint]:
        size, parts = len(self.variables), len(self.parts)
        low, high = (parts, size) if self.is_least else (0, parts)
        return [Count(FINDING, self.variables, (self.digits,) * size, low, high)]
