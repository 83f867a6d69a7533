"""Proves a total that no digits make, such as "r1c2 would have to be 10".

Among digits such a claim is simply false. So here its own variables may be any whole number, and
only the grounds that mean something for whole numbers are used.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from ortools.sat.python import cp_model

from stepsolver.constraints import (
    FINDING,
    AllDifferent,
    Allowed,
    Constraint,
    Distance,
    Model,
    Relation,
    Sum,
)
from stepsolver.constraints.bits import bits
from stepsolver.proof.claims import Constraints, follow_from_a_sound_part
from stepsolver.proof.negation import ways_to_fail

_FAR = 1 << 40
_CONSTANT = -1


def follows_in_whole_numbers(total: Sum, grounds: Constraints, model: Model) -> bool:
    def can_hold(some: Constraints) -> bool:
        cp = cp_model.CpModel()
        numbers = {v: cp.new_int_var(-_FAR, _FAR, "") for c in (total, *some) for v in c.variables}
        for v in numbers.keys() - set(total.variables):
            _post(Allowed(FINDING, (v,), -1), cp, numbers, model)
        for constraint in some:
            _post(constraint, cp, numbers, model)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        return solver.solve(cp) != cp_model.INFEASIBLE

    def entails(some: Constraints) -> bool:
        return not any(can_hold([*some, way]) for way in ways_to_fail(total, model.domains))

    if _is_a_sum_of(total, grounds, model):
        return True
    ranges = [Allowed(FINDING, (v,), -1) for v in total.variables]
    return follow_from_a_sound_part([*grounds, *ranges], entails, can_hold)


def _is_a_sum_of(total: Sum, grounds: Constraints, model: Model) -> bool:
    """Whether some equations that do not clash as equations add up to it: "2×r1c1 = 7"."""
    rows: list[dict[int, Fraction]] = []

    def reduced(terms: Iterable[tuple[int, int]], value: int) -> dict[int, Fraction]:
        row = {v: Fraction(k) for v, k in (*terms, (_CONSTANT, -value)) if k}
        for other in rows:
            times = row.get(pivot := max(other), 0) / other[pivot]
            row = {v: k for v in row | other if (k := row.get(v, 0) - times * other.get(v, 0))}
        return row

    for c in grounds:
        for terms, value in _equations(c, model):
            if (row := reduced(terms, value)).keys() - {_CONSTANT}:
                rows.append(row)
    terms = list(zip(total.variables, total.coefficients, strict=True))
    return total.low is not None and total.low == total.high and not reduced(terms, total.low)


def _equations(c: Constraint, model: Model) -> Iterator[tuple[list[tuple[int, int]], int]]:
    if isinstance(c, Sum) and c.low is not None and c.low == c.high:
        yield list(zip(c.variables, c.coefficients, strict=True)), c.low
    elif isinstance(c, AllDifferent) and c.full and model.on_cells(c):
        yield [(v, 1) for v in c.variables], sum(bits(model.symbols))
    elif isinstance(c, Allowed):
        codes = ((v, bits(c.mask & model.domains[v])) for v in c.variables)
        yield from (([(v, 1)], left[0]) for v, left in codes if len(left) == 1)


def _post(c: Constraint, cp: Any, numbers: dict[int, Any], model: Model) -> None:
    own = [numbers[v] for v in c.variables]
    match c:
        case Allowed():
            for v in c.variables:
                codes = cp_model.Domain.from_values(bits(c.mask & model.domains[v]))
                cp.add_linear_expression_in_domain(numbers[v], codes)
        case Sum():
            low, high = -_FAR if c.low is None else c.low, _FAR if c.high is None else c.high
            cp.add_linear_constraint(
                cp_model.LinearExpr.weighted_sum(own, c.coefficients), low, high
            )
        case AllDifferent():
            cp.add_all_different(own)
            if c.full and model.on_cells(c):
                cp.add(sum(own) == sum(bits(model.symbols)))
        case Distance():
            cp.add_abs_equality(own[2], own[0] - own[1])
        case Relation() if model.on_cells(c):
            options = _options(c.op, c.value or 0, *own)
            taken = [cp.new_bool_var("") for _ in options]
            for option, flag in zip(options, taken, strict=True):
                cp.add(option).only_enforce_if(flag)
            if options:
                cp.add_bool_or(taken)


def _options(op: str, value: int, a: Any, b: Any) -> list[Any]:
    """A named relation holds when one of these does. None are given for the others."""
    plain = {"less": [a < b], "at-most": [a <= b], "equal": [a == b], "different": [a != b]}
    valued = {
        "difference": [a - b == value, b - a == value],
        "at-least": [a - b >= value, b - a >= value],
        "ratio": [a == value * b, b == value * a],
        "sum": [a + b == value],
    }
    return plain.get(op) or (valued.get(op, []) if value else [])
