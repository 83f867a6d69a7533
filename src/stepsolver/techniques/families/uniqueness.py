"""Patterns that would give a second answer. They hold only if the puzzle has just one.

The second answer comes from swapping two digits in each of some empty cells. That must keep every
rule, so no clue may touch those cells, and each group must get back the digits that it gives up.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import AllDifferent, Model
from stepsolver.constraints.bits import bits, highest, is_single, lowest, mask_of, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument, Either, Form, Unique
from stepsolver.techniques.geometry import Geometry, cells_of, cells_with_at_most
from stepsolver.techniques.registry import technique

Corners = tuple[int, int, int, int]
"""In order round a rectangle. The first has only the two digits."""


@dataclass(slots=True)
class ExtraDigits(Reason):
    """`corners` cannot all be within `digits`. Only the `roof` has others, so it has an extra.

    `helpers` see the roof and each other, and with it use up the digits of `extras`.
    """

    corners: Corners
    digits: int
    roof: int
    extras: int
    helpers: int = 0

    def argue(self, step: Step, say: Argument) -> None:
        say.assume(Unique(self.corners, (self.digits,) * 4))
        say.given(bits(mask_of(self.corners) & ~self.roof), self.digits)
        roof, targets, apart = bits(self.roof), cells_of(step.removed), []
        if targets != self.roof:
            say.given(roof, self.digits | self.extras, Form.SHARED)
            say.so(Either(roof, (self.extras,) * len(roof)))
            say.given(bits(self.helpers), self.extras, Form.SHARED)
            apart = say.model.separating(targets, self.roof | self.helpers)
        say.conclude(*apart)


@dataclass(slots=True)
class LockedCorners(Reason):
    """Each of `houses` has `locked` only in its corners; the `floor` has only the two digits."""

    corners: Corners
    digits: int
    floor: int
    locked: int
    houses: tuple[AllDifferent, ...]

    def argue(self, step: Step, say: Argument) -> None:
        say.assume(Unique(self.corners, (self.digits,) * 4))
        say.given(bits(self.floor), self.digits)
        for house in self.houses:
            say.places(house, 1 << self.locked, (v for v in self.corners if v in house.variables))
        say.conclude()


@dataclass(slots=True)
class AllButOnePaired(Reason):
    """Without `digit` in `cell`, the empty `cells` have two candidates, each twice in a group."""

    cells: int
    cell: int
    digit: int

    def argue(self, step: Step, say: Argument) -> None:
        cells = bits(self.cells)
        pairs = (step.before[v] & ~((v == self.cell) << self.digit) for v in cells)
        say.assume(Unique(cells, tuple(pairs)))
        for v in cells:
            say.given([v], step.before[v], silent=v != self.cell)
        say.conclude()


class _Swappable:
    """The cells that only all-different groups touch, and by cell, those groups as a mask."""

    def __init__(self, model: Model) -> None:
        others = (c for c in model.constraints if c not in model.groups)
        self.cells = (1 << model.cell_count) - 1 & ~mask_of(v for c in others for v in c.variables)
        self.groups = [0] * model.cell_count
        for number, group in enumerate(model.groups):
            for v in group.variables:
                self.groups[v] |= 1 << number


def _can_swap(model: Model) -> bool:
    return bool(model.groups) and model.derived(_Swappable).cells.bit_count() >= 4


def _rectangles(state: State) -> Iterator[tuple[Corners, int]]:
    """Four empty cells that share two digits, such that every group has none or one side."""
    swappable = state.model.derived(_Swappable)
    groups, free = swappable.groups, swappable.cells & state.open
    for first in bits(cells_with_at_most(state, 2) & free):
        digits = state.masks[first]
        if is_single(digits):
            continue
        sharing = free & state.places[lowest(digits)] & state.places[highest(digits)]
        for left, right in combinations(bits(sharing & state.peers[first]), 2):
            if groups[left] & groups[right]:
                continue
            for far in bits(sharing & state.peers[left] & state.peers[right] & ~(1 << first)):
                balanced = groups[first] ^ groups[far] == groups[left] ^ groups[right]
                if balanced and not groups[first] & groups[far]:
                    yield (first, left, far, right), digits


@technique(
    "unique-rectangle",
    "Unique rectangle",
    Level.HARD,
    28,
    "If the answer is unique, four corners cannot hold just two digits that could be swapped.",
    when=_can_swap,
    assumes_unique=True,
)
def unique_rectangle(state: State, changed: int) -> Step | None:
    rectangles = list(_rectangles(state))
    for argue in (_extra_digit, _locked_corners, _extra_subset):
        for corners, digits in rectangles:
            roof = mask_of(v for v in corners if state.masks[v] != digits)
            if roof and (step := argue(state, corners, digits, roof)):
                return step
    return None


def _extra_digit(state: State, corners: Corners, digits: int, roof: int) -> Step | None:
    extras = union(state.masks[v] for v in bits(roof)) & ~digits
    reason = ExtraDigits(corners, digits, roof, extras)
    if is_single(roof):
        return Step(reason, ((lowest(roof), digits),))
    if is_single(extras):
        return state.removing(reason, lowest(extras), state.model.derived(Geometry).seeing[roof])
    return None


def _extra_subset(state: State, corners: Corners, digits: int, roof: int) -> Step | None:
    # The roof acts as one cell with the extra digits, and so may complete a naked set.
    masks = state.masks
    least = union(masks[v] for v in bits(roof)) & ~digits
    for members, _ in state.model.derived(Geometry).groups:
        others = members & state.open & ~roof
        narrow = [v for v in bits(others) if masks[v].bit_count() <= 4]
        for size in (1, 2, 3) if not roof & ~members else ():
            for chosen in combinations(narrow, size):
                helpers, extras = mask_of(chosen), least | union(masks[v] for v in chosen)
                targets = bits(others & ~helpers)
                removed = tuple((v, masks[v] & extras) for v in targets if masks[v] & extras)
                if extras.bit_count() == size + 1 and removed:
                    return Step(ExtraDigits(corners, digits, roof, extras, helpers), removed)
    return None


def _locked_corners(state: State, corners: Corners, digits: int, roof: int) -> Step | None:
    # With the other digit in a corner, the locked one would fill the roof corners beside it.
    _, left, far, right = corners
    for locked in bits(digits):
        along = {
            side: house
            for cells, house in state.model.derived(Geometry).houses
            for side in (left, right)
            if cells & state.places[locked] == 1 << far | 1 << side
        }
        sides = [side for side in (left, right) if roof >> side & 1]
        if not sides or any(side not in along for side in sides):
            continue
        floor = mask_of(corners) & ~mask_of(sides) & ~(1 << far)
        reason = LockedCorners(corners, digits, floor, locked, tuple(along[s] for s in sides))
        targets = (far, *sides) if len(sides) == 1 else (far,)
        return state.removing(reason, lowest(digits ^ 1 << locked), mask_of(targets))
    return None


@technique(
    "bug-plus-one",
    "BUG+1",
    Level.HARD,
    29,
    "If the answer is unique, the empty cells cannot all have two candidates "
    "that each occur twice in every house.",
    when=_can_swap,
    assumes_unique=True,
)
def bug_plus_one(state: State, changed: int) -> Step | None:
    empty, odd = state.open, state.open & ~cells_with_at_most(state, 2)
    if not is_single(odd) or empty & ~state.model.derived(_Swappable).cells:
        return None
    cell = lowest(odd)
    if state.masks[cell].bit_count() != 3 or cells_with_at_most(state, 1):
        return None
    for digit in bits(state.masks[cell]):
        places = [cells & empty for cells in state.places]
        places[digit] ^= odd
        groups = state.model.derived(Geometry).groups
        if all((spots & cells).bit_count() in (0, 2) for spots in places for cells, _ in groups):
            return Step(AllButOnePaired(empty, cell, digit), (), ((cell, digit),))
    return None
