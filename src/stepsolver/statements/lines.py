"""What is said of cells along a line: their order, their classes and the digits left to them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, permutations, product
from typing import Self

from stepsolver.constraints import (
    FINDING,
    Allowed,
    Clue,
    Constraint,
    Count,
    Model,
    Relation,
    Sum,
    any_of,
)
from stepsolver.constraints.bits import bits, mask_of, span
from stepsolver.statements.claims import Claim
from stepsolver.values import value


@value
class Ordered(Claim):
    """Each cell of a tier is less than each cell of the next."""

    tiers: tuple[tuple[int, ...], ...]

    @classmethod
    def of(cls, *tiers: Sequence[int]) -> Self:
        return cls(tuple(v for tier in tiers for v in tier), tuple(map(tuple, tiers)))

    def meaning(self, model: Model) -> list[Constraint]:
        pairs = (pair for tiers in pairwise(self.tiers) for pair in product(*tiers))
        return [Sum(FINDING, pair, (-1, 1), 1, None) for pair in pairs]


@value
class Kept(Claim):
    """Each variable is in the mask that `leaves` gives it."""

    def meaning(self, model: Model) -> list[Constraint]:
        return [Allowed(FINDING, (v,), mask) for v, mask in self.leaves().items()]


@value
class Staircase(Kept):
    """The first cell is from `low` to `high`, and each range is one above the one before."""

    low: int
    high: int

    def leaves(self) -> dict[int, int]:
        return {v: span(self.low, self.high) << at for at, v in enumerate(self.variables)}


@value
class WouldLeave(Claim):
    """For each (digits, left): if the first cell is one of the digits, the rest are in `left`."""

    options: tuple[tuple[int, int], ...]
    order: tuple[int, ...] = ()
    """Two ends of a line. If given, this holds only while the first is less than the second."""

    def meaning(self, model: Model) -> list[Constraint]:
        cell, rest = self.variables[:1], self.variables[1:]
        unless = [[Sum(FINDING, self.order, (1, -1), 0, None)]] if self.order else []
        pairs = (
            ([Allowed(FINDING, cell, ~d)], [Allowed(FINDING, rest, m)]) for d, m in self.options
        )
        return [any_of(FINDING, [*pair, *unless]) for pair in pairs]

    def within(self, masks: Sequence[int]) -> Self:
        own = masks[self.variables[0]]
        theirs = mask_of(digit for v in self.variables[1:] for digit in bits(masks[v]))
        live = tuple((digits & own, left & theirs) for digits, left in self.options if digits & own)
        return replace(self, options=live or self.options)


@value
class Straddle(Claim):
    """The lower of two ends is at most `low`, and the higher at least `high`."""

    low: int
    high: int

    def meaning(self, model: Model) -> list[Constraint]:
        sides = (span(0, self.low), -1 << self.high)
        return [Count(FINDING, self.variables, (side, side), 1, 2) for side in sides]


@value
class Unpartnered(Claim):
    """No cell is any of `digits`, for want of a partner. `twins` have none but themselves."""

    digits: int
    twins: int
    relations: tuple[Relation, ...]
    is_general: bool
    """The cells are all those of one sort of clue."""

    def meaning(self, model: Model) -> list[Constraint]:
        return [Allowed(FINDING, self.variables, ~self.digits)]

    def leaves(self) -> dict[int, int]:
        return dict.fromkeys(self.variables, ~self.digits) if self.is_general else {}


@value
class Classed(Claim):
    """The cells of a team are all in one of the classes, and no two teams share a class."""

    teams: tuple[tuple[int, ...], ...]
    classes: tuple[int, ...]
    clue: Clue
    colours: tuple[str, ...] = ()
    """Those that the teams get here."""

    def take_turns(self, model: Model) -> bool:
        """The teams make up the clue's line, one after the other, and are in that order."""
        line, count = [model.index[cell] for cell in self.clue.cells], len(self.classes)
        return [{*team} for team in self.teams] == [{*line[at::count]} for at in range(count)]

    def meaning(self, model: Model) -> list[Constraint]:
        orders = permutations(self.classes, len(self.teams))
        ways = (zip(self.teams, order, strict=True) for order in orders)
        return [any_of(FINDING, ([Allowed(FINDING, *each) for each in way] for way in ways))]


@value
class InClasses(Kept):
    """Each variable is in its own mask: one of `classes`, or several."""

    masks: tuple[int, ...]
    classes: tuple[int, ...]
    colours: tuple[tuple[str, tuple[int, ...]], ...] = ()
    """Names for cells that the step has shown to share a class."""

    def within(self, masks: Sequence[int]) -> Self:
        def left(v: int, mask: int) -> int:
            return sum(each for each in self.classes if each & mask & masks[v]) or mask

        return replace(self, masks=tuple(map(left, self.variables, self.masks)))

    def leaves(self) -> dict[int, int]:
        return dict(zip(self.variables, self.masks, strict=True))


@value
class Repeats(Claim):
    """Each cell has the digit of one of `others`."""

    others: tuple[int, ...]

    def meaning(self, model: Model) -> list[Constraint]:
        return [
            any_of(FINDING, ([Sum(FINDING, (v, w), (1, -1), 0, 0)] for w in self.others))
            for v in self.variables
        ]


@value
class EachWouldLeave(Claim):
    """The same is true of several cells, each with two neighbours of its own."""

    cases: tuple[WouldLeave, ...]

    def meaning(self, model: Model) -> list[Constraint]:
        return [c for case in self.cases for c in case.meaning(model)]
