"""Small clues that share cells, read as one: a chain of dots, or a clue with its cells' copies."""

from collections.abc import Iterator
from itertools import combinations

from stepsolver.constraints import Combinations, Constraint, Count, Relation
from stepsolver.constraints.bits import mask_of
from stepsolver.engine import State
from stepsolver.techniques.fillings.parts import CluePart, parts_of

_MOST_IN_A_PAIR = 6
_MOST_WITH_COPIES = 10
_MOST_COMPOUNDS = 300


def compounds_of(state: State) -> tuple[CluePart, ...]:
    """Smallest first, each knowing the facts about its cells."""
    key = compounds_of, state.facts
    if key not in state.memo:
        facts = [
            (mask_of(fact.variables), fact)
            for fact in state.facts
            if isinstance(fact, Count | Combinations) and state.model.on_cells(fact)
        ]
        state.memo[key] = tuple(_informed(state, piece, facts) for piece in _bare(state))
    found: tuple[CluePart, ...] = state.memo[key]
    return found


def _informed(
    state: State, piece: CluePart, facts: list[tuple[int, Count | Combinations]]
) -> CluePart:
    for scope, fact in facts:
        if not scope & ~piece.scope:
            if (piece, fact) not in state.memo:
                state.memo[piece, fact] = piece.knowing(fact, state.masks)
            piece = state.memo[piece, fact]
    return piece


def _bare(state: State) -> list[CluePart]:
    pieces = parts_of(state)
    key = _bare, tuple(piece.constraints for piece in pieces)
    if key not in state.memo:
        drawn = [piece for piece in pieces if piece.local and piece.cells & state.open]
        taken = {frozenset(piece.constraints) for piece in pieces}
        found: list[CluePart] = []
        for group in (*_with_copies(drawn), *_pairs(drawn), *_chains(drawn)):
            constraints = tuple(dict.fromkeys(c for piece in group for c in piece.constraints))
            if (members := frozenset(constraints)) not in taken and len(found) < _MOST_COMPOUNDS:
                taken.add(members)
                if (_bare, members) not in state.memo:
                    state.memo[_bare, members] = CluePart(state.model, constraints, linked=True)
                found.append(state.memo[_bare, members])
        state.budget.spent += len(drawn) ** 2 // 20
        state.memo[key] = sorted(found, key=lambda piece: len(piece.variables))
    bare: list[CluePart] = state.memo[key]
    return bare


def is_copy(constraint: Constraint) -> bool:
    return isinstance(constraint, Relation) and constraint.op == "equal"


def _with_copies(pieces: list[CluePart]) -> Iterator[list[CluePart]]:
    copies = [p for p in pieces if len(p.constraints) == 1 and is_copy(p.constraints[0])]
    for piece in pieces:
        group, scope = [piece], piece.scope
        while copy := next((c for c in copies if c.scope & scope and c.scope & ~scope), None):
            group.append(copy)
            scope |= copy.scope
        if scope.bit_count() <= _MOST_WITH_COPIES:
            yield group


def _pairs(pieces: list[CluePart]) -> Iterator[list[CluePart]]:
    for first, second in combinations(pieces, 2):
        if (
            first.scope & second.scope
            and (first.scope | second.scope).bit_count() <= _MOST_IN_A_PAIR
            and first.constraints[0].clue is not second.constraints[0].clue
        ):
            yield [first, second]


def _chains(pieces: list[CluePart]) -> Iterator[list[CluePart]]:
    """Three links of two cells each, end to end or from one cell."""
    links = [piece for piece in pieces if len(piece.variables) == 2]
    for middle in links:
        touching = [link for link in links if link.scope & middle.scope and link is not middle]
        for first, last in combinations(touching, 2):
            yield [first, middle, last]
