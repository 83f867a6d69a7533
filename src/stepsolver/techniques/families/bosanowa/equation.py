"""A tile's equation worked in both directions: from its gaps to it, and from it to one gap."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits
from stepsolver.techniques.families.bosanowa.argument import Argument, Finding
from stepsolver.techniques.families.bosanowa.chart import Side, View
from stepsolver.techniques.families.bosanowa.sets import either_side, minus, simplified, total
from stepsolver.techniques.families.bosanowa.splits import Split
from stepsolver.techniques.sizes import MOST_CASES

MOST_TRIED = 24


class Tally(NamedTuple):
    """Some of a tile's gaps in one case."""

    case: View
    gaps: tuple[int, ...]
    sums: int


@dataclass(slots=True)
class Equation(Argument):
    split: Split

    def premises(self) -> tuple[int, ...]:
        if partner := self.split.partner:
            return tuple(sorted({*self.star.variables, *partner.variables}, reverse=True))
        return self.star.variables

    def cited(self) -> tuple[Constraint, ...]:
        partner = self.split.partner
        both = (*(partner.constraints if partner else ()), *self.star.constraints)
        return tuple(dict.fromkeys(both))

    def goes_through(self, v: int) -> bool:
        return v in self.split.pinned

    def tally(self, cases: list[View], sides: tuple[Side, ...], among: int) -> list[Tally]:
        """The sums that a step may ask for are shared out `among` some cases."""
        most = MOST_CASES // max(among, 1)
        return [Tally(case, *simplified(self.star.gaps(case, sides), most)) for case in cases]


@dataclass(slots=True)
class Total(Equation):
    """The tile is one of the totals that its gaps can make."""

    def gaps(self, view: View) -> Tally:
        return self.tally([view], self.star.sides, 1)[0]

    def finding(self, view: View) -> Finding | None:
        tally = self.gaps(view)
        return Finding(total(tally.gaps), tally.sums)


@dataclass(slots=True)
class Misfit(Equation):
    """In some cases the gaps cannot add up to the tile. The target is one of the pinned tiles."""

    def misfits(self, cases: list[View]) -> list[Tally]:
        failed = self._failing(cases, 1)
        if sum(tally.sums for tally in failed) > MOST_CASES:
            return self._failing([tally.case for tally in failed], len(failed))
        return failed

    def _failing(self, cases: list[View], among: int) -> list[Tally]:
        tallies = self.tally(cases, self.star.sides, among)
        return [t for t in tallies if not total(t.gaps) & t.case[self.star.tile]]

    def finding(self, view: View) -> Finding | None:
        if (cases := self.split.cases(view)) is None:
            return None
        failed = self.misfits(cases)
        dead = [tally.case for tally in failed]
        kept = 0
        for case in cases:
            if case not in dead:
                kept |= case[self.target]
        listed = len(cases) if self.split.partner else 0
        return Finding(
            kept | ~(view[self.target] & self.split.only), max(listed, sum(t.sums for t in failed))
        )


@dataclass(slots=True)
class SomeMisfits(Misfit):
    """Stands for a split that is too long. The target is its first tile."""

    def fitted(self, view: View) -> Misfit | None:
        """Keeps as many failing candidates as can be listed.

        They are taken from the ends inwards, so that a range stays a range where it can.
        """
        numbers = bits(view[self.target])
        middle = (numbers[0] + numbers[-1]) / 2
        chosen, room = 0, MOST_CASES
        for number in sorted(numbers, key=lambda x: -abs(x - middle))[:MOST_TRIED]:
            found = self._only(1 << number).finding(view)
            if found and not found.allowed >> number & 1 and max(found.cases, 1) <= room:
                chosen |= 1 << number
                room -= max(found.cases, 1)
        return self._only(chosen) if chosen else None

    def _only(self, numbers: int) -> Misfit:
        return Misfit(self.star, self.target, replace(self.split, only=numbers))


@dataclass(slots=True)
class Leftover(Equation):
    """What the other gaps leave of the tile is the gap on `side`, and that puts the neighbour.

    The target is that gap or that neighbour.
    """

    side: Side

    def spending(self, view: View) -> list[Tally] | None:
        cases = self.split.cases(view)
        return None if cases is None else self.tally(cases, self.star.others(self.side), len(cases))

    def leftover(self, tally: Tally) -> int:
        return minus(tally.case[self.star.tile], total(tally.gaps))

    def reached(self, tally: Tally) -> int:
        """What one case allows the target."""
        gap = self.leftover(tally)
        if self.target == self.side.gap:
            return gap
        return either_side(tally.case[self.star.tile], gap & tally.case[self.side.gap])

    def finding(self, view: View) -> Finding | None:
        if (tallies := self.spending(view)) is None:
            return None
        allowed = cases = 0
        for tally in tallies:
            allowed |= self.reached(tally)
            cases += tally.sums
        return Finding(allowed, cases)
