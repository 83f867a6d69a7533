"""What the cells and houses around a clue ask of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from stepsolver.constraints import AllDifferent, Constraint, Count, Model
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.engine import State
from stepsolver.techniques.families.clue_ways.narrowing import Pressure
from stepsolver.techniques.families.clue_ways.outline import Outline
from stepsolver.techniques.fillings import CluePart, Fillings, Knowledge

Source = AllDifferent | Count
"""A full house, or a clue or fact that needs one digit somewhere."""


@dataclass(slots=True)
class Confined:
    """The source has no place for the digit but in the clue."""

    source: Source
    digit: int

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return (self.source,)

    @property
    def variables(self) -> tuple[int, ...]:
        return self.source.variables

    def places(self, sight: Knowledge) -> int:
        return mask_of(v for v in self.source.variables if sight.masks[v] >> self.digit & 1)

    def spared(self, view: Fillings, sight: Knowledge) -> int:
        places = self.places(sight)
        return -1 if places & ~view.piece.cells else view.having(places)[self.digit]

    def broken_by(self, outline: Outline, sight: Knowledge) -> bool:
        bit = 1 << self.digit
        return all(outline.rules_out(v, bit, sight.peers) for v in bits(self.places(sight)))


@dataclass(slots=True)
class Overlooked(Confined):
    """Every place that the source has for the digit is in the clue or sees some of it."""

    def spared(self, view: Fillings, sight: Knowledge) -> int:
        return leaving_room(view, self.digit, self.places(sight))


def leaving_room(view: Fillings, digit: int, places: int) -> int:
    """The fillings that have the digit in one of the places, or leave one of them free for it."""
    spared, peers = view.having(places)[digit], view.piece.peers
    for v in bits(places & ~view.piece.cells):
        spared |= ~view.having(peers[v])[digit]
    return spared


@dataclass(slots=True)
class Onlooker:
    """A cell outside must keep one of its candidates."""

    cell: int

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return ()

    @property
    def variables(self) -> tuple[int, ...]:
        return (self.cell,)

    def spared(self, view: Fillings, sight: Knowledge) -> int:
        seen, spared = view.having(sight.peers[self.cell]), 0
        for digit in bits(sight.masks[self.cell]):
            spared |= ~seen[digit]
        return spared

    def broken_by(self, outline: Outline, sight: Knowledge) -> bool:
        return outline.rules_out(self.cell, sight.masks[self.cell], sight.peers)


Bite = tuple[Pressure, int]
"""A pressure, and the live fillings that it spares, which are not all."""


def confining(
    state: State, pieces: tuple[CluePart, ...]
) -> dict[CluePart, list[tuple[Source, int, int]]]:
    """By piece, each (source, digit, places) where the places are all in the piece."""
    among = sources(state)
    by_digit = state.memo.setdefault((confining, pieces, among[-1:]), {})
    by_places = state.memo.setdefault((confining, pieces), {})
    found: dict[CluePart, list[tuple[Source, int, int]]] = {}
    for digit, cells in enumerate(state.places):
        key_of_digit = digit, cells, cells & state.open
        if (listed := by_digit.get(key_of_digit)) is None:
            listed = by_digit[key_of_digit] = list[tuple[CluePart, tuple[Source, int, int]]]()
            state.budget.spent += 1
            for members, digits, source in among:
                places = members & cells
                if places & state.open == places and places and digits >> digit & 1:
                    if (around := by_places.get(places)) is None:
                        around = by_places[places] = [
                            p for p in pieces if p.cells & places == places
                        ]
                    for piece in around:
                        listed.append((piece, (source, digit, places)))
        for piece, confined in listed:
            found.setdefault(piece, []).append(confined)
    return found


def confined_bites(view: Fillings, confined: Iterable[tuple[Source, int, int]]) -> list[Bite]:
    return [
        (Confined(source, digit), kept)
        for source, digit, places in confined
        if (kept := view.alive & view.having(places)[digit]) != view.alive
    ]


def onlooker_bites(state: State, view: Fillings, cells: int) -> list[Bite]:
    """From those of the cells that could lose every candidate to the piece."""
    found: list[Bite] = []
    masks, peers, inside = state.masks, state.peers, view.piece.cells & state.open
    for v in bits(cells & view.piece.reach_twice):
        if (seen := peers[v] & inside).bit_count() >= masks[v].bit_count():
            having, emptying = view.having(seen), view.alive
            for digit in bits(masks[v]):
                emptying &= having[digit]
            if emptying:
                found.append((Onlooker(v), view.alive ^ emptying))
    return found


def needs_a_digit(count: Constraint) -> bool:
    return (
        isinstance(count, Count)
        and count.low > 0
        and len(set(count.masks)) == 1
        and is_single(count.masks[0])
    )


def _sources(model: Model) -> tuple[tuple[int, int, Source], ...]:
    houses = ((mask_of(house.variables), model.symbols, house) for house in model.houses)
    return (*houses, *_counts(model, model.constraints))


def _counts(model: Model, among: tuple[Constraint, ...]) -> Iterator[tuple[int, int, Source]]:
    for count in among:
        if isinstance(count, Count) and needs_a_digit(count) and model.on_cells(count):
            yield mask_of(count.variables), count.masks[0] & model.symbols, count


def sources(state: State) -> tuple[tuple[int, int, Source], ...]:
    """(cells, digits, source): each of the digits is in one of the cells."""
    key = sources, state.facts
    if key not in state.memo:
        state.memo[key] = (*state.model.derived(_sources), *_counts(state.model, state.facts))
    found: tuple[tuple[int, int, Source], ...] = state.memo[key]
    return found
