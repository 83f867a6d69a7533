"""The part of a clue that lies in some houses, and how much of each set of digits it takes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce

from stepsolver.constraints import Constraint, Count, Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import State
from stepsolver.techniques.caching import gathered, per_solve
from stepsolver.techniques.families.house_counts.vectors import DigitSets
from stepsolver.techniques.fillings import Fillings

_MOST_CELLS = 7


@dataclass(eq=False, slots=True)
class Share:
    """By set of digits, the `least` and `most` of `cells` that can hold one of the set."""

    source: "Fillings | Quota"
    cells: int
    least: int
    most: int
    gain: int
    """How far `least` is above what the cells' candidates show one by one."""


@dataclass(frozen=True, slots=True)
class Quota:
    """A clue or fact that says outright: at least `need` of its cells are among `digits`."""

    count: Count
    digits: int
    need: int


class _SharesByCells(dict[int, Share]):
    """Of one clue's fillings."""


def share_of(fillings: Fillings, cells: int, masks: list[int], sets: DigitSets) -> Share:
    known = fillings.cache(_SharesByCells)
    if cells not in known:
        holdings = frozenset(held for held, _ in fillings.holdings(cells, fillings.alive))
        least, most = _extremes(sets, holdings)
        singly = sum(sets.inside(masks[v]) for v in bits(cells))
        known[cells] = Share(fillings, cells, least, most, least - singly)
    return known[cells]


@lru_cache(maxsize=4096)
def _extremes(sets: DigitSets, holdings: frozenset[tuple[int, ...]]) -> tuple[int, int]:
    counts = [sets.counts(held) for held in holdings]
    return reduce(sets.smaller, counts), reduce(sets.larger, counts)


def _quotas(model: Model, count: Constraint) -> Iterator[Quota]:
    if isinstance(count, Count) and len(set(count.masks)) == 1:
        size, digits = len(count.variables), count.masks[0] & model.symbols
        if model.on_cells(count) and len(set(count.variables)) == size:
            if count.low > 0:
                yield Quota(count, digits, count.low)
            if count.high < size:
                yield Quota(count, model.symbols & ~digits, size - count.high)


@per_solve
def _share_of_quota(state: State, quota: Quota, masks: tuple[int, ...], sets: DigitSets) -> Share:
    own = {v: m for v, m in zip(quota.count.variables, masks, strict=True) if m & quota.digits}
    singly = sum(map(sets.inside, own.values()))
    least = sets.larger(singly, quota.need * sets.inside(quota.digits))
    return Share(quota, mask_of(own), least, least, least - singly)


def quota_shares(state: State, sets: DigitSets) -> Iterator[Share]:
    """Each stated quota that candidates do not yet show, on the cells that can still meet it."""
    for quota in gathered(state, _quotas):
        masks = tuple(state.masks[v] for v in quota.count.variables)
        share = _share_of_quota(state, quota, masks, sets)
        # A quota with too few cells left is broken by itself, and takes nothing from a house.
        if share.gain and share.cells.bit_count() >= quota.need:
            yield share


def shares_in(
    state: State, region: int, clues: list[Fillings], stated: list[Share], sets: DigitSets
) -> tuple[Share, ...]:
    found = [share for share in stated if not share.cells & ~region]
    region &= state.open
    for fillings in clues:
        cells = fillings.part.cells & region
        if 1 < cells.bit_count() <= _MOST_CELLS:
            found.append(share_of(fillings, cells, state.masks, sets))
    return tuple(found)
