"""What the cells and houses around a clue ask of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Constraint, Count, Model
from stepsolver.constraints.bits import bits, mask_of, union
from stepsolver.engine import State
from stepsolver.statements import Among, Argument, Form
from stepsolver.techniques.caching import gathered, per_solve
from stepsolver.techniques.families.one_clue import needs_a_digit
from stepsolver.techniques.fillings import CluePart, Fillings, Knowledge
from stepsolver.techniques.fillings.knowledge import say_sight
from stepsolver.techniques.fillings.outline import Outline


class Source(NamedTuple):
    """Each of the digits is in one of the cells, as a full house, a clue or a fact demands."""

    cells: int
    digits: int
    demand: AllDifferent | Count


Sources = tuple[Source, ...]
"""They are only added to, so in the key of a cache the latest stands for them all."""


@dataclass(slots=True)
class NeededDigit:
    """A house or another clue has a digit only in the clue or, if `outside`, in sight of it."""

    demand: AllDifferent | Count
    digit: int
    outside: bool = False

    @property
    def variables(self) -> tuple[int, ...]:
        return self.demand.variables

    def places(self, known: Knowledge) -> int:
        return mask_of(v for v in self.variables if known.masks[v] >> self.digit & 1)

    def spared(self, fillings: Fillings, known: Knowledge) -> int:
        places = self.places(known)
        if places & ~fillings.part.cells and not self.outside:
            return -1
        return _leaving_room(fillings, self.digit, places)

    def broken_by(self, outline: Outline, known: Knowledge) -> bool:
        return all(outline.rules_out(v, 1 << self.digit) for v in bits(self.places(known)))

    def breach(self, known: Knowledge) -> Among:
        return Among(bits(self.places(known)), ~(1 << self.digit), Form.EXCLUDED)


@dataclass(slots=True)
class Onlooker:
    """A cell outside must keep one of its candidates."""

    cell: int

    @property
    def variables(self) -> tuple[int, ...]:
        return (self.cell,)

    def spared(self, fillings: Fillings, known: Knowledge) -> int:
        seen = fillings.having(known.peers[self.cell])
        return union([~seen[digit] for digit in bits(known.masks[self.cell])])

    def broken_by(self, outline: Outline, known: Knowledge) -> bool:
        return outline.rules_out(self.cell, known.masks[self.cell])

    def breach(self, known: Knowledge) -> Among:
        return Among(self.variables, ~known.masks[self.cell], Form.EXCLUDED)


Limit = NeededDigit | Onlooker
"""Something around a clue. It has `spared` some fillings, and is plainly `broken_by` some ways,
which would make its `breach` true."""

Cut = tuple[Limit, int]
"""A limit, and the live fillings that it spares, which are not all."""


def say_limits(say: Argument, limits: Iterable[Limit], part: CluePart, known: Knowledge) -> None:
    """What each limit on a part is. Digits with the same places are said together."""
    needed: dict[tuple[Constraint, int], int] = {}
    for limit in limits:
        if isinstance(limit, Onlooker):
            say.premises(limit.variables)
            say_sight(say, limit.variables, part)
        else:
            key = limit.demand, limit.places(known)
            needed[key] = needed.get(key, 0) | 1 << limit.digit
    for (demand, places), digits in needed.items():
        say.places(demand, digits, bits(places))
        say_sight(say, bits(places & ~part.cells), part)


def _leaving_room(fillings: Fillings, digit: int, places: int) -> int:
    """The fillings that have the digit in one of the places, or leave one of them free for it."""
    spared, peers = fillings.having(places)[digit], fillings.part.peers
    for v in bits(places & ~fillings.part.cells):
        spared |= ~fillings.having(peers[v])[digit]
    return spared


Confined = tuple[NeededDigit, int]
"""With its places, which are all in one clue."""


def confining(state: State, parts: tuple[CluePart, ...]) -> dict[CluePart, list[Confined]]:
    found: dict[CluePart, list[Confined]] = {}
    latest = sources(state)[-1:]
    for digit, cells in enumerate(state.places):
        for part, confined in _confined(state, parts, latest, digit, cells, cells & ~state.open):
            found.setdefault(part, []).append(confined)
    return found


@per_solve
def _confined(
    state: State, parts: tuple[CluePart, ...], latest: Sources, digit: int, cells: int, filled: int
) -> list[tuple[CluePart, Confined]]:
    """For a digit that may be in these cells."""
    state.budget.spent += 1
    through = _through(state, parts)
    return [
        (part, (NeededDigit(demand, digit), places))
        for members, digits, demand in sources(state)
        if (places := members & cells) and not members & filled and digits >> digit & 1
        for part in through[places.bit_length() - 1]
        if places & part.cells == places
    ]


@per_solve
def _through(state: State, parts: tuple[CluePart, ...]) -> list[list[CluePart]]:
    """By cell, the parts that have it."""
    found: list[list[CluePart]] = [[] for _ in range(state.model.cell_count)]
    for part in parts:
        for v in bits(part.cells):
            found[v].append(part)
    return found


def confined_cuts(fillings: Fillings, confined: Iterable[Confined]) -> list[Cut]:
    return [
        (limit, kept)
        for limit, places in confined
        if (kept := fillings.alive & fillings.having(places)[limit.digit]) != fillings.alive
    ]


def onlooker_cuts(state: State, fillings: Fillings, cells: int) -> list[Cut]:
    """From those of the cells that could lose every candidate to the part."""
    found: list[Cut] = []
    masks, peers, inside = state.masks, state.peers, fillings.part.cells & state.open
    for v in bits(cells & fillings.part.reach_twice):
        if (seen := peers[v] & inside).bit_count() >= masks[v].bit_count():
            having, emptying = fillings.having(seen), fillings.alive
            for digit in bits(masks[v]):
                emptying &= having[digit]
            if emptying:
                found.append((Onlooker(v), fillings.alive ^ emptying))
    return found


def starving_cuts(state: State, fillings: Fillings) -> Iterator[Cut]:
    """From digits that a house, or another clue, has only where the part could deny them."""
    cells = fillings.part.cells
    exposed = _exposed(state, cells, sources(state)[-1:])
    having = fillings.having(cells & state.open)
    state.budget.spent += 1 + len(exposed) // 4
    for digit, anywhere in enumerate(state.places):
        for hidden, source in exposed if having[digit] & fillings.alive else ():
            if not anywhere & hidden and source.digits >> digit & 1:
                places = anywhere & source.cells
                if places & ~cells and places & state.open == places:
                    kept = fillings.alive & _leaving_room(fillings, digit, places)
                    if kept != fillings.alive:
                        yield NeededDigit(source.demand, digit, outside=True), kept


@per_solve
def _exposed(state: State, cells: int, latest: Sources) -> list[tuple[int, Source]]:
    """Each source that the cells look into from outside, after its cells that they cannot deny."""
    found = []
    for source in sources(state):
        lookers = [v for v in bits(cells & ~source.cells) if state.peers[v] & source.cells]
        # What one cell alone denies is locked candidates, so it takes two that may be equal.
        twins = any(not state.peers[v] >> w & 1 for v, w in combinations(lookers, 2))
        if twins or (lookers and cells & source.cells):
            denied = cells | union(state.peers[v] for v in lookers)
            found.append((source.cells & ~denied, source))
    return found


def sources(state: State) -> Sources:
    return _sources(state, state.facts)


@per_solve
def _sources(state: State, facts: tuple[Constraint, ...]) -> Sources:
    symbols = state.model.symbols
    houses = (Source(mask_of(house.variables), symbols, house) for house in state.model.houses)
    return (*houses, *gathered(state, _as_source))


def _as_source(model: Model, count: Constraint) -> Iterator[Source]:
    if needs_a_digit(count) and model.on_cells(count):
        yield Source(mask_of(count.variables), count.masks[0] & model.symbols, count)
