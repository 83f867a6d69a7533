"""Following an unknown digit by its letter: into a house, and into a sum."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import gcd
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Sum
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument, Form
from stepsolver.statements.letters import InLetters, LetterPlaces, SeesCopies
from stepsolver.techniques import facts
from stepsolver.techniques.families.sums.derived import fruitful_total
from stepsolver.techniques.families.sums.terms import exact, sums_of, terms_of, unsettled
from stepsolver.techniques.families.twins.bonds import is_variant
from stepsolver.techniques.families.twins.copies import EQUAL_CELLS, Copies, copies_of
from stepsolver.techniques.geometry import Geometry, holding
from stepsolver.techniques.registry import technique


class Sight(NamedTuple):
    """A digit, by one of its cells, and the cells of a house that it does not see."""

    copies: Copies
    cell: int
    house: AllDifferent
    unseen: int

    def from_its_best_cell(self) -> "Sight":
        """The one that sees most, so that the argument needs few of the others."""
        hidden = mask_of(self.house.variables) & ~self.unseen
        seers, _ = self.copies.sightings(self.cell, hidden)
        return self._replace(cell=next(iter(seers), self.cell))

    def state(self, say: Argument, places: int) -> None:
        """That the house has the digit in those places, once any other unseen cell is ruled out."""
        copies, cell = self.copies, self.cell
        hidden = mask_of(self.house.variables) & ~self.unseen
        seers, seen = copies.sightings(cell, hidden)
        if own := copies.joining(cell, seers):
            say.rule(*own, silent=True)
        for seer, cells in seers.items():
            say.sees([seer], bits(cells), silent=True)
        if through := {v: copy for v, copy in seen.items() if v != copy}:
            for v, copy in through.items():
                say.rule(*copies.route(v, copy), silent=True)
            links = tuple(copies.route(v, copy) for v, copy in through.items())
            apart = (c for v in seers for c in say.model.why_sees_all(v, seers[v]))
            claim = SeesCopies((cell,), tuple(through), tuple(through.values()), links, (*apart,))
            say.note(claim, *claim.named())
        say.so(LetterPlaces(bits(places), cell, self.house), self.house)


def _sights(state: State, copies: Copies, cells: int) -> Iterator[Sight]:
    """For each digit in some cells, each house that has no cell known to hold it."""
    houses = state.model.derived(Geometry).houses
    for v in bits(cells & state.open & copies.firsts):
        own, unseen = copies.of(v), ~copies.peers[v]
        for members, house in houses:
            if not members & own:
                yield Sight(copies, v, house, members & unseen)


@dataclass(slots=True)
class FoundCopy(Reason):
    """The unseen cells but `place` have none of the digit's candidates."""

    sight: Sight
    place: int

    def argue(self, step: Step, say: Argument) -> None:
        cell, masks = self.sight.cell, step.before
        unlike = bits(self.sight.unseen & ~(1 << self.place))
        if all(is_single(masks[v]) for v in unlike):
            for v in unlike:
                say.given([v], masks[v], silent=True)
            say.given([cell], ~mask_of(lowest(masks[v]) for v in unlike))
        else:
            say.given([cell], masks[cell])
            say.given(unlike, ~masks[cell], Form.EXCLUDED)
        self.sight.state(say, 1 << self.place)
        say.conclude(silent=True)


def _found_copy(state: State, by_sight: bool) -> Step | None:
    """`by_sight`: no candidates are compared, and one of the two cells has copies already."""
    copies, masks, best = copies_of(state), state.masks, None
    if by_sight and not copies.cells & state.open:
        return None
    state.budget.spent += state.open.bit_count() // 2
    alike = {mask: holding(state, mask) for mask in set(masks[: state.model.cell_count])}
    for sight in _sights(state, copies, -1):
        v, places = sight.cell, sight.unseen & alike[masks[sight.cell]]
        if places & (places - 1) or not places & state.open:
            continue
        place, unlike = lowest(places), sight.unseen ^ places
        if by_sight and (unlike & state.open or not copies.cells & (places | 1 << v)):
            continue
        effort = (
            (unlike & state.open).bit_count(),
            not by_sight and masks[v] == masks[place],
            -copies.of(v).bit_count(),
            (mask_of(sight.house.variables) & ~copies.seen_by(v)).bit_count(),
        )
        if best is None or effort < best[0]:
            best = effort, sight, place
    if best is None:
        return None
    sight, place = best[1].from_its_best_cell(), best[2]
    fact = facts.equal(state.model, sight.cell, place)
    return Step(FoundCopy(sight, place), facts=(fact,))


@EQUAL_CELLS(7)
def letter_by_sight(state: State, changed: int) -> Step | None:
    return _found_copy(state, by_sight=True)


@EQUAL_CELLS(74)
def letter_by_candidates(state: State, changed: int) -> Step | None:
    return _found_copy(state, by_sight=False)


@dataclass(slots=True)
class FromPlaces(Reason):
    """The digit is in one of the unseen cells, and none of those can be what it loses."""

    sight: Sight

    def argue(self, step: Step, say: Argument) -> None:
        ((cell, gone),), masks, unseen = step.removed, step.before, bits(self.sight.unseen)
        filled = [v for v in unseen if is_single(masks[v]) and not masks[v] & masks[cell]]
        places = [v for v in unseen if v not in filled] or unseen
        for v in (v for v in unseen if v not in places):
            say.given([v], masks[v], silent=True)
            say.given([cell], ~masks[v], silent=True)
        self.sight.state(say, mask_of(places))
        offered = union(masks[v] for v in places)
        if offered.bit_count() <= gone.bit_count():
            say.given(places, offered, Form.SHARED)
            say.conclude(allowed={cell: offered})
        else:
            say.given(places, ~gone, Form.EXCLUDED)
            say.conclude()


def _is_worth_a_letter(copies: Copies, v: int, gone: int) -> bool:
    """Where few cells lose few digits, the places of each digit are as quickly told."""
    size = copies.of(v).bit_count()
    return size + gone.bit_count() > 3 and (size > 1 or copies.most > 2)


@technique(
    "letter-places",
    "A letter's places",
    Level.HARD,
    10,
    "A digit with copies has few places in a house, and can only be what those can be.",
    when=is_variant,
)
def letter_places(state: State, changed: int) -> Step | None:
    copies, masks = copies_of(state), state.masks
    if not copies.cells & state.open:
        return None
    found: list[tuple[Sight, int]] = []
    offers = cache(lambda cells: union(masks[v] for v in bits(cells)))
    for sight in _sights(state, copies, -1):
        gone = masks[sight.cell] & ~offers(sight.unseen)
        if gone and sight.unseen and _is_worth_a_letter(copies, sight.cell, gone):
            found.append((sight, gone))
    state.budget.spent += state.open.bit_count()
    if not found:
        return None
    sight, gone = min(found, key=lambda each: (-each[1].bit_count(), each[0].unseen.bit_count()))
    sight = sight.from_its_best_cell()
    return Step(FromPlaces(sight), ((sight.cell, gone),))


@dataclass(slots=True)
class Rewritten(Reason):
    """The sum with other cells in place of some that hold the same digit."""

    copies: Copies
    total: Sum
    trades: dict[int, int]

    @property
    def result(self) -> Sum:
        terms: dict[int, int] = {}
        for v, k in terms_of(self.total):
            copy = self.trades.get(v, v)
            terms[copy] = terms.get(copy, 0) + k
        return facts.total({v: k for v, k in sorted(terms.items()) if k}, self.total.low or 0)

    def argue(self, step: Step, say: Argument) -> None:
        (terms, left), traded = unsettled(self.result, step.before), self.trades.values()
        for copy in dict.fromkeys(traded):
            replaced = [v for v, to in self.trades.items() if to == copy]
            say.rule(*self.copies.joining(copy, replaced), silent=True)
        for v in self.result.variables:
            if v not in dict(terms):
                say.given([v], step.before[v])
        cells, coefficients = zip(*terms, strict=True)
        named = tuple(sorted(set(traded)))
        say.note(InLetters(cells, coefficients, left, left, (), self.total, named), self.total)
        say.conclude(silent=gcd(left, *coefficients) == 1)


def _rewritings(
    state: State, copies: Copies, total: Sum
) -> Iterator[tuple[tuple[int, int], Rewritten]]:
    """With each digit once, and with as many as can be in one house, where they must differ."""
    cells = [v for v in total.variables if state.open >> v & 1]
    firsts = {copies.of(v): v for v in reversed(cells)}
    merged = {v: firsts[copies.of(v)] for v in cells}
    for members, _ in ((0, None), *state.model.derived(Geometry).houses):
        there = {v: lowest(own) for v in cells if (own := copies.of(v) & members)}
        trades = {v: copy for v, copy in (merged | there).items() if v != copy}
        gathered = len(set(there.values()))
        if trades and (gathered > 1 or not members):
            lettered = (members & copies.cells).bit_count()
            yield (-gathered, -lettered), Rewritten(copies, total, trades)


@technique(
    "sum-in-letters",
    "A sum in letters",
    Level.HARD,
    8,
    "Written in letters, a sum may have a digit twice, or digits that are known to differ.",
    when=is_variant,
)
def sum_in_letters(state: State, changed: int) -> Step | None:
    copies, found = copies_of(state), list[tuple[tuple[int, int], Rewritten]]()
    for total in sums_of(state) if copies.cells & state.open else ():
        if exact(total) and (mask_of(total.variables) & copies.cells & state.open).bit_count() > 1:
            state.budget.spent += 10
            found += _rewritings(state, copies, total)
    for _, reason in sorted(found, key=lambda entry: entry[0]):
        terms, left = unsettled(reason.result, state.masks)
        if len(terms) > 1 and (finding := fruitful_total(state, terms, left)):
            return Step(reason, facts=(finding,))
    return None
