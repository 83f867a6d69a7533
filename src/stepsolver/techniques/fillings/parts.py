"""Cuts clues into parts small enough to think about whole: a cage, a dot, a stretch of a line."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from stepsolver.constraints import (
    AllDifferent,
    Allowed,
    Cases,
    Clue,
    Combinations,
    Connected,
    Constraint,
    Count,
    Distance,
    Impossible,
    Model,
    Relation,
    Sum,
    Table,
)
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.constraints.builder import scope_of
from stepsolver.engine import State
from stepsolver.techniques.fillings.remaining import CluePart, Fillings
from stepsolver.techniques.fillings.table import MOST_CODES

_MOST_VARIABLES = 9
_MOST_IN_A_FOUND_SUM = 5
_MOST_HISTORIES = 2048
"""Suppositions would otherwise leave lists of parts behind without end."""
_MOST_LINKS_OF_A_LINE = 40
"""A clue with more constraints is a rule of the whole board, and has no stretches."""


def has_parts(model: Model) -> bool:
    return any(model.peers) and bool(model.derived(_parts))


class _PartsByFacts(dict[tuple[Constraint, ...], tuple[CluePart, ...]]):
    pass


def parts_of(state: State) -> tuple[CluePart, ...]:
    """The parts of every clue, smallest first, then those of the facts found so far."""
    known, facts = state.cache(_PartsByFacts), state.facts
    if (parts := known.get(facts)) is None:
        if not known:
            known[()] = tuple(CluePart(state.model, each) for each in state.model.derived(_parts))
        elif len(known) >= _MOST_HISTORIES:
            bare = known[()]
            known.clear()
            known[()] = bare
        told = next(n for n in range(len(facts), -1, -1) if facts[:n] in known)
        parts = known[facts[:told]]
        for n in range(told, len(facts)):
            parts = known[facts[: n + 1]] = _with_fact(state, parts, facts[n])
    return parts


def live_fillings(state: State, changed: int = -1) -> Iterator[Fillings]:
    """The unfinished parts that read one of these variables."""
    return live(state, parts_of(state), changed)


def live(state: State, parts: Sequence[CluePart], changed: int = -1) -> Iterator[Fillings]:
    open_cells = state.open
    for part in parts:
        if part.scope & changed and part.cells & open_cells:
            fillings = part.fillings_at(state)
            if fillings is not None and fillings.live:
                yield fillings


def _with_fact(state: State, parts: tuple[CluePart, ...], fact: Constraint) -> tuple[CluePart, ...]:
    model, scope = state.model, mask_of(fact.variables)
    around = [p for p in parts if not scope & ~p.scope]
    if isinstance(fact, Combinations):
        opaque = {p for p in around if any(isinstance(c, Cases) for c in p.constraints)}
        around = [p for p in around if p.scope == p.cells or p not in opaque]
    if isinstance(fact, Count | Combinations) and around:
        if isinstance(fact, Combinations) and not model.on_cells(fact):
            return parts
        return tuple(p if scope & ~p.scope else p.knowing(fact, state.masks) for p in parts)
    if isinstance(fact, Count) or not _tells(model, fact) or not _fits(model, [fact]):
        return parts
    if isinstance(fact, Sum) and len(fact.variables) > _MOST_IN_A_FOUND_SUM:
        return parts
    return (*parts, CluePart(model, (fact,)))


def _parts(model: Model) -> tuple[tuple[Constraint, ...], ...]:
    parts = [part for clue in model.clues for part in _cut(model, clue) if _fits(model, part)]
    return tuple(sorted(parts, key=lambda part: len(scope_of(part))))


def _cut(model: Model, clue: Clue) -> Iterator[tuple[Constraint, ...]]:
    """The clue whole; and each of its links, and each two that touch, if those are less."""
    links = [c for c in clue.constraints if _tells(model, c)]
    if not links:
        return
    apart = [c for c in clue.constraints if isinstance(c, AllDifferent)]
    whole = mask_of(scope_of(links))
    stretches: list[tuple[Constraint, ...]] = [(link,) for link in links]
    if len(links) <= _MOST_LINKS_OF_A_LINE:
        stretches += [(a, b) for a, b in combinations(links, 2) if _interact(model, a, b)]
    by_scope: dict[int, tuple[Constraint, ...]] = {}
    scopes = [(c, mask_of(c.variables)) for c in links + apart]
    for scope in [*(mask_of(scope_of(stretch)) for stretch in stretches), whole]:
        if scope not in by_scope and scope.bit_count() <= _MOST_VARIABLES:
            by_scope[scope] = tuple([c for c, own in scopes if own & scope == own])
    yield from by_scope.values()


def _interact(model: Model, first: Constraint, second: Constraint) -> bool:
    """They meet, and in more than one place, or so that what is left of each sees the other."""
    mine, theirs = mask_of(first.variables), mask_of(second.variables)
    if (mine & theirs).bit_count() != 1:
        return bool(mine & theirs)
    return any(model.peers[v] & theirs & ~mine for v in bits(mine & ~theirs))


def _tells(model: Model, constraint: Constraint) -> bool:
    """It says more than candidates and "sees" already do, of things that a person pencils in."""
    if isinstance(constraint, AllDifferent | Allowed | Impossible | Connected | Distance):
        return False
    if isinstance(constraint, Cases) and (constraint.private or not constraint.listed):
        return False
    if constraint.bookkeeping or (isinstance(constraint, Table) and constraint.op):
        return False
    return not (isinstance(constraint, Relation) and constraint in model.swept)


def _fits(model: Model, constraints: Sequence[Constraint]) -> bool:
    variables = scope_of(constraints)
    return (
        2 <= len(variables) <= _MOST_VARIABLES
        and min(variables) < model.cell_count
        and all(model.domains[v].bit_length() <= MOST_CODES for v in variables)
    )
