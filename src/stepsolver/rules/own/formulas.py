"""A test of a few digits, named a, b, c and d: `a == 2*b or b == 2*a`.

The text is parsed and never run. Only the operations in the tables here have a meaning.
"""

import ast
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

LETTERS = ("a", "b", "c", "d")
LONGEST = 300

_Value = Callable[[Sequence[int]], Any]
_ARITHMETIC: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_COMPARISONS: dict[type[ast.AST], Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FUNCTIONS: dict[str, Callable[[Sequence[Any]], Any]] = {"min": min, "max": max}


class Formula(NamedTuple):
    value: _Value
    width: int
    """How many digits it reads: as far as its last letter."""

    def holds(self, digits: Sequence[int]) -> bool:
        """A division by 0 fails the test."""
        try:
            return bool(self.value(digits))
        except ZeroDivisionError:
            return False


@lru_cache(maxsize=64)
def formula(text: str) -> Formula:
    """A `ValueError` tells what is wrong with the text."""
    if len(text) > LONGEST:
        raise ValueError(f"it is longer than {LONGEST} characters")
    try:
        tree = ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError(f"{text!r} is no test such as: a == 2*b or b == 2*a") from None
    test = _test(tree)
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return Formula(test, max((at for at, c in enumerate(LETTERS, 1) if c in used), default=1))


def _test(node: ast.expr) -> _Value:
    match node:
        case ast.BoolOp(op, values):
            parts, joined = list(map(_test, values)), all if isinstance(op, ast.And) else any
            return lambda digits: joined(part(digits) for part in parts)
        case ast.UnaryOp(ast.Not(), operand):
            denied = _test(operand)
            return lambda digits: not denied(digits)
        case ast.Compare(left, [ast.In() | ast.NotIn() as op], [ast.Tuple(e) | ast.List(e)]):
            number, listed, wanted = _number(left), list(map(_number, e)), isinstance(op, ast.In)
            return lambda digits: (number(digits) in [n(digits) for n in listed]) == wanted
        case ast.Compare(left, ops, others) if all(type(op) in _COMPARISONS for op in ops):
            sides = list(pairwise(map(_number, [left, *others])))
            links = list(zip((_COMPARISONS[type(op)] for op in ops), sides, strict=True))
            return lambda digits: all(holds(x(digits), y(digits)) for holds, (x, y) in links)
    raise ValueError(f"{ast.unparse(node)!r} is not true or false, as a < b is")


def _number(node: ast.expr) -> _Value:
    """A test counts as 1 or 0."""
    match node:
        case ast.Constant(int(number)):
            return lambda _: number
        case ast.Name(letter) if letter in LETTERS:
            return operator.itemgetter(LETTERS.index(letter))
        case ast.UnaryOp(ast.USub(), operand):
            negated = _number(operand)
            return lambda digits: -negated(digits)
        case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
            x, y, work_out = _number(left), _number(right), _ARITHMETIC[type(op)]
            return lambda digits: work_out(x(digits), y(digits))
        case ast.Call(ast.Name("abs"), [operand], []):
            signed = _number(operand)
            return lambda digits: abs(signed(digits))
        case ast.Call(ast.Name(name), [_, *_] as operands, []) if name in _FUNCTIONS:
            parts, pick = list(map(_number, operands)), _FUNCTIONS[name]
            return lambda digits: pick([part(digits) for part in parts])
        case ast.BoolOp() | ast.Compare() | ast.UnaryOp(ast.Not()):
            return _test(node)
    known = "the letters a to d, whole numbers, + - * / // %, abs, min and max"
    raise ValueError(f"{ast.unparse(node)!r} is not supported: a formula has {known}")
