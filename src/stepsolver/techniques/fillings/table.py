"""Every filling of a few positions: one big int for each (position, code), a bit a filling."""

from collections import deque
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import combinations
from math import comb, factorial, prod

from stepsolver.constraints.bits import bits, mask_of, union
from stepsolver.statements import Way
from stepsolver.techniques.fillings.checks import Check, OneOf, Paired, Rows, Tried, Weighed

MOST_CODES = 256
"""A column is built as bytes."""
_MOST_ROWS = 1500
_MOST_ORDERINGS = 50_000
"""Orderings of sets are laid out by shifts, so far more of them are affordable than of rows."""
_MOST_SETS_TRIED = 2000
_WIDEST_SEARCH = 30_000
"""No table is attempted while the candidates multiply to more than this."""


class Table:
    """Holds every filling within `base`, and perhaps others."""

    __slots__ = ("_within", "base", "everything", "holding", "ways")

    def __init__(self, base: tuple[int, ...], count: int, holding: list[list[int]]) -> None:
        self.base = base
        self.everything = (1 << count) - 1
        self.holding = holding
        """By position and code, the fillings that have it there."""
        self.ways: dict[tuple[tuple[int, ...], ...], dict[int, tuple[Way, int]]] = {}
        """By roles and by one filling's number: its combination, and all orderings of that."""
        self._within: list[dict[int, int]] = [{} for _ in base]

    def within(self, at: int, mask: int) -> int:
        """The fillings whose code at a position is in a mask."""
        known = self._within[at]
        mask &= self.base[at]
        if (found := known.get(mask)) is None:
            found = known[mask] = union(map(self.holding[at].__getitem__, bits(mask)))
        return found

    def row(self, filling: int) -> tuple[int, ...]:
        """The codes of one filling, given as its bit."""
        return tuple(
            next(code for code in bits(mask) if column[code] & filling)
            for mask, column in zip(self.base, self.holding, strict=True)
        )


class Shape:
    """A clue without its place on the board. `apart[i]` masks the positions that i differs from."""

    def __init__(
        self, domains: tuple[int, ...], apart: tuple[int, ...], checks: tuple[Check, ...]
    ) -> None:
        self.domains, self.apart, self.checks = domains, apart, checks
        self.distinct = all(mask.bit_count() == len(apart) - 1 for mask in apart)
        opaque = any(isinstance(check, Tried) for check in checks)
        self._most_free = 3 if opaque else 5
        self._widest = _MOST_ROWS if opaque else _WIDEST_SEARCH
        pairs = (check for check in checks if isinstance(check, Paired))
        settled = {c.later for c in pairs if all(mask.bit_count() <= 1 for mask in c.supports)}
        self._free = [at for at in range(len(domains)) if at not in settled]
        self._recent: deque[Table] = deque(maxlen=6)

    def table(self, masks: tuple[int, ...]) -> Table | None:
        """None if there are too many fillings. That depends on the masks alone, not on history:
        where a wider table could be built, a narrower one could too."""
        if self._whole is not None:
            return self._whole
        if not all(masks) or prod(masks[at].bit_count() for at in self._free) > self._widest:
            return None
        for table in self._recent:
            if not any(mask & ~base for mask, base in zip(masks, table.base, strict=True)):
                return table
        built = self._search(masks)
        if built is not None:
            self._recent.append(built)
        return built

    @cached_property
    def _whole(self) -> Table | None:
        sets = self._sets()
        if sets is not None and len(sets) * factorial(len(self.domains)) <= _MOST_ORDERINGS:
            return _orderings(self.domains, sets)
        # Relations alone may leave few fillings of many cells, as on a thermo.
        is_steep = not any(isinstance(check, Weighed | Tried) for check in self.checks)
        is_small = len(self._free) <= self._most_free
        return self._search(self.domains) if is_small or is_steep else None

    def _sets(self) -> list[int] | None:
        """The sets of digits that work, if the digits differ and their order does not matter."""
        size, domain = len(self.domains), self.domains[0]
        if not self.distinct or len(set(self.domains)) > 1:
            return None
        lists = [t.sets for t in self.checks if isinstance(t, OneOf) and len(t.positions) == size]
        sums = [t for t in self.checks if isinstance(t, Weighed) and len(set(t.weights)) == 1]
        if len(lists) + len(sums) < len(self.checks):
            return None
        if lists:
            sets = [s for s in lists[0] if s.bit_count() == size and all(s in o for o in lists)]
        elif comb(domain.bit_count(), size) <= _MOST_SETS_TRIED:
            sets = [mask_of(digits) for digits in combinations(bits(domain), size)]
        else:
            return None
        for check in sums:
            totals = [sum(check.weights[0][code] for code in bits(s)) for s in sets]
            sets = [s for s, total in zip(sets, totals, strict=True) if check.reaches(total, total)]
        return [s for s in sets if not s & ~domain]

    def _search(self, masks: tuple[int, ...]) -> Table | None:
        rows: Rows = [()]
        for at, mask in enumerate(masks):
            allowed = [mask] * len(rows)
            for peer in bits(self.apart[at] & (1 << at) - 1):
                allowed = [m & ~(1 << row[peer]) for m, row in zip(allowed, rows, strict=True)]
            for check in self.checks:
                allowed = check.narrow(at, rows, allowed, masks)
            if sum(map(int.bit_count, allowed)) > _MOST_ROWS:
                return None
            rows = [(*row, c) for row, m in zip(rows, allowed, strict=True) for c in bits(m)]
        holding = [[0] * domain.bit_length() for domain in self.domains]
        for at, column in enumerate(map(bytes, zip(*reversed(rows), strict=True))):
            for code in bits(masks[at]):
                holding[at][code] = int(column.translate(_marker(code)), 2)
        return Table(masks, len(rows), holding)


shape_of = lru_cache(maxsize=2048)(Shape)


@cache
def _marker(code: int) -> bytes:
    """Translates one byte to "1" and every other to "0"."""
    return b"0" * code + b"1" + b"0" * (MOST_CODES - code - 1)


def _orderings(domains: tuple[int, ...], sets: Sequence[int]) -> Table:
    size = len(domains)
    block, ranked = factorial(size), _permutations(size)
    holding = [[0] * domain.bit_length() for domain in domains]
    for number, digits in enumerate(sets):
        for column, by_rank in zip(holding, ranked, strict=True):
            for code, fillings in zip(bits(digits), by_rank, strict=True):
                column[code] |= fillings << number * block
    return Table(domains, block * len(sets), holding)


@cache
def _permutations(size: int) -> list[list[int]]:
    """By position and rank, the permutations that have that rank there."""
    found = [[0] * size for _ in range(size)]
    for first in range(size):
        block = factorial(size - 1)
        found[0][first] = (1 << block) - 1 << first * block
        for at, by_rank in enumerate(_permutations(size - 1), 1):
            for rank, fillings in enumerate(by_rank):
                found[at][rank + (rank >= first)] |= fillings << first * block
    return found
