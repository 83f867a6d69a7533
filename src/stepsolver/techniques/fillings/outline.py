"""What a reader can see in a listed way, without trying its orderings."""

from collections.abc import Iterable, Sequence

from stepsolver.constraints import Combinations, Constraint, Count
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.constraints.clue import Codes
from stepsolver.statements import Way


class Outline:
    """Each variable keeps those of its candidates that the way has. Then a digit with one
    place goes there, and a settled digit leaves the cells that it sees."""

    def __init__(
        self, slots: Sequence[Sequence[int]], way: Way, masks: Codes, peers: Sequence[int]
    ) -> None:
        self.slots, self.peers = list(zip(slots, way, strict=True)), peers
        self.left = {v: masks[v] & mask_of(codes) for members, codes in self.slots for v in members}
        while self._settle():
            pass

    def _settle(self) -> bool:
        left, peers, before = self.left, self.peers, dict(self.left)
        for members, codes in self.slots:
            for code in set(codes) if len(members) > 1 else ():
                bit, count = 1 << code, codes.count(code)
                places = [v for v in members if left[v] & bit]
                if len(places) == count:
                    for v in places:
                        left[v] = bit
                elif [left[v] for v in places].count(bit) == count:
                    for v in places:
                        left[v] = left[v] ^ bit or bit
        for v, mask in before.items():
            if not mask & (mask - 1):
                seen = peers[v]
                for w in left:
                    if left[w] & mask and seen >> w & 1:
                        left[w] ^= mask
        return left != before

    @property
    def is_broken(self) -> bool:
        """A cell has no digit left, or a digit too few cells."""
        left = self.left
        return not all(left.values()) or any(
            sum(left[v] >> code & 1 for v in members) < codes.count(code)
            for members, codes in self.slots
            for code in codes
        )

    def at_least(self, cells: int, digits: int) -> int:
        """How many of these cells plainly hold one of the digits."""
        found, left = 0, self.left
        for members, codes in self.slots:
            sure = forced = 0
            for code in codes:
                forced += digits >> code & 1
            for v in members:
                if cells >> v & 1:
                    sure += not left[v] & ~digits
                elif left[v] & digits:
                    forced -= 1
            found += max(sure, forced)
        return found

    def rules_out(self, v: int, gone: int) -> bool:
        if v in self.left:
            return not self.left[v] & gone
        return all(self.at_least(self.peers[v], 1 << digit) for digit in bits(gone))

    def agrees(self, lost: Iterable[tuple[int, int]], facts: Iterable[Constraint]) -> bool:
        return all(self.rules_out(v, gone) for v, gone in lost) and all(
            isinstance(fact, Count | Combinations) and self._shows(fact) for fact in facts
        )

    def _shows(self, fact: Count | Combinations) -> bool:
        """Of a fact that every ordering meets."""
        cells = mask_of(fact.variables)
        if isinstance(fact, Count):
            digits, misses = fact.masks[0], len(fact.variables) - fact.high
            hit, missed = self.at_least(cells, digits), self.at_least(cells, ~digits)
            return hit >= fact.low and missed >= misses
        unsettled = (mask_of(v for v in vs if not is_single(self.left[v])) for vs, _ in self.slots)
        return all(not slot & cells or not slot & ~cells for slot in unsettled)
