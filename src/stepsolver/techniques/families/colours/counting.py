"""Two colours stand for a class and its opposite: a house may have room for only one reading."""

from dataclasses import dataclass
from itertools import product

from stepsolver.constraints import AllDifferent, Count
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument, Counted
from stepsolver.statements.sameness import OnlyThese
from stepsolver.techniques.facts import at_least
from stepsolver.techniques.families.colours.links import Colouring, Link, Split, colourings_of
from stepsolver.techniques.families.sums.matching import fits, shortage
from stepsolver.techniques.families.twins.bonds import is_variant
from stepsolver.techniques.geometry import Geometry
from stepsolver.techniques.registry import technique

_MOST_CROWDED = 4
"""Digits in a shortage that is not simply a count of a whole class."""


@dataclass(slots=True)
class NoRoom(Reason):
    """Were the cells of `sides` on those sides, `crowd` would have too few `digits` between them.
    With more digits than cells, those digits would have no other places in the house."""

    colouring: Colouring
    joints: tuple[Link, ...]
    house: AllDifferent
    sides: dict[int, int]
    crowd: int
    digits: int

    def argue(self, step: Step, say: Argument) -> None:
        house, digits, crowd = self.house, self.digits, bits(self.crowd)
        lacks_places = digits.bit_count() > len(crowd)
        self.colouring.state(say, self.joints)
        split = self.colouring.split
        first = next(iter(self.sides.values()))
        alike = {v: side for v, side in self.sides.items() if side == first}
        for v in (v for v in house.variables if (v in crowd) != lacks_places):
            if lacks_places:
                say.given([v], ~(digits & self.sides.get(v, -1)), silent=v not in self.sides)
            else:
                say.given([v], digits | ~self.sides.get(v, -1))
        with say.suppose(split.claim(alike)):
            if unlike := {v: side for v, side in self.sides.items() if side != first}:
                say.so(split.claim(unlike))
            if lacks_places:
                say.so(OnlyThese(crowd, house.variables, digits, house))
            else:
                say.so(Counted(house.variables, digits, len(crowd), len(house.variables), (house,)))
            say.impossible(house)
        say.so(split.claim(self.settled))
        say.conclude()

    @property
    def settled(self) -> dict[int, int]:
        """The side that each cell of the joints is on: not the one that was supposed."""
        colouring, (cell, side) = self.colouring, next(iter(self.sides.items()))
        other = (colouring.split.inside | colouring.split.outside) ^ side
        cells = bits(mask_of(v for link in self.joints for v in (link.first, link.second)))
        apart = colouring.alike ^ -(colouring.alike >> cell & 1)
        return {v: side if apart >> v & 1 else other for v in cells}


def _crowding(
    masks: dict[int, int], split: Split, house: AllDifferent, loose: int
) -> tuple[int, int] | None:
    """(cells, digits) that do not match in number. A count of a whole class is plainest."""
    for side in (split.inside, split.outside):
        crowd = sorted((v for v in masks if not masks[v] & ~side), key=lambda v: loose >> v & 1)
        if len(crowd) > side.bit_count():
            cells, rest = mask_of(crowd[: side.bit_count() + 1]), split.side(side != split.inside)
            if house.full and side.bit_count() > rest.bit_count() + 1:
                return mask_of(house.variables) & ~cells, rest
            return cells, side
    if not house.full or fits(tuple(masks.values())):
        return None
    places, digits = shortage(tuple(masks.values()), split.inside | split.outside) or ([], [])
    if not places + digits or len(digits) > _MOST_CROWDED:
        return None
    return mask_of(house.variables[at] for at in places), mask_of(digits)


def _no_room(state: State, colouring: Colouring, house: AllDifferent, inside: bool) -> Step | None:
    split, masks = colouring.split, state.masks
    coloured = mask_of(house.variables) & colouring.cells
    sides = {v: split.side(inside == bool(colouring.alike >> v & 1)) for v in bits(coloured)}
    supposed = {v: masks[v] & sides.get(v, -1) for v in house.variables}
    if not (found := _crowding(supposed, split, house, coloured)):
        return None
    crowd, digits = found
    if digits.bit_count() > crowd.bit_count():
        needed = mask_of(v for v in bits(coloured & ~crowd) if masks[v] & digits)
    else:
        needed = mask_of(v for v in bits(coloured & crowd) if masks[v] & ~digits)
    if needed.bit_count() < 2 or (links := colouring.joining(needed)) is None:
        return None
    sides = {v: sides[v] for v in bits(needed)}
    reason = NoRoom(colouring, links, house, sides, crowd, digits)
    return state.narrowing(reason, reason.settled.items())


@technique(
    "class-colouring",
    "Colouring classes",
    Level.HARD,
    9,
    "Colour the cells that clues make alike or opposite, odd and even say, and count in a house.",
    when=is_variant,
)
def class_colouring(state: State, changed: int) -> Step | None:
    groups = state.model.derived(Geometry).groups
    # A lone pair of opposites is a clue like any other, which a house counts without colours.
    telling = (c for c in colourings_of(state) if c.cells.bit_count() > 2 or c.alike == c.cells)
    for colouring in telling:
        for cells, house in groups:
            if (cells & colouring.cells).bit_count() > 1 and (cells | colouring.cells) & changed:
                state.budget.spent += 6
                for inside in (True, False):
                    if step := _no_room(state, colouring, house, inside):
                        return step
    return None


@dataclass(slots=True)
class OneOfTwo(Reason):
    """Of two cells with opposite colours one is on `side`, where it has only the fact's digits."""

    colouring: Colouring
    joints: tuple[Link, ...]
    side: int
    fact: Count

    def argue(self, step: Step, say: Argument) -> None:
        self.colouring.state(say, self.joints)
        say.given(self.fact.variables, self.fact.masks[0] | ~self.side)
        say.conclude()


Pair = tuple[Colouring, int, int]


def _noted(state: State, pair: Pair, side: int, digits: int) -> Step | None:
    """The finding that one of the pair is among the digits, unless that is known."""
    colouring, *cells = pair
    known = (f for f in state.facts if isinstance(f, Count) and {*f.variables} == {*cells})
    if any(fact.low and not union(fact.masks) & ~digits for fact in known):
        return None
    links, fact = colouring.joining(mask_of(cells)), at_least(sorted(cells), digits, 1)
    return Step(OneOfTwo(colouring, links, side, fact), facts=(fact,)) if links else None


def _shared_digit(state: State, colouring: Colouring) -> Step | None:
    """Opposite cells with one digit on a side, which a cell that sees both could hold."""
    masks, peers = state.masks, state.peers
    for side in (colouring.split.inside, colouring.split.outside):
        sure = mask_of(v for v in bits(colouring.cells) if is_single(masks[v] & side))
        for v, w in product(bits(sure & colouring.alike), bits(sure & ~colouring.alike)):
            digits = (masks[v] | masks[w]) & side
            telling = is_single(digits) and peers[v] & peers[w] & state.places[lowest(digits)]
            if telling and (step := _noted(state, (colouring, v, w), side, digits)):
                return step
    return None


def _using_up(state: State, cells: int, pairs: list[Pair]) -> Step | None:
    """A step towards showing that these pairs, with lone cells, use up some digits of a house."""
    masks, split = state.masks, pairs[0][0].split
    for side in (split.inside, split.outside):
        reach = [(masks[v] | masks[w]) & side for _, v, w in pairs]
        for digits in dict.fromkeys([*reach, side]):
            taking = [pair for pair, own in zip(pairs, reach, strict=True) if not own & ~digits]
            others = [masks[v] for v in bits(cells & ~mask_of(v for p in taking for v in p[1:]))]
            lone = sum(not mask & ~digits for mask in others)
            spoiled = any(mask & digits and mask & ~digits for mask in others)
            if spoiled and lone + len(taking) >= digits.bit_count():
                for pair in taking:
                    if step := _noted(state, pair, side, digits):
                        return step
    return None


@technique(
    "opposite-colours",
    "Opposite colours",
    Level.HARD,
    17,
    "Of two cells with opposite colours, one is odd, or low, without our knowing which.",
    when=is_variant,
)
def opposite_colours(state: State, changed: int) -> Step | None:
    found = [c for c in colourings_of(state) if c.alike != c.cells]
    for colouring in found:
        if step := _shared_digit(state, colouring):
            return step
    for cells, _ in state.model.derived(Geometry).houses if found else ():
        by_split: dict[Split, list[Pair]] = {}
        for c in found:
            sides = bits(cells & c.alike), bits(cells & c.cells & ~c.alike)
            for v, w in zip(*sides, strict=False):
                by_split.setdefault(c.split, []).append((c, v, w))
        for pairs in by_split.values():
            state.budget.spent += 3
            if step := _using_up(state, cells, pairs):
                return step
    return None
