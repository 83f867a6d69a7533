"""Two clues that share cells, or whose cells see each other."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.engine import Level, State, Step
from stepsolver.techniques.families.clue_ways.narrowing import Narrowed, contrary, pressed, struck
from stepsolver.techniques.families.clue_ways.outline import Outline
from stepsolver.techniques.fillings import CluePart, Fillings, Knowledge, has_parts, parts_of
from stepsolver.techniques.fillings.parts import live
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES

Conclude = Callable[[State, Fillings, int, Narrowed], Step | None]
Sides = tuple[list[int], list[int]]

_SLIGHT = 32
"""A bulkier pair of clues waits until the other hard techniques have nothing."""


@dataclass(slots=True)
class Rival:
    """Another clue must keep a filling."""

    piece: CluePart

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return self.piece.constraints

    @property
    def variables(self) -> tuple[int, ...]:
        return self.piece.variables

    def spared(self, view: Fillings, sight: Knowledge) -> int:
        other = sight.view(self.piece)
        return -1 if other is None else compatible(view, other)

    def broken_by(self, outline: Outline, sight: Knowledge) -> bool:
        """Never at a glance: the step says what each case does to the other clue."""
        return False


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
    def pieces(self) -> tuple[CluePart, ...]:
        (rival,) = self.pressures
        assert isinstance(rival, Rival)
        return self.piece, rival.piece

    def supposes(self, step: Step, sight: Knowledge) -> bool:
        return True

    def cases(self, step: Step, sight: Knowledge) -> int | None:
        view, other = map(sight.view, self.pieces)
        if view is None or other is None or not other.options:
            return None
        room = MOST_CASES - len(other.options)
        found = clashes(view, contrary(step, view, sight), other, room)
        return len(other.options) + len(found) if found else None


def clashes(view: Fillings, fillings: int, other: Fillings, most: int) -> list[Clash] | None:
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


def _clash(view: Fillings, fillings: int, other: Fillings) -> Clash | None:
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


def _fitting(view: Fillings, v: int, other: Fillings) -> list[int] | None:
    """By code, the fillings that let a variable of another piece take it. None: all do."""
    piece = view.piece
    if piece.scope >> v & 1:
        return view.table.holding[piece.variables.index(v)]
    if not piece.reach >> v & 1:
        return None
    return [~seen for seen in view.having(piece.peers[v])]


def compatible(view: Fillings, other: Fillings) -> int:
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


class Meeting(NamedTuple):
    """A piece, and another that may rule out some of its fillings."""

    bulk: int
    view: Fillings
    other: Fillings


class _Neighbours(dict[tuple[int, int], Sides]):
    """By a piece's scope and reach, the places in a list of scopes that it touches in two variables
    or more: those apart from it, and those that overlap it."""

    def __init__(self, scopes: tuple[int, ...]) -> None:
        self._scopes = scopes

    def __missing__(self, key: tuple[int, int]) -> Sides:
        own, near = key[0], key[0] | key[1]
        sides: Sides = [], []
        for at, scope in enumerate(self._scopes):
            if (scope & near).bit_count() > 1:
                sides[bool(scope & own)].append(at)
        self[key] = sides
        return sides


def meetings(
    state: State, pieces: tuple[CluePart, ...], overlapping: bool, changed: int
) -> list[Meeting]:
    """Between these pieces and the plain ones, those with the least to read first."""
    against, found = parts_of(state), list[Meeting]()
    rivals = {view.piece: view for view in live(state, against) if view.piece.listable}
    scopes = tuple([piece.scope for piece in against])
    if state.memo.get(_Neighbours, (None,))[0] != scopes:
        state.memo[_Neighbours] = scopes, _Neighbours(scopes)
        state.budget.spent += len(scopes) ** 2 // 60
    near: _Neighbours = state.memo[_Neighbours][1]
    for view in rivals.values() if pieces is against else live(state, pieces):
        piece = view.piece
        if not piece.listable or not (piece.scope | piece.reach) & changed:
            continue
        others = near[piece.scope, piece.reach][overlapping]
        state.budget.spent += 1 + len(others) // 16
        for theirs in map(against.__getitem__, others):
            if piece.linked and not theirs.local:
                continue
            if (piece.scope | theirs.scope) & changed and (other := rivals.get(theirs)):
                for one, two in ((view, other), (other, view))[: 1 + piece.linked]:
                    if two.options and one.memo.get(two) != one.alive:
                        bulk = (len(two.options) + 2) * len(two.masks) + 4 * len(one.masks)
                        found.append(Meeting(bulk, one, two))
    return sorted(found, key=attrgetter("bulk"))


def settle(state: State, found: Iterable[Meeting], conclude: Conclude) -> Step | None:
    for _, view, other in found:
        if (kept := view.memo.get(other)) is None:
            kept = view.memo[other] = _kept(state, view, other)
        if kept != view.alive:
            step = conclude(state, view, kept, Clashing(view.piece, (Rival(other.piece),)))
            if step:
                return step
    return None


def _search(state: State, changed: int, overlapping: bool, bulky: bool) -> Step | None:
    found = meetings(state, parts_of(state), overlapping, changed)
    return settle(state, (each for each in found if (each.bulk > _SLIGHT) == bulky), pressed)


def _kept(state: State, view: Fillings, other: Fillings) -> int:
    if len(other.options or ()) == MOST_CASES or not _may_clash(state, view, other):
        return view.alive
    state.budget.spent += 8
    return compatible(view, other)


def _may_clash(state: State, view: Fillings, other: Fillings) -> bool:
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


def _separate_ways(view: Fillings) -> int:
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


def _overlapping(cost: int) -> tuple[str, str, Level, int, str]:
    idea = "Two clues that share cells must agree, so one rules out some combinations of the other."
    return "overlapping-clues", "Two overlapping clues", Level.HARD, cost, idea


def _clashing(cost: int) -> tuple[str, str, Level, int, str]:
    idea = "A clue cannot take digits that would leave a clue nearby with no combination."
    return "clashing-clues", "Two clues that see each other", Level.HARD, cost, idea


@technique(*_overlapping(13), when=has_parts)
def overlapping_clues(state: State, changed: int) -> Step | None:
    return _search(state, changed, overlapping=True, bulky=False)


@technique(*_clashing(16), when=has_parts)
def clashing_clues(state: State, changed: int) -> Step | None:
    return _search(state, changed, overlapping=False, bulky=False)


@technique(*_overlapping(79), when=has_parts)
def overlapping_large_clues(state: State, changed: int) -> Step | None:
    return _search(state, changed, overlapping=True, bulky=True)


@technique(*_clashing(79), when=has_parts)
def clashing_large_clues(state: State, changed: int) -> Step | None:
    return _search(state, changed, overlapping=False, bulky=True)


@technique(
    "dead-combination",
    "Dead combination",
    Level.HARD,
    83,
    "Strike off a clue's combination that would break something nearby, even if no candidate goes.",
    when=has_parts,
)
def dead_by_rival(state: State, changed: int) -> Step | None:
    pieces = parts_of(state)
    found = [*meetings(state, pieces, True, changed), *meetings(state, pieces, False, changed)]
    return settle(state, (each for each in found if each.view.piece.local), struck)
