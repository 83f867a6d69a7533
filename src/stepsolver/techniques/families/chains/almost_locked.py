"""Cells of one group with one digit more than cells: without any one digit, they hold the rest."""

from collections.abc import Iterator
from typing import NamedTuple

from stepsolver.constraints import AllDifferent
from stepsolver.constraints.bits import bits
from stepsolver.engine import State
from stepsolver.techniques.families.chains.candidates import Layout

LARGEST = 5
_MOST_PARTIAL = 400


class AlmostLocked(NamedTuple):
    group: AllDifferent
    cells: int
    digits: int
    parts: tuple[int, ...]
    """Its candidates for each digit."""


class _LastSets(dict[AllDifferent, tuple[list[int], list[AlmostLocked]]]):
    """By group: its candidates when it was last looked at, and its sets then."""


def almost_locked_sets(state: State) -> list[AlmostLocked]:
    """Those of two cells or more, smallest first."""
    kept = state.cache(_LastSets)
    found: dict[int, AlmostLocked] = {}
    for group in state.model.groups:
        key = [state.masks[v] for v in group.variables]
        if group not in kept or kept[group][0] != key:
            kept[group] = key, list(_sets_in(state, group))
        for als in kept[group][1]:
            found.setdefault(als.cells, als)
    return sorted(found.values(), key=lambda als: len(als.parts))


def _sets_in(state: State, group: AllDifferent) -> Iterator[AlmostLocked]:
    masks, layout = state.masks, state.model.derived(Layout)
    cells = [v for v in sorted(group.variables) if masks[v] & (masks[v] - 1)]
    # All but one of a house's open cells say no more than the one that is left out.
    largest = min(LARGEST, len(cells) - 2 * group.full)
    partial = [(0, 0)]
    for v in cells:
        partial += [
            (chosen | 1 << v, wider)
            for chosen, digits in partial[:_MOST_PARTIAL]
            if (wider := digits | masks[v]).bit_count() <= largest + 1
            if chosen.bit_count() < largest
        ]
    state.budget.spent += 1 + len(partial) // 8
    for chosen, digits in partial:
        if digits.bit_count() == chosen.bit_count() + 1 > 2:
            parts = tuple(layout.of_digit(d, state.places[d] & chosen) for d in bits(digits))
            yield AlmostLocked(group, chosen, digits, parts)
