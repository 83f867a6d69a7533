"""Houses and "sees" as masks of cells, for the patterns that are read off the board."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from stepsolver.constraints import Constraint, Count, Model
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.engine import State

_MOST_REMEMBERED = 1 << 16

L = TypeVar("L")


class Watchers(dict[int, int]):
    """By a mask of cells, the cells that see every one of them. Filled in on demand."""

    def __init__(self, peers: tuple[int, ...]) -> None:
        self._peers = peers

    def __missing__(self, cells: int) -> int:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        common = -1 if cells else 0
        for v in bits(cells):
            common &= self._peers[v]
        self[cells] = common
        return common


class Geometry:
    """Get it with `model.derived(Geometry)`."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.digits = bits(model.symbols)
        self.groups = model.group_masks
        self.houses = tuple((cells, group) for cells, group in self.groups if group.full)
        self.seeing = Watchers(model.peers)
        self.required = _required(model, model.constraints)


class _Barren(dict[Hashable, set[Hashable]]):
    """By search, the inputs on which it has found nothing."""


def remembered(state: State, search: Hashable) -> set[Hashable]:
    """The inputs on which a search has found nothing, in this solve and its forks."""
    by_search = state.cache(_Barren)
    barren = by_search.get(search)
    if barren is None or len(barren) > _MOST_REMEMBERED:
        barren = by_search[search] = set()
    return barren


def routes(starts: Iterable[int], ends: Mapping[L, Sequence[int]]) -> dict[int, tuple[L, ...]]:
    """By variable, nearest first, the fewest links that lead to it. Each link has two `ends`."""
    found: dict[int, tuple[L, ...]] = dict.fromkeys(starts, ())
    for v in (queue := list(found)):
        for link, pair in ends.items():
            if v in pair and (other := sum(pair) - v) not in found:
                found[other] = (*found[v], link)
                queue.append(other)
    return found


def has_houses(model: Model) -> bool:
    return bool(model.houses)


def has_peers(model: Model) -> bool:
    return any(model.peers)


def cells_with_at_most(state: State, count: int) -> int:
    """The open cells with no more than `count` candidates."""
    if count <= 3:
        one = two = three = four = 0
        for cells in state.places:
            four |= three & cells
            three |= two & cells
            two |= one & cells
            one |= cells
        return state.open & ~(one, two, three, four)[count]
    masks = state.masks
    return mask_of(v for v in bits(state.open) if masks[v].bit_count() <= count)


def holding(state: State, digits: int) -> int:
    """The cells that may hold one of the digits."""
    cells, places = 0, state.places
    for digit in bits(digits):
        cells |= places[digit]
    return cells


def cells_of(removed: Iterable[tuple[int, int]]) -> int:
    """The variables that lose something, as a mask."""
    return mask_of(v for v, _ in removed)


def needs(state: State) -> Iterator[tuple[Constraint, int, int]]:
    """Each digit that a house, a clue or a finding still needs: (which, digit, its places)."""
    geometry, open_cells = state.model.derived(Geometry), state.open
    for digit, places in enumerate(state.places):
        for cells, house in geometry.houses:
            if (spots := places & cells) and not spots & ~open_cells:
                yield house, digit, spots
    for count in (*geometry.required, *_required(state.model, state.facts)):
        digit = count.masks[0].bit_length() - 1
        if (spots := state.places[digit] & mask_of(count.variables)) and not spots & ~open_cells:
            yield count, digit, spots


def _required(model: Model, constraints: Iterable[Constraint]) -> tuple[Count, ...]:
    return tuple(
        c
        for c in constraints
        if isinstance(c, Count) and c.low >= 1 and len(set(c.masks)) == 1
        if is_single(c.masks[0]) and c.masks[0] & model.symbols and model.on_cells(c)
    )
