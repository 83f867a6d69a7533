"""What players learn to read off a tile's equation without working through it."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import product

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits, highest, is_single, lowest, mask_of, span
from stepsolver.techniques.families.bosanowa.argument import Argument, Finding
from stepsolver.techniques.families.bosanowa.chart import Side, Star, View
from stepsolver.techniques.families.bosanowa.sets import (
    alternate,
    doubled,
    either_side,
    halved,
    minus,
    parity,
    simplified,
    thirds,
    tripled,
)
from stepsolver.techniques.sizes import MOST_CASES

MOST_NEIGHBOUR_PAIRS = 4
"""Each pair has three cases: above both, between them and below both."""


@dataclass(slots=True)
class EndOfLine(Argument):
    """x = |x − n| makes n twice x, unless n is 0."""

    def finding(self, view: View) -> Finding | None:
        end, near = self.star.tile, self.star.sides[0].near
        if view[near] & 1:
            return None
        return Finding(halved(view[near]) if self.target == end else doubled(view[end]))


@dataclass(slots=True)
class BesideAnEnd(Argument):
    """A corridor tile spends half on the end beside it, so the gap ahead is the other half.

    The tile ahead is then one half or three halves. The target is any of the three.
    """

    end: Star
    ahead: Side

    def premises(self) -> tuple[int, ...]:
        return self.ahead.gap, self.ahead.near, self.star.tile

    def cited(self) -> tuple[Constraint, ...]:
        return self.end.constraints[0], *self.star.constraints

    def finding(self, view: View) -> Finding | None:
        own, near, gap = view[self.star.tile], view[self.ahead.near], view[self.ahead.gap]
        if own & 1:
            return None
        if self.target == self.star.tile:
            return Finding(doubled(gap & (near | thirds(near))))
        if self.target == self.ahead.gap:
            return Finding(halved(own))
        halves = halved(own) & gap
        return Finding(halves | tripled(halves))


@dataclass(slots=True)
class Across(Argument):
    """The neighbour is the tile plus or minus the gap between them."""

    side: Side

    def premises(self) -> tuple[int, ...]:
        return self.side.gap, self.side.near, self.star.tile

    def cited(self) -> tuple[Constraint, ...]:
        return (self.star.constraints[1 + self.star.sides.index(self.side)],)

    def finding(self, view: View) -> Finding | None:
        sets, sums = simplified((view[self.star.tile], view[self.side.gap]), MOST_CASES)
        return Finding(either_side(*sets), sums)


def between(first: int, second: int) -> tuple[int | None, int | None, int | None]:
    """What a tile with just these neighbours is if it lies above both, between, or below both."""
    low, high = sorted((first, second))
    third, rest = divmod(low + high, 3)
    return (
        low + high,
        high - low if high - low >= low else None,
        third if not rest and third < low else None,
    )


@dataclass(slots=True)
class TwoNeighbours(Argument):
    """x = |x − a| + |x − b| makes x their sum, their difference or a third of their sum."""

    def finding(self, view: View) -> Finding | None:
        first, second = (view[side.near] for side in self.star.sides)
        count = first.bit_count() * second.bit_count()
        if count > MOST_NEIGHBOUR_PAIRS:
            return None
        pairs = product(bits(first), bits(second))
        return Finding(mask_of(x for p in pairs for x in between(*p) if x is not None), 2 * count)


@dataclass(slots=True)
class Parity(Argument):
    """A gap is odd or even as the sum of its tiles is, so the `terms` have an even sum."""

    top: int

    def terms(self) -> list[int]:
        """The tile is in the sum once for itself and once for each gap, and pairs cancel."""
        nears = [side.near for side in self.star.sides]
        return nears if len(nears) % 2 else [*nears, self.star.tile]

    def finding(self, view: View) -> Finding | None:
        known = [parity(view[v]) for v in self.terms() if v != self.target]
        return None if None in known else Finding(alternate(known.count(1) % 2, self.top))


@dataclass(slots=True)
class Reach(Argument):
    """The least that the gaps can add up to must not pass the tile.

    That least total, less the tile, is convex in the tile, so the numbers that fit are one run.
    """

    top: int

    def least_gaps(self, view: View, number: int) -> list[int]:
        return [max(low - number, number - high, gap) for low, high, gap in self._bounds(view)]

    def best(self, view: View) -> int:
        """The number at which the gaps pass the tile by least."""
        bounds = self._bounds(view)
        corners = {x for low, high, gap in bounds for x in (low - gap, high + gap)}
        numbers = sorted(x for x in {0, self.top, *corners} if 0 <= x <= self.top)
        return min(numbers, key=lambda x: _excess(bounds, x))

    def finding(self, view: View) -> Finding | None:
        bounds, best = self._bounds(view), self.best(view)
        if _excess(bounds, best) > 0:
            return Finding(0)
        numbers = range(self.top + 1)
        low = bisect_left(numbers, True, 0, best, key=lambda x: _excess(bounds, x) <= 0)
        beyond = bisect_left(numbers, True, best, key=lambda x: _excess(bounds, x) > 0)
        return Finding(span(low, beyond - 1), 2)

    def _bounds(self, view: View) -> list[tuple[int, int, int]]:
        return [(lowest(view[n]), highest(view[n]), lowest(view[g])) for n, g in self.star.sides]


def _excess(bounds: list[tuple[int, int, int]], number: int) -> int:
    return sum([max(low - number, number - high, gap) for low, high, gap in bounds]) - number


@dataclass(slots=True)
class Carry(Argument):
    """Beside a neighbour a, a tile x has x − |x − a| left for its other gaps.

    That is a itself if x is at least a. Otherwise it is 2x − a, less than a by an even number.
    In a corridor it all goes to the one gap ahead, which is the target.
    """

    behind: Side

    def climbs(self, view: View) -> bool:
        return lowest(view[self.star.tile]) >= highest(view[self.behind.near])

    def finding(self, view: View) -> Finding | None:
        carried = view[self.behind.near]
        if len(self.star.sides) > 2:
            return Finding(span(0, highest(carried)))
        if self.climbs(view):
            return Finding(carried)
        if is_single(carried):
            return Finding(carried | minus(doubled(view[self.star.tile]), carried) & carried - 1)
        odd = parity(carried)
        top = highest(carried)
        return Finding(span(0, top) if odd is None else alternate(odd, top))
