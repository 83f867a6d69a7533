"""A puzzle as its setter declared it, and a player's position in it."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from stepsolver.puzzle.board import Board
from stepsolver.puzzle.cell import Cell
from stepsolver.puzzle.reading import Fog, Reading


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Condition(_Frozen):
    """The rule binds only when `test` comes out as `expected`: true for `if`, else `unless`."""

    test: Literal["distinct", "connected", "uniform"]
    expected: bool


class Declaration(_Frozen):
    """One rule, in the spelling of `rules/`.

    `params` holds JSON values under their Open Rules names, with cells as "r1c1" and the primary
    path under "cells". `label` is unique in its puzzle; a reader supplies one if the file has none.
    """

    label: str
    kind: str
    params: dict[str, Any] = Field(default={})
    negated: bool = False
    condition: Condition | None = None
    line: int | None = None


class Position(_Frozen):
    """A player's entries and pencil marks. A cell without marks may hold any digit."""

    entries: dict[Cell, int] = Field(default={})
    marks: dict[Cell, frozenset[int]] = Field(default={})
    corner: dict[Cell, frozenset[int]] = Field(default={})
    """Each digit is in one of the cells of its box that carry it here."""
    known: dict[tuple[Cell, ...], str] = Field(default={})
    """What a cell, or the edge between two, has been found to be: "shaded", "border"."""


class Puzzle(_Frozen):
    """A board, its givens and its rules. A Bosanowa chart has one rule, of kind `bosanowa`."""

    board: Board
    declarations: tuple[Declaration, ...]
    givens: dict[Cell, int] = Field(default={})
    title: str = ""
    setter: str = ""
    source: str = ""
    """Where it was read from, for messages."""
    warnings: tuple[str, ...] = ()
    prose: str = ""
    """The setter's own statement of the rules. What binds is in `declarations`."""
    may_lack_rules: bool = False
    """The file has prose, drawings or flags that may hold a rule that its declarations lack."""
    stored_solution: dict[Cell, int] | None = None
    """An answer that came with the file. It is compared with ours and never used to solve."""
    position: Position | None = None
    """A player's progress that came with the file. It is no part of the puzzle."""
    reading: Reading | None = None
    """How its drawing and prose were understood. None for a format that only declares."""
    fog: Fog | None = None
    fogged: frozenset[Cell] = frozenset()
    """If this is just what can be seen of a fog puzzle: the cells that are still covered."""
    is_peeked: bool = False
    """Some of its clues are shown though they are covered."""
    margin: tuple[int, int] = (0, 0)
    """The rows above the board and the columns to its left, where its drawing has cells there."""

    @property
    def is_bosanowa(self) -> bool:
        return any(declaration.kind == "bosanowa" for declaration in self.declarations)
