"""What the cells and houses around a clue ask of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Constraint, Count, Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import State
from stepsolver.statements import Among, Argument, Form
from stepsolver.techniques.families.one_clue import needs_a_digit
from stepsolver.techniques.fillings import CluePart, Fillings, Knowledge
from stepsolver.techniques.fillings.knowledge import say_sight
from stepsolver.techniques.fillings.outline import Outline


class Source(NamedTuple):
    """Each of the digits is in one of the cells, as a full house, a clue or a fact demands."""

    cells: int
    digits: int
    demand: AllDifferent | Count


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
        seen, spared = fillings.having(known.peers[self.cell]), 0
        for digit in bits(known.masks[self.cell]):
            spared |= ~seen[digit]
        return spared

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


class _Confinements:
    """For one list of parts and of sources."""

    def __init__(self) -> None:
        self.by_digit: dict[tuple[int, int, int], list[tuple[CluePart, Confined]]] = {}
        self.around: dict[int, list[CluePart]] = {}


class _ConfinementsOf(dict[tuple[tuple[CluePart, ...], tuple[Source, ...]], _Confinements]):
    """By the parts and the latest source."""


class _Exposed(dict[tuple[int, tuple[Source, ...]], list[tuple[int, Source]]]):
    """By a part's cells and the latest source."""


class _SourcesByFacts(dict[tuple[Constraint, ...], tuple[Source, ...]]):
    pass


def confining(state: State, parts: tuple[CluePart, ...]) -> dict[CluePart, list[Confined]]:
    among, remembered = sources(state), state.cache(_ConfinementsOf)
    if (cache := remembered.get((parts, among[-1:]))) is None:
        cache = remembered[parts, among[-1:]] = _Confinements()
    found: dict[CluePart, list[Confined]] = {}
    for digit, cells in enumerate(state.places):
        key = digit, cells, cells & state.open
        if (listed := cache.by_digit.get(key)) is None:
            listed = cache.by_digit[key] = []
            state.budget.spent += 1
            for members, digits, demand in among:
                places = members & cells
                if places & state.open == places and places and digits >> digit & 1:
                    if (around := cache.around.get(places)) is None:
                        around = cache.around[places] = [p for p in parts if not places & ~p.cells]
                    for part in around:
                        listed.append((part, (NeededDigit(demand, digit), places)))
        for part, confined in listed:
            found.setdefault(part, []).append(confined)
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
    cells, remembered = fillings.part.cells, state.cache(_Exposed)
    if (exposed := remembered.get(key := (cells, sources(state)[-1:]))) is None:
        exposed = remembered[key] = list(_exposed(state, cells))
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


def _exposed(state: State, cells: int) -> Iterator[tuple[int, Source]]:
    """Each source that the cells look into from outside, after its cells that they cannot deny."""
    for source in sources(state):
        lookers = [v for v in bits(cells & ~source.cells) if state.peers[v] & source.cells]
        # What one cell alone denies is locked candidates, so it takes two that may be equal.
        twins = any(not state.peers[v] >> w & 1 for v, w in combinations(lookers, 2))
        if twins or (lookers and cells & source.cells):
            hidden = source.cells & ~cells
            for v in lookers:
                hidden &= ~state.peers[v]
            yield hidden, source


def sources(state: State) -> tuple[Source, ...]:
    known, model = state.cache(_SourcesByFacts), state.model
    if (found := known.get(state.facts)) is None:
        found = known[state.facts] = (*model.derived(_own_sources), *_counts(model, state.facts))
    return found


def _own_sources(model: Model) -> tuple[Source, ...]:
    houses = (Source(mask_of(house.variables), model.symbols, house) for house in model.houses)
    return (*houses, *_counts(model, model.constraints))


def _counts(model: Model, among: tuple[Constraint, ...]) -> Iterator[Source]:
    for count in among:
        if needs_a_digit(count) and model.on_cells(count):
            yield Source(mask_of(count.variables), count.masks[0] & model.symbols, count)
