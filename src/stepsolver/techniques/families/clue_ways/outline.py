"""What a reader can see in a listed combination, without trying its orderings."""

from collections.abc import Sequence

from stepsolver.constraints import Combinations, Count
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.techniques.fillings import Fillings, Way


class Outline:
    """Each variable keeps those of its candidates that the combination has. Then a digit with one
    place goes there, and a settled digit leaves the cells that it sees."""

    def __init__(self, view: Fillings, way: Way, masks: Sequence[int]) -> None:
        piece = view.piece
        self.roles = [
            ([piece.variables[at] for at in role], codes)
            for role, codes in zip(piece.roles, way.codes, strict=True)
        ]
        own = dict(zip(piece.variables, masks, strict=True))
        self.left = {v: own[v] & mask_of(codes) for members, codes in self.roles for v in members}
        while self._settle(piece.peers):
            pass

    def _settle(self, peers: Sequence[int]) -> bool:
        left, before = self.left, dict(self.left)
        for members, codes in self.roles:
            for code in set(codes) if members[1:] else ():
                bit, count = 1 << code, codes.count(code)
                places = [v for v in members if left[v] & bit]
                if len(places) == count:
                    left.update(dict.fromkeys(places, bit))
                elif sum(left[v] == bit for v in places) == count:
                    left.update({v: left[v] ^ bit for v in places if left[v] != bit})
        for v, mask in before.items():
            if is_single(mask):
                left.update({w: left[w] & ~mask for w in left if peers[v] >> w & 1})
        return left != before

    @property
    def is_broken(self) -> bool:
        """A cell has no digit left, or a digit too few cells."""
        left = self.left
        return not all(left.values()) or any(
            sum(left[v] >> code & 1 for v in members) < codes.count(code)
            for members, codes in self.roles
            for code in codes
        )

    def at_least(self, cells: int, digits: int) -> int:
        """How many of these cells plainly hold one of the digits."""
        found, left = 0, self.left
        for members, codes in self.roles:
            sure = sum(not left[v] & ~digits for v in members if cells >> v & 1)
            elsewhere = sum(bool(left[v] & digits) for v in members if not cells >> v & 1)
            found += max(sure, sum(digits >> code & 1 for code in codes) - elsewhere)
        return found

    def rules_out(self, v: int, gone: int, peers: Sequence[int]) -> bool:
        if v in self.left:
            return not self.left[v] & gone
        return all(self.at_least(peers[v], 1 << digit) for digit in bits(gone))

    def shows(self, fact: Count | Combinations) -> bool:
        """Of a fact that every ordering meets."""
        cells = mask_of(fact.variables)
        if isinstance(fact, Count):
            digits, misses = fact.masks[0], len(fact.variables) - fact.high
            hit, missed = self.at_least(cells, digits), self.at_least(cells, ~digits)
            return hit >= fact.low and missed >= misses
        unsettled = (mask_of(v for v in vs if not is_single(self.left[v])) for vs, _ in self.roles)
        return all(not role & cells or not role & ~cells for role in unsettled)
