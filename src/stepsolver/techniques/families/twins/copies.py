"""Finding a cell's copy in another house, and subsets whose cells meet only through copies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import FINDING, AllDifferent
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument, Form, Holds
from stepsolver.statements.sameness import HasDigitOf
from stepsolver.techniques import facts
from stepsolver.techniques.families.twins.bonds import (
    MOST_BONDS,
    Sighting,
    Twins,
    bonds_in,
    is_variant,
    state_bonds,
    state_seeing,
    twins_of,
)
from stepsolver.techniques.geometry import Geometry, cells_with_at_most, holding
from stepsolver.techniques.registry import technique


@dataclass(slots=True)
class FoundCopy(Reason):
    """The house has `cell`'s digit, but not in what that sees, nor in the `unlike` cells, which
    have none of its candidates."""

    house: AllDifferent
    cell: int
    sightings: list[Sighting]
    unlike: int

    def argue(self, step: Step, say: Argument) -> None:
        cell, masks, unlike = self.cell, step.before, bits(self.unlike)
        say.note(HasDigitOf((cell,), (self.house,)), self.house)
        state_bonds(say, self.sightings)
        state_seeing(say, self.sightings)
        if all(is_single(masks[v]) for v in unlike):
            for v in unlike:
                say.given([v], masks[v])
            say.given([cell], ~mask_of(lowest(masks[v]) for v in unlike))
        else:
            say.given([cell], masks[cell])
            say.given(unlike, ~masks[cell], Form.EXCLUDED)
        say.conclude()


def _copies_found(state: State, twins: Twins) -> Iterator[tuple[int, int, int, AllDifferent]]:
    """(a cell, its copy, the cells that it does not see, a house)."""
    houses = state.model.derived(Geometry).houses
    for v in bits(state.open):
        alike = holding(state, state.masks[v])
        unseen, copies = ~twins.peers[v], mask_of(twins.copies(v))
        for cells, house in houses:
            places = cells & unseen & alike
            if not places & (places - 1) and places & state.open and not cells & copies:
                yield v, places.bit_length() - 1, cells & unseen, house


@technique(
    "equal-cells",
    "Equal cells",
    Level.HARD,
    74,
    "Ask where a cell's digit goes in another house, before knowing it: one place may be left.",
    when=is_variant,
)
def equal_cells(state: State, changed: int) -> Step | None:
    twins, masks, best = twins_of(state), state.masks, None
    state.budget.spent += state.open.bit_count() // 2
    for v, copy, unseen, house in _copies_found(state, twins):
        unlike = unseen & ~(1 << copy)
        effort = masks[v] == masks[copy], (unlike & state.open).bit_count(), unlike.bit_count()
        if v in twins.copies(copy) or (best and best[0] <= effort):
            continue
        sightings = []
        for w in (w for w in house.variables if not unseen >> w & 1):
            if state.peers[v] >> w & 1 or masks[v] & masks[w]:
                sightings.append(twins.sighting(v, w))
            else:
                unlike |= 1 << w
        if len(bonds_in(sightings)) <= MOST_BONDS:
            fact = facts.equal(state.model, v, copy)
            best = effort, Step(FoundCopy(house, v, sightings, unlike), facts=(fact,))
    return best[1] if best else None


@dataclass(slots=True)
class RemoteSubset(Reason):
    """The cells all differ and have as many digits between them, and what loses sees them all."""

    cells: tuple[int, ...]
    digits: int
    sightings: list[Sighting]

    def argue(self, step: Step, say: Argument) -> None:
        state_bonds(say, self.sightings)
        state_seeing(say, self.sightings)
        say.so(Holds.of(AllDifferent(FINDING, (*self.cells, *step.changed))))
        say.given(self.cells, self.digits, Form.SHARED)
        say.conclude(allowed=dict.fromkeys(step.changed, ~self.digits))


def naked_subsets(state: State, peers: Sequence[int]) -> Iterator[tuple[tuple[int, ...], int]]:
    """Pairs and triples of cells that differ by `peers`, with the digits that they use up."""
    masks, few = state.masks, cells_with_at_most(state, 3)
    for a in bits(few):
        for b in bits(peers[a] & few & -1 << a):
            digits = masks[a] | masks[b]
            if digits.bit_count() == 2:
                yield (a, b), digits
            elif digits.bit_count() == 3:
                thirds = bits(peers[a] & peers[b] & few & -1 << b)
                yield from (((a, b, c), digits) for c in thirds if not masks[c] & ~digits)


@technique(
    "subset-through-copies",
    "Pair or triple through equal cells",
    Level.HARD,
    13,
    "Cells differ when their copies see each other, so they can make a pair across the grid.",
    when=is_variant,
)
def subset_through_copies(state: State, changed: int) -> Step | None:
    twins = twins_of(state)
    if not any(len(twins.copies(v)) > 1 for v in twins.at):
        return None
    state.budget.spent += 20
    for cells, digits in naked_subsets(state, twins.peers):
        onlookers = state.open
        for v in cells:
            onlookers &= twins.peers[v]
        for v in bits(onlookers):
            if gone := state.masks[v] & digits:
                pairs = (*combinations(cells, 2), *((v, w) for w in cells))
                sightings = [twins.sighting(*pair) for pair in pairs]
                if 0 < len(bonds_in(sightings)) <= MOST_BONDS:
                    return Step(RemoteSubset(cells, digits, sightings), ((v, gone),))
    return None
