"""Runs a search over one digit's places at a time, and only where they are new."""

from collections.abc import Callable

from stepsolver.constraints.bits import bits
from stepsolver.engine import State, Step
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.geometry import Geometry, remembered

Search = Callable[[State, int, int], Step | None]
"""Gets a digit and its open places. Whether it finds a step depends on the places alone."""

_MOST_PLACES = 36
_MOST_TRIES = 400


def each_digit(search: Search) -> Callable[[State, int], Step | None]:
    def find(state: State, changed: int) -> Step | None:
        barren = remembered(state, search)
        for digit, places in enumerate(state.places):
            places &= state.open
            if places.bit_count() > 4 and places not in barren:
                state.budget.spent += 10
                if step := search(state, digit, places):
                    return step
                barren.add(places)
        return None

    return find


def _suspects(state: State, places: int) -> int:
    """The places that a pattern on one digit could rule out. It only spares searches.

    No such pattern takes a place that is part of a way to give every house the digit once.
    """
    if places.bit_count() > _MOST_PLACES:
        return places
    unused, tries = places, _MOST_TRIES

    def spread(v: int, free: int, houses: list[int]) -> int:
        """Cells, with `v` among them, that give each house one copy; or 0 if none are found."""
        nonlocal tries
        cell = 1 << v
        free &= ~state.peers[v]
        houses = [spots & free for spots in houses if not spots & cell]
        if not houses:
            return cell
        tries -= 1
        tightest = min(houses, key=int.bit_count) if tries > 0 else 0
        for w in (*bits(tightest & unused), *bits(tightest & ~unused)):
            if others := spread(w, free, houses):
                return others | cell
        return 0

    needing = list({cells & places for cells, _ in state.model.derived(Geometry).houses} - {0})
    for v in bits(places):
        if unused >> v & 1:
            unused &= ~spread(v, places, needing)
    return unused


suspects = per_solve(_suspects, most=400)
