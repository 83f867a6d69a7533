"""The typed results of the public calls. Their attributes are the JSON fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from typing import Any

from stepsolver.puzzle import Board, Cell

FORMAT_VERSION = 1

Rows = list[list[int | None]]

_SCALARS = frozenset([str, int, float, bool, type(None)])

NOT_JSON = {"json": False}
"""Metadata for a field that is never written out."""
OMIT_NONE = {"json": None}
"""Metadata for a field that is written out only when it has a value."""


@dataclass(frozen=True, kw_only=True)
class Result:
    version: int = FORMAT_VERSION
    warnings: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        """Plain dicts and lists, ready for `json.dumps`."""
        written: dict[str, Any] = _plain(self)
        return written


def _plain(value: Any) -> Any:
    kind: Any = type(value)
    if kind in _SCALARS:
        return value
    if kind is Cell:
        return str(value)
    if isinstance(value, list | tuple):
        return [each if type(each) in _SCALARS else _plain(each) for each in value]
    if isinstance(value, dict):
        return {
            str(key): each if type(each) in _SCALARS else _plain(each)
            for key, each in value.items()
        }
    if not is_dataclass(value):
        return value
    return {
        name: each if type(each) in _SCALARS else _plain(each)
        for name, may_omit in _written(kind)
        if (each := getattr(value, name)) is not None or not may_omit
    }


@cache
def _written(kind: Any) -> list[tuple[str, bool]]:
    """A result's JSON fields, and whether each is left out when it is None."""
    return [(f.name, f.metadata == OMIT_NONE) for f in fields(kind) if f.metadata != NOT_JSON]


def rows_of(board: Board, digits: Mapping[Cell, int]) -> Rows:
    """A hole or an unknown cell is None."""
    return [
        [digits.get(Cell(row, col)) for col in range(1, board.cols + 1)]
        for row in range(1, board.rows + 1)
    ]
