"""One clue against all that is around it: houses that it only looks into, and findings to note."""

from collections.abc import Iterator
from itertools import combinations

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, State, Step
from stepsolver.techniques.facts import required
from stepsolver.techniques.families.clue_ways.narrowing import Narrowed, struck
from stepsolver.techniques.families.clue_ways.one_clue import squeeze
from stepsolver.techniques.families.clue_ways.pressures import (
    Bite,
    Overlooked,
    Source,
    confined_bites,
    confining,
    leaving_room,
    onlooker_bites,
    sources,
)
from stepsolver.techniques.fillings import Fillings, Knowledge, has_parts, live_fillings
from stepsolver.techniques.fillings.parts import CluePart, live, parts_of
from stepsolver.techniques.geometry import cells_with_at_most
from stepsolver.techniques.registry import technique

_MOST_PLACES_NOTED = 4


def overlooked_bites(state: State, view: Fillings) -> Iterator[Bite]:
    """From digits that a house, or another clue, has only where the piece could deny them."""
    among = sources(state)
    key = overlooked_bites, view.piece.cells, among[-1:]
    if key not in state.memo:
        state.memo[key] = list(_overlooked_sources(state, view.piece.cells))
    having, exposed = view.having(view.piece.cells & state.open), state.memo[key]
    state.budget.spent += 1 + len(exposed) // 4
    for digit, anywhere in enumerate(state.places):
        for hidden, members, digits, source in exposed if having[digit] & view.alive else ():
            if not anywhere & hidden and digits >> digit & 1:
                places = anywhere & members
                if places & ~view.piece.cells and places & state.open == places:
                    kept = view.alive & leaving_room(view, digit, places)
                    if kept != view.alive:
                        yield Overlooked(source, digit), kept


def _overlooked_sources(state: State, cells: int) -> Iterator[tuple[int, int, int, Source]]:
    """Each source that the cells look into from outside, after its cells that they cannot deny."""
    for members, digits, source in sources(state):
        lookers = [v for v in bits(cells & ~members) if state.peers[v] & members]
        # What one cell alone denies is locked candidates, so it takes two that may be equal.
        twins = any(not state.peers[v] >> w & 1 for v, w in combinations(lookers, 2))
        if twins or (lookers and cells & members):
            yield members & ~_seen_from(state, mask_of(lookers)) & ~cells, members, digits, source


def _seen_from(state: State, cells: int) -> int:
    seen = 0
    for v in bits(cells):
        seen |= state.peers[v]
    return seen


def _surrounded(
    state: State, pieces: tuple[CluePart, ...]
) -> Iterator[tuple[Fillings, list[Bite]]]:
    few, confined = cells_with_at_most(state, 4), confining(state, pieces)
    position = tuple(state.places), sources(state)[-1:]
    for view in live(state, pieces):
        seen_at, bites = view.memo.get(_surrounded, (None, None))
        if seen_at != position:
            bites = [
                *confined_bites(view, confined.get(view.piece, ())),
                *onlooker_bites(state, view, few),
                *overlooked_bites(state, view),
            ]
            view.memo[_surrounded] = position, bites
        if bites:
            yield view, bites


@technique(
    "starved-house",
    "Combination that starves a house",
    Level.HARD,
    14,
    "A clue cannot be filled in a way that leaves a house nearby with no place for some digit.",
    when=has_parts,
)
def starved_house(state: State, changed: int) -> Step | None:
    return starving(state, parts_of(state))


def starving(state: State, pieces: tuple[CluePart, ...]) -> Step | None:
    for view, bites in _surrounded(state, pieces):
        if step := squeeze(state, view, bites):
            return step
    return None


@technique(
    "dead-combination",
    "Dead combination",
    Level.HARD,
    60,
    "Strike off a clue's combination that would break something nearby, even if no candidate goes.",
    when=has_parts,
)
def dead_by_surroundings(state: State, changed: int) -> Step | None:
    for view, bites in _surrounded(state, parts_of(state)):
        for pressure, kept in bites if view.piece.local else ():
            if step := struck(state, view, kept, Narrowed(view.piece, (pressure,))):
                return step
    return None


@technique(
    "noted-digit",
    "Digit noted in a clue",
    Level.HARD,
    40,
    "Note a digit that a clue must have somewhere: it then works as a house's digit does.",
    when=has_parts,
)
def noted_digit(state: State, changed: int) -> Step | None:
    sight = Knowledge(state.model, state.masks)
    for view in live_fillings(state, changed):
        cells = view.piece.cells
        for digit, having in enumerate(view.having(cells)):
            if view.alive & ~having:
                continue
            places = mask_of(v for v in bits(cells) if view.within(v, 1 << digit) & view.alive)
            if places & ~state.open or places.bit_count() > _MOST_PLACES_NOTED:
                continue
            elsewhere = state.places[digit] & ~places
            if all(m & elsewhere for m, digits, _ in sources(state) if digits >> digit & 1):
                reason = Narrowed(view.piece)
                step = Step(reason, facts=(required(bits(places), digit),))
                if reason.cases(step, sight):
                    return step
    return None
