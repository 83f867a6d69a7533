"""The cells that are known to hold the same digit, and subsets that meet only through those."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations, permutations

from stepsolver.constraints import FINDING, AllDifferent, Model, Relation
from stepsolver.constraints.bits import bits, lowest, mask_of, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument, Form, Holds
from stepsolver.statements.letters import copies_by_cell, equalities
from stepsolver.techniques import facts
from stepsolver.techniques.families.lines.ties import from_relations
from stepsolver.techniques.families.twins.bonds import (
    MOST_BONDS,
    Bond,
    Sighting,
    bonds_in,
    is_variant,
    state_bonds,
    state_seeing,
    twins_of,
)
from stepsolver.techniques.geometry import cells_with_at_most, routes
from stepsolver.techniques.registry import technique

EQUAL_CELLS = partial(
    technique,
    "equal-cells",
    "Equal cells",
    Level.HARD,
    idea="Give an unknown digit a letter, and ask where it goes in a house: one place may be left.",
    when=is_variant,
)


class Copies:
    """What follows from some equalities, whatever the candidates are."""

    def __init__(self, model: Model, relations: tuple[Relation, ...]) -> None:
        self.model, links = model, equalities(model, relations)
        self._copies = copies_by_cell(links)
        ends = {link: link.variables for link in links}
        self._routes = cache(lambda v: routes([v], ends))
        self.cells = mask_of(self._copies)
        """Those that have a copy."""
        self.most = max(map(int.bit_count, self._copies.values()), default=1)
        every = range(model.cell_count)
        self.firsts = mask_of(lowest(self.of(v)) for v in every)
        """One cell for each digit."""
        seen = {v: self.seen_by(v) for v in bits(self.firsts)} if links else {}
        wide = {v: s | union(map(self.of, bits(s & self.cells))) for v, s in seen.items()}
        self.peers = (
            [wide[lowest(self.of(v))] & ~self.of(v) for v in every] if links else model.peers
        )
        """By cell, the cells that differ from it since they, or copies of them, see each other."""
        self._unequal = [c for c in relations if c.op == "different" and c.clue.is_finding]
        self.differing = self.peers
        """With those that have been found to differ from it."""
        for first, second in (c.variables for c in self._unequal):
            self.differing = self.with_pair(self.differing, first, second)

    def with_pair(self, differing: Sequence[int], first: int, second: int) -> list[int]:
        wider = list(differing)
        for v, other in ((first, second), (second, first)):
            for copy in bits(self.of(v)):
                wider[copy] |= self.of(other)
        return wider

    def why_differ(self, first: int, second: int) -> tuple[Relation, int, int]:
        """A finding, and the copy of each cell that it speaks of."""
        return next(
            (finding, a, b)
            for finding in self._unequal
            for a, b in permutations(finding.variables)
            if self.of(first) >> a & self.of(second) >> b & 1
        )

    def of(self, v: int) -> int:
        """The cells with the digit of one, itself among them."""
        return self._copies.get(v, 1 << v)

    def seen_by(self, v: int) -> int:
        return union(self.model.peers[copy] for copy in bits(self.of(v)))

    def route(self, first: int, second: int) -> tuple[Relation, ...]:
        return self._routes(first)[second]

    def joining(self, v: int, others: Iterable[int]) -> list[Relation]:
        return list(dict.fromkeys(link for other in others for link in self.route(v, other)))

    def sightings(self, v: int, cells: int) -> tuple[dict[int, int], dict[int, int]]:
        """For some `peers` of a cell: few copies of it, each with what it sees; and by peer, the
        copy of that which is seen. One that a clue copies is plainer than one that was found."""
        peers, in_sight = self.model.peers, self.seen_by(v)
        seen = {w: next(c for c in self._routes(w) if in_sight >> c & 1) for w in bits(cells)}
        seers, left = {}, mask_of(seen.values())
        while left:
            seer = max(self._routes(v), key=lambda copy: (peers[copy] & left).bit_count())
            seers[seer], left = peers[seer] & left, left & ~peers[seer]
        return seers, seen

    def sighting(self, first: int, second: int) -> Sighting:
        """The plainest reason why a cell has another in its `peers`."""
        mine, theirs = self._routes(first), self._routes(second)
        pairs = ((a, b) for a in mine for b in theirs if self.model.peers[a] >> b & 1)
        a, b = min(pairs, key=lambda pair: len(mine[pair[0]]) + len(theirs[pair[1]]))
        same = tuple((d, d) for d in bits(self.model.symbols))
        return Sighting(a, b, tuple(Bond(c, c.variables, same) for c in (*mine[a], *theirs[b])))


def copies_of(state: State) -> Copies:
    return from_relations(state, Copies)


@dataclass(slots=True)
class Bonded(Reason):
    """The bonds lead from each digit back to itself, as two sums of 10 in a row do."""

    route: tuple[Bond, ...]

    def argue(self, step: Step, say: Argument) -> None:
        state_bonds(say, [Sighting(0, 0, self.route)])
        say.conclude()


@EQUAL_CELLS(12)
def bonded_copies(state: State, changed: int) -> Step | None:
    twins, copies = twins_of(state), copies_of(state)
    for v in twins.at:
        for other, route in twins.copies(v).items():
            if not copies.of(v) >> other & 1:
                return Step(Bonded(route), facts=(facts.equal(state.model, v, other),))
    return None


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
    copies = copies_of(state)
    if not copies.cells & state.open:
        return None
    state.budget.spent += 20
    for cells, digits in naked_subsets(state, copies.peers):
        onlookers = state.open
        for v in cells:
            onlookers &= copies.peers[v]
        for v in bits(onlookers):
            if gone := state.masks[v] & digits:
                pairs = (*combinations(cells, 2), *((v, w) for w in cells))
                sightings = [copies.sighting(*pair) for pair in pairs]
                if 0 < len(bonds_in(sightings)) <= MOST_BONDS:
                    return Step(RemoteSubset(cells, digits, sightings), ((v, gone),))
    return None
