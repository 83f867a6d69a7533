"""What is said of a digit by its letter, before anyone knows which digit it is."""

from collections.abc import Iterable
from itertools import pairwise

from stepsolver.constraints import FINDING, AllDifferent, Constraint, Model, Relation, Sum, any_of
from stepsolver.constraints.bits import bits
from stepsolver.statements.claims import Claim, Sees, Total
from stepsolver.values import value


def equalities(model: Model, among: Iterable[Constraint]) -> tuple[Relation, ...]:
    """The constraints that say of two cells just that they hold the same digit."""
    relations = (c for c in among if isinstance(c, Relation) and c.op == "equal")
    return tuple(c for c in relations if model.on_cells(c) and not c.bookkeeping)


def own_equalities(model: Model) -> tuple[Relation, ...]:
    return equalities(model, model.constraints)


def copies_by_cell(links: Iterable[Relation]) -> dict[int, int]:
    """For each cell that has a copy, the mask of all the cells with its digit."""
    copies: dict[int, int] = {}
    for first, second in (link.variables for link in links):
        cells = copies.get(first, 1 << first) | copies.get(second, 1 << second)
        copies |= dict.fromkeys(bits(cells), cells)
    return copies


def _same(first: int, second: int) -> Sum:
    return Sum(FINDING, (first, second), (1, -1), 0, 0)


@value
class Equal(Claim):
    """The cells hold one digit."""

    def meaning(self, model: Model) -> list[Constraint]:
        return [_same(*pair) for pair in pairwise(self.variables)]


@value
class Lettered(Equal):
    """It has this letter from here on."""

    letter: str


@value
class Called(Claim):
    """The letters that a step's cells have by now. Those `by_letter` go by that alone."""

    letters: tuple[str, ...] = ()
    by_letter: tuple[int, ...] = ()
    compared: tuple[int, ...] = ()
    """The step relies on these having the same letter as another, so it is given beside them."""

    def meaning(self, model: Model) -> list[Constraint]:
        return []


@value
class LetterPlaces(Claim):
    """The house has the digit of `cell` in one of the variables."""

    cell: int
    home: Constraint
    also: tuple[int, ...] = ()
    """With one place: the cells that get the letter as copies of the one that is found."""

    def meaning(self, model: Model) -> list[Constraint]:
        somewhere = any_of(FINDING, ([_same(self.cell, v)] for v in self.variables))
        return [somewhere, *(_same(self.cell, v) for v in self.also)]


@value
class Unlike(Claim):
    """The one variable does not hold the digit of `cell`."""

    cell: int

    def meaning(self, model: Model) -> list[Constraint]:
        return [AllDifferent(FINDING, (*self.variables, self.cell))]


@value
class SeesCopies(Sees):
    """The one variable differs from the `others`, since it or a copy of it sees a copy of each:
    the one in the same place in `seen`."""

    seen: tuple[int, ...]
    links: tuple[tuple[Relation, ...], ...]
    """For each of the `others`, the equalities that lead to that copy."""
    apart: tuple[Constraint, ...]
    """Why the cells see each other."""

    def named(self) -> tuple[Constraint, ...]:
        return (*(link for route in self.links for link in route), *self.apart)


@value
class InLetters(Total):
    """The total of `home`, with each of the `traded` cells in place of its copies."""

    home: Constraint | None = None
    traded: tuple[int, ...] = ()
