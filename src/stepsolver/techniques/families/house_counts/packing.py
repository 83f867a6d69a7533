"""Which shares, no two with a cell in common, together need the most of a set of digits."""

from collections.abc import Sequence

from stepsolver.techniques.families.house_counts.shares import Share
from stepsolver.techniques.families.house_counts.vectors import DigitSets

MOST_SHARES = 6
_MOST_NODES = 400


class Packer:
    """Works out the greatest total gain for every set of digits at once."""

    def __init__(self, shares: Sequence[Share], sets: DigitSets) -> None:
        self._sets = sets
        self._starting: dict[int, dict[int, int]] = {}
        self._clusters: list[int] = []
        self.best = {0: 0}
        for share in shares:
            if share.gain:
                alike = self._starting.setdefault(share.cells & -share.cells, {})
                alike[share.cells] = sets.larger(alike.get(share.cells, 0), share.gain)
                joined = share.cells | sum(c for c in self._clusters if c & share.cells)
                self._clusters = [*(c for c in self._clusters if not c & joined), joined]

    def gain_without(self, cells: int) -> int:
        return sum(self._gain(cluster & ~cells) for cluster in self._clusters)

    def _gain(self, cells: int) -> int:
        if cells not in self.best:
            first = cells & -cells
            best = self._gain(cells ^ first)
            for members, gain in self._starting.get(first, {}).items():
                if not members & ~cells and len(self.best) < _MOST_NODES:
                    best = self._sets.larger(best, gain + self._gain(cells ^ members))
            self.best[cells] = best
        return self.best[cells]


def fewest_shares(gains: Sequence[tuple[Share, int]], wanted: int) -> list[Share] | None:
    """A short list of disjoint shares whose gains, for one set of digits, reach `wanted`."""
    layer: dict[int, tuple[int, list[Share]]] = {0: (0, [])}
    for _ in range(MOST_SHARES + 1):
        following: dict[int, tuple[int, list[Share]]] = {}
        for used, (total, chosen) in layer.items():
            if total >= wanted:
                return chosen
            for share, gain in gains if len(following) < _MOST_NODES else ():
                cells = used | share.cells
                if not used & share.cells and total + gain > following.get(cells, (0,))[0]:
                    following[cells] = total + gain, [*chosen, share]
        layer = following
    return None
