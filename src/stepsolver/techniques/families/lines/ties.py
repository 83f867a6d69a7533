"""The relations that tie cells together, and the cells among them that see each other."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar, cast

from stepsolver.constraints import Cases, Constraint, Count, Model, Pointer, Relation, Sum
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Reason, State, Step
from stepsolver.techniques.facts import required
from stepsolver.techniques.geometry import needs

T = TypeVar("T")


class Tie(NamedTuple):
    """A relation seen from one of its cells: by digit there, what `other` may be."""

    other: int
    needs: tuple[int, ...]
    relation: Relation


def ties_by_cell(relations: Iterable[Relation]) -> dict[int, list[Tie]]:
    ties: dict[int, list[Tie]] = {}
    for relation in relations:
        first, second = relation.variables
        ties.setdefault(first, []).append(Tie(second, relation.forward, relation))
        ties.setdefault(second, []).append(Tie(first, relation.backward, relation))
    return ties


class _Made(dict[tuple[Hashable, tuple[Constraint, ...]], object]):
    """By maker and facts, what `from_relations` has made."""


def from_relations(state: State, make: Callable[[Model, tuple[Relation, ...]], T]) -> T:
    """`make` of the relations between cells that hold so far, worked out once for each set."""
    made, model = state.cache(_Made), state.model
    if (found := made.get((make, state.facts))) is None:
        learnt = _between_cells(model, state.facts)
        if (make, learnt) not in made:
            made[make, learnt] = make(model, (*model.derived(own_relations), *learnt))
        found = made[make, state.facts] = made[make, learnt]
    return cast(T, found)


def own_relations(model: Model) -> tuple[Relation, ...]:
    return _between_cells(model, model.constraints)


def may_relate(*ops: str) -> Callable[[Model], bool]:
    """Whether a model has, or may come to have, relations of these ops; or of any op at all."""
    return lambda model: any(op in ops or not ops for op in model.derived(_ops))


@lru_cache(maxsize=1 << 12)
def cliques(peers: tuple[int, ...], cells: int) -> tuple[int, ...]:
    """Sets of these cells that all see each other, largest first. Each cell is in at least one."""
    found = set()
    for v in bits(cells):
        for order in (bits(cells), bits(cells)[::-1]):
            clique, seeing = 1 << v, peers[v]
            for other in order:
                if seeing >> other & 1:
                    clique |= 1 << other
                    seeing &= peers[other]
            found.add(clique)
    return tuple(sorted(found, key=lambda clique: (-clique.bit_count(), clique)))


def summands(model: Model) -> list[tuple[int, int, Sum]]:
    """(part, whole, their sum). With no 0 on the board, a part is less than the whole."""
    found = []
    for each in () if model.symbols & 1 else model.constraints:
        if isinstance(each, Sum) and each.low == each.high == 0 and model.on_cells(each):
            terms = sorted(zip(each.coefficients, each.variables, strict=True))
            if len(terms) > 2 and terms[0][0] == -1 and terms[1][0] > 0:
                found += [(v, terms[0][1], each) for _, v in terms[1:]]
    return found


class _Findings(dict[tuple[type, Hashable], tuple[Constraint, ...]]):
    """Facts compare by identity, so each is kept to be known again."""


def fresh(state: State, reason: Reason, key: Hashable, *facts: Constraint) -> Step | None:
    """The step that finds some facts, unless this sort of reason has found those of the key."""
    kept = state.cache(_Findings).setdefault((type(reason), key), facts)
    return None if kept[0] in state.facts else Step(reason, facts=kept)


def newly_required(state: State, cells: int, digits: int) -> tuple[Count, ...]:
    """That each digit is in one of the cells, where it can be and is not yet known to be."""
    known = mask_of(digit for _, digit, spots in needs(state) if not spots & ~cells)
    open_digits = (d for d in bits(digits & ~known) if state.places[d] & cells)
    return tuple(required(bits(cells), digit) for digit in open_digits)


def _between_cells(model: Model, among: Iterable[Constraint]) -> tuple[Relation, ...]:
    return tuple(
        c for c in among if isinstance(c, Relation) and c not in model.swept and model.on_cells(c)
    )


def _ops(model: Model) -> frozenset[str]:
    for c in (every := list(model.constraints)):
        if isinstance(c, Cases):
            every += (part for branch in c.branches.values() for part in branch)
    ops = {relation.op for relation in _between_cells(model, every)}
    # Indexing digits are found to lie in different thirds.
    return frozenset(ops | {"other-class" for c in every if isinstance(c, Pointer)})
