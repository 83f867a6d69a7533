"""Integer expressions in letters, and how large their letters can be."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import floor

from stepsolver.errors import UnsupportedError

SIGNS = {"add": "+", "subtract": "−", "multiply": "×", "divide": "÷", "power": "^"}
MOST_BITS = 4096
"""A power with more binary digits than this is not worked out."""


@dataclass(frozen=True, slots=True)
class Operation:
    op: str
    left: "Expression"
    right: "Expression"


Expression = int | str | Operation
"""A number, a letter, or an operation on two expressions."""

Linear = dict[str, int]
"""By letter, its coefficient. The constant is under ""."""


def parse(node: object) -> Expression:
    match node:
        case {"op": "letter", "name": str(name), **rest} if name and not rest:
            return name
        case {"op": "number", "value": int(value), **rest} if not rest and type(value) is int:
            return value
        case {"op": str(op), "left": left, "right": right, **rest} if op in SIGNS and not rest:
            return Operation(op, parse(left), parse(right))
    raise UnsupportedError(
        f"the cage expression {node!r} is not supported; `stepsolver rules cage-expressions` "
        "lists the nodes that are"
    )


def written(expression: Expression, nested: bool = False) -> str:
    if not isinstance(expression, Operation):
        negative = nested and isinstance(expression, int) and expression < 0
        return f"({expression})".replace("-", "−") if negative else str(expression)
    left, right = written(expression.left, True), written(expression.right, True)
    text = f"{left}{SIGNS[expression.op]}{right}"
    return f"({text})" if nested else text


def letters_of(expression: Expression) -> list[str]:
    if isinstance(expression, Operation):
        return sorted({*letters_of(expression.left), *letters_of(expression.right)})
    return [expression] if isinstance(expression, str) else []


def value_of(expression: Expression, letters: Mapping[str, int]) -> int | None:
    """None if any part divides by 0 or inexactly, or has a negative exponent."""
    if not isinstance(expression, Operation):
        return letters[expression] if isinstance(expression, str) else expression
    a, b = value_of(expression.left, letters), value_of(expression.right, letters)
    if a is None or b is None:
        return None
    match expression.op:
        case "add":
            return a + b
        case "subtract":
            return a - b
        case "multiply":
            return a * b
        case "divide":
            return a // b if b and a % b == 0 else None
    return _power(a, b) if b >= 0 else None


def _power(base: int, exponent: int) -> int:
    if abs(base) > 1 and abs(base).bit_length() * exponent > MOST_BITS:
        raise UnsupportedError("a power in a cage expression can be too large to work out")
    return int(base**exponent)


def linear(expression: Expression) -> Linear | None:
    if not isinstance(expression, Operation):
        return {expression: 1} if isinstance(expression, str) else {"": expression}
    left, right = linear(expression.left), linear(expression.right)
    if left is None or right is None:
        return None
    if expression.op in ("add", "subtract"):
        sign = 1 if expression.op == "add" else -1
        return {x: left.get(x, 0) + sign * right.get(x, 0) for x in (*left, *right)}
    for factor, other in ((left, right), (right, left)):
        if expression.op == "multiply" and set(factor) == {""}:
            return {x: factor[""] * k for x, k in other.items()}
    return None


def letter_limits(equations: Iterable[tuple[Expression, int, int]]) -> dict[str, int]:
    """How far from 0 each letter can be, when each expression lies between two numbers.

    Raises if that cannot be told: a letter is never given a range by guesswork.
    """
    ranged, limits = list(equations), dict[str, int]()
    letters = {x for expression, _, _ in ranged for x in letters_of(expression)}
    for _ in letters:
        rows: list[_Row] = [({x: Fraction(1)}, Fraction(limit)) for x, limit in limits.items()]
        for expression, low, high in ranged:
            _limit_parts(expression, high, low, limits, rows)
        for letter, limit in _solved(rows).items():
            limits[letter] = min(limit, limits.get(letter, limit))
    if free := sorted(letters.difference(limits)):
        raise UnsupportedError(f"the cages put no limit that can be found on the letter {free[0]}")
    return limits


_Row = tuple[dict[str, Fraction], Fraction]
"""|Σ coefficient × letter| ≤ limit."""


def _limit_parts(
    expression: Expression, most: int, least: int, limits: dict[str, int], rows: list[_Row]
) -> None:
    """Adds the rows that follow from least ≤ |expression| ≤ most."""
    if (form := linear(expression)) is not None:
        terms = {x: Fraction(k) for x, k in form.items() if x and k}
        rows.append((terms, Fraction(most + abs(form.get("", 0)))))
        return
    assert isinstance(expression, Operation)
    op, left, right = expression.op, expression.left, expression.right
    for part, other in ((left, right), (right, left)):
        size, limit = _size(other, limits), None
        if op in ("add", "subtract") and size is not None:
            apart = max(least - size, 0)
            _limit_parts(part, most + size, apart, limits, rows)
        elif op == "multiply" and (least > 0 or (isinstance(other, int) and other)):
            limit = most
        elif op == "divide" and size is not None:
            limit = most * size if part is left else size if least > 0 else None
        elif op == "power" and part is left:
            limit = most if least > 1 or (isinstance(other, int) and other > 0) else None
        elif op == "power" and (least > 1 or (isinstance(other, int) and abs(other) > 1)):
            limit = most.bit_length()
        if limit is not None:
            nonzero = least > 0 and op != "power"
            _limit_parts(part, limit, int(nonzero), limits, rows)


def _size(expression: Expression, limits: Mapping[str, int]) -> int | None:
    """How far from 0 an expression can be."""
    if not isinstance(expression, Operation):
        return limits.get(expression) if isinstance(expression, str) else abs(expression)
    a, b = _size(expression.left, limits), _size(expression.right, limits)
    if a is None or b is None or expression.op == "divide":
        return a if expression.op == "divide" else None
    if expression.op == "power":
        return max(_power(a, b), 1)
    return a * b if expression.op == "multiply" else a + b


def _solved(rows: list[_Row]) -> dict[str, int]:
    """The limits on single letters, by eliminating the others."""
    rows = list(rows)
    found: dict[str, int] = {}
    unused = sorted(range(len(rows)), key=lambda at: (len(rows[at][0]), rows[at][1]))
    while True:
        for terms, limit in rows:
            for letter, k in terms.items() if len(terms) == 1 else ():
                found[letter] = min(floor(limit / abs(k)), found.get(letter, floor(limit / abs(k))))
        pivot = next((at for at in unused if rows[at][0]), None)
        if pivot is None:
            return found
        unused.remove(pivot)
        terms, limit = rows[pivot]
        letter = min(terms)
        for at, (others, bound) in enumerate(rows):
            if at != pivot and (ratio := others.get(letter, 0) / terms[letter]):
                merged = {x: others.get(x, 0) - ratio * terms.get(x, 0) for x in (*others, *terms)}
                rows[at] = {x: k for x, k in merged.items() if k}, bound + abs(ratio) * limit
