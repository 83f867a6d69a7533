"""Rules by which each of two cells settles the other, and the groups of cells that they make."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from stepsolver.constraints import Constraint, Model, Relation, Sum
from stepsolver.constraints.bits import bits, lowest, mask_of
from stepsolver.engine import State
from stepsolver.statements import Argument, Holds
from stepsolver.techniques import facts
from stepsolver.techniques.caching import gathered, per_solve
from stepsolver.techniques.families.sums.terms import exact, state_rest, unsettled

MOST_BONDS = 6
"""A step that follows more is a chain."""

Candidate = tuple[int, int]
"""A cell and a digit."""


@dataclass(frozen=True, slots=True)
class Bond:
    source: Constraint
    cells: tuple[int, ...]
    pairs: tuple[tuple[int, int], ...]
    """The digits that go together. None is in two pairs on the same side."""
    settled: tuple[Candidate, ...] = ()
    """For a longer sum, its other terms."""

    @property
    def is_copy(self) -> bool:
        return all(x == y for x, y in self.pairs)

    def other(self, v: int) -> int:
        return self.cells[self.cells[0] == v]

    def partners(self, v: int) -> dict[int, int]:
        """By digit of one cell, that of the other."""
        return dict(self.pairs) if v == self.cells[0] else {y: x for x, y in self.pairs}


class Twins:
    """What follows from some bonds, whatever the candidates are."""

    def __init__(self, model: Model, bonds: tuple[Bond, ...]) -> None:
        self.model, self.bonds = model, bonds
        self.at: dict[int, list[Bond]] = {}
        for bond in bonds:
            for v in bond.cells:
                self.at.setdefault(v, []).append(bond)
        self.cells = mask_of(self.at)
        self.entailed, self.copies = cache(self._entailed), cache(self._copies)

    def _entailed(self, start: Candidate) -> dict[Candidate, tuple[Bond, ...]]:
        """The candidates that stand or fall with one, itself first, with the bonds to each."""
        routes: dict[Candidate, tuple[Bond, ...]] = {start: ()}
        reached = 1 << start[0]
        for v, digit in (queue := [start]):
            for bond in self.at.get(v, ()) if 2 * len(routes[v, digit]) < MOST_BONDS else ():
                other, partner = bond.other(v), bond.partners(v).get(digit)
                if partner is not None and not reached >> other & 1:
                    reached |= 1 << other
                    routes[other, partner] = (*routes[v, digit], bond)
                    queue.append((other, partner))
        return routes

    def _copies(self, start: int) -> dict[int, tuple[Bond, ...]]:
        """The cells that hold the same digit as one, itself first, with the bonds to each."""
        # Two sums of 10 in a row make a copy too, so the digits are followed.
        longest = max((self.entailed((start, d)) for d in bits(self.model.symbols)), key=len)
        return {v: route for (v, _), route in longest.items() if _keeps_digits(start, route)}


@dataclass(frozen=True, slots=True)
class Sighting:
    """`seer` sees `seen`, and the bonds tie them to the two cells in question.

    If they are one cell, it would have to hold two digits.
    """

    seer: int
    seen: int
    bonds: tuple[Bond, ...]


def bonds_in(sightings: Iterable[Sighting]) -> list[Bond]:
    return list(dict.fromkeys(bond for sighting in sightings for bond in sighting.bonds))


def state_bonds(say: Argument, sightings: Iterable[Sighting]) -> None:
    copies: dict[Constraint, Sum] = {}
    for bond in bonds_in(sightings):
        if isinstance(source := bond.source, Sum):
            settled = {v: 1 << code for v, code in bond.settled}
            say.rule(source)
            state_rest(say, source, dict.fromkeys(bond.cells, say.model.symbols) | settled)
        elif source.clue.is_finding:
            say.rule(source)
        elif bond.is_copy:
            copies[source] = facts.total(dict(zip(bond.cells, (1, -1), strict=True)), 0)
        else:
            say.note(Holds.of(source), source)
    if copies:
        say.note(Holds.of(*copies.values()), *copies)


def state_seeing(say: Argument, sightings: Iterable[Sighting]) -> None:
    seen: dict[int, set[int]] = {}
    for each in sightings:
        if each.seer != each.seen and each.seer not in seen.get(each.seen, ()):
            seen.setdefault(each.seer, set()).add(each.seen)
    for cells in dict.fromkeys(map(frozenset, seen.values())):
        say.sees([v for v in seen if seen[v] == cells], sorted(cells))


def _keeps_digits(start: int, route: tuple[Bond, ...]) -> bool:
    v, digits = start, None
    for bond in route:
        step = bond.partners(v)
        digits = step if digits is None else {d: step[e] for d, e in digits.items() if e in step}
        v = bond.other(v)
    return all(d == e for d, e in (digits or {}).items())


@per_solve
def _twins(state: State, bonds: tuple[Bond, ...]) -> Twins:
    """Positions with the same bonds share what follows from them."""
    return Twins(state.model, bonds)


def twins_of(state: State) -> Twins:
    """From the bonds between open cells."""
    return _twins_at(state, state.facts, tuple([0 if m & (m - 1) else m for m in state.masks]))


@per_solve
def _twins_at(state: State, facts: tuple[Constraint, ...], settled: tuple[int, ...]) -> Twins:
    among = gathered(state, _binding)
    found = {(b.cells, b.pairs): b for c in reversed(among) if (b := _bond(state, c))}
    state.budget.spent += 1 + len(among) // 3
    return _twins(state, tuple(reversed(found.values())))


def is_variant(model: Model) -> bool:
    """Cells see each other, and there is more to the rules than rows, columns and boxes."""
    plain = ("row", "column", "box")
    return any(model.peers) and any(c.clue.kind not in plain for c in model.constraints)


def _binding(model: Model, c: Constraint) -> Iterator[Relation | Sum]:
    """An exact sum, or a relation in which no digit has two partners."""
    if isinstance(c, Sum) and exact(c) and not c.bookkeeping:
        yield c
    if isinstance(c, Relation) and model.on_cells(c) and not c.bookkeeping:
        rows = (*c.forward, *c.backward)
        if all(row.bit_count() <= 1 for row in rows):
            yield c


def _bond(state: State, source: Relation | Sum) -> Bond | None:
    masks, digits = state.masks, bits(state.model.symbols)
    cells = tuple([v for v in source.variables if masks[v] & (masks[v] - 1)])
    if len(cells) != 2 or max(cells) >= state.model.cell_count:
        return None
    if isinstance(source, Relation):
        rows = source.forward
        return Bond(source, cells, tuple((d, lowest(rows[d])) for d in digits if rows[d]))
    ((_, j), (_, k)), left = unsettled(source, masks)
    settled = tuple((v, lowest(masks[v])) for v in source.variables if v not in cells)
    shares = ((d, *divmod(left - j * d, k)) for d in digits)
    pairs = tuple((d, e) for d, e, spare in shares if not spare and e in digits)
    return Bond(source, cells, pairs, settled) if pairs else None
