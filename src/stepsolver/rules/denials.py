"""The opposite of a constraint's demand, as a clause."""

from fractions import Fraction

from stepsolver.constraints import (
    AllDifferent,
    Builder,
    Constraint,
    Count,
    Number,
    Relation,
    Sum,
    WeightedSum,
)
from stepsolver.constraints.bits import bits
from stepsolver.rules.relations import NEEDS_VALUE, demand
from stepsolver.rules.wording import either, every


def denial(build: Builder, constraint: Constraint) -> str:
    """With the variables' names filled in."""
    names = [build.variables[v].name for v in constraint.variables]
    if isinstance(constraint, Relation) and (opposite := _opposite(constraint)):
        return opposite.format(*names)
    if constraint.says:
        return f"it is false that {constraint.says.format(*names)}"
    if isinstance(constraint, AllDifferent):
        return f"a digit repeats in {every(names)}"
    if isinstance(constraint, Sum):
        return _unbalanced(names, constraint.coefficients, constraint.low, constraint.high)
    if isinstance(constraint, WeightedSum):
        signs = tuple(-1 if sum(weights) < 0 else 1 for weights in constraint.weights)
        low, high = (
            None if end is None else Fraction(end, constraint.scale)
            for end in (constraint.low, constraint.high)
        )
        return _unbalanced(names, signs, low, high)
    if isinstance(constraint, Count) and len(set(constraint.masks)) == 1:
        variable = build.variables[constraint.variables[0]]
        counted = either(map(variable.label, bits(constraint.masks[0])))
        if constraint.low == 1 and constraint.high >= len(names):
            return f"none of {every(names)} is {counted}"
        return f"the wrong number of {every(names)} are {counted}"
    return "its demand fails"


def _opposite(relation: Relation) -> str:
    op = relation.op
    if op in ("less", "multiple", "shift") or (op in NEEDS_VALUE and relation.value is not None):
        return demand(op, relation.value, holding=False)
    return {"equal": "{0} and {1} differ", "different": "{0} and {1} are equal"}.get(op, "")


def _unbalanced(
    names: list[str], coefficients: tuple[int, ...], low: Number | None, high: Number | None
) -> str:
    terms = list(zip(names, coefficients, strict=True))
    left, right = (
        [name if abs(k) == 1 else f"{abs(k)}×{name}" for name, k in terms if k * sign > 0]
        for sign in (1, -1)
    )

    def side(constant: Number | None) -> str:
        return " + ".join([*right, *([str(constant)] if constant or not right else [])])

    subject = " + ".join(left) or "0"
    if low == high:
        return f"{subject} is not {side(low)}"
    if low is None or high is None:
        return (
            f"{subject} is {f'more than {side(high)}' if low is None else f'less than {side(low)}'}"
        )
    return f"{subject} is not from {side(low)} to {side(high)}"
