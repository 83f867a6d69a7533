"""What one constraint plainly allows, with no help from any other."""

from collections.abc import Sequence
from functools import lru_cache, singledispatch

from stepsolver.constraints import (
    AllDifferent,
    Allowed,
    Cases,
    Constraint,
    Count,
    Impossible,
    Relation,
    Sum,
    Table,
)
from stepsolver.constraints.bits import bits, highest, is_single, lowest, mask_of

Limits = dict[int, int] | None
"""By variable, a mask that it must keep within. None if the constraint cannot hold."""


def limits(constraint: Constraint, masks: Sequence[int]) -> Limits:
    found = _limits(constraint, masks)
    if found is None or any(not masks[v] & mask for v, mask in found.items()):
        return None
    return found


def support(table: Sequence[int], mask: int, apart: bool = False) -> int:
    """What one side of a relation allows the other. If they are `apart`, no code allows itself."""
    allowed = 0
    for code in bits(mask):
        allowed |= table[code] & ~(apart << code)
    return allowed


@singledispatch
def _limits(constraint: Constraint, masks: Sequence[int]) -> Limits:
    """Any constraint can be tried on the candidates of its last open variable."""
    unknown = {v for v in constraint.variables if not is_single(masks[v])}
    codes = {v: lowest(masks[v]) for v in constraint.variables}
    if not unknown:
        return {} if constraint.accepts(codes) else None
    if len(unknown) > 1:
        return {}
    last = unknown.pop()
    refused = (x for x in bits(masks[last]) if not constraint.accepts({**codes, last: x}))
    return {last: ~mask_of(refused)}


@_limits.register
def _impossible(constraint: Impossible, masks: Sequence[int]) -> Limits:
    return None


@_limits.register
def _allowed(constraint: Allowed, masks: Sequence[int]) -> Limits:
    return dict.fromkeys(constraint.variables, constraint.mask)


@_limits.register
def _relation(constraint: Relation, masks: Sequence[int]) -> Limits:
    first, second = constraint.variables
    return {
        first: support(constraint.backward, masks[second]),
        second: support(constraint.forward, masks[first]),
    }


@_limits.register
def _all_different(constraint: AllDifferent, masks: Sequence[int]) -> Limits:
    taken = 0
    for v in constraint.variables:
        if is_single(masks[v]):
            if taken & masks[v]:
                return None
            taken |= masks[v]
    return {v: ~taken for v in constraint.variables if not is_single(masks[v])}


@_limits.register
def _count(constraint: Count, masks: Sequence[int]) -> Limits:
    sure, unsure = 0, []
    for v, mask in zip(constraint.variables, constraint.masks, strict=True):
        if not masks[v] & ~mask:
            sure += 1
        elif masks[v] & mask:
            unsure.append((v, mask))
    if sure > constraint.high or sure + len(unsure) < constraint.low:
        return None
    found: dict[int, int] = {}
    if sure == constraint.high or sure + len(unsure) == constraint.low:
        for v, mask in unsure:
            found[v] = found.get(v, -1) & (~mask if sure == constraint.high else mask)
    return found


@_limits.register
def _sum(constraint: Sum, masks: Sequence[int]) -> Limits:
    terms = list(zip(constraint.variables, constraint.coefficients, strict=True))
    ends = [sorted((k * lowest(masks[v]), k * highest(masks[v]))) for v, k in terms]
    least, most = sum(low for low, _ in ends), sum(high for _, high in ends)
    low = least if constraint.low is None else constraint.low
    high = most if constraint.high is None else constraint.high
    if most < low or least > high:
        return None
    return {
        v: ~mask_of(
            x for x in bits(masks[v]) if not low - most + top <= k * x <= high - least + end
        )
        for (v, k), (end, top) in zip(terms, ends, strict=True)
    }


@_limits.register
def _table(constraint: Table, masks: Sequence[int]) -> Limits:
    allowed = _by_rows(constraint, tuple([masks[v] for v in constraint.variables]))
    return dict(zip(constraint.variables, allowed, strict=True))


@lru_cache(maxsize=1 << 12)
def _by_rows(table: Table, masks: tuple[int, ...]) -> list[int]:
    """By position, the codes of the rows that the other positions allow."""
    allowed = [0] * len(masks)
    for row in table.rows:
        misses = [i for i, code in enumerate(row) if not masks[i] >> code & 1]
        for i in misses if len(misses) == 1 else () if misses else range(len(row)):
            allowed[i] |= 1 << row[i]
    return allowed


@_limits.register
def _cases(constraint: Cases, masks: Sequence[int]) -> Limits:
    selector = constraint.variables[0]
    dead = (
        code
        for code in bits(masks[selector])
        if any(limits(inner, masks) is None for inner in constraint.branches.get(code, ()))
    )
    return {selector: ~mask_of(dead)}
