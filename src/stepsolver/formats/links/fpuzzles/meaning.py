"""What declarations demand, cut into parts that compare equal however they were spelt."""

from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import Any

from stepsolver.formats.houses import is_plain
from stepsolver.puzzle import Board, Declaration
from stepsolver.rules import rule_of

KROPKI = {"white": {"op": "difference", "value": 1}, "black": {"op": "ratio", "value": 2}}


def demands(declaration: Declaration, board: Board) -> set[Hashable]:
    if not is_plain(declaration):
        return {("conditional", declaration.label)}
    if declaration.kind == "kropki":
        cells, relation = declaration.params["cells"], KROPKI[declaration.params["colour"]]
        declaration = Declaration(
            label="", kind="pair", params={"cells": cells, "relation": relation}
        )
    return set(_parts(declaration, rule_of(declaration, board), board))


def _parts(declaration: Declaration, rule: Any, board: Board) -> Iterable[Hashable]:
    kind, params = declaration.kind, declaration.params
    fields = {name: repr(value) for name, value in rule}
    if kind == "cage" and rule.total is None:
        return [] if rule.repeats else [frozenset(rule.cells)]
    if kind in ("parity-cells", "index"):
        return [(cell, params.get("parity"), params.get("axis")) for cell in rule.cells]
    if kind in ("allowed-digits", "absent-digits"):
        barred = [d for d in board.symbols if (d in rule.digits) == (kind == "absent-digits")]
        return [("barred", cell, digit) for cell in rule.cells for digit in barred]
    if kind == "clone":
        return [("equal", *pair) for pair in pairwise(sorted(rule.cells))]
    if kind == "extremum" and not params["exhaustive"]:
        pairs = ((cell, near) for cell in rule.cells for near in board.neighbours(cell))
        return [(params["type"], cell, near) for cell, near in pairs if near not in rule.cells]
    if kind == "negative" and not params.keys() & {"within", "direction"}:
        return _barred_pairs(params, board)
    if kind == "sandwich":
        fields = _sandwich_fields(fields, params, board)
    if kind == "region-sum":
        return [(kind, *sorted(tuple(sorted(segment)) for segment in rule.segments))]
    return [(kind, *fields.items())]


def _barred_pairs(params: dict[str, Any], board: Board) -> Iterable[Hashable]:
    exempt = set(map(frozenset, params["except"]))
    edges = {frozenset(map(str, (a, b))) for a in board.cells for b in board.neighbours(a)}
    relations = [(each["op"], each.get("value")) for each in params["relations"]]
    return [("never", relation, edge) for relation in relations for edge in edges - exempt]


def _sandwich_fields(
    fields: dict[str, str], params: dict[str, Any], board: Board
) -> dict[str, str]:
    """In a full row or column, the usual crusts are each there once."""
    usual = [board.symbols[0], board.symbols[-1]]
    if sorted(params.get("crusts") or usual) != usual:
        return fields
    return {name: fields[name] for name in ("cells", "sum")}
