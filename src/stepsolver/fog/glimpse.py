"""The part of a clue that is in sight, as a rule that holds however the clue goes on."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from itertools import combinations
from typing import ClassVar, TypeVar

from stepsolver.constraints import Builder, ClueName, Number
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule

T = TypeVar("T")

MOST_WAYS = 12
_MOST_SYMBOLS = 10
"""With more, there are too many sets of digits to go through."""


class End(Enum):
    """What is known of a clue past the cells that are known."""

    CLOSED = "it stops there"
    OPEN = "it may stop there"
    FURTHER = "it has at least one more cell"


class Glimpse(Rule):
    """By itself it asks nothing: something is drawn in these cells, but not yet what."""

    kind: ClassVar[str] = "glimpse"

    cells: tuple[Cell, ...]
    """Those that it is known to have. Some may be under the fog."""
    at: Cell
    """A lit one, which names it."""

    def compile(self, build: Builder) -> None:
        pass

    def naming(self, board: Board) -> ClueName:
        return ClueName("clue", "at", str(self.at))

    def statement(self, board: Board) -> str:
        return ""


def add_rule(build: Builder, rule: Rule) -> None:
    """Compiles a rule that follows from the open clue, with its own tricks if it binds outright."""
    clue, own = build.clue, build.clue.rule
    clue.rule = rule if own and not (rule.reads_values and build.values) else None
    rule.compile(build)
    clue.rule = own


def add_ways(
    build: Builder,
    name: str,
    ways: Sequence[T],
    label: Callable[[T], str],
    add: Callable[[T], None],
) -> None:
    """The clue goes one of the ways. That is of no use if one of them asks nothing."""
    clue, own = build.clue, build.clue.rule
    options = []
    for way in ways:
        clue.rule = own if len(ways) == 1 else None
        with build.branch() as demands:
            add(way)
        options.append((label(way), demands))
    clue.rule = own
    if ways and all(demands for _, demands in options):
        build.any_of(name, options, "it goes on under the fog in one of these ways")


def spread(first: Iterable[T], closer: Callable[[T], Iterable[T] | None]) -> list[T]:
    """Tells ways apart, the oldest first, while they stay few. `closer` is None for a whole one."""
    done: dict[T, None] = {}
    waiting, met = list(first), set[T]()
    while waiting:
        way = waiting.pop(0)
        parts = closer(way)
        new = [part for part in dict.fromkeys(parts or ()) if part not in met]
        if parts is None or len(done) + len(waiting) + len(new) > MOST_WAYS:
            done[way] = None
        else:
            met.update(new)
            waiting += new
    return list(done)


def limits(build: Builder, variables: Iterable[int]) -> tuple[Number, Number]:
    """The least and the greatest number that any of them can be."""
    each = (build.variables[v] for v in variables)
    numbers = [variable.number(code) for variable in each for code in bits(variable.domain)]
    return min(numbers), max(numbers)


def parts_of_sets(rule: Rule, board: Board, known: int, sizes: range) -> list[int] | None:
    """For a clue whose digits differ and may come in any order: the sets of `known` digits that
    some filling of one of the `sizes` has. None on a board with too many symbols."""
    if len(board.symbols) > _MOST_SYMBOLS:
        return None
    found: set[int] = set()
    for size in sizes:
        cells = board.cells[:size]
        sized = rule.model_copy(update={"cells": cells})
        for digits in combinations(board.symbols, size):
            if sized.holds(Grid(board, dict(zip(cells, digits, strict=False)))):
                found.update(map(mask_of, combinations(digits, known)))
    return sorted(found)
