"""The typed results of the public calls. Their attributes are the JSON fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

from stepsolver.puzzle import Board, Cell

FORMAT_VERSION = 1

Rows = list[list[int | None]]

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
    if is_dataclass(value):
        return {
            each.name: _plain(member)
            for each in fields(value)
            if each.metadata != NOT_JSON
            if (member := getattr(value, each.name)) is not None or each.metadata != OMIT_NONE
        }
    if isinstance(value, Cell):
        return str(value)
    if isinstance(value, list | tuple):
        return [_plain(member) for member in value]
    if isinstance(value, dict):
        return {str(key): _plain(member) for key, member in value.items()}
    return value


def rows_of(board: Board, digits: Mapping[Cell, int]) -> Rows:
    """A hole or an unknown cell is None."""
    return [
        [digits.get(Cell(row, col)) for col in range(1, board.cols + 1)]
        for row in range(1, board.rows + 1)
    ]
