"""Totals that take more than an equation to say."""

from stepsolver.constraints import FINDING, Constraint, Count, Model, Sum, WeightedSum, any_of
from stepsolver.statements.claims import Claim, Total
from stepsolver.statements.forms import odd_codes
from stepsolver.values import value


@value
class AddsUp(Total):
    """The variables are those of some houses or clues, each counted so many `times`."""

    homes: tuple[Constraint, ...] = ()
    times: int = 1


@value
class Cancelled(Total):
    """What is left when some totals are added, and others taken away, as in the `working`."""

    added: tuple[Constraint, ...] = ()
    taken: tuple[Constraint, ...] = ()
    """The houses and clues, each as often as it is counted. With none, they were just stated."""

    def named(self) -> tuple[Constraint, ...]:
        return self.added + self.taken


@value
class Spare(Claim):
    """Σ coefficient × variable is at most `room` above the `least` that it was just shown to be."""

    coefficients: tuple[int, ...]
    least: int
    room: int

    def meaning(self, model: Model) -> list[Constraint]:
        return [Sum(FINDING, self.variables, self.coefficients, None, self.least + self.room)]


@value
class OddOrEven(Claim):
    """Each group has an odd total, or each has an even one."""

    groups: tuple[tuple[int, ...], ...]
    odd: bool

    def meaning(self, model: Model) -> list[Constraint]:
        def ways(group: tuple[int, ...]) -> list[list[Count]]:
            odds = tuple(odd_codes(model.domains[v]) for v in group)
            return [[Count(FINDING, group, odds, n, n)] for n in range(self.odd, len(group) + 1, 2)]

        return [any_of(FINDING, ways(group)) for group in self.groups]


@value
class Contribute(Claim):
    """Some terms of a weighted sum make at least or at most so much of it."""

    share: WeightedSum

    def meaning(self, model: Model) -> list[Constraint]:
        return [self.share]
