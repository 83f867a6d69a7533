"""Small clues that share cells, read as one: a chain of dots, or a clue with its cells' copies."""

from collections.abc import Iterator
from itertools import combinations

from stepsolver.constraints import Combinations, Constraint, Count, Relation
from stepsolver.constraints.bits import mask_of
from stepsolver.engine import State
from stepsolver.techniques.fillings.parts import parts_of
from stepsolver.techniques.fillings.remaining import CluePart

_MOST_IN_A_PAIR = 6
_MOST_WITH_COPIES = 10
_MOST_COMPOUNDS = 300


class _Compounds:
    def __init__(self) -> None:
        self.by_facts: dict[tuple[Constraint, ...], tuple[CluePart, ...]] = {}
        self.by_parts: dict[tuple[tuple[Constraint, ...], ...], list[CluePart]] = {}
        self.by_members: dict[frozenset[Constraint], CluePart] = {}
        self.knowing: dict[tuple[CluePart, Constraint], CluePart] = {}


def compounds_of(state: State) -> tuple[CluePart, ...]:
    """Smallest first, each knowing the facts about its cells."""
    cache = state.cache(_Compounds)
    if state.facts not in cache.by_facts:
        found = list(_bare(state, cache))
        for fact in state.facts:
            if isinstance(fact, Count | Combinations) and state.model.on_cells(fact):
                scope = mask_of(fact.variables)
                for at, part in enumerate(found):
                    if not scope & ~part.scope:
                        if (part, fact) not in cache.knowing:
                            cache.knowing[part, fact] = part.knowing(fact, state.masks)
                        found[at] = cache.knowing[part, fact]
        cache.by_facts[state.facts] = tuple(found)
    return cache.by_facts[state.facts]


def _bare(state: State, cache: _Compounds) -> list[CluePart]:
    parts = parts_of(state)
    key = tuple(part.constraints for part in parts)
    if key not in cache.by_parts:
        drawn = [part for part in parts if part.local and part.cells & state.open]
        taken = {frozenset(part.constraints) for part in parts}
        found: list[CluePart] = []
        for group in (*_with_copies(drawn), *_pairs(drawn), *_chains(drawn)):
            constraints = tuple(dict.fromkeys(c for part in group for c in part.constraints))
            if (members := frozenset(constraints)) not in taken and len(found) < _MOST_COMPOUNDS:
                taken.add(members)
                if members not in cache.by_members:
                    cache.by_members[members] = CluePart(state.model, constraints, linked=True)
                found.append(cache.by_members[members])
        state.budget.spent += len(drawn) ** 2 // 20
        cache.by_parts[key] = sorted(found, key=lambda part: len(part.variables))
    return cache.by_parts[key]


def is_copy(constraint: Constraint) -> bool:
    return isinstance(constraint, Relation) and constraint.op == "equal"


def _with_copies(parts: list[CluePart]) -> Iterator[list[CluePart]]:
    copies = [p for p in parts if len(p.constraints) == 1 and is_copy(p.constraints[0])]
    for part in parts:
        group, scope = [part], part.scope
        while copy := next((c for c in copies if c.scope & scope and c.scope & ~scope), None):
            group.append(copy)
            scope |= copy.scope
        if scope.bit_count() <= _MOST_WITH_COPIES:
            yield group


def _pairs(parts: list[CluePart]) -> Iterator[list[CluePart]]:
    for first, second in combinations(parts, 2):
        if (
            first.scope & second.scope
            and (first.scope | second.scope).bit_count() <= _MOST_IN_A_PAIR
            and first.constraints[0].clue is not second.constraints[0].clue
        ):
            yield [first, second]


def _chains(parts: list[CluePart]) -> Iterator[list[CluePart]]:
    """Three links of two cells each, end to end or from one cell."""
    links = [part for part in parts if len(part.variables) == 2]
    for middle in links:
        touching = [link for link in links if link.scope & middle.scope and link is not middle]
        for first, last in combinations(touching, 2):
            yield [first, middle, last]
