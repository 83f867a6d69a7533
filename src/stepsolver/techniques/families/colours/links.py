"""Pairs of cells that are on the same side of a split of the digits, or on opposite sides."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from stepsolver.constraints import Constraint, Model, Relation, Sum
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, State
from stepsolver.techniques.geometry import Geometry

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

    def other(self, side: int) -> int:
        return self.side(side != self.inside)


class Link(NamedTuple):
    source: Constraint
    first: int
    second: int
    opposite: bool
    premises: tuple[tuple[int, int], ...] = ()
    """(variable, mask that it is known to be within)."""


def cite_links(evidence: Evidence, links: Iterable[Link]) -> Evidence:
    for link in links:
        evidence.cite(link.source)
        for v, mask in link.premises:
            evidence.within(v, mask)
    return evidence


def odd_codes(domain: int) -> int:
    return mask_of(code for code in bits(domain) if code % 2)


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
    named = [c for c in relations(model) if c.op == "same-class"]
    found += [
        Split(members, symbols & ~members)
        for members in classes
        if any(members in c.forward for c in named)
    ]
    return [split for split in found if split.inside and split.outside]


def relations(model: Model) -> tuple[Relation, ...]:
    return between_cells(model, model.constraints)


def between_cells(model: Model, among: Iterable[Constraint]) -> tuple[Relation, ...]:
    return tuple(
        c
        for c in among
        if isinstance(c, Relation) and not c.bookkeeping and c not in model.swept
        if model.on_cells(c)
    )


@cache
def carries(table: tuple[int, ...], split: Split) -> tuple[bool, int] | None:
    """Whether a relation puts its cells on opposite sides, and a digit that the first must lack."""
    for barred in (0, split.middle):
        for opposite in (False, True):
            if not any(
                table[digit] & split.side(inside == opposite)
                for inside in (True, False)
                for digit in bits(split.side(inside) & ~barred)
            ):
                return opposite, barred
    return None


def _carriers(model: Model, among: Iterable[Relation], split: Split) -> Iterator[Link]:
    for relation in among:
        if carried := carries(relation.forward, split):
            (first, second), (opposite, barred) = relation.variables, carried
            yield Link(relation, first, second, opposite, ((first, ~barred),) if barred else ())


def _own_links(model: Model) -> dict[Split, list[Link]]:
    among = relations(model)
    return {split: list(_carriers(model, among, split)) for split in model.derived(splits)}


def undecided(state: State, split: Split) -> int:
    """The cells that could be on either side."""
    inside = outside = 0
    for digit, places in enumerate(state.places):
        if split.inside >> digit & 1:
            inside |= places
        else:
            outside |= places
    return inside & outside


def rule_links(state: State, split: Split, cells: int) -> list[Link]:
    """Those that a relation makes, between these cells."""
    model = state.model
    found = _carriers(model, between_cells(model, state.facts), split)
    return [
        link
        for link in (*model.derived(_own_links)[split], *found)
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


class ParitySum(NamedTuple):
    """An odd number of `variables` are odd, or an even number."""

    source: Constraint
    variables: int
    odd: bool
    premises: tuple[tuple[int, int], ...] = ()


def _exact_sums(model: Model) -> list[Sum]:
    return _exact(model.constraints)


def _exact(among: Iterable[Constraint]) -> list[Sum]:
    return [c for c in among if isinstance(c, Sum) and c.low == c.high and not c.bookkeeping]


def parity_sums(state: State) -> Iterator[ParitySum]:
    """What each total says of its terms whose parity is open."""
    for total in (*state.model.derived(_exact_sums), *_exact(state.facts)):
        terms = (v for v, k in zip(total.variables, total.coefficients, strict=True) if k % 2)
        if (found := open_part(state, total, terms, total.low or 0)).variables:
            yield found


def open_part(state: State, source: Constraint, terms: Iterable[int], total: int) -> ParitySum:
    variables, premises = 0, []
    for v in terms:
        mask, odds = state.masks[v], _odds(state.model.domains[v])
        if mask & odds and mask & ~odds:
            variables |= 1 << v
        else:
            total += bool(mask & odds)
            premises.append((v, odds if mask & odds else ~odds))
    return ParitySum(source, variables, bool(total % 2), tuple(premises))


_odds = cache(odd_codes)


def sum_links(state: State, cells: int) -> Iterator[Link]:
    for source, variables, odd, premises in parity_sums(state):
        if variables.bit_count() == 2 and not variables & ~cells:
            first, second = bits(variables)
            yield Link(source, first, second, odd, premises)


@dataclass(slots=True)
class Colouring:
    """Cells joined by links. Those in `alike` are on the side of the first, the rest opposite."""

    split: Split
    links: list[Link]
    cells: int
    alike: int

    def joining(self, cells: int) -> tuple[Link, ...] | None:
        """Few links that hold these cells together, or None if it takes too many."""
        joined, used = cells & -cells, list[Link]()
        while cells & ~joined:
            routes: dict[int, tuple[Link, ...]] = dict.fromkeys(bits(joined), ())
            for v in (queue := list(routes)):
                if (cells & ~joined) >> v & 1:
                    break
                for link in self.links:
                    other = link.first + link.second - v
                    if v in (link.first, link.second) and other not in routes:
                        routes[other] = (*routes[v], link)
                        queue.append(other)
            used += routes[v]
            joined |= mask_of(end for link in routes[v] for end in (link.first, link.second))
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


def colourings_of(state: State) -> list[Colouring]:
    """For each split that some clue carries from cell to cell."""
    key = tuple(state.masks), state.facts
    if state.memo.get(colourings_of, (None,))[0] != key:
        found = []
        for split in state.model.derived(splits):
            cells = undecided(state, split)
            links = rule_links(state, split, cells)
            links += sum_links(state, cells) if split.is_parity else ()
            state.budget.spent += 5 + len(links)
            if links:
                found += colourings(split, [*links, *house_links(state, split, cells)])
        state.memo[colourings_of] = key, found
    known: list[Colouring] = state.memo[colourings_of][1]
    return known
