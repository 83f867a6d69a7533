"""Two clues that share cells, or whose cells see each other."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.engine import Level, State, Step
from stepsolver.techniques.families.meeting.narrowing import Narrowed, contrary, pressed, struck
from stepsolver.techniques.fillings import MOST_CASES, Piece, Sight, View, has_pieces, live_views
from stepsolver.techniques.registry import technique

Conclude = Callable[[State, View, int, Narrowed], Step | None]


@dataclass(slots=True)
class Rival:
    """Another clue must keep a filling."""

    piece: Piece

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return self.piece.constraints

    @property
    def variables(self) -> tuple[int, ...]:
        return self.piece.variables

    def spared(self, view: View, sight: Sight) -> int:
        other = sight.view(self.piece)
        return -1 if other is None else compatible(view, other)


class Clash(NamedTuple):
    """Any of these fillings takes candidates from the rival, by position, that leave it none."""

    fillings: int
    taken: list[int]
    ordered: bool = False
    """It is one ordering of a combination, not the whole of it."""


@dataclass(slots=True)
class Clashing(Narrowed):
    """The rival's combinations are listed, and so is each case that would kill them all."""

    @property
    def pieces(self) -> tuple[Piece, ...]:
        (rival,) = self.pressures
        assert isinstance(rival, Rival)
        return self.piece, rival.piece

    def cases(self, step: Step, sight: Sight) -> int | None:
        view, other = map(sight.view, self.pieces)
        if view is None or other is None or not other.options:
            return None
        room = MOST_CASES - len(other.options)
        found = clashes(view, contrary(step, view, sight), other, room)
        return len(other.options) + len(found) if found else None


def clashes(view: View, fillings: int, other: View, most: int) -> list[Clash] | None:
    """The fillings in at most `most` cases, by combination or else singly, that each clash."""
    found: list[Clash] = []
    for way in view.ways(fillings, most) or ():
        if clash := _clash(view, way.fillings, other):
            found.append(clash)
            continue
        if len(found) + way.fillings.bit_count() > most:
            return None
        for filling in view.each(way.fillings):
            if not (clash := _clash(view, filling, other)):
                return None
            found.append(clash._replace(ordered=True))
    return found if len(found) <= most else None


def _clash(view: View, fillings: int, other: View) -> Clash | None:
    taken, left = [], other.alive
    for at, (v, mask) in enumerate(zip(other.piece.variables, other.masks, strict=True)):
        fitting, lost = _fitting(view, v, other), 0
        if fitting is not None:
            for code in bits(mask):
                if not fitting[code] & fillings:
                    lost |= 1 << code
            left &= other.table.within(at, mask & ~lost)
        taken.append(lost)
    return None if left else Clash(fillings, taken)


def _fitting(view: View, v: int, other: View) -> list[int] | None:
    """By code, the fillings that let a variable of another piece take it. None: all do."""
    piece = view.piece
    if piece.scope >> v & 1:
        return view.table.holding[piece.variables.index(v)]
    if not piece.reach >> v & 1:
        return None
    return [~seen for seen in view.having(piece.peers[v])]


def compatible(view: View, other: View) -> int:
    """The fillings of one piece that go with some filling of another."""
    layers = [
        [(fitting[code], column[code]) for code in bits(mask)]
        for v, mask, column in zip(
            other.piece.variables, other.support, other.table.holding, strict=True
        )
        if (fitting := _fitting(view, v, other)) is not None
    ]
    unmatched, stack = view.alive, [(0, view.alive, other.alive)]
    while stack and unmatched:
        depth, mine, theirs = stack.pop()
        if depth == len(layers):
            unmatched &= ~mine
        elif mine := mine & unmatched:
            stack.extend(
                (depth + 1, mine & fit, theirs & column)
                for fit, column in layers[depth]
                if mine & fit and theirs & column
            )
    return view.alive & ~unmatched


def first_quarrel(
    state: State, views: list[View], conclude: Conclude, overlapping: bool, against: list[View]
) -> Step | None:
    """Tries each pair of a view and one `against` it, unless the last search already did."""
    key = first_quarrel, conclude, overlapping, views is against
    earlier, earlier_against = state.memo.get(key, ((), ()))
    settled: dict[View, None] = {}
    fresh = [other for other in against if other not in earlier_against]
    for view in views:
        others = fresh if view in earlier else against
        near, scope = view.piece.scope | view.piece.reach, view.piece.scope
        state.budget.spent += len(others) // 20
        for other in others:
            theirs = other.piece.scope
            if (theirs & near).bit_count() > 1 and bool(theirs & scope) == overlapping:
                step = _quarrel(state, view, other, conclude)
                if step := step or (view.piece.linked and _quarrel(state, other, view, conclude)):
                    return step
        settled[view] = None
    state.memo[key] = settled, set(against)
    return None


def _search(state: State, conclude: Conclude, overlapping: bool) -> Step | None:
    views = list(live_views(state))
    return first_quarrel(state, views, conclude, overlapping, views)


def _quarrel(state: State, view: View, other: View, conclude: Conclude) -> Step | None:
    if not other.options or len(other.options) == MOST_CASES:
        return None
    if (kept := view.memo.get(other)) is None:
        if not _may_clash(state, view, other):
            return None
        state.budget.spent += 8
        kept = view.memo[other] = compatible(view, other)
    if kept == view.alive:
        return None
    return conclude(state, view, kept, Clashing(view.piece, (Rival(other.piece),)))


def _may_clash(state: State, view: View, other: View) -> bool:
    piece, theirs = view.piece, other.piece
    unsettled = state.open | -1 << state.model.cell_count
    touched = theirs.scope & (piece.scope | piece.reach) & unsettled
    touching = (piece.scope & (theirs.scope | theirs.reach) & unsettled).bit_count()
    # With one open variable in touch on either side, simpler techniques do the work.
    if touched.bit_count() < 2 or touching < 2:
        return False
    if piece.scope & theirs.scope:
        return not all(c in piece.constraints for c in theirs.constraints)
    return touching >= _separate_ways(other)


def _separate_ways(view: View) -> int:
    """A count of combinations with no open digit in common: it takes a cell to kill each."""
    if _separate_ways not in view.memo:
        cells = [at for at, v in enumerate(view.piece.variables) if view.piece.cells >> v & 1]
        used = count = 0
        for way in view.options or ():
            row = view.table.row(way.fillings & -way.fillings)
            digits = mask_of(row[at] for at in cells if not is_single(view.masks[at]))
            if not digits & used:
                used, count = used | digits, count + 1
        view.memo[_separate_ways] = count
    found: int = view.memo[_separate_ways]
    return found


@technique(
    "overlapping-clues",
    "Two overlapping clues",
    Level.HARD,
    12,
    "Two clues that share cells must agree, so one rules out some combinations of the other.",
    when=has_pieces,
)
def overlapping_clues(state: State, changed: int) -> Step | None:
    return _search(state, pressed, True)


@technique(
    "clashing-clues",
    "Two clues that see each other",
    Level.HARD,
    16,
    "A clue cannot take digits that would leave a clue nearby with no combination.",
    when=has_pieces,
)
def clashing_clues(state: State, changed: int) -> Step | None:
    return _search(state, pressed, False)


@technique(
    "dead-combination",
    "Dead combination",
    Level.HARD,
    62,
    "Strike off a clue's combination that would break something nearby, even if no candidate goes.",
    when=has_pieces,
)
def dead_by_rival(state: State, changed: int) -> Step | None:
    return _search(state, struck, True) or _search(state, struck, False)
