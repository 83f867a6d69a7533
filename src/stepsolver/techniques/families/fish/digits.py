"""Runs a search over one digit's places at a time, and only where they are new."""

from collections.abc import Callable

from stepsolver.engine import State, Step
from stepsolver.techniques.geometry import remembered

Search = Callable[[State, int, int], Step | None]
"""Gets a digit and its open places. Whether it finds a step depends on the places alone."""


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
