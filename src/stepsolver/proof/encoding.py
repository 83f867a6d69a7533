"""Each primitive in CP-SAT's terms."""

from functools import singledispatch
from itertools import product
from math import prod

from stepsolver.constraints import primitives as p
from stepsolver.constraints.bits import bits
from stepsolver.proof.formula import Formula, Literal, When

LARGEST_TABLE = 7000
"""A predicate with more fillings than this is not written out."""


@singledispatch
def encode(constraint: p.Constraint, formula: Formula, when: When = ()) -> None:
    """Make the constraint hold whenever all of `when` are true."""
    raise TypeError(f"{type(constraint).__name__} has no encoding")


@encode.register
def _allowed(allowed: p.Allowed, formula: Formula, when: When = ()) -> None:
    for v in allowed.variables:
        formula.clause([formula.among(v, allowed.mask)], when)


@encode.register
def _impossible(impossible: p.Impossible, formula: Formula, when: When = ()) -> None:
    formula.clause([], when)


@encode.register
def _all_different(group: p.AllDifferent, formula: Formula, when: When = ()) -> None:
    _differ(group.variables, formula, when)


def _differ(variables: tuple[int, ...], formula: Formula, when: When) -> None:
    union = 0
    for v in variables:
        union |= formula.masks[v]
    codes, count = bits(union), len(variables)
    if len(codes) < count:
        formula.clause([], when)
        return
    full = len(codes) == count
    for code in codes:
        places = [formula.among(v, 1 << code) for v in variables if formula.masks[v] >> code & 1]
        if when:
            formula.between(((place, 1) for place in places), int(full), 1, when)
        elif full:
            formula.cp.add_exactly_one(places)
        else:
            formula.cp.add_at_most_one(places)
    if full and formula.arithmetic:
        # Redundant, but without it the solver cannot see the 45 rule.
        formula.between(((formula.number(v), 1) for v in variables), sum(codes), sum(codes), when)


@encode.register
def _relation(relation: p.Relation, formula: Formula, when: When = ()) -> None:
    first, second = relation.variables
    backward = dict.fromkeys(bits(formula.masks[second]), 0)
    for x in bits(formula.masks[first]):
        partners = relation.forward[x] & formula.masks[second]
        _implies(formula, first, x, second, partners, when)
        for y in bits(partners):
            backward[y] |= 1 << x
    for y, partners in backward.items():
        _implies(formula, second, y, first, partners, when)


def _implies(formula: Formula, v: int, code: int, other: int, mask: int, when: When) -> None:
    """If `v` takes the code, `other` is in the mask."""
    otherwise, barred = formula.among(v, ~(1 << code)), formula.masks[other] & ~mask
    if barred.bit_count() == 1:
        formula.clause([otherwise, formula.among(other, mask)], when)
    elif barred:
        formula.clause([otherwise, *formula.options(other, mask)], when)


@encode.register
def _distance(distance: p.Distance, formula: Formula, when: When = ()) -> None:
    # A gap is never negative, so it is the distance as soon as it is either difference.
    first, second, gap = map(formula.number, distance.variables)
    falls = formula.flag()
    for sign, side in ((1, falls), (-1, ~falls)):
        terms = [(first, sign), (second, -sign), (gap, -1)]
        formula.between(terms, 0, 0, (*when, side))
        formula.between(terms, None, 0, when)
    formula.between([(gap, 1)], 1, None, (*when, falls))


@encode.register
def _sum(total: p.Sum, formula: Formula, when: When = ()) -> None:
    terms = zip(map(formula.number, total.variables), total.coefficients, strict=True)
    formula.between(terms, total.low, total.high, when)


@encode.register
def _weighted_sum(total: p.WeightedSum, formula: Formula, when: When = ()) -> None:
    terms = (
        (formula.among(v, 1 << code), weights[code])
        for v, weights in zip(total.variables, total.weights, strict=True)
        for code in bits(formula.masks[v])
    )
    formula.between(terms, total.low, total.high, when)


@encode.register
def _count(count: p.Count, formula: Formula, when: When = ()) -> None:
    hits = ((hit, 1) for hit in map(formula.among, count.variables, count.masks))
    formula.between(hits, count.low, count.high, when)


@encode.register
def _combinations(choice: p.Combinations, formula: Formula, when: When = ()) -> None:
    variables = choice.variables
    _differ(variables, formula, when)
    chosen = {mask: formula.flag() for mask in choice.sets if mask.bit_count() == len(variables)}
    formula.clause(chosen.values(), when)
    for mask, flag in chosen.items():
        for v in variables:
            formula.clause([formula.among(v, mask)], (flag,))
        for code in bits(mask):
            formula.clause((formula.among(v, 1 << code) for v in variables), (flag,))


@encode.register
def _pointer(pointer: p.Pointer, formula: Formula, when: When = ()) -> None:
    index = pointer.variables[0]
    for code in bits(formula.masks[index]):
        _implies(formula, index, code, *pointer.targets.get(code, (index, 0)), when)


@encode.register
def _table(table: p.Table, formula: Formula, when: When = ()) -> None:
    _one_row(table.variables, table.rows, formula, when)


def _one_row(
    variables: tuple[int, ...], rows: tuple[tuple[int, ...], ...], formula: Formula, when: When
) -> None:
    """Each candidate needs a row that has it, and a row that is taken fixes every variable."""
    masks = [formula.masks[v] for v in variables]
    live = [row for row in rows if all(m >> c & 1 for m, c in zip(masks, row, strict=True))]
    taken = [formula.flag() for _ in live]
    formula.clause(taken, when)
    for place, v in enumerate(variables):
        _supported(formula, v, [(row[place], f) for row, f in zip(live, taken, strict=True)], when)


def _supported(formula: Formula, v: int, ways: list[tuple[int, Literal]], when: When) -> None:
    """A way that is taken gives `v` its code, and `v` takes no code without a way."""
    supports: dict[int, list[Literal]] = {code: [] for code in bits(formula.masks[v])}
    for code, way in ways:
        supports[code].append(way)
        formula.clause([formula.among(v, 1 << code)], (way,))
    for code, support in supports.items():
        formula.clause([formula.among(v, ~(1 << code)), *support], when)


@encode.register
def _automaton(automaton: p.Automaton, formula: Formula, when: When = ()) -> None:
    # A move that is taken needs a move into its state, back to the start, and every variable
    # needs a move. The moves are deterministic, so those taken are the one run.
    arriving: dict[int, list[Literal]] = {0: [formula.true]}
    for v, layer in zip(automaton.variables, _live_moves(automaton, formula), strict=True):
        at = {state: formula.flag() for state in arriving}
        leaving: dict[int, list[Literal]] = {state: [] for state in at}
        following: dict[int, list[Literal]] = {}
        ways = []
        for state, code, after in layer:
            way = formula.flag()
            formula.clause([at[state]], (way,))
            leaving[state].append(way)
            following.setdefault(after, []).append(way)
            ways.append((code, way))
        for state, flag in at.items():
            formula.clause(arriving[state], (flag,))
            for way in arriving[state]:
                formula.clause([flag], (*when, way))
            formula.clause(leaving[state], (flag,))
        _supported(formula, v, ways, when)
        arriving = following
    if not automaton.variables and 0 not in automaton.accepting:
        formula.clause([], when)


def _live_moves(automaton: p.Automaton, formula: Formula) -> list[list[tuple[int, int, int]]]:
    """For each variable, the (state, code, next state) that lie on an accepted run."""
    layers, states = [], [0]
    for v in automaton.variables:
        moves = [
            (state, code, after)
            for state in states
            for code, after in automaton.moves[state].items()
            if formula.masks[v] >> code & 1
        ]
        layers.append(moves)
        states = sorted({after for _, _, after in moves})
    useful = set(automaton.accepting)
    for moves in reversed(layers):
        moves[:] = [move for move in moves if move[2] in useful]
        useful = {state for state, _, _ in moves}
    return layers


@encode.register
def _cases(cases: p.Cases, formula: Formula, when: When = ()) -> None:
    for code, branch in cases.branches.items():
        picked = formula.among(cases.variables[0], 1 << code)
        if picked is not formula.false:
            for constraint in branch:
                encode(constraint, formula, when if picked is formula.true else (*when, picked))


@encode.register
def _any_of(choice: p.AnyOf, formula: Formula, when: When = ()) -> None:
    taken = [formula.flag() for _ in choice.options]
    formula.clause(taken, when)
    for option, flag in zip(choice.options, taken, strict=True):
        for constraint in option:
            encode(constraint, formula, (flag,))


@encode.register
def _connected(group: p.Connected, formula: Formula, when: When = ()) -> None:
    # Every member but the first has a neighbour in the group whose rank is lower than its own.
    inside = [formula.among(v, group.mask) for v in group.variables]
    # Ranks are slow to show that no path exists, so what the masks wall off is ruled out first.
    masks = [formula.masks[v] for v in group.variables]
    reached = [place for place, mask in enumerate(masks) if not mask & ~group.mask][:1]
    for place in reached:
        reached += [n for n in group.adjacent[place] if masks[n] & group.mask and n not in reached]
    for place in set(range(len(inside))).difference(reached) if reached else ():
        formula.clause([~inside[place]], when)
    ranks = [formula.cp.new_int_var(0, len(inside), "") for _ in inside]
    any_earlier = formula.false
    for place, member in enumerate(inside):
        if member is formula.false:
            continue
        parents = {near: formula.flag() for near in group.adjacent[place] if near != place}
        formula.clause([~member, ~any_earlier, *parents.values()], when)
        for near, parent in parents.items():
            formula.clause([inside[near]], (parent,))
            formula.between([(ranks[place], 1), (ranks[near], -1)], 1, None, (parent,))
        so_far = formula.flag()
        formula.clause([so_far], (member,))
        formula.clause([so_far], (any_earlier,))
        formula.clause([member, any_earlier], (so_far,))
        any_earlier = so_far


@encode.register
def _predicate(predicate: p.Predicate, formula: Formula, when: When = ()) -> None:
    variables = tuple(dict.fromkeys(predicate.variables))
    candidates = [bits(formula.masks[v]) for v in variables]
    if prod(map(len, candidates)) > LARGEST_TABLE:
        for v in variables:
            formula.number(v)
        formula.unseen.append((predicate, when))
        return
    rows = tuple(
        row
        for row in product(*candidates)
        if predicate.accepts(dict(zip(variables, row, strict=True)))
    )
    _one_row(variables, rows, formula, when)
