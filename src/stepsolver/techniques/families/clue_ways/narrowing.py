"""The argument that this family shares: of a clue's fillings, only some suit its surroundings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Protocol

from stepsolver.constraints import Combinations, Constraint, Count, Model
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.engine import Evidence, Reason, State, Step
from stepsolver.techniques.facts import one_of
from stepsolver.techniques.families.clue_ways.outline import Outline
from stepsolver.techniques.fillings import CluePart, Fillings, Knowledge, Way
from stepsolver.techniques.fillings.knowledge import least_evidence, separators
from stepsolver.techniques.geometry import Geometry
from stepsolver.techniques.sizes import MOST_CASES

_SHORT_LIST = 4
"""Dropping a premise may lengthen a list of cases up to this."""
_FEW_SUPPOSED = 7
_MOST_DIGITS_IN_ORDER = 48
"""The digits in a list of orderings."""


class Pressure(Protocol):
    """Something around a clue that some of its fillings would break."""

    @property
    def constraints(self) -> tuple[Constraint, ...]: ...

    @property
    def variables(self) -> tuple[int, ...]: ...

    def spared(self, view: Fillings, sight: Knowledge) -> int:
        """The fillings that do not break it."""
        ...

    def broken_by(self, outline: Outline, sight: Knowledge) -> bool:
        """A reader can see that a combination breaks it."""
        ...


class Listing(NamedTuple):
    """The cases that a step shows: those that are left, or those that are `doomed`."""

    cases: int
    doomed: bool
    fillings: int
    ways: list[Way] | None
    """None if the argument turns on the digits' order, so that each filling is a case."""


@dataclass(slots=True)
class Narrowed(Reason):
    """Every filling of the piece that suits the pressures agrees with the conclusion."""

    piece: CluePart
    pressures: tuple[Pressure, ...] = ()

    @property
    def pieces(self) -> tuple[CluePart, ...]:
        return (self.piece,)

    def rival(self, masks: Sequence[int]) -> Fillings | None:
        """The other piece that the list of cases depends on, if there is one."""
        return self.pieces[1].view(masks) if len(self.pieces) > 1 else None

    def kept(self, view: Fillings, sight: Knowledge) -> int:
        kept = view.alive
        for pressure in self.pressures:
            kept &= pressure.spared(view, sight)
        return kept

    def cases(self, step: Step, sight: Knowledge) -> int | None:
        """How many cases must be listed, or None if the step does not follow in few."""
        listing = self.listing(step, sight)
        return None if listing is None else listing.cases

    def supposes(self, step: Step, sight: Knowledge) -> bool:
        """Its list is of what would follow if the conclusion were false."""
        listing = self.listing(step, sight)
        return listing is not None and listing.doomed

    def listing(self, step: Step, sight: Knowledge) -> Listing | None:
        """The shortest list from which the conclusion is plain to see."""
        view = sight.view(self.piece)
        if view is None:
            return None
        kept, against = self.kept(view, sight), contrary(step, view, sight)
        if kept & against:
            return None
        best: Listing | None = None
        for doomed, fillings in ((False, kept), (True, against)):
            most = best.cases - 1 if best else MOST_CASES
            if ways := view.ways(fillings, most):
                plain = self._plainly_doomed if doomed else _plainly_agrees
                if self.piece.listable and all(plain(step, view, way, sight) for way in ways):
                    best = Listing(len(ways), doomed, fillings, ways)
                elif fillings.bit_count() <= min(most, _MOST_DIGITS_IN_ORDER // len(view.masks)):
                    best = Listing(fillings.bit_count(), doomed, fillings, None)
        return best

    def _plainly_doomed(self, step: Step, view: Fillings, way: Way, sight: Knowledge) -> bool:
        for masks in _suppositions(step, view, way, sight):
            outline = Outline(view, way, masks)
            if not any(pressure.broken_by(outline, sight) for pressure in self.pressures):
                return False
        return True

    def evidence(self, step: Step, model: Model) -> Evidence:
        most = max(self.cases(step, Knowledge(model, list(step.before))) or MOST_CASES, _SHORT_LIST)
        pieces, cells = self.pieces, 0
        around = [v for pressure in self.pressures for v in pressure.variables]
        needed = [c for piece in pieces for c in piece.constraints]
        needed += (c for pressure in self.pressures for c in pressure.constraints)
        for piece in pieces:
            cells |= piece.cells
        optional = [
            *(fact for piece in pieces for fact in piece.facts),
            *separators(model, cells, mask_of([*around, *step.changed])),
        ]

        def follows(sight: Knowledge) -> bool:
            return (self.cases(step, sight) or MOST_CASES + 1) <= most

        return least_evidence(
            step, model, needed, optional, [*self.piece.variables, *around], follows
        )

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (*self.piece.variables, *step.changed)


def _plainly_agrees(step: Step, view: Fillings, way: Way, sight: Knowledge) -> bool:
    if (key := (Outline, way.codes)) not in view.memo:
        view.memo[key] = Outline(view, way, view.masks)
    outline: Outline = view.memo[key]
    return all(outline.rules_out(v, gone, sight.peers) for v, gone in step.removed) and all(
        isinstance(fact, Count | Combinations) and outline.shows(fact) for fact in step.facts
    )


def _suppositions(
    step: Step, view: Fillings, way: Way, sight: Knowledge
) -> Iterator[Sequence[int]]:
    """The piece's candidates, were each removed candidate true that leads to this combination."""
    if step.facts:
        yield view.masks
    own = list(zip(view.piece.variables, view.masks, strict=True))
    for v, gone in step.removed:
        seen = sight.peers[v]
        for code in bits(gone):
            if not view.piece.scope >> v & 1:
                if way.fillings & ~view.having(seen)[code]:
                    yield [mask & ~((seen >> w & 1) << code) for w, mask in own]
            elif way.fillings & view.within(v, 1 << code):
                yield [1 << code if w == v else mask for w, mask in own]


def contrary(step: Step, view: Fillings, sight: Knowledge) -> int:
    """The live fillings under which something that the step concludes could be false."""
    found = 0
    for v, gone in step.removed:
        if view.piece.scope >> v & 1:
            found |= view.within(v, gone)
        else:
            seen = view.having(sight.peers[v])
            for digit in bits(gone):
                found |= ~seen[digit]
    for fact in step.facts:
        assert isinstance(fact, Count | Combinations)
        found |= ~view.meeting(fact)
    return found & view.alive


def lost_inside(view: Fillings, kept: int, before: Sequence[int]) -> list[tuple[int, int]]:
    """The piece's own candidates that had a filling `before` and have none that is kept."""
    after = view.supported(kept)
    changes = zip(view.piece.variables, before, after, strict=True)
    return [(v, old & ~new) for v, old, new in changes if old & ~new]


def lost_outside(state: State, bans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    lost: dict[int, int] = {}
    for digit, cells in bans:
        if hit := cells & state.places[digit]:
            for v in bits(hit):
                lost[v] = lost.get(v, 0) | 1 << digit
    return sorted(lost.items())


def _portions(lost: list[tuple[int, int]]) -> Iterator[list[tuple[int, int]]]:
    """The variables that lose the same candidates, a clue's own total before its cells."""
    alike: dict[int, list[tuple[int, int]]] = {}
    for v, gone in lost:
        alike.setdefault(gone, []).append((v, gone))
    return iter(sorted(alike.values(), key=lambda part: -part[-1][0]))


def removal(state: State, reason: Narrowed, lost: list[tuple[int, int]]) -> Step | None:
    """The step that removes all of `lost`, or else part of it, if its list is short enough.

    One that supposes a candidate and follows it is kept to one supposition and a few cases.
    """
    sight = Knowledge(state.model, state.masks)
    singly = ([(v, 1 << code)] for v, gone in lost for code in bits(gone))
    for removed in chain([lost], _portions(lost), singly) if lost else ():
        state.budget.spent += 5
        step = Step(reason, tuple(removed))
        if cases := reason.cases(step, sight):
            alone = len(removed) == 1 and is_single(removed[0][1])
            slight = len({gone for _, gone in removed}) == 1 and cases <= _FEW_SUPPOSED
            if alone or slight or not reason.supposes(step, sight):
                return step
    return None


def pressed(state: State, view: Fillings, kept: int, reason: Narrowed) -> Step | None:
    """What follows, inside the piece or else around it, if the reason spares only `kept`."""
    key = pressed, kept, reason.rival(state.masks)
    if key not in view.memo:
        inside = lost_inside(view, kept, view.support)
        if not kept:
            inside = [min(inside, key=lambda lost: (is_single(lost[1]), lost[1].bit_count()))]
        if step := removal(state, reason, inside):
            return step
        view.memo[key] = not inside and bool(kept)
    return (
        removal(state, reason, lost_outside(state, view.banned(kept))) if view.memo[key] else None
    )


def struck(state: State, view: Fillings, kept: int, reason: Narrowed) -> Step | None:
    """The finding that fewer sets of digits are left for some of the piece's cells."""
    key = struck, kept, reason.rival(state.masks)
    if key in view.memo:
        return None
    sight, cells = Knowledge(state.model, state.masks), view.piece.cells & state.open
    groups = state.model.derived(Geometry).groups
    parts = [cells] if view.piece.shape.distinct else [cells & group for group, _ in groups]
    for part in dict.fromkeys(parts) if kept else ():
        if part.bit_count() < 2:
            continue
        holdings = sorted(view.holdings(part, view.alive))
        sets = [mask_of(held) for held, fillings in holdings if fillings & kept]
        dead = [mask_of(held) for held, fillings in holdings if not fillings & kept]
        each = ([mask_of(held) for held, _ in holdings if mask_of(held) != one] for one in dead)
        for left in (sets, *each) if dead else ():
            step = Step(reason, facts=(one_of(bits(part), left),))
            if len(left) <= MOST_CASES and reason.cases(step, sight):
                return step
    view.memo[key] = None
    return None
