"""A few cells with two or three candidates that put a digit in one of two or three places."""

from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import AllDifferent
from stepsolver.constraints.bits import bits, is_single, lowest
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument
from stepsolver.techniques.geometry import Geometry, cells_with_at_most, has_houses, has_peers
from stepsolver.techniques.registry import technique


@dataclass(slots=True)
class Wing(Reason):
    """Whatever `pivot` is, one of `holders` is `digit`: the pincers, and perhaps the pivot."""

    pivot: int
    pincers: tuple[int, int]
    digit: int
    holders: int

    def argue(self, step: Step, say: Argument) -> None:
        for v in (self.pivot, *self.pincers):
            say.given([v], step.before[v])
        say.sees([self.pivot], self.pincers)
        say.one_has(1 << self.digit, bits(self.holders), step.changed)
        say.conclude()


@dataclass(slots=True)
class WWing(Reason):
    """Two cells are each `link` or `digit`, and each of `house`'s `spots` for `link` sees one."""

    cells: tuple[int, int]
    digit: int
    link: int
    house: AllDifferent
    spots: tuple[int, int]

    def argue(self, step: Step, say: Argument) -> None:
        digit, link = 1 << self.digit, 1 << self.link
        say.given(self.cells, digit | link)
        say.places(self.house, link, bits(sum(self.spots)))
        for cell, spots in zip(self.cells, self.spots, strict=True):
            say.sees([cell], bits(spots))
        say.one_has(digit, self.cells, step.changed)
        say.conclude()


@technique(
    "xy-wing",
    "XY-wing",
    Level.HARD,
    16,
    "Whichever of its two digits a cell takes, it forces the same digit into one of two others.",
    when=has_peers,
)
def xy_wing(state: State, changed: int) -> Step | None:
    return _wing(state, 2)


@technique(
    "xyz-wing",
    "XYZ-wing",
    Level.HARD,
    24,
    "A cell with three candidates either takes a digit or forces it into one of two others.",
    when=has_peers,
)
def xyz_wing(state: State, changed: int) -> Step | None:
    return _wing(state, 3)


def _wing(state: State, size: int) -> Step | None:
    """The pincers are xz and yz, and the pivot, of this size, is xy or xyz."""
    pairs, masks, peers = cells_with_at_most(state, 2), state.masks, state.peers
    for pivot in bits(pairs if size == 2 else cells_with_at_most(state, 3) & ~pairs):
        own = masks[pivot]
        near = [v for v in bits(pairs & peers[pivot]) if (masks[v] & own).bit_count() == size - 1]
        for first, second in combinations(near, 2):
            shared = masks[first] & masks[second]
            if is_single(shared) and masks[first] ^ masks[second] == own & ~shared:
                holders = 1 << first | 1 << second | bool(own & shared) << pivot
                reason = Wing(pivot, (first, second), lowest(shared), holders)
                targets = state.model.derived(Geometry).seeing[holders]
                if step := state.removing(reason, reason.digit, targets):
                    return step
    return None


@technique(
    "w-wing",
    "W-wing",
    Level.HARD,
    26,
    "Two cells with the same two candidates cannot both take one of them "
    "if that leaves a house no place for it.",
    when=has_houses,
)
def w_wing(state: State, changed: int) -> Step | None:
    alike: dict[int, list[int]] = {}
    for v in bits(cells_with_at_most(state, 2)):
        alike.setdefault(state.masks[v], []).append(v)
    for mask, cells in alike.items():
        for pair in combinations(cells, 2) if not is_single(mask) else ():
            for digit in bits(mask):
                if step := _w_wing(state, pair, digit, lowest(mask ^ 1 << digit)):
                    return step
    return None


def _w_wing(state: State, pair: tuple[int, int], digit: int, link: int) -> Step | None:
    first, second = state.peers[pair[0]], state.peers[pair[1]]
    if not first & second & state.places[digit]:
        return None
    places = state.places[link]
    unseen = places & ~(first | second) | 1 << pair[0] | 1 << pair[1]
    for cells, house in state.model.derived(Geometry).houses:
        spots = cells & places
        if not cells & unseen and spots & ~first and spots & ~second:
            reason = WWing(pair, digit, link, house, (spots & first, spots & ~first))
            return state.removing(reason, digit, first & second)
    return None
