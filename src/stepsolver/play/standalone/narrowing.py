"""Takes from each variable the codes that one constraint plainly rules out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import inf, prod

from stepsolver.constraints import primitives as p
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of

Masks = dict[int, int]

FEW_FILLINGS = 30


@dataclass(frozen=True, eq=False)
class Test:
    """A demand of the search's own."""

    variables: tuple[int, ...]
    accepts: Callable[[Mapping[int, int]], bool]


Demand = p.Constraint | Test


def narrow(demand: Demand, masks: Masks) -> bool:
    """False if it cannot be met. Once its variables are all settled, that verdict is exact."""
    variables = demand.variables
    if all(is_single(masks[v]) for v in variables):
        return demand.accepts({v: lowest(masks[v]) for v in variables})
    match demand:
        case p.Allowed():
            masks.update((v, masks[v] & demand.mask) for v in variables)
        case p.AllDifferent():
            return _all_different(variables, demand.full, masks)
        case p.Combinations():
            fitting = (s for s in demand.sets if all(masks[v] & s for v in variables))
            allowed = _union(fitting)
            masks.update((v, masks[v] & allowed) for v in variables)
        case p.Relation():
            first, second = variables
            masks[second] &= _union(demand.forward[code] for code in bits(masks[first]))
            masks[first] &= _union(demand.backward[code] for code in bits(masks[second]))
        case p.Distance():
            pairs = product(bits(masks[variables[0]]), bits(masks[variables[1]]))
            _keep(variables, ((a, b, abs(a - b)) for a, b in pairs), masks)
        case p.Table():
            _keep(variables, demand.rows, masks)
        case p.Sum():
            _total(demand, lambda i, code: demand.coefficients[i] * code, masks)
        case p.WeightedSum():
            _total(demand, lambda i, code: demand.weights[i][code], masks)
        case p.Count():
            _total(demand, lambda i, code: demand.masks[i] >> code & 1, masks)
        case p.Automaton():
            _walk(demand, masks)
        case p.Cases():
            return _cases(demand, masks)
        case p.Connected():
            return _may_join(demand, masks)
        case _ if prod(masks[v].bit_count() for v in variables) <= FEW_FILLINGS:
            rows = product(*(bits(masks[v]) for v in variables))
            met = [row for row in rows if demand.accepts(dict(zip(variables, row, strict=True)))]
            _keep(variables, met, masks)
    return all(masks[v] for v in variables)


def _union(masks: Iterable[int]) -> int:
    union = 0
    for mask in masks:
        union |= mask
    return union


def _keep(variables: Sequence[int], rows: Iterable[Sequence[int]], masks: Masks) -> None:
    for i, v in enumerate(variables):
        rows = [row for row in rows if masks[v] >> row[i] & 1]
    for i, v in enumerate(variables):
        masks[v] &= mask_of(row[i] for row in rows)


def _all_different(variables: Sequence[int], full: bool, masks: Masks) -> bool:
    taken = once = twice = 0
    for v in variables:
        if is_single(mask := masks[v]):
            if taken & mask:
                return False
            taken |= mask
        twice |= once & mask
        once |= mask
    only_here = once & ~twice if full else 0
    for v in variables:
        if not is_single(masks[v]):
            masks[v] = masks[v] & only_here or masks[v] & ~taken
    return once.bit_count() >= len(variables) and all(masks[v] for v in variables)


def _total(
    total: p.Sum | p.WeightedSum | p.Count, weight: Callable[[int, int], int], masks: Masks
) -> None:
    """A code stays if the others' least and greatest weights can make up the rest."""
    weights = [{c: weight(i, c) for c in bits(masks[v])} for i, v in enumerate(total.variables)]
    ends = [(min(each.values()), max(each.values())) for each in weights]
    room = (inf if total.high is None else total.high) - sum(low for low, _ in ends)
    spare = sum(high for _, high in ends) - (-inf if total.low is None else total.low)
    for v, each, (low, high) in zip(total.variables, weights, ends, strict=True):
        masks[v] &= mask_of(c for c, w in each.items() if high - spare <= w <= low + room)


def _walk(automaton: p.Automaton, masks: Masks) -> None:
    """A code stays if it is on some way from the start to an accepting state."""
    states, layers = {0}, []
    for v in automaton.variables:
        moves = [
            (state, code, to)
            for state in states
            for code, to in automaton.moves[state].items()
            if masks[v] >> code & 1
        ]
        layers.append((v, moves))
        states = {to for _, _, to in moves}
    states &= automaton.accepting
    for v, moves in reversed(layers):
        masks[v] &= mask_of(code for _, code, to in moves if to in states)
        states = {state for state, _, to in moves if to in states}


def _cases(cases: p.Cases, masks: Masks) -> bool:
    """A code stays if some branch that can still hold leaves it."""
    chooser, outcomes = cases.variables[0], []
    for code in bits(masks[chooser]):
        supposed = {v: masks[v] for v in cases.variables} | {chooser: 1 << code}
        if all(narrow(part, supposed) for part in cases.branches.get(code, ())):
            outcomes.append(supposed)
    masks.update((v, _union(each[v] for each in outcomes)) for v in cases.variables)
    return bool(outcomes)


def _may_join(group: p.Connected, masks: Masks) -> bool:
    """The members so far must reach each other through places that may yet be members."""
    members = [i for i, v in enumerate(group.variables) if not masks[v] & ~group.mask]
    unreached = {i for i, v in enumerate(group.variables) if masks[v] & group.mask}
    frontier = members[:1]
    while frontier:
        touching = unreached.intersection(group.adjacent[frontier.pop()])
        unreached -= touching
        frontier += touching
    return unreached.isdisjoint(members[1:])
