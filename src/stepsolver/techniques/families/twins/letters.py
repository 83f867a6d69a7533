"""Following an unknown digit by its letter: into a house."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Constraint
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument, Form
from stepsolver.statements.letters import LetterPlaces, SeesCopies
from stepsolver.techniques import facts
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

    def from_its_best_cell(self, masks: Sequence[int]) -> "Sight":
        """The one that sees most, so that the argument needs few of the others."""
        hidden = mask_of(self.house.variables) & self.copies.peers[self.cell]
        seers, _ = self.copies.sightings(self.cell, hidden)
        alike = (v for v in seers if masks[v] == masks[self.cell])
        return self._replace(cell=next(alike, self.cell))

    def state(self, say: Argument, places: int) -> None:
        """That the house has the digit in those places, once any other unseen cell is ruled out."""
        copies, cell, members = self.copies, self.cell, mask_of(self.house.variables)
        seers, seen = copies.sightings(cell, members & copies.peers[cell])
        found: list[Constraint] = []
        for v in bits(members & ~self.unseen & ~copies.peers[cell]):
            finding, mine, theirs = copies.why_differ(cell, v)
            seers.setdefault(mine, 0)
            found += (finding, *copies.route(v, theirs))
        if own := copies.joining(cell, seers):
            say.rule(*own, silent=True)
        for seer in (seer for seer in seers if seers[seer]):
            say.sees([seer], bits(seers[seer]), silent=True)
        if through := {v: copy for v, copy in seen.items() if v != copy}:
            links = tuple(copies.route(v, copy) for v, copy in through.items())
            for route in links:
                say.rule(*route, silent=True)
            apart = (c for v in seers for c in say.model.why_sees_all(v, seers[v]))
            claim = SeesCopies((cell,), tuple(through), tuple(through.values()), links, (*apart,))
            say.note(claim, *claim.named())
        say.so(LetterPlaces(bits(places), cell, self.house), self.house, *found)

    def state_unlike(self, say: Argument, masks: Sequence[int], places: int) -> None:
        """That the other unseen cells have none of the digit's candidates."""
        cell, unlike = self.cell, bits(self.unseen & ~places)
        if all(is_single(masks[v]) for v in unlike):
            for v in unlike:
                say.given([v], masks[v], silent=True)
            say.given([cell], ~mask_of(lowest(masks[v]) for v in unlike))
        else:
            say.given([cell], masks[cell])
            say.given(unlike, ~masks[cell], Form.EXCLUDED)


def sights(state: State, copies: Copies, cells: int = -1) -> Iterator[Sight]:
    """For each unknown digit in some cells, each house that has no cell known to hold it."""
    houses = state.model.derived(Geometry).houses
    for v in bits(cells & state.open & copies.firsts):
        own, unseen = copies.of(v), ~copies.differing[v]
        for members, house in houses:
            if not members & own:
                yield Sight(copies, v, house, members & unseen)


@dataclass(slots=True)
class FoundCopy(Reason):
    """The unseen cells but `place` have none of the digit's candidates."""

    sight: Sight
    place: int

    def argue(self, step: Step, say: Argument) -> None:
        self.sight.state_unlike(say, step.before, 1 << self.place)
        self.sight.state(say, 1 << self.place)
        say.conclude(silent=True)


def _found_copy(state: State, by_sight: bool) -> Step | None:
    """`by_sight`: no candidates are compared, and one of the two cells has copies already."""
    copies, masks, best = copies_of(state), state.masks, None
    if by_sight and not copies.cells & state.open:
        return None
    state.budget.spent += state.open.bit_count() // 2
    alike = {mask: holding(state, mask) for mask in set(masks[: state.model.cell_count])}
    for sight in sights(state, copies):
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
    sight, place = best[1].from_its_best_cell(masks), best[2]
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


_LETTER_PLACES = partial(
    technique,
    "letter-places",
    "A letter's places",
    Level.HARD,
    idea="A digit with copies has few places in a house, and can only be what those can be.",
    when=is_variant,
)


@_LETTER_PLACES(10)
def letter_places(state: State, changed: int) -> Step | None:
    """Where few cells lose few digits, the places of each digit are as quickly told."""
    copies = copies_of(state)
    cells = -1 if copies.most > 2 else copies.cells
    return _narrowed(state, cells, fewest=4) if copies.cells & state.open else None


@_LETTER_PLACES(75)
def any_letters_places(state: State, changed: int) -> Step | None:
    return _narrowed(state, -1, fewest=0) if copies_of(state).differing is not state.peers else None


def _narrowed(state: State, cells: int, fewest: int) -> Step | None:
    """The letter's cells and the digits that it loses are at least `fewest` together."""
    copies, masks, places = copies_of(state), state.masks, state.places
    found: list[tuple[Sight, int]] = []
    for sight in sights(state, copies, cells):
        v, unseen = sight.cell, sight.unseen
        lost = [digit for digit in bits(masks[v]) if not places[digit] & unseen]
        if lost and unseen and copies.of(v).bit_count() + len(lost) >= fewest:
            found.append((sight, mask_of(lost)))
    state.budget.spent += (cells & state.open).bit_count()
    if not found:
        return None
    sight, gone = min(found, key=lambda each: (-each[1].bit_count(), each[0].unseen.bit_count()))
    sight = sight.from_its_best_cell(masks)
    return Step(FromPlaces(sight), ((sight.cell, gone),))
