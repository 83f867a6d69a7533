"""A tile's equation worked in both directions: from its gaps to it, and from it to one gap."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits, highest, is_single, lowest, span, union
from stepsolver.rules.families.bosanowa import Tile
from stepsolver.statements.bosanowa import ANY, Case, Leaves, Misses, Side, Spends
from stepsolver.techniques.families.bosanowa.deduction import Account, Deduction, Finding, Masks
from stepsolver.techniques.families.bosanowa.sets import (
    distances,
    either_side,
    minus,
    simplified,
    total,
)
from stepsolver.techniques.sizes import MOST_CASES

MOST_TRIED = 24


class Outlay(NamedTuple):
    """What a tile that is one of `own` spends on some sides, and the sums that it takes to add."""

    own: int
    gaps: tuple[int, ...]
    sums: int

    @property
    def rest(self) -> int:
        return minus(self.own, total(self.gaps))

    @property
    def fails(self) -> bool:
        """Of an outlay on every side."""
        return not total(self.gaps) & self.own


def gaps_of(own: int, sides: Sequence[Side], masks: Masks) -> tuple[int, ...]:
    """What each side's gap may be, by its two tiles and by what was found of the gap itself."""
    return tuple([distances(own, masks[near]) & masks[gap] for near, gap, _ in sides])


def outlay(own: int, sides: Sequence[Side], masks: Masks, among: int = 1) -> Outlay:
    """The sums that a step may ask for are shared out `among` some cases."""
    return Outlay(own, *simplified(gaps_of(own, sides, masks), MOST_CASES // max(among, 1)))


def state_misses(
    account: Account, tile: Tile, sides: Sequence[Side], failed: Sequence[Outlay], worse: int = 0
) -> None:
    """Each gap is given only as far as it takes to see the miss."""

    def plainly(own: int, gaps: tuple[int, ...], _: int) -> Case:
        if 0 in gaps:
            return Case(own, tuple(0 if at == gaps.index(0) else ANY for at in range(len(gaps))))
        if sum(map(lowest, gaps)) > highest(own):
            return Case(own, tuple(g if is_single(g) else ANY << lowest(g) for g in gaps))
        if sum(map(highest, gaps)) < lowest(own):
            return Case(own, tuple(g if is_single(g) else span(0, highest(g)) for g in gaps))
        return Case(own, gaps)

    account.state(Misses, tile, *_shown(sides, [plainly(*each) for each in failed]), worse)


def _roughly(failed: Outlay) -> Outlay:
    """With outlines for ragged sets, if it still fails."""
    rough = Outlay(failed.own, *simplified(failed.gaps, MOST_CASES))
    return rough if rough.fails else failed


def _shown(sides: Sequence[Side], cases: list[Case]) -> tuple[list[Side], tuple[Case, ...]]:
    """Without the sides that never matter."""
    kept = [at for at in range(len(sides)) if any(case.gaps[at] != ANY for case in cases)]
    fewer = tuple(Case(own, tuple(gaps[at] for at in kept)) for own, gaps in cases)
    return [sides[at] for at in kept], fewer


@dataclass(slots=True)
class Total(Deduction):
    """The tile is one of the totals that its gaps can make."""

    def finding(self, masks: Masks) -> Finding | None:
        spent = outlay(masks[self.tile.number], self.tile.sides, masks)
        return Finding({self.tile.number: total(spent.gaps)}, spent.sums)

    def explain(self, account: Account) -> Sequence[Constraint]:
        tile = self.tile
        spent = outlay(account.masks[tile.number], tile.sides, account.masks)
        if spent.fails and tile.sides:
            state_misses(account, tile, tile.sides, [spent])
        else:
            account.state(Spends, tile, tile.sides, (Case(spent.own, spent.gaps),))
        return [tile.equation]


@dataclass(slots=True)
class Misfit(Deduction):
    """As some of its numbers, the tile's gaps cannot add up to it."""

    only: int = -1
    """The numbers that are tried."""

    def goes_through(self, v: int) -> bool:
        return v == self.tile.number

    def finding(self, masks: Masks) -> Finding | None:
        tried = masks[self.tile.number] & self.only
        if tried.bit_count() > MOST_CASES:
            return None
        failed = self.failing([{**masks, self.tile.number: 1 << n} for n in bits(tried)])
        gone = sum(each.own for each in failed.values())
        return Finding({self.tile.number: ~gone}, sum(each.sums for each in failed.values()))

    def failing(self, cases: Sequence[Masks]) -> dict[int, Outlay]:
        """By position, the cases in which the equation cannot hold."""
        number, sides = self.tile.number, self.tile.sides
        failed = {at: outlay(case[number], sides, case) for at, case in enumerate(cases)}
        failed = {at: each for at, each in failed.items() if each.fails}
        if sum(each.sums for each in failed.values()) > MOST_CASES:
            failed = {at: outlay(cases[at][number], sides, cases[at], len(failed)) for at in failed}
        return {at: each for at, each in failed.items() if each.fails}

    def fitted(self, masks: Masks) -> Deduction | None:
        """If the cases are too many, keeps as many failing candidates as can be listed.

        They are taken from the ends inwards, so that a range stays a range where it can.
        """
        if self.only:
            return self
        (target,) = self.targets
        numbers = bits(masks[target])
        middle = (numbers[0] + numbers[-1]) / 2
        chosen, room = 0, MOST_CASES
        for number in sorted(numbers, key=lambda x: -abs(x - middle))[:MOST_TRIED]:
            found = replace(self, only=1 << number).finding(masks)
            if found and not found.allowed[target] >> number & 1 and max(found.cases, 1) <= room:
                chosen |= 1 << number
                room -= max(found.cases, 1)
        return replace(self, only=chosen) if chosen else None

    def cut(self, masks: Masks, wanted: Masks) -> Deduction:
        (target,) = self.targets
        return replace(self, only=self.only & wanted[target] & masks[target])

    def explain(self, account: Account) -> Sequence[Constraint]:
        tile, masks = self.tile, account.masks
        tried = masks[tile.number] & self.only & account.wanted[tile.number]
        exact = (Outlay(1 << n, gaps_of(1 << n, tile.sides, masks), 1) for n in bits(tried))
        account.recall(tile.number)
        state_misses(account, tile, tile.sides, [_roughly(each) for each in exact if each.fails])
        return [tile.equation]


@dataclass(slots=True)
class Leftover(Deduction):
    """What the other gaps leave of the tile is the gap on `side`, and that puts the neighbour.

    Taken `by_number`, the tile also loses the numbers that have nothing left.
    """

    side: Side
    by_number: bool = False

    def goes_through(self, v: int) -> bool:
        return self.by_number and v == self.tile.number

    def cases(self, masks: Masks) -> list[Masks] | None:
        own = masks[self.tile.number]
        if not self.by_number:
            return [masks]
        if own.bit_count() > MOST_CASES:
            return None
        return [{**masks, self.tile.number: 1 << n} for n in bits(own)]

    def outlays(self, cases: Sequence[Masks]) -> list[Outlay]:
        others = self.tile.others(self.side)
        return [outlay(case[self.tile.number], others, case, len(cases)) for case in cases]

    def finding(self, masks: Masks) -> Finding | None:
        if (cases := self.cases(masks)) is None:
            return None
        near = gap = dead = sums = 0
        for each in self.outlays(cases):
            rest = each.rest
            near |= either_side(each.own, rest & masks[self.side.gap])
            gap |= rest
            dead |= 0 if rest else each.own
            sums += each.sums
        return Finding({self.side.near: near, self.side.gap: gap, self.tile.number: ~dead}, sums)

    def explain(self, account: Account) -> Sequence[Constraint]:
        tile, side, others = self.tile, self.side, self.tile.others(self.side)
        outlays = self.outlays(self.cases(account.masks) or [])
        if self.by_number:
            account.recall(tile.number)
        if dead := [each for each in outlays if not each.rest]:
            state_misses(account, tile, others, dead)
        if len(dead) < len(outlays) and set(account.wanted) != {tile.number}:
            cases = [self._plainly(each, account) for each in outlays if each.rest]
            shown, cases_shown = _shown((*others, side), cases)
            domain = account.say.model.domains[side.gap] if side.gap in account.wanted else 0
            noted = union(case.gaps[-1] for case in cases) & domain
            by = [tile.equation, *(each.distance for each in others if dead and noted)]
            living = account.knowing(tile.number, sum(case.numbers for case in cases))
            living.state(Leaves, tile, shown, cases_shown, noted, by=by)
        return [side.distance, *[tile.equation] * bool(dead)]

    def _plainly(self, spent: Outlay, account: Account) -> Case:
        """The gaps, each as loosely as comes to the same, and then what they leave."""
        near, gap = account.masks[self.side.near], account.masks[self.side.gap]
        most = span(0, highest(spent.own))

        def rest(gaps: Sequence[int]) -> int:
            return minus(spent.own, total(tuple(each & most for each in gaps)))

        def outcome(left: int) -> tuple[int, int]:
            noted = left if self.side.gap in account.wanted else 0
            return either_side(spent.own, left & gap) & near, noted

        gaps = [each & most for each in spent.gaps]
        for at, size in enumerate(gaps):
            looser = (ANY, ANY << lowest(size), span(0, highest(size)))
            for loose in looser[: 0 if is_single(size) else 1 if size.bit_count() == 2 else 3]:
                if outcome(rest([*gaps[:at], loose, *gaps[at + 1 :]])) == outcome(spent.rest):
                    gaps[at] = loose
                    break
        return Case(spent.own, (*gaps, rest(gaps)))
