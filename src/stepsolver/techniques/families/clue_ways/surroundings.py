"""One clue against all that is around it, down to houses that it only looks into."""

from collections.abc import Iterator

from stepsolver.engine import State, Step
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
from stepsolver.techniques.fillings import Fillings
from stepsolver.techniques.fillings.parts import live, parts_of
from stepsolver.techniques.fillings.remaining import CluePart
from stepsolver.techniques.geometry import cells_with_at_most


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
