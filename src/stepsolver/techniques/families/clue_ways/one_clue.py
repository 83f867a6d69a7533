"""One clue with the houses that it lies in and the cells that see it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import and_

from stepsolver.constraints import Count
from stepsolver.constraints.bits import lowest, mask_of
from stepsolver.engine import Reason, State, Step
from stepsolver.statements import Argument
from stepsolver.techniques.families.clue_ways.limits import (
    Cut,
    confined_cuts,
    confining,
    onlooker_cuts,
    starving_cuts,
)
from stepsolver.techniques.families.clue_ways.names import entry, named
from stepsolver.techniques.families.clue_ways.narrowing import (
    Narrowed,
    candidates_lost,
    lost_inside,
    lost_outside,
    removal,
    sets_lost,
)
from stepsolver.techniques.families.one_clue import needs_a_digit
from stepsolver.techniques.fillings import CluePart, Fillings, live_fillings, parts_of
from stepsolver.techniques.fillings.parts import live
from stepsolver.techniques.geometry import Geometry, cells_with_at_most, has_peers
from stepsolver.techniques.registry import technique

_MOST_FINDINGS = 9
"""That a `medium` step may cite."""
_MOST_COMBINED = 6


@dataclass(slots=True)
class NamedDigit(Reason):
    """The clue names the digit outright, and the cells that lose it see all its places."""

    count: Count

    def argue(self, step: Step, say: Argument) -> None:
        digit, seen = self.count.masks[0], say.model.derived(Geometry).seeing[mask_of(step.changed)]
        cells = dict.fromkeys(self.count.variables)
        places = [v for v in cells if seen >> v & 1 and step.before[v] & digit]
        say.places(self.count, digit, places)
        say.sees(step.changed, places)
        say.conclude()


@technique(*entry("required-digit", 14), on=Count, where=needs_a_digit, when=has_peers)
def named_digit(state: State, count: Count) -> Step | None:
    model, digit = state.model, lowest(count.masks[0])
    if not model.on_cells(count) or not model.symbols >> digit & 1:
        return None
    places = mask_of(count.variables) & state.places[digit]
    return state.removing(NamedDigit(count), digit, model.derived(Geometry).seeing[places])


@named("required-digit", 14)
def required_digit(state: State, changed: int) -> Step | None:
    return banning(state, live_fillings(state, changed))


def banning(state: State, unfinished: Iterable[Fillings]) -> Step | None:
    for fillings in unfinished:
        state.budget.spent += 1
        lost = lost_outside(state, fillings, fillings.alive)
        if lost and (step := removal(state, Narrowed(fillings.part), lost)):
            return step
    return None


@named("remaining-combinations", 16)
def remaining_combinations(state: State, changed: int) -> Step | None:
    for fillings in live_fillings(state, changed) if state.facts else ():
        if fillings.alive != fillings.plain:
            lost = lost_inside(fillings, fillings.alive, fillings.supported(fillings.plain))
            step = removal(state, Narrowed(fillings.part), lost)
            if step and not _cites_too_many(step, state):
                return step
    return None


def _cites_too_many(step: Step, state: State) -> bool:
    if len(state.facts) <= _MOST_FINDINGS:
        return False
    step.before = tuple(state.masks)
    cited = step.reason.evidence(step, state.model).constraints
    return sum(c.clue.is_finding for c in cited) > _MOST_FINDINGS


def _apply_cuts(state: State, fillings: Fillings, cuts: list[Cut]) -> Step | None:
    """What one limit does alone, or else two or three of them together."""
    state.budget.spent += len(cuts)
    for limit, kept in cuts:
        if step := candidates_lost(state, fillings, kept, Narrowed(fillings.part, (limit,))):
            return step
    different = {kept: limit for limit, kept in reversed(cuts[:_MOST_COMBINED])}
    for size in (2, 3):
        for each in combinations(reversed(different), size):
            if (kept := reduce(and_, each)) not in each:
                reason = Narrowed(fillings.part, tuple(map(different.__getitem__, each)))
                if step := candidates_lost(state, fillings, kept, reason):
                    return step
    return None


@named("confined-digit", 34)
def confined_digit(state: State, changed: int) -> Step | None:
    for part, confined in confining(state, parts_of(state)).items():
        if (part.scope | part.reach) & changed and (fillings := part.fillings_at(state)):
            cuts = confined_cuts(fillings, confined)
            if cuts and (step := _apply_cuts(state, fillings, cuts)):
                return step
    return None


@named("emptied-cell", 50)
def emptied_cell(state: State, changed: int) -> Step | None:
    two, three = cells_with_at_most(state, 2), cells_with_at_most(state, 3)
    for part in parts_of(state):
        size = (part.cells & state.open).bit_count()
        cells = part.reach_twice & (three if size > 2 else two)
        if size > 1 and cells and (part.scope | cells) & changed:
            state.budget.spent += 1
            fillings = part.fillings_at(state)
            cuts = onlooker_cuts(state, fillings, cells) if fillings else None
            if fillings and cuts and (step := _apply_cuts(state, fillings, cuts)):
                return step
    return None


@named("starved-house", 14)
def starved_house(state: State, changed: int) -> Step | None:
    return starving(state, parts_of(state))


def _surrounded(state: State, parts: tuple[CluePart, ...]) -> Iterator[tuple[Fillings, list[Cut]]]:
    """Each part against all that is around it, down to houses that it only looks into."""
    few, confined = cells_with_at_most(state, 4), confining(state, parts)
    for fillings in live(state, parts):
        cuts = [
            *confined_cuts(fillings, confined.get(fillings.part, ())),
            *onlooker_cuts(state, fillings, few),
            *starving_cuts(state, fillings),
        ]
        if cuts:
            yield fillings, cuts


def starving(state: State, parts: tuple[CluePart, ...]) -> Step | None:
    steps = (_apply_cuts(state, *each) for each in _surrounded(state, parts))
    return next(filter(None, steps), None)


@named("dead-combination", 60)
def dead_by_surroundings(state: State, changed: int) -> Step | None:
    for fillings, cuts in _surrounded(state, parts_of(state)):
        for limit, kept in cuts if fillings.part.local else ():
            if step := sets_lost(state, fillings, kept, Narrowed(fillings.part, (limit,))):
                return step
    return None


def listing_ways(state: State, unfinished: Iterable[Fillings]) -> Step | None:
    for fillings in unfinished:
        lost = lost_inside(fillings, fillings.alive, fillings.masks)
        if step := removal(state, Narrowed(fillings.part), lost):
            return step
    return None
