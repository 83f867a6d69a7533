"""What the kinds drawn as lines have in common."""

from collections.abc import Sequence
from itertools import pairwise
from typing import ClassVar, Literal, TypeVar

from stepsolver.constraints import Builder, ClueName, Number
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import Path

T = TypeVar("T")

Channel = Literal["D", "V"]
"""Whether a clue reads digits or values."""


class Line(Rule):
    """A clue drawn along a path, and named by where it starts."""

    noun: ClassVar[str]

    cells: Path

    def naming(self, board: Board) -> ClueName:
        return ClueName(self.noun, "from", f"{self.cells[0]}")


def steps(items: Sequence[T], loop: bool = False) -> list[tuple[T, T]]:
    closing = [(items[-1], items[0])] if loop and len(items) >= 3 else []
    return [*pairwise(items), *closing]


def triples(items: Sequence[T], loop: bool = False) -> list[tuple[T, T, T]]:
    walk = [*items, *items[:2]] if loop and len(items) >= 3 else items
    return list(zip(walk, walk[1:], walk[2:], strict=False))


def mirrored(items: Sequence[T]) -> list[tuple[T, T]]:
    """The pairs that lie equally far from the two ends."""
    return [(items[i], items[-1 - i]) for i in range(len(items) // 2)]


def look_up(items: Sequence[T], position: int) -> T | None:
    """The item at a position counted from 1, if there is one."""
    return items[position - 1] if 1 <= position <= len(items) else None


def all_differ(items: Sequence[object]) -> bool:
    return len(set(items)) == len(items)


def numbers_on(grid: Grid, cells: tuple[Cell, ...], channel: Channel) -> Sequence[Number]:
    return grid.values(cells) if channel == "V" else grid.digits(cells)


def variables_on(build: Builder, cells: tuple[Cell, ...], channel: Channel) -> tuple[int, ...]:
    return build.values_of(cells) if channel == "V" else build.digits(cells)


def binds(rule: Rule, build: Builder) -> bool:
    """The rule holds as written on plain digits, so its consequences are worth adding too."""
    return build.clue.rule is rule


def open_piece(build: Builder, name: str, cells: Sequence[Cell]) -> None:
    """Go on in one of the many small clues that a declaration is made of."""
    build.open_part(build.clue.label, build.clue.kind, name, cells)
