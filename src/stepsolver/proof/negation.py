"""The ways in which a constraint can fail, each a constraint itself."""

from collections.abc import Iterable
from itertools import combinations

from stepsolver.constraints import primitives as p


def ways_to_fail(c: p.Constraint, domains: tuple[int, ...]) -> list[p.Constraint]:
    """Constraints of which at least one holds exactly when `c` does not."""
    clue, variables = c.clue, c.variables
    match c:
        case p.Allowed():
            return [p.Allowed(clue, (v,), ~c.mask) for v in variables]
        case p.AllDifferent():
            return _repeats(c)
        case p.Relation():
            forward, backward = (tuple(~mask for mask in t) for t in (c.forward, c.backward))
            return [p.Relation(clue, variables, forward, backward)]
        case p.Sum():
            return [p.Sum(clue, variables, c.coefficients, *side) for side in _outside(c)]
        case p.WeightedSum():
            return [p.WeightedSum(clue, variables, c.weights, *side) for side in _outside(c)]
        case p.Count():
            sides = (0, c.low - 1), (c.high + 1, len(variables))
            return [p.Count(clue, variables, c.masks, low, high) for low, high in sides]
        case p.Combinations():
            return [*_repeats(c), _none_of_the_sets(c, domains)]
        case p.Pointer():
            index = variables[0]
            missed = dict.fromkeys(range(domains[index].bit_length()), (index, -1))
            missed.update((code, (v, ~mask)) for code, (v, mask) in c.targets.items())
            return [p.Pointer(clue, variables, missed)]
        case p.Automaton():
            return [_refusing(c, domains)]
        case p.Impossible():
            return [p.any_of(clue, [()])]
        case p.AnyOf():
            failing = (p.any_of(clue, zip(ways_any_fails(each, domains))) for each in c.options)
            return [p.any_of(clue, [failing])]
        case p.Cases():
            return [
                _together(c, code, way, domains)
                for code, branch in c.branches.items()
                for inner in branch
                for way in ways_to_fail(inner, domains)
            ]
    return [
        p.Predicate(
            clue, variables, lambda codes: not c.accepts(dict(zip(variables, codes, strict=True)))
        )
    ]


def ways_any_fails(every: Iterable[p.Constraint], domains: tuple[int, ...]) -> list[p.Constraint]:
    return [way for c in every for way in ways_to_fail(c, domains)]


def _repeats(c: p.Constraint) -> list[p.Constraint]:
    return [p.Sum(c.clue, pair, (1, -1), 0, 0) for pair in combinations(c.variables, 2)]


def _outside(c: p.Sum | p.WeightedSum) -> list[tuple[int | None, int | None]]:
    below: list[tuple[int | None, int | None]] = [] if c.low is None else [(None, c.low - 1)]
    return below if c.high is None else [*below, (c.high + 1, None)]


def _none_of_the_sets(c: p.Combinations, domains: tuple[int, ...]) -> p.Constraint:
    """Every set of the right size leaves out some variable's code."""
    count, first = len(c.variables), c.variables[0]
    escapes = tuple(
        p.Count(c.clue, c.variables, (mask,) * count, 0, count - 1)
        for mask in c.sets
        if mask.bit_count() == count
    )
    return p.Cases(c.clue, c.variables, dict.fromkeys(range(domains[first].bit_length()), escapes))


def _refusing(c: p.Automaton, domains: tuple[int, ...]) -> p.Automaton:
    """The complement: a missing move leads to a state that is never left, and accepts."""
    refused = len(c.moves)
    codes = range(max((domains[v].bit_length() for v in c.variables), default=0))
    moves = tuple({code: row.get(code, refused) for code in codes} for row in (*c.moves, {}))
    return p.Automaton(c.clue, c.variables, moves, frozenset(range(refused + 1)) - c.accepting)


def _together(c: p.Cases, code: int, way: p.Constraint, domains: tuple[int, ...]) -> p.Cases:
    """The selector takes this code, and `way` holds."""
    never: tuple[p.Constraint, ...] = (p.Impossible(c.clue, ()),)
    others = dict.fromkeys(range(domains[c.variables[0]].bit_length()), never)
    return p.Cases(c.clue, c.variables, {**others, code: (way,)})
