"""One clue against all that is around it: houses that it only looks into, and findings to note."""

from collections.abc import Iterator

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import State, Step
from stepsolver.techniques.facts import required
from stepsolver.techniques.families.clue_ways.limits import (
    Cut,
    Source,
    confined_cuts,
    confining,
    onlooker_cuts,
    sources,
    starving_cuts,
)
from stepsolver.techniques.families.clue_ways.names import named
from stepsolver.techniques.families.clue_ways.narrowing import Narrowed, sets_lost
from stepsolver.techniques.families.clue_ways.one_clue import apply_cuts
from stepsolver.techniques.fillings import Fillings, Knowledge, live_fillings
from stepsolver.techniques.fillings.parts import CluePart, live, parts_of
from stepsolver.techniques.geometry import cells_with_at_most

_MOST_PLACES_NOTED = 4


class _LastCuts:
    """The cuts of one set of fillings, and the position that they were found in."""

    position: tuple[tuple[int, ...], tuple[Source, ...]] | None = None
    cuts: list[Cut]


def _surrounded(state: State, parts: tuple[CluePart, ...]) -> Iterator[tuple[Fillings, list[Cut]]]:
    few, confined = cells_with_at_most(state, 4), confining(state, parts)
    position = tuple(state.places), sources(state)[-1:]
    for fillings in live(state, parts):
        last = fillings.cache(_LastCuts)
        if last.position != position:
            last.position, last.cuts = (
                position,
                [
                    *confined_cuts(fillings, confined.get(fillings.part, ())),
                    *onlooker_cuts(state, fillings, few),
                    *starving_cuts(state, fillings),
                ],
            )
        if last.cuts:
            yield fillings, last.cuts


@named("starved-house", 14)
def starved_house(state: State, changed: int) -> Step | None:
    return starving(state, parts_of(state))


def starving(state: State, parts: tuple[CluePart, ...]) -> Step | None:
    for fillings, cuts in _surrounded(state, parts):
        if step := apply_cuts(state, fillings, cuts):
            return step
    return None


@named("dead-combination", 60)
def dead_by_surroundings(state: State, changed: int) -> Step | None:
    for fillings, cuts in _surrounded(state, parts_of(state)):
        for limit, kept in cuts if fillings.part.local else ():
            if step := sets_lost(state, fillings, kept, Narrowed(fillings.part, (limit,))):
                return step
    return None


@named("clue-needs", 40)
def noted_digit(state: State, changed: int) -> Step | None:
    known = Knowledge(state.model, state.masks)
    for fillings in live_fillings(state, changed):
        cells = fillings.part.cells
        for digit, having in enumerate(fillings.having(cells)):
            if fillings.alive & ~having:
                continue
            places = mask_of(
                v for v in bits(cells) if fillings.within(v, 1 << digit) & fillings.alive
            )
            if places & ~state.open or places.bit_count() > _MOST_PLACES_NOTED:
                continue
            elsewhere = state.places[digit] & ~places
            if all(m & elsewhere for m, digits, _ in sources(state) if digits >> digit & 1):
                reason = Narrowed(fillings.part)
                step = Step(reason, facts=(required(bits(places), digit),))
                if reason.cases(step, known):
                    return step
    return None
