"""Turns primitives into primitives that accept exactly what those refuse."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import singledispatch
from itertools import combinations, product
from typing import NamedTuple

from stepsolver.constraints import Builder, Constraint
from stepsolver.constraints import primitives as p
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.constraints.builder import scope_of
from stepsolver.rules.denials import denial
from stepsolver.rules.wording import either, every

MOST_DENIALS = 3
_OPPOSITE = {"equal": "different", "different": "equal"}


class Fault(NamedTuple):
    """One way to fail: words that follow "what breaks it is", and what is then true."""

    label: str
    branch: Sequence[Constraint]


def deny(build: Builder, constraints: Sequence[Constraint], name: str) -> None:
    """At least one of the constraints fails. `name` is what they are of."""
    if any(isinstance(constraint, p.Impossible) for constraint in constraints):
        return
    if not constraints:
        build.impossible("what it denies is always true")
        return
    few = len(constraints) <= MOST_DENIALS
    says = " or ".join(denial(build, c) for c in constraints) if few else "one of its demands fails"
    scope = scope_of(constraints)
    plain = not any(isinstance(constraint, p.Cases) for constraint in constraints)
    lone_relation = len(constraints) == 1 and isinstance(constraints[0], p.Relation)
    if plain and len(scope) in (1, 2) and not lone_relation:
        _deny_small(build, constraints, scope, says)
        return
    found = faults(build, constraints)
    if all(fault.branch for fault in found):
        build.any_of(f"what breaks {name}", found, says)


def faults(build: Builder, constraints: Sequence[Constraint]) -> list[Fault]:
    """Every way for one of the constraints to fail."""
    listed = {c.variables for c in constraints if isinstance(c, p.Combinations)}
    return [
        fault
        for c in constraints
        if not (isinstance(c, p.AllDifferent) and c.variables in listed)
        for fault in _faults(c, build)
    ]


def _deny_small(
    build: Builder, constraints: Sequence[Constraint], scope: tuple[int, ...], says: str
) -> None:
    domains = [build.variables[v].domain for v in scope]
    refused = [
        row
        for row in product(*map(bits, domains))
        if not all(c.accepts(dict(zip(scope, row, strict=True))) for c in constraints)
    ]
    if len(scope) == 1:
        build.allow(scope, mask_of(row[0] for row in refused), says)
        return
    forward, backward = ([0] * domain.bit_length() for domain in domains)
    for x, y in refused:
        forward[x] |= 1 << y
        backward[y] |= 1 << x
    build.add(p.Relation(build.clue, scope, tuple(forward), tuple(backward), says=says))


def _single(build: Builder, original: Constraint, opposite: Constraint) -> Iterator[Fault]:
    """The one fault of a constraint whose opposite is one constraint."""
    opposite.says = denial(build, original)
    names = [build.variables[v].name for v in dict.fromkeys(original.variables)]
    label = " with ".join(names) if len(names) <= 2 else f"that {opposite.says}"
    yield Fault(label, [opposite])


@singledispatch
def _faults(constraint: Constraint, build: Builder) -> Iterator[Fault]:
    scope = tuple(dict.fromkeys(constraint.variables))

    def fails(codes: tuple[int, ...]) -> bool:
        return not constraint.accepts(dict(zip(scope, codes, strict=True)))

    return _single(build, constraint, p.Predicate(build.clue, scope, fails))


@_faults.register
def _allowed(allowed: p.Allowed, build: Builder) -> Iterator[Fault]:
    masks = tuple(build.variables[v].domain & ~allowed.mask for v in allowed.variables)
    if len(masks) == 1:
        yield from _single(build, allowed, replace(allowed, mask=masks[0]))
    elif any(masks):
        stray = p.Count(build.clue, allowed.variables, masks, 1, len(masks))
        yield from _single(build, allowed, stray)


@_faults.register
def _all_different(group: p.AllDifferent, build: Builder) -> Iterator[Fault]:
    return _repeats(group.variables, build)


def _repeats(variables: tuple[int, ...], build: Builder) -> Iterator[Fault]:
    """By pairs of cells or by digits, whichever makes fewer cases."""
    pairs = list(combinations(variables, 2))
    codes = bits(mask_of(code for v in variables for code in bits(build.variables[v].domain)))
    if len(pairs) <= len(codes) and max(variables) < len(build.board.cells):
        for first, second in pairs:
            with build.branch() as same:
                build.equal(first, second)
            names = every(build.variables[v].name for v in (first, second))
            yield Fault(f"a repeat in {names}", same)
        return
    for code in codes:
        twice = p.Count(build.clue, variables, (1 << code,) * len(variables), 2, len(variables))
        label = build.variables[variables[0]].label(code)
        yield Fault(f"a second {label} from {build.variables[variables[0]].name} on", [twice])


@_faults.register
def _relation(relation: p.Relation, build: Builder) -> Iterator[Fault]:
    first, second = (build.variables[v].domain for v in relation.variables)
    forward = tuple(
        second & ~row if first >> x & 1 else 0 for x, row in enumerate(relation.forward)
    )
    backward = tuple(
        first & ~row if second >> y & 1 else 0 for y, row in enumerate(relation.backward)
    )
    op = _OPPOSITE.get(relation.op, "")
    return _single(
        build, relation, p.Relation(build.clue, relation.variables, forward, backward, op)
    )


@_faults.register(p.Sum)
@_faults.register(p.WeightedSum)
def _sum(total: p.Sum | p.WeightedSum, build: Builder) -> Iterator[Fault]:
    whole = len(total.variables) >= len(set(build.clue.cells))
    where = "" if whole else f" from {build.variables[total.variables[0]].name}"
    sides: list[tuple[str, int | None, int | None]]
    sides = [("low", None, total.low - 1)] if total.low is not None else []
    sides += [("high", total.high + 1, None)] if total.high is not None else []
    for side, low, high in sides:
        says = ""
        if isinstance(total, p.WeightedSum):
            says = f"the total is too {side} for the demand that {total.says}"
        yield Fault(f"a {side} total{where}", [replace(total, low=low, high=high, says=says)])


@_faults.register
def _count(count: p.Count, build: Builder) -> Iterator[Fault]:
    size = len(count.variables)
    if count.low > min(count.high, size):
        yield Fault("a count that cannot be met", [])
        return
    counted = either(build.variables[count.variables[0]].label(c) for c in bits(count.masks[0]))
    says = "" if len(set(count.masks)) == 1 and count.masks[0] else denial(build, count)
    if count.low > 0:
        yield Fault(f"too few of {counted}", [replace(count, low=0, high=count.low - 1, says=says)])
    if count.high < size:
        many = replace(count, low=count.high + 1, high=size, says=says)
        yield Fault(f"too many of {counted}", [many])


@_faults.register
def _combinations(listed: p.Combinations, build: Builder) -> Iterator[Fault]:
    variables = listed.variables
    yield from _repeats(variables, build)
    with build.branch() as strays:
        for members in listed.sets:
            if members.bit_count() == len(variables):
                tests = [(v, build.variables[v].domain & ~members) for v in variables]
                says = f"its digits are not all among {every(bits(members))}"
                build.count(tests, 1, len(variables), says)
    yield Fault("the choice of digits", strays)


@_faults.register
def _pointer(pointer: p.Pointer, build: Builder) -> Iterator[Fault]:
    index = pointer.variables[0]
    targets = {code: (index, 1 << code) for code in bits(build.variables[index].domain)}
    for code, (target, mask) in pointer.targets.items():
        targets[code] = target, build.variables[target].domain & ~mask
    return _single(build, pointer, replace(pointer, targets=targets))


@_faults.register
def _table(table: p.Table, build: Builder) -> Iterator[Fault]:
    every_row = product(*(bits(build.variables[v].domain) for v in table.variables))
    taken = set(table.rows)
    rows = tuple(row for row in every_row if row not in taken)
    return _single(build, table, replace(table, rows=rows, op=""))


@_faults.register
def _automaton(automaton: p.Automaton, build: Builder) -> Iterator[Fault]:
    codes = {code for v in automaton.variables for code in bits(build.variables[v].domain)}
    refused = len(automaton.moves)
    moves = tuple(
        {code: onward.get(code, refused) for code in sorted(codes)}
        for onward in (*automaton.moves, {})
    )
    accepting = frozenset(range(refused + 1)) - automaton.accepting
    return _single(build, automaton, replace(automaton, moves=moves, accepting=accepting))


@_faults.register
def _cases(cases: p.Cases, build: Builder) -> Iterator[Fault]:
    selector = cases.variables[0]
    variable, failing = build.variables[selector], {}
    for code in bits(variable.domain):
        with build.branch() as failing[code]:
            name = f"the case that {variable.name} is {variable.label(code)}"
            deny(build, cases.branches.get(code, ()), name)
    says = denial(build, cases)
    if cases.private:
        yield Fault(f"that {says}", [c for branch in failing.values() for c in branch])
        return
    with build.branch() as opposite:
        build.cases(selector, failing, says)
    yield Fault(f"that {says}", opposite)
