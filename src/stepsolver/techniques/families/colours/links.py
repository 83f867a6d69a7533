"""Pairs of cells that are on the same side of a split of the digits, or on opposite sides."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Constraint, Model, Relation
from stepsolver.constraints.bits import bits, highest, lowest, mask_of
from stepsolver.engine import State
from stepsolver.statements import Argument
from stepsolver.statements.forms import odd_codes
from stepsolver.statements.lines import InClasses
from stepsolver.statements.sameness import Coloured, OnlyThese
from stepsolver.techniques.families.lines.ties import from_relations, own_relations
from stepsolver.techniques.families.sums.parity import ParitySum, parity_of
from stepsolver.techniques.families.sums.terms import sums_of
from stepsolver.techniques.geometry import Geometry, holding, routes
from stepsolver.techniques.limits import support

MOST_LINKS = 8
"""The most links that one step may follow."""


class Split(NamedTuple):
    """The digits of a class, and the others."""

    inside: int
    outside: int
    middle: int = 0
    """A digit that is neither high nor low. It counts as outside."""
    is_parity: bool = False

    def side(self, inside: bool) -> int:
        return self.inside if inside else self.outside

    def claim(self, sides: Mapping[int, int]) -> InClasses:
        """That cells are on these sides, whatever candidates they have."""
        return InClasses(tuple(sides), tuple(sides.values()), (self.inside, self.outside))


class Link(NamedTuple):
    source: Constraint
    first: int
    second: int
    opposite: bool
    premises: tuple[tuple[int, int], ...] = ()
    """(variable, mask that it is known to be within)."""


def parity(symbols: int) -> Split:
    return Split(odd_codes(symbols), symbols & ~odd_codes(symbols), is_parity=True)


def splits(model: Model) -> list[Split]:
    """Odd and even, low and high, and each third or remainder that some clue speaks of."""
    symbols, digits = model.symbols, bits(model.symbols)
    half, third = len(digits) // 2, len(digits) // 3
    low = mask_of(digits[:half])
    found = [parity(symbols), Split(low, symbols & ~low, len(digits) % 2 << digits[half])]
    classes = [mask_of(digits[i * third : (i + 1) * third]) for i in range(3)]
    classes += [mask_of(d for d in digits if d % 3 == rest) for rest in range(3)]
    named = [c for c in model.derived(own_relations) if c.op == "same-class"]
    spoken_of = (members for members in classes if any(members in c.forward for c in named))
    found += (Split(members, symbols & ~members) for members in spoken_of)
    return [split for split in found if split.inside and split.outside]


@cache
def carries(table: tuple[int, ...], split: Split) -> tuple[bool, int] | None:
    """Whether a relation puts its cells on opposite sides, and a digit that the first must lack."""
    for barred, opposite in product((0, split.middle), (False, True)):
        if not any(
            support(table, split.side(inside) & ~barred) & split.side(inside == opposite)
            for inside in (True, False)
        ):
            return opposite, barred
    return None


def _links_by_split(model: Model, relations: tuple[Relation, ...]) -> dict[Split, list[Link]]:
    found: dict[Split, list[Link]] = {split: [] for split in model.derived(splits)}
    for split, relation in product(found, relations):
        if not relation.bookkeeping and (carried := carries(relation.forward, split)):
            (first, second), (opposite, barred) = relation.variables, carried
            premises = ((first, ~barred),) if barred else ()
            found[split].append(Link(relation, first, second, opposite, premises))
    return found


def undecided(state: State, split: Split) -> int:
    """The cells that could be on either side."""
    return holding(state, split.inside) & holding(state, split.outside)


def rule_links(state: State, split: Split, cells: int) -> list[Link]:
    """Those that a relation makes, between these cells."""
    return [
        link
        for link in from_relations(state, _links_by_split)[split]
        if cells >> link.first & 1 and cells >> link.second & 1
        if not any(state.masks[v] & ~mask for v, mask in link.premises)
    ]


def house_links(state: State, split: Split, cells: int) -> Iterator[Link]:
    """Two cells that share a house's last digit of each side."""
    for members, house in state.model.derived(Geometry).houses:
        if (members & cells).bit_count() == 2:
            sides = [(v, bool(state.masks[v] & split.inside)) for v in bits(members & ~cells)]
            if sum(inside for _, inside in sides) + 1 == split.inside.bit_count():
                first, second = bits(members & cells)
                premises = tuple((v, split.side(inside)) for v, inside in sides)
                yield Link(house, first, second, True, premises)


def parity_sums(state: State) -> list[ParitySum]:
    """What each total says of its terms whose parity is open."""
    found = (parity_of(state, total) for total in sums_of(state) if total.low == total.high)
    return [part for part in found if part.variables]


def sum_links(state: State, cells: int) -> Iterator[Link]:
    for source, variables, odd, premises in parity_sums(state):
        if variables.bit_count() == 2 and not variables & ~cells:
            yield Link(source, lowest(variables), highest(variables), odd, premises)


@dataclass(slots=True)
class Colouring:
    """Cells joined by links. Those in `alike` are on the side of the first, the rest opposite."""

    split: Split
    links: list[Link]
    cells: int
    alike: int

    def state(self, say: Argument, links: tuple[Link, ...]) -> None:
        """Colours the cells that some of its links join."""
        inside = self.split.inside
        for source, first, second, _, premises in links:
            is_house = isinstance(source, AllDifferent)
            for v, mask in premises:
                say.given([v], mask, silent=is_house and mask != inside)
            if is_house:
                places = (first, second, *(v for v, mask in premises if mask == inside))
                say.note(OnlyThese(tuple(sorted(places)), source.variables, inside, source))
        cells = mask_of(v for link in links for v in (link.first, link.second))
        sides = sorted((bits(cells & self.alike), bits(cells & ~self.alike)), key=len, reverse=True)
        claim = Coloured(bits(cells), tuple(filter(None, sides)), (inside, self.split.outside))
        say.note(claim, *(link.source for link in links))

    def joining(self, cells: int) -> tuple[Link, ...] | None:
        """Few links that hold these cells together, or None if it takes too many."""
        joined, used = cells & -cells, list[Link]()
        ends = {link: (link.first, link.second) for link in self.links}
        while left := cells & ~joined:
            used += next(route for v, route in routes(bits(joined), ends).items() if left >> v & 1)
            joined |= mask_of(end for link in used for end in ends[link])
        return tuple(used) if len(used) <= MOST_LINKS else None


def colourings(split: Split, links: list[Link]) -> list[Colouring]:
    """A link that contradicts the colours so far is left out."""
    owner: dict[int, Colouring] = {}
    for link in links:
        first, second = (
            owner.get(v) or Colouring(split, [], 1 << v, 1 << v) for v in (link.first, link.second)
        )
        apart = (first.alike >> link.first ^ second.alike >> link.second) & 1
        if first is not second:
            first.alike |= second.alike if apart == link.opposite else second.cells & ~second.alike
            first.cells |= second.cells
            first.links += [*second.links, link]
            owner.update(dict.fromkeys(bits(first.cells), first))
        elif apart == link.opposite:
            first.links.append(link)
    return list({id(colouring): colouring for colouring in owner.values()}.values())


class _Latest:
    """The colourings of the position that was last asked about."""

    position: tuple[tuple[int, ...], tuple[Constraint, ...]] = (), ()
    found: Sequence[Colouring] = ()


def colourings_of(state: State) -> Sequence[Colouring]:
    """For each split that some clue carries from cell to cell."""
    latest, position = state.cache(_Latest), (tuple(state.masks), state.facts)
    if latest.position != position:
        found = []
        for split in state.model.derived(splits):
            cells = undecided(state, split)
            links = rule_links(state, split, cells)
            links += sum_links(state, cells) if split.is_parity else ()
            state.budget.spent += 5 + len(links)
            if links:
                found += colourings(split, [*links, *house_links(state, split, cells)])
        latest.position, latest.found = position, found
    return latest.found
