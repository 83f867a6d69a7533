"""What every rule kind provides."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from stepsolver.constraints import Builder, ClueName, Number
from stepsolver.puzzle import Board, Cell


@dataclass(frozen=True)
class Grid:
    """A filled board, with the hidden choices that the whole puzzle shares."""

    board: Board
    digit: Mapping[Cell, int]
    modified: Mapping[Cell, Number] = field(default_factory=dict)
    """The value of each cell whose value is not its digit."""
    shaded: frozenset[Cell] = frozenset()

    def digits(self, cells: tuple[Cell, ...]) -> list[int]:
        return [self.digit[cell] for cell in cells]

    def values(self, cells: tuple[Cell, ...]) -> list[Number]:
        return [self.modified.get(cell, self.digit[cell]) for cell in cells]


class Rule(BaseModel):
    """One declaration of one kind. Its fields are the kind's parameters.

    A subclass that sets `kind`, in any module of `rules.families`, is found by the registry. Its
    docstring is the explanation that `stepsolver rules KIND` prints.
    """

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, alias_generator=to_camel
    )

    kind: ClassVar[str]
    syntax: ClassVar[str]
    """A declaration of this kind, as an example."""
    reads_values: ClassVar[bool] = False
    shared: ClassVar[bool] = False
    """It makes variables that other declarations read, so it is compiled before them."""

    def holds(self, grid: Grid) -> bool:
        """The definition."""
        raise NotImplementedError

    def compile(self, build: Builder) -> None:
        """Add primitives that accept exactly the grids that `holds` accepts."""
        raise NotImplementedError

    def compile_negation(self, build: Builder) -> bool:
        """Add primitives for `not` of this rule, if the kind has a plainer way than negating its
        primitives one by one. Returns whether it did."""
        return False

    def name(self, board: Board) -> str:
        """As a setter says it: "the 23 cage at r4c4". A kind gives this, or else `naming`."""
        return str(self.naming(board))

    def naming(self, board: Board) -> ClueName | None:
        """The name in its parts, if it is a sort of clue and a place."""
        return None

    def statement(self, board: Board) -> str:
        """The rule in plain words, to open a walkthrough. Equal statements are said once."""
        raise NotImplementedError

    def drawn_cells(self) -> tuple[Cell, ...]:
        """Where the clue is on the board. Nowhere, for a rule of the whole board."""
        return tuple(getattr(self, "cells", ()))
