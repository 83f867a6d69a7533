"""The argument that this family shares: of a clue's fillings, only some suit its surroundings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from stepsolver.constraints import Combinations, Count, Model
from stepsolver.constraints.bits import bits, is_single, mask_of, union
from stepsolver.engine import Evidence, Reason, State, Step
from stepsolver.statements import Among, Argument, Claim, Either, Way, Ways
from stepsolver.techniques.facts import one_of
from stepsolver.techniques.families.clue_ways.limits import Limit, NeededDigit, Onlooker, say_limits
from stepsolver.techniques.fillings import Agreement, CluePart, Combination, Fillings, Knowledge
from stepsolver.techniques.fillings.knowledge import least_evidence, say_part, say_sight, separators
from stepsolver.techniques.fillings.outline import Outline
from stepsolver.techniques.sizes import MOST_CASES

_FEW_SUPPOSED = 7
_MOST_DIGITS_IN_ORDER = 48
"""The digits in a list of orderings."""


class Listing(NamedTuple):
    """The cases that a step shows: those that are left, or those that are `doomed`."""

    cases: int
    doomed: bool
    fillings: int
    ordered: bool = False
    """The argument turns on the digits' order, so that each filling is a case."""


class _Findings:
    """What is known of one set of fillings. A key is those kept, and any rival's."""

    def __init__(self) -> None:
        self.outlines: dict[Way, Outline] = {}
        self.reaches_outside: dict[tuple[int, Fillings | None], bool] = {}
        """Where nothing can be removed inside the part: whether to look around it."""
        self.none_dead: set[tuple[int, Fillings | None]] = set()


@dataclass(slots=True)
class Narrowed(Reason):
    """Every filling of the part that suits the limits agrees with the conclusion."""

    part: CluePart
    limits: tuple[Limit, ...] = ()
    rival: CluePart | None = None
    """Another clue that must keep a filling. `Clashing` argues from it."""

    def cases(self, step: Step, known: Knowledge) -> int | None:
        """How many cases must be listed, or None if the step does not follow in few."""
        listing = self.listing(step, known)
        return None if listing is None else listing.cases

    def listing(self, step: Step, known: Knowledge) -> Listing | None:
        """The shortest list from which the conclusion, and any part of it, is plain to see."""
        if (fillings := known.fillings(self.part)) is None:
            return None
        kept, (against, is_whole) = fillings.alive, contrary(step, fillings, known)
        for limit in self.limits:
            kept &= limit.spared(fillings, known)
        if kept & against:
            return None
        best: Listing | None = None
        for doomed, shown in ((False, kept), (True, against if is_whole else 0)):
            most = best.cases - 1 if best else MOST_CASES
            if ways := fillings.ways(shown, most):
                plain = self._plainly_doomed if doomed else _plainly_agrees
                if self.part.listable and all(plain(step, fillings, way, known) for way in ways):
                    best = Listing(len(ways), doomed, shown)
                elif shown.bit_count() <= min(most, _MOST_DIGITS_IN_ORDER // len(fillings.masks)):
                    best = Listing(shown.bit_count(), doomed, shown, ordered=True)
        return best

    def _plainly_doomed(
        self, step: Step, fillings: Fillings, way: Combination, known: Knowledge
    ) -> bool:
        for masks in _suppositions(step, fillings, way, known):
            outline = Outline(self.part.slots, way.codes, masks, known.peers)
            if not any(limit.broken_by(outline, known) for limit in self.limits):
                return False
        return True

    def evidence(self, step: Step, model: Model) -> Evidence:
        most = self.cases(step, Knowledge(model, list(step.before))) or MOST_CASES
        parts = [self.part, self.rival] if self.rival else [self.part]
        around = [v for each in (*self.limits, *parts[1:]) for v in each.variables]
        needed = [c for part in parts for c in part.constraints]
        needed += (limit.demand for limit in self.limits if isinstance(limit, NeededDigit))
        optional = [
            *(fact for part in parts for fact in part.facts),
            *separators(model, parts[0].cells | parts[-1].cells, mask_of([*around, *step.changed])),
        ]

        def follows(known: Knowledge) -> bool:
            return (self.cases(step, known) or MOST_CASES + 1) <= most

        return least_evidence(
            step, model, needed, optional, [*self.part.variables, *around], follows
        )

    def argue(self, step: Step, say: Argument) -> None:
        known = Knowledge.of(say.evidence, say.model)
        fillings, listing = known.shown(self.part), self.listing(step, known)
        assert listing is not None
        ways, by = fillings.listed(listing.fillings, listing.ordered), say_part(say, fillings)
        first = self.limits[0] if len(self.limits) == 1 else None
        emptied = first.cell if isinstance(first, Onlooker) else None
        limits_lead = not listing.doomed or emptied is not None or bool(step.facts)
        if limits_lead:
            say_limits(say, self.limits, fillings.part, known)
        if not listing.doomed:
            Agreement(ways, known.masks, say.model, known.peers).argue(step, say, *by)
            return
        with say.suppose(supposed := opposite(say, step, fillings, listing.fillings)):
            if supposed != ways:
                say.so(ways, *by)
            elif first:
                say.so(first.breach(known), *by)
            if not limits_lead:
                say_limits(say, self.limits, fillings.part, known)
            say.impossible(
                *(c for c in by if ways.slots[1:] and c in say.model.swept), emptied=emptied
            )
        # Once some sets of digits have failed, it takes the rules again to say what is left.
        say.conclude(*(say.evidence.constraints if step.facts else ()))


def opposite(say: Argument, step: Step, fillings: Fillings, against: int) -> Claim:
    """What would be so if the conclusion were false, as it is in the fillings `against` it.
    Says first how cells outside the part bear on it."""
    say_sight(say, bits(mask_of(step.changed) & ~fillings.part.scope), fillings.part)
    for fact in step.facts:
        dead = ((held,) for held, _ in fillings.holdings(mask_of(fact.variables), against))
        is_whole = fillings.part.slots == (fact.variables,)
        return Ways.of([fact.variables], dead, fillings.part.constraints if is_whole else ())
    (v, gone), *others = step.removed
    return Either.of(step.removed) if others else Among((v,), gone)


def _plainly_agrees(step: Step, fillings: Fillings, way: Combination, known: Knowledge) -> bool:
    outlines = fillings.cache(_Findings).outlines
    if (outline := outlines.get(way.codes)) is None:
        outline = Outline(fillings.part.slots, way.codes, known.masks, known.peers)
        outlines[way.codes] = outline
    return outline.agrees(step.removed, step.facts)


def _suppositions(
    step: Step, fillings: Fillings, way: Combination, known: Knowledge
) -> Iterator[dict[int, int]]:
    """The part's candidates, were each removed candidate true that leads to this combination."""
    own = dict(zip(fillings.part.variables, fillings.masks, strict=True))
    if step.facts:
        yield own
    for v, gone in step.removed:
        seen = known.peers[v]
        for code in bits(gone):
            if v not in own:
                if way.fillings & ~fillings.having(seen)[code]:
                    yield {w: mask & ~((seen >> w & 1) << code) for w, mask in own.items()}
            elif way.fillings & fillings.within(v, 1 << code):
                yield own | {v: 1 << code}


def contrary(step: Step, fillings: Fillings, known: Knowledge) -> tuple[int, bool]:
    """The live fillings under which something that the step concludes could be false, and whether
    each thing has one. If not, refuting those fillings would leave that thing unargued."""
    each = []
    for v, gone in step.removed:
        if fillings.part.scope >> v & 1:
            each += [fillings.within(v, 1 << code) for code in bits(gone)]
        else:
            seen = fillings.having(known.peers[v])
            each += [~seen[digit] for digit in bits(gone)]
    each += [~fillings.satisfying(f) for f in step.facts if isinstance(f, Count | Combinations)]
    return union(each) & fillings.alive, all(against & fillings.alive for against in each)


def lost_inside(fillings: Fillings, kept: int, before: Iterable[int]) -> list[tuple[int, int]]:
    """The part's own candidates that had a filling `before` and have none that is kept."""
    changes = zip(fillings.part.variables, before, fillings.supported(kept), strict=True)
    return [(v, old & ~new) for v, old, new in changes if old & ~new]


def lost_outside(state: State, fillings: Fillings, kept: int) -> list[tuple[int, int]]:
    lost: dict[int, int] = {}
    for digit, cells in fillings.banned(kept):
        for v in bits(cells & state.places[digit]):
            lost[v] = lost.get(v, 0) | 1 << digit
    return sorted(lost.items())


def _portions(lost: list[tuple[int, int]]) -> list[list[tuple[int, int]]]:
    """The variables that lose the same candidates, a clue's own total before its cells."""
    alike: dict[int, list[tuple[int, int]]] = {}
    for v, gone in lost:
        alike.setdefault(gone, []).append((v, gone))
    return sorted(alike.values(), key=lambda portion: -portion[-1][0])


def removal(state: State, reason: Narrowed, lost: list[tuple[int, int]]) -> Step | None:
    """The step that removes all of `lost`, or else some of it, if its list is short enough.

    One that supposes a candidate and follows it is kept to one supposition and a few cases.
    """
    known = Knowledge(state.model, state.masks)
    singly = ([(v, 1 << code)] for v, gone in lost for code in bits(gone))
    for removed in chain([lost], _portions(lost), singly) if lost else ():
        state.budget.spent += 5
        step = Step(reason, tuple(removed))
        if listing := reason.listing(step, known):
            alone = len(removed) == 1 and is_single(removed[0][1])
            slight = len({gone for _, gone in removed}) == 1 and listing.cases <= _FEW_SUPPOSED
            if alone or slight or not listing.doomed:
                return step
    return None


def candidates_lost(state: State, fillings: Fillings, kept: int, reason: Narrowed) -> Step | None:
    """What follows, inside the part or else around it, if the reason spares only `kept`."""
    reaches_outside = fillings.cache(_Findings).reaches_outside
    key = kept, reason.rival.fillings(state.masks) if reason.rival else None
    if key not in reaches_outside:
        inside = lost_inside(fillings, kept, fillings.support)
        if not kept:
            inside = [min(inside, key=lambda lost: (is_single(lost[1]), lost[1].bit_count()))]
        if step := removal(state, reason, inside):
            return step
        reaches_outside[key] = not inside and bool(kept)
    outside = lost_outside(state, fillings, kept) if reaches_outside[key] else []
    return removal(state, reason, outside) if outside else None


def sets_lost(state: State, fillings: Fillings, kept: int, reason: Narrowed) -> Step | None:
    """The finding that fewer sets of digits are left for some of the part's cells."""
    none_dead, part = fillings.cache(_Findings).none_dead, fillings.part
    key = kept, reason.rival.fillings(state.masks) if reason.rival else None
    if key in none_dead or not kept:
        return None
    known, cells = Knowledge(state.model, state.masks), part.cells & state.open
    apart = [cells] if part.shape.distinct else [cells & g for g, _ in state.model.group_masks]
    for group in (group for group in dict.fromkeys(apart) if group.bit_count() > 1):
        holdings = sorted(fillings.holdings(group, fillings.alive))
        sets = [mask_of(held) for held, having in holdings if having & kept]
        dead = [mask_of(held) for held, having in holdings if not having & kept]
        each = ([mask_of(held) for held, _ in holdings if mask_of(held) != one] for one in dead)
        for left in (sets, *each) if dead else ():
            step = Step(reason, facts=(one_of(bits(group), left),))
            if len(left) <= MOST_CASES and reason.cases(step, known):
                return step
    none_dead.add(key)
    return None
