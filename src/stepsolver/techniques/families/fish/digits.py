"""Runs a search over one digit's places at a time, and only where they are new."""

from collections.abc import Callable

from stepsolver.constraints.bits import bits
from stepsolver.engine import State, Step
from stepsolver.techniques.geometry import Geometry, remembered

Search = Callable[[State, int, int], Step | None]
"""Gets a digit and its open places. Whether it finds a step depends on the places alone."""

_MOST_PLACES = 36
_MOST_TRIES = 400


def each_digit(state: State, search: Search) -> Step | None:
    barren = remembered(state, search)
    for digit, places in enumerate(state.places):
        places &= state.open
        if places.bit_count() > 4 and places not in barren:
            state.budget.spent += 10
            if step := search(state, digit, places):
                return step
            barren.add(places)
    return None


class _Suspects(dict[int, int]):
    """By a digit's places."""


def suspects(state: State, places: int) -> int:
    """The places that a pattern on one digit could rule out. It only spares searches.

    No such pattern takes a place that is part of a way to give every house the digit once.
    """
    if places.bit_count() > _MOST_PLACES:
        return places
    known = state.cache(_Suspects)
    if places not in known:
        if len(known) > _MOST_TRIES:
            known.clear()
        known[places] = _Spreader(state, places).unused()
    return known[places]


class _Spreader:
    def __init__(self, state: State, places: int) -> None:
        self.peers, self.places = state.peers, places
        houses = state.model.derived(Geometry).houses
        self.houses = list({cells & places for cells, _ in houses} - {0})
        self.left = places
        self.tries = _MOST_TRIES

    def unused(self) -> int:
        for v in bits(self.places):
            if self.left >> v & 1:
                self.left &= ~self._spread(v, self.places, self.houses)
        return self.left

    def _spread(self, v: int, free: int, houses: list[int]) -> int:
        """Cells, with `v` among them, that give each house one copy; or 0 if none are found."""
        cell = 1 << v
        free &= ~self.peers[v]
        houses = [spots & free for spots in houses if not spots & cell]
        if not houses:
            return cell
        self.tries -= 1
        tightest = min(houses, key=int.bit_count) if self.tries > 0 else 0
        for w in (*bits(tightest & self.left), *bits(tightest & ~self.left)):
            if others := self._spread(w, free, houses):
                return others | cell
        return 0
