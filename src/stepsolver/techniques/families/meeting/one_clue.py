"""One clue with the houses that it lies in and the cells that see it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import and_

from stepsolver.constraints import Count, Model
from stepsolver.constraints.bits import bits, lowest, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.meeting.narrowing import (
    Narrowed,
    Pressure,
    lost_inside,
    lost_outside,
    pressed,
    removal,
)
from stepsolver.techniques.families.meeting.pressures import (
    Confined,
    Onlooker,
    needs_a_digit,
    sources,
)
from stepsolver.techniques.fillings import Piece, Sight, View, has_pieces, pieces_of
from stepsolver.techniques.fillings.view import view_of
from stepsolver.techniques.geometry import Geometry, cells_of, cells_with_at_most, has_peers
from stepsolver.techniques.registry import technique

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
        return evidence.cite(*geometry.separating(losers, places))


def live_views(state: State, changed: int) -> Iterator[View]:
    """The unfinished pieces that read one of these variables."""
    masks = state.masks
    for piece in pieces_of(state):
        if piece.scope & changed and piece.cells & state.open:
            state.budget.spent += 1
            if (view := view_of(piece, masks)) is not None and view.live:
                yield view


@technique(*_REQUIRED, on=Count, where=needs_a_digit, when=has_peers)
def listed_digit(state: State, count: Count) -> Step | None:
    model, digit = state.model, lowest(count.masks[0])
    if not model.on_cells(count) or not model.symbols >> digit & 1:
        return None
    places = mask_of(count.variables) & state.places[digit]
    return state.removing(Listed(count), digit, model.derived(Geometry).seeing[places])


@technique(*_REQUIRED, when=has_pieces)
def required_digit(state: State, changed: int) -> Step | None:
    for view in live_views(state, changed):
        lost = lost_outside(state, view.bans)
        if lost and (step := removal(state, Narrowed(view.piece), lost)):
            return step
    return None


@technique(
    "remaining-combinations",
    "Remaining combinations",
    Level.MEDIUM,
    16,
    "What was found earlier about a clue's cells strikes off some of its combinations.",
    when=has_pieces,
)
def remaining_combinations(state: State, changed: int) -> Step | None:
    for view in live_views(state, changed) if state.facts else ():
        if view.alive != view.plain:
            lost = lost_inside(view, view.alive, view.supported(view.plain))
            if step := removal(state, Narrowed(view.piece), lost):
                return step
    return None


def confined_digits(state: State, piece: Piece, changed: int = -1) -> list[Pressure]:
    """The digits that some house, or other clue, has only in the piece."""
    found: list[Pressure] = []
    key = confined_digits, piece.cells, state.facts
    if key not in state.memo:
        state.memo[key] = [s for s in sources(state) if (s[0] & piece.cells).bit_count() > 1]
    places, elsewhere = state.places, ~(piece.cells & state.open)
    for cells, digits, source in state.memo[key]:
        if (cells | piece.scope) & changed and source not in piece.constraints:
            outside = cells & elsewhere
            found.extend(Confined(source, d) for d in bits(digits) if not places[d] & outside)
    return found


def onlookers(state: State, piece: Piece, cells: int) -> list[Pressure]:
    """Those of the cells that see enough of the piece to lose every candidate to it."""
    inside = piece.cells & state.open
    return [
        Onlooker(v)
        for v in bits(cells & piece.reach)
        if (state.peers[v] & inside).bit_count() >= state.masks[v].bit_count()
    ]


def squeeze(state: State, view: View, pressures: list[Pressure]) -> Step | None:
    """What one of the pressures does alone, or else two or three of them together."""
    sight = Sight(state.model, state.masks)
    biting: list[tuple[Pressure, int]] = []
    for pressure in pressures:
        kept = view.alive & pressure.spared(view, sight)
        if kept != view.alive:
            if step := pressed(state, view, kept, (pressure,)):
                return step
            biting.append((pressure, kept))
    for size in (2, 3):
        for chosen in combinations(biting[:6], size):
            each = [kept for _, kept in chosen]
            kept = reduce(and_, each)
            if kept not in each and (
                step := pressed(state, view, kept, tuple(pressure for pressure, _ in chosen))
            ):
                return step
    return None


@technique(
    "confined-digit",
    "Digit confined to a clue",
    Level.MEDIUM,
    34,
    "When a house can only have a digit inside a clue, the clue's combination must include it.",
    when=has_pieces,
)
def confined_digit(state: State, changed: int) -> Step | None:
    for piece in pieces_of(state):
        if (piece.scope | piece.reach) & changed and (piece.cells & state.open).bit_count() > 1:
            state.budget.spent += 1
            pressures = confined_digits(state, piece)
            view = view_of(piece, state.masks) if pressures else None
            if view is not None and view.live and (step := squeeze(state, view, pressures)):
                return step
    return None


@technique(
    "emptied-cell",
    "Combination that empties a cell",
    Level.MEDIUM,
    50,
    "A clue cannot take all the candidates of a cell that sees it.",
    when=has_pieces,
)
def emptied_cell(state: State, changed: int) -> Step | None:
    few = cells_with_at_most(state, 3)
    for piece in pieces_of(state):
        if (piece.scope | piece.reach & few) & changed and (
            piece.cells & state.open
        ).bit_count() > 1:
            state.budget.spent += 1
            pressures = onlookers(state, piece, few)
            view = view_of(piece, state.masks) if pressures else None
            if view is not None and view.live and (step := squeeze(state, view, pressures)):
                return step
    return None


@technique(
    "enumeration",
    "Enumeration",
    Level.HARD,
    99,
    "List the few ways that are left to fill a clue, and see what none of them uses.",
    when=has_pieces,
)
def enumeration(state: State, changed: int) -> Step | None:
    for view in live_views(state, changed):
        lost = lost_inside(view, view.alive, view.masks)
        if step := removal(state, Narrowed(view.piece), lost):
            return step
    return None
