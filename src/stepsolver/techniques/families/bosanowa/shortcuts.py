"""What players learn to read off a tile's equation without working through it."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits, highest, is_single, lowest, span, union
from stepsolver.rules.families.bosanowa import Tile
from stepsolver.statements import bosanowa as claims
from stepsolver.statements.bosanowa import ANY, Case, Side
from stepsolver.techniques.families.bosanowa import sets
from stepsolver.techniques.families.bosanowa.deduction import Account, Deduction, Finding, Masks
from stepsolver.techniques.families.bosanowa.equation import Outlay, gaps_of, state_misses

MOST_NEIGHBOUR_PAIRS = 4
"""Each pair has three cases: above both, between them and below both."""


@dataclass(slots=True)
class EndOfLine(Deduction):
    """x = |x − n| makes n twice x, unless n is 0."""

    def finding(self, masks: Masks) -> Finding | None:
        end, near = self.tile.number, self.tile.sides[0].near
        allowed = {end: sets.divided(masks[near], 2), near: sets.times(2, masks[end])}
        return None if masks[near] & 1 else Finding(allowed)

    def explain(self, account: Account) -> Sequence[Constraint]:
        account.state(claims.EndsALine, self.tile, self.tile.sides, by=[self.tile.equation])
        return []


@dataclass(slots=True)
class BesideAnEnd(Deduction):
    """A corridor tile spends half on the end beside it, so the gap ahead is the other half.

    The tile ahead is then one half or three halves.
    """

    end: Tile
    ahead: Side

    def premises(self) -> tuple[int, ...]:
        return self.ahead.gap, self.ahead.near, self.tile.number

    def finding(self, masks: Masks) -> Finding | None:
        gap, near, own = self.premises()
        halves = sets.divided(masks[own], 2)
        steps = halves & masks[gap]
        fitting = sets.times(2, masks[gap] & (masks[near] | sets.divided(masks[near], 3)))
        allowed = {own: fitting, gap: halves, near: steps | sets.times(3, steps)}
        return None if masks[own] & 1 else Finding(allowed)

    def explain(self, account: Account) -> Sequence[Constraint]:
        sides = (*self.tile.others(self.ahead), self.ahead)
        account.state(claims.Halves, self.tile, sides, by=[self.end.equation, self.tile.equation])
        return [self.ahead.distance]


def flanked_by(first: int, second: int) -> int:
    """What a tile with just these neighbours can be: above both, between them, or below both."""
    low, high = sorted((first, second))
    third, rest = divmod(low + high, 3)
    between, below = high - low >= low, not rest and third < low
    return 1 << low + high | between << high - low | below << third


@dataclass(slots=True)
class TwoNeighbours(Deduction):
    """x = |x − a| + |x − b| makes x their sum, their difference or a third of their sum."""

    def finding(self, masks: Masks) -> Finding | None:
        first, second = (masks[side.near] for side in self.tile.sides)
        if (count := first.bit_count() * second.bit_count()) > MOST_NEIGHBOUR_PAIRS:
            return None
        allowed = union(flanked_by(*pair) for pair in product(bits(first), bits(second)))
        return Finding({self.tile.number: allowed}, 2 * count)

    def explain(self, account: Account) -> Sequence[Constraint]:
        tile = self.tile
        pairs = product(*(bits(account.masks[side.near]) for side in tile.sides))
        outcomes = tuple((*pair, flanked_by(*pair)) for pair in pairs)
        account.state(claims.Flanked, tile, tile.sides, outcomes, by=[tile.equation])
        return []


def parity_terms(tile: Tile, gaps: tuple[int, ...] = ()) -> tuple[int, ...]:
    """The tile is in its equation once for itself and once for each gap, and pairs cancel.

    Some `gaps` are left as they are.
    """
    nears = tuple(side.near for side in tile.sides if side.gap not in gaps)
    return (*gaps, *nears) if len(nears) % 2 else (*gaps, *nears, tile.number)


@dataclass(slots=True)
class Parity(Deduction):
    """A gap is odd or even as the sum of its tiles is, so the terms have an even sum."""

    top: int
    gaps: tuple[int, ...] = ()
    """Those known to be odd or even, though the tiles beyond them are not."""

    def finding(self, masks: Masks) -> Finding | None:
        (target,), terms = self.targets, parity_terms(self.tile, self.gaps)
        known = [sets.parity(masks[v]) for v in terms if v != target]
        if None in known:
            return None
        return Finding({target: sets.alternate(known.count(1) % 2, self.top)})

    def explain(self, account: Account) -> Sequence[Constraint]:
        tile, terms = self.tile, parity_terms(self.tile, self.gaps)
        account.state(claims.EvenSum, tile, tile.sides, terms, by=[tile.equation])
        return []


@dataclass(slots=True)
class Reach(Deduction):
    """The least that the gaps can add up to must not pass the tile.

    That least total, less the tile, is convex in the tile, so the numbers that fit are one run.
    """

    top: int

    def finding(self, masks: Masks) -> Finding | None:
        bounds = self._bounds(masks)

        def fits(number: int) -> bool:
            return sum(_least_gaps(bounds, number)) <= number

        corners = {x for low, high, gap in bounds for x in (low - gap, high + gap)}
        inside = next((x for x in (0, self.top, *corners) if 0 <= x <= self.top and fits(x)), None)
        if inside is None:
            return None
        numbers = range(self.top + 1)
        low = bisect_left(numbers, True, 0, inside, key=fits)
        beyond = bisect_left(numbers, True, inside, key=lambda x: not fits(x))
        return Finding({self.tile.number: span(low, beyond - 1)}, 2)

    def explain(self, account: Account) -> Sequence[Constraint]:
        tile, masks = self.tile, account.masks
        found, bounds = self.finding(masks), self._bounds(masks)
        assert found is not None
        run, domain = found.allowed[tile.number], account.say.model.domains[tile.number]
        below, above = domain & span(0, lowest(run) - 1), domain & ANY << highest(run) + 1
        failed, worse = [], 0
        for beyond, edge in ((below, highest(below)), (above, lowest(above))):
            if beyond & masks[tile.number]:
                sizes = gaps_of(1 << edge, tile.sides, masks)
                least = zip(sizes, _least_gaps(bounds, edge), strict=True)
                gaps = tuple(size if size == 1 << n else ANY << n for size, n in least)
                failed.append(Outlay(1 << edge, gaps, 1))
                worse |= beyond ^ 1 << edge
        account.recall(tile.number)
        state_misses(account, tile, tile.sides, failed, worse)
        return [tile.equation]

    def _bounds(self, masks: Masks) -> list[tuple[int, int, int]]:
        sides = self.tile.sides
        return [(lowest(masks[n]), highest(masks[n]), lowest(masks[g])) for n, g, _ in sides]


def _least_gaps(bounds: list[tuple[int, int, int]], number: int) -> list[int]:
    return [max(low - number, number - high, gap) for low, high, gap in bounds]


@dataclass(slots=True)
class Carry(Deduction):
    """Beside a neighbour a, a tile x has x − |x − a| left for its other gaps.

    That is a itself if x is at least a. Otherwise it is 2x − a, less than a by an even number.
    In a corridor it all goes to the one gap ahead.
    """

    behind: Side
    ahead: Side

    def finding(self, masks: Masks) -> Finding | None:
        return Finding({self.ahead.gap: self._left(masks)})

    def _left(self, masks: Masks) -> int:
        own, carried = masks[self.tile.number], masks[self.behind.near]
        top, odd = highest(carried), sets.parity(carried)
        if len(self.tile.sides) > 2:
            return span(0, top)
        if lowest(own) >= top:
            return carried
        if is_single(carried):
            return carried | sets.minus(sets.times(2, own), carried) & carried - 1
        return span(0, top) if odd is None else sets.alternate(odd, top)

    def explain(self, account: Account) -> Sequence[Constraint]:
        tile, left = self.tile, self._left(account.masks)
        case = Case(account.masks[tile.number], (ANY, left))
        noted = left & account.say.model.domains[self.ahead.gap]
        sides = self.behind, self.ahead
        account.state(claims.Carries, tile, sides, (case,), noted, by=[tile.equation])
        return []
