"""What can be said of one tile of a chart and its gaps."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple, Self

from stepsolver.constraints import FINDING, Allowed, Constraint, Distance, Model, Sum, any_of
from stepsolver.constraints.bits import highest, mask_of, span
from stepsolver.statements.claims import Among, Claim, Form
from stepsolver.statements.forms import odd_codes
from stepsolver.values import value

ANY = -1
"""The mask of a gap whose size does not matter. `ANY << 3` is "at least 3"."""


class Side(NamedTuple):
    """A tile's neighbour, the gap to it, and what ties the three together."""

    near: int
    gap: int
    distance: Distance


class Case(NamedTuple):
    """If the tile is one of `numbers`, its gaps are within these masks."""

    numbers: int
    gaps: tuple[int, ...]


@value
class AtTile(Claim):
    """About `tile` and some of its sides."""

    tile: int
    sides: tuple[Side, ...]
    known: tuple[Among, ...]
    """Premises of the step, to be recalled where their tiles are named. They are proved there."""
    demands: tuple[Constraint, ...]
    """What naming the tile cites."""

    def within(self, masks: Sequence[int]) -> Self:
        def narrowed(premise: Among) -> Among:
            left = premise.mask & masks[premise.variables[0]]
            return replace(premise, mask=left) if left and premise.form is Form.LISTED else premise

        return replace(self, known=tuple(map(narrowed, self.known)))


@value
class Spends(AtTile):
    """What the tile spends on these sides, case by case."""

    cases: tuple[Case, ...]

    def meaning(self, model: Model) -> list[Constraint]:
        def spent(case: Case) -> list[Constraint]:
            return [_is(side.gap, gap) for side, gap in zip(self.sides, case.gaps, strict=True)]

        return [any_of(FINDING, [[_is(self.tile, ~c.numbers)], spent(c)]) for c in self.cases]


@value
class Misses(Spends):
    """In no case do the gaps add up to the tile, and they overshoot it as any of `worse` too."""

    worse: int = 0

    def meaning(self, model: Model) -> list[Constraint]:
        gaps = {side.gap: 1 for side in self.sides}
        overspent = _sum({**gaps, self.tile: -1}, 1, None)
        further = any_of(FINDING, [[_is(self.tile, ~self.worse)], [overspent]])
        return [*Spends.meaning(self, model), further]


@value
class Leaves(Spends):
    """The last side gets what the others leave. With a mask `noted`, its gap is worth noting."""

    noted: int = 0

    def meaning(self, model: Model) -> list[Constraint]:
        return [*Spends.meaning(self, model), *(_is(v, m) for v, m in self.leaves().items())]

    def leaves(self) -> dict[int, int]:
        return {self.sides[-1].gap: self.noted} if self.noted else {}


@value
class Carries(Leaves):
    """Whatever the tile is, the first side leaves the second no more than that first neighbour."""


@value
class EndsALine(AtTile):
    """The tile is half of its one neighbour, which the step knows not to be 0."""

    def meaning(self, model: Model) -> list[Constraint]:
        near = self.sides[0].near
        return [any_of(FINDING, [[_is(near, 1)], [_sum({self.tile: 2, near: -1}, 0, 0)]])]


@value
class Halves(AtTile):
    """The first side is an end, and each of the two takes half of the tile."""

    def meaning(self, model: Model) -> list[Constraint]:
        return [_sum({side.gap: 2, self.tile: -1}, 0, 0) for side in self.sides]


@value
class Flanked(AtTile):
    """Above both its neighbours, the tile is their sum; between them, their difference; and below
    both, a third of their sum. `outcomes` has each pair of neighbours with what that allows."""

    outcomes: tuple[tuple[int, int, int], ...]

    def meaning(self, model: Model) -> list[Constraint]:
        x, (a, b) = self.tile, (side.near for side in self.sides)
        places = (
            (
                _sum({x: i, a: -i}, 0, None),
                _sum({x: j, b: -j}, 0, None),
                _sum({x: i + j - 1, a: -i, b: -j}, 0, 0),
            )
            for i, j in product((1, -1), repeat=2)
        )
        worked = ((_is(a, ~(1 << m)), _is(b, ~(1 << n)), _is(x, it)) for m, n, it in self.outcomes)
        return [any_of(FINDING, places), *(any_of(FINDING, zip(each)) for each in worked)]


@value
class EvenSum(AtTile):
    """By the tile's equation, `terms` add up to an even number."""

    terms: tuple[int, ...]

    def meaning(self, model: Model) -> list[Constraint]:
        odd = odd_codes(model.symbols | span(0, highest(model.symbols)))
        patterns = product((~odd, odd), repeat=len(self.terms))
        even = (each for each in patterns if each.count(odd) % 2 == 0)
        return [any_of(FINDING, (map(_is, self.terms, each) for each in even))]


@value
class OutOfRange(Claim):
    """The variable would have to be one of `numbers`, and it has none of them."""

    numbers: tuple[int, ...]

    def meaning(self, model: Model) -> list[Constraint]:
        return [_is(self.variables[0], mask_of(self.numbers))]

    @property
    def is_absurd(self) -> bool:
        return True


def _is(v: int, mask: int) -> Constraint:
    return Allowed(FINDING, (v,), mask)


def _sum(terms: dict[int, int], low: int | None, high: int | None) -> Constraint:
    return Sum(FINDING, tuple(terms), tuple(terms.values()), low, high)
