"""One clue with the houses that it lies in and the cells that see it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import and_

from stepsolver.constraints import Count, Model
from stepsolver.constraints.bits import lowest, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.clue_ways.narrowing import (
    Narrowed,
    lost_inside,
    lost_outside,
    pressed,
    removal,
)
from stepsolver.techniques.families.clue_ways.pressures import (
    Bite,
    confined_bites,
    confining,
    needs_a_digit,
    onlooker_bites,
)
from stepsolver.techniques.fillings import Fillings, has_parts, live_fillings, parts_of
from stepsolver.techniques.geometry import Geometry, cells_of, cells_with_at_most, has_peers
from stepsolver.techniques.registry import technique

_MOST_COMBINED = 6
_REQUIRED = (
    "required-digit",
    "Required digit",
    Level.MEDIUM,
    14,
    "A digit that a clue cannot do without leaves every cell that sees all its places there.",
)


@dataclass(slots=True)
class Listed(Reason):
    """The clue names the digit outright, and the cells that lose it see all its places."""

    count: Count

    def evidence(self, step: Step, model: Model) -> Evidence:
        geometry, losers = model.derived(Geometry), cells_of(step.removed)
        places = mask_of(self.count.variables) & geometry.seeing[losers]
        evidence = Evidence([self.count])
        for v in self.count.variables:
            if not places >> v & 1 or not step.before[v] & self.count.masks[0]:
                places &= ~(1 << v)
                evidence.lacks(v, self.count.masks[0])
        return evidence.cite(*geometry.model.separating(losers, places))


@technique(*_REQUIRED, on=Count, where=needs_a_digit, when=has_peers)
def listed_digit(state: State, count: Count) -> Step | None:
    model, digit = state.model, lowest(count.masks[0])
    if not model.on_cells(count) or not model.symbols >> digit & 1:
        return None
    places = mask_of(count.variables) & state.places[digit]
    return state.removing(Listed(count), digit, model.derived(Geometry).seeing[places])


@technique(*_REQUIRED, when=has_parts)
def required_digit(state: State, changed: int) -> Step | None:
    return banning(state, live_fillings(state, changed))


def banning(state: State, views: Iterable[Fillings]) -> Step | None:
    for view in views:
        state.budget.spent += 1
        lost = lost_outside(state, view.banned(view.alive))
        if lost and (step := removal(state, Narrowed(view.piece), lost)):
            return step
    return None


@technique(
    "remaining-combinations",
    "Remaining combinations",
    Level.MEDIUM,
    16,
    "What was found earlier about a clue's cells strikes off some of its combinations.",
    when=has_parts,
)
def remaining_combinations(state: State, changed: int) -> Step | None:
    for view in live_fillings(state, changed) if state.facts else ():
        if view.alive != view.plain:
            lost = lost_inside(view, view.alive, view.supported(view.plain))
            if step := removal(state, Narrowed(view.piece), lost):
                return step
    return None


def squeeze(state: State, view: Fillings, bites: list[Bite]) -> Step | None:
    """What one pressure does alone, or else two or three of them together."""
    state.budget.spent += len(bites)
    for pressure, kept in bites:
        if step := pressed(state, view, kept, Narrowed(view.piece, (pressure,))):
            return step
    different = {kept: pressure for pressure, kept in reversed(bites[:_MOST_COMBINED])}
    for size in (2, 3):
        for each in combinations(reversed(different), size):
            if (kept := reduce(and_, each)) not in each:
                reason = Narrowed(view.piece, tuple(map(different.__getitem__, each)))
                if step := pressed(state, view, kept, reason):
                    return step
    return None


@technique(
    "confined-digit",
    "Digit confined to a clue",
    Level.MEDIUM,
    34,
    "When a house can only have a digit inside a clue, the clue's combination must include it.",
    when=has_parts,
)
def confined_digit(state: State, changed: int) -> Step | None:
    for piece, confined in confining(state, parts_of(state)).items():
        if (piece.scope | piece.reach) & changed:
            view = piece.view_at(state)
            bites = confined_bites(view, confined) if view else None
            if view and bites and (step := squeeze(state, view, bites)):
                return step
    return None


@technique(
    "emptied-cell",
    "Combination that empties a cell",
    Level.MEDIUM,
    50,
    "A clue cannot take all the candidates of a cell that sees it.",
    when=has_parts,
)
def emptied_cell(state: State, changed: int) -> Step | None:
    two, three = cells_with_at_most(state, 2), cells_with_at_most(state, 3)
    for piece in parts_of(state):
        size = (piece.cells & state.open).bit_count()
        cells = piece.reach_twice & (three if size > 2 else two)
        if size > 1 and cells and (piece.scope | cells) & changed:
            state.budget.spent += 1
            view = piece.view_at(state)
            bites = onlooker_bites(state, view, cells) if view else None
            if view and bites and (step := squeeze(state, view, bites)):
                return step
    return None


def listing_ways(state: State, views: Iterable[Fillings]) -> Step | None:
    for view in views:
        lost = lost_inside(view, view.alive, view.masks)
        if step := removal(state, Narrowed(view.piece), lost):
            return step
    return None
