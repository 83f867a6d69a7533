"""Two clues that share cells, or whose cells see each other."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from stepsolver.engine import State, Step
from stepsolver.techniques.families.clue_ways.clashing import Clashing, compatible
from stepsolver.techniques.families.clue_ways.names import named
from stepsolver.techniques.families.clue_ways.narrowing import candidates_lost, sets_lost
from stepsolver.techniques.fillings import CluePart, Fillings, parts_of
from stepsolver.techniques.fillings.parts import live
from stepsolver.techniques.sizes import MOST_CASES

Sides = tuple[list[int], list[int]]

_SLIGHT = 32
"""A bulkier pair of clues waits until the other hard techniques have nothing."""


class Rivalry(NamedTuple):
    """A part, and another that may rule out some of its fillings."""

    bulk: int
    fillings: Fillings
    other: Fillings


class _Compatible(dict[Fillings, int]):
    """By a rival's fillings, those of one part that go with some of them."""


class _Neighbours(dict[tuple[int, int], Sides]):
    """By a part's scope and reach, the places in a list of scopes that it touches in two variables
    or more: those apart from it, and those that overlap it."""

    scopes: tuple[int, ...] = ()

    def __missing__(self, key: tuple[int, int]) -> Sides:
        own, near = key[0], key[0] | key[1]
        sides: Sides = [], []
        for at, scope in enumerate(self.scopes):
            if (scope & near).bit_count() > 1:
                sides[bool(scope & own)].append(at)
        self[key] = sides
        return sides


def rivalries(
    state: State, parts: tuple[CluePart, ...], overlapping: bool, changed: int
) -> list[Rivalry]:
    """Between these parts and the plain ones, those with the least to read first."""
    against, found = parts_of(state), list[Rivalry]()
    rivals = {
        fillings.part: fillings for fillings in live(state, against) if fillings.part.listable
    }
    scopes = tuple([part.scope for part in against])
    if (near := state.cache(_Neighbours)).scopes != scopes:
        near.clear()
        near.scopes = scopes
        state.budget.spent += len(scopes) ** 2 // 60
    for fillings in rivals.values() if parts is against else live(state, parts):
        part = fillings.part
        if not part.listable or not (part.scope | part.reach) & changed:
            continue
        others = near[part.scope, part.reach][overlapping]
        state.budget.spent += 1 + len(others) // 16
        for theirs in map(against.__getitem__, others):
            if part.linked and not theirs.local:
                continue
            if (part.scope | theirs.scope) & changed and (other := rivals.get(theirs)):
                for one, two in ((fillings, other), (other, fillings))[: 1 + part.linked]:
                    if two.options and one.cache(_Compatible).get(two) != one.alive:
                        bulk = (len(two.options) + 2) * len(two.masks) + 4 * len(one.masks)
                        found.append(Rivalry(bulk, one, two))
    return sorted(found, key=attrgetter("bulk"))


def settle(state: State, found: Iterable[Rivalry], by_sets: bool = False) -> Step | None:
    conclude = sets_lost if by_sets else candidates_lost
    for _, fillings, other in found:
        if (kept := fillings.cache(_Compatible).get(other)) is None:
            kept = fillings.cache(_Compatible)[other] = _kept(state, fillings, other)
        reason = Clashing(fillings.part, rival=other.part)
        if kept != fillings.alive and (step := conclude(state, fillings, kept, reason)):
            return step
    return None


def _kept(state: State, fillings: Fillings, other: Fillings) -> int:
    if len(other.options or ()) == MOST_CASES or not _may_clash(state, fillings, other):
        return fillings.alive
    state.budget.spent += 8
    return compatible(fillings, other)


def _may_clash(state: State, fillings: Fillings, other: Fillings) -> bool:
    part, theirs = fillings.part, other.part
    unsettled = state.open | -1 << state.model.cell_count
    touched = theirs.scope & (part.scope | part.reach) & unsettled
    touching = (part.scope & (theirs.scope | theirs.reach) & unsettled).bit_count()
    # With one open variable in touch on either side, simpler techniques do the work.
    if touched.bit_count() < 2 or touching < 2:
        return False
    if part.scope & theirs.scope:
        return not all(c in part.constraints for c in theirs.constraints)
    return touching >= other.separate_ways


@named("dead-combination", 83)
def dead_by_rival(state: State, changed: int) -> Step | None:
    parts = parts_of(state)
    found = [*rivalries(state, parts, True, changed), *rivalries(state, parts, False, changed)]
    return settle(state, (each for each in found if each.fillings.part.local), by_sets=True)


def _register(id: str, cost: int, overlapping: bool, bulky: bool) -> None:
    @named(id, cost)
    def two_clues(state: State, changed: int) -> Step | None:
        found = rivalries(state, parts_of(state), overlapping, changed)
        return settle(state, (each for each in found if (each.bulk > _SLIGHT) == bulky))


_register("overlapping-clues", 13, overlapping=True, bulky=False)
_register("clashing-clues", 16, overlapping=False, bulky=False)
_register("overlapping-clues", 79, overlapping=True, bulky=True)
_register("clashing-clues", 79, overlapping=False, bulky=True)
