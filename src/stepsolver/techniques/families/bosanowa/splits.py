"""The ways to go through a tile's equation: at once, number by number, or with a second tile."""

from dataclasses import dataclass

from stepsolver.constraints.bits import bits
from stepsolver.techniques.families.bosanowa.chart import Side, Star, View
from stepsolver.techniques.families.bosanowa.sets import (
    either_side,
    minus,
    simplified,
    total,
)
from stepsolver.techniques.sizes import MOST_CASES


@dataclass(frozen=True, slots=True)
class Split:
    """Takes each candidate of the `pinned` tiles as a case. With none pinned there is one case."""

    pinned: tuple[int, ...] = ()
    partner: Star | None = None
    """A second tile, whose equation says which numbers on its `shared` sides go together."""
    shared: tuple[Side, ...] = ()
    only: int = -1
    """The candidates of the first pinned tile that are looked at, when all would be too many."""

    def cases(self, view: View) -> list[View] | None:
        """None if there are too many to list."""
        cases = [view]
        if self.only >= 0:
            cases = [{**view, self.pinned[0]: view[self.pinned[0]] & self.only}]
        for tile in self.pinned:
            options = [(case, self._options(case, tile)) for case in cases]
            if sum(mask.bit_count() for _, mask in options) > MOST_CASES:
                return None
            cases = [{**case, tile: 1 << x} for case, mask in options for x in bits(mask)]
        return cases

    def _options(self, case: View, tile: int) -> int:
        for side in self.shared:
            if side.near == tile and (partner := self.partner):
                own = case[partner.tile]
                spent, _ = simplified(partner.gaps(case, partner.others(side)), MOST_CASES)
                return case[tile] & either_side(own, minus(own, total(spent)) & case[side.gap])
        return case[tile]


AT_ONCE = Split()


def by_number(star: Star) -> Split:
    return Split((star.tile,))


def together(star: Star, partner: Star) -> Split | None:
    """With a neighbour, or with the opposite corner of a 2×2 block. None for any other tile."""
    if beside := tuple(side for side in partner.sides if side.near == star.tile):
        return Split((partner.tile, star.tile), partner, beside)
    nears = [side.near for side in star.sides]
    shared = tuple(side for side in partner.sides if side.near in nears)
    if len(shared) != 2 or partner is star:
        return None
    return Split((partner.tile, *(side.near for side in shared), star.tile), partner, shared)
