"""So many cells with only so many digits, and so many digits with only so many cells."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter

from stepsolver.constraints import AllDifferent, Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument, Form
from stepsolver.techniques.geometry import (
    Geometry,
    cells_of,
    cells_with_at_most,
    has_houses,
    has_peers,
    holding,
    remembered,
)
from stepsolver.techniques.registry import technique

LARGEST = 8
_MOST_TRIES = 3000
"""Partial sets that one search may try. Only large sets on large boards come near it."""


@dataclass(slots=True)
class NakedSubset(Reason):
    """`cells` all see each other, and have only as many `digits` between them."""

    cells: int
    digits: int

    def argue(self, step: Step, say: Argument) -> None:
        cells = bits(self.cells)
        say.given(cells, self.digits, Form.SHARED)
        group = say.model.group_around(self.cells | cells_of(step.removed))
        if group is None:
            say.sees(cells, cells)
            say.sees(step.changed, cells)
        say.conclude(*filter(None, [group]), allowed=dict.fromkeys(step.changed, ~self.digits))


@dataclass(slots=True)
class HiddenSubset(Reason):
    """In `house`, `digits` have only as many `cells` between them."""

    house: AllDifferent
    cells: int
    digits: int

    def argue(self, step: Step, say: Argument) -> None:
        say.places(self.house, self.digits, bits(self.cells))
        say.conclude(allowed=dict.fromkeys(step.changed, self.digits))


def tight_sets(masks: Sequence[int], size: int) -> list[tuple[int, int]]:
    """Each choice of `size` masks that have just `size` bits between them: (positions, union)."""
    partial = [(1 << i, mask) for i, mask in enumerate(masks)]
    for still in range(size - 2, -1, -1):
        partial = [
            (chosen | 1 << i, wider)
            for chosen, union in partial[:_MOST_TRIES]
            for i in range(chosen.bit_length(), len(masks) - still)
            if (wider := union | masks[i]).bit_count() <= size
        ]
    return partial


def _cliques(state: State, first: int, pool: int, size: int) -> Iterator[tuple[int, int]]:
    """Sets of `size` cells, `first` and some of `pool`, that see each other: (cells, digits)."""
    masks, peers = state.masks, state.peers
    partial = [(1 << first, masks[first], pool, size - 1)]
    for _ in range(_MOST_TRIES):
        if not partial:
            return
        cells, digits, pool, lacking = partial.pop()
        while pool.bit_count() >= lacking:
            v = pool.bit_length() - 1
            pool ^= 1 << v
            if (wider := digits | masks[v]).bit_count() <= size:
                if lacking == 1:
                    yield cells | 1 << v, wider
                else:
                    partial.append((cells | 1 << v, wider, pool & peers[v], lacking - 1))


def _naked(state: State, changed: int, size: int) -> Step | None:
    # The cells use up the digits, so a cell that sees them all has none of them.
    pool = cells_with_at_most(state, size)
    masks, seeing = state.masks, state.model.derived(Geometry).seeing
    for first in bits(pool & changed):
        pool ^= 1 << first
        near = pool & state.peers[first]
        if near.bit_count() < size - 1:
            continue
        # A cell with `size` candidates already has all the set's digits.
        if (own := masks[first]).bit_count() == size:
            near &= ~holding(state, state.model.symbols & ~own)
        for cells, digits in _cliques(state, first, near, size):
            if targets := holding(state, digits) & seeing[cells]:
                removed = tuple((v, masks[v] & digits) for v in bits(targets))
                return Step(NakedSubset(cells, digits), removed)
    return None


def _hidden(state: State, changed: int, size: int) -> Step | None:
    barren, masks = remembered(state, (_hidden, size)), state.masks
    for members, house, marks_in in state.model.derived(_houses):
        # In a fuller house, the other cells are a naked set that is no larger.
        if members & changed and (empty := members & state.open).bit_count() > 2 * size:
            if (marks := marks_in(masks)) in barren:
                continue
            if step := _hidden_in(state, house, empty, size):
                return step
            barren.add(marks)
    return None


def _houses(model: Model) -> list[tuple[int, AllDifferent, Callable[[list[int]], Hashable]]]:
    houses = model.derived(Geometry).houses
    return [(members, house, itemgetter(*house.variables)) for members, house in houses]


def _hidden_in(state: State, house: AllDifferent, empty: int, size: int) -> Step | None:
    # The digits fill the cells, so those have room for nothing else.
    masks, places = state.masks, state.places
    scarce = [d for d, cells in enumerate(places) if 0 < (cells & empty).bit_count() <= size]
    for chosen, cells in tight_sets([places[d] & empty for d in scarce], size):
        digits = mask_of(scarce[i] for i in bits(chosen))
        if removed := tuple((v, masks[v] & ~digits) for v in bits(cells) if masks[v] & ~digits):
            return Step(HiddenSubset(house, cells, digits), removed)
    return None


def _register(sizes: range, word: str, level: Level, naked_cost: int, hidden_cost: int) -> None:
    count = ("two", "three", "four", "five or more")[sizes[0] - 2]
    as_many = "as many" if sizes[1:] else count

    def usable(model: Model) -> Sequence[int]:
        """A large set is looked for only where the rest of its house would be no smaller."""
        return [size for size in sizes if size <= max(4, model.symbols.bit_count() // 2)]

    @technique(
        f"naked-{word}",
        f"Naked {word}",
        level,
        naked_cost,
        f"When {count} cells that see each other have only {as_many} digits between them, "
        "they use those digits up.",
        when=lambda model: has_peers(model) and bool(usable(model)),
    )
    def naked(state: State, changed: int) -> Step | None:
        steps = (_naked(state, changed, size) for size in state.model.derived(usable))
        return next(filter(None, steps), None)

    @technique(
        f"hidden-{word}",
        f"Hidden {word}",
        level,
        hidden_cost,
        f"When {count} digits have only {as_many} places in a house, they fill those places.",
        when=lambda model: has_houses(model) and bool(usable(model)),
    )
    def hidden(state: State, changed: int) -> Step | None:
        steps = (_hidden(state, changed, size) for size in state.model.derived(usable))
        return next(filter(None, steps), None)


_register(range(2, 3), "pair", Level.MEDIUM, 2, 12)
_register(range(3, 4), "triple", Level.MEDIUM, 22, 45)
_register(range(4, 5), "quad", Level.HARD, 20, 50)
_register(range(5, LARGEST + 1), "subset", Level.HARD, 80, 81)
