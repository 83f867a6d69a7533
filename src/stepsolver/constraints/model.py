"""A puzzle's rules as variables and constraints, with the look-ups that deductions share."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.constraints.clue import HOUSE_KINDS, Clue, ClueRecord
from stepsolver.constraints.primitives import AllDifferent, Constraint, Relation
from stepsolver.constraints.variable import Variable
from stepsolver.puzzle import Board

T = TypeVar("T")
R = TypeVar("R", bound=ClueRecord)


class Model:
    """Holds no givens and never changes, so puzzles with the same rules can share one.

    The first `cell_count` variables are the digits of `board.cells`, in order.
    """

    def __init__(self, board: Board, variables: list[Variable], clues: list[Clue]) -> None:
        self.board = board
        self.variables = tuple(variables)
        self.clues = tuple(clues)
        self.constraints = tuple(c for clue in clues for c in clue.constraints)
        self.cell_count = len(board.cells)
        self.index = {cell: v for v, cell in enumerate(board.cells)}
        self.symbols = mask_of(board.symbols)
        self.domains = tuple(variable.domain for variable in variables)
        self._derived: dict[object, Any] = {}

    def derived(self, make: Callable[["Model"], T]) -> T:
        """`make(model)`, worked out once: for tables that depend on the rules alone."""
        try:
            found: T = self._derived[make]
        except KeyError:
            found = self._derived[make] = make(self)
        return found

    def records(self, kind: type[R]) -> list[R]:
        """What the clues have published of one type."""
        return [each for clue in self.clues for each in clue.records if isinstance(each, kind)]

    @cached_property
    def has_structure(self) -> bool:
        """Whether there is more to find than digits: a shading, say."""
        return any(variable.structure for variable in self.variables)

    @cached_property
    def groups(self) -> tuple[AllDifferent, ...]:
        """Every set of cells whose digits all differ, houses before other clues."""
        found = [c for c in self.constraints if isinstance(c, AllDifferent) and self.on_cells(c)]
        return tuple(sorted(found, key=lambda group: group.clue.kind not in HOUSE_KINDS))

    @cached_property
    def houses(self) -> tuple[AllDifferent, ...]:
        """The groups that hold every symbol."""
        return tuple(group for group in self.groups if group.full)

    @cached_property
    def peers(self) -> tuple[int, ...]:
        """By variable, the mask of the cells that it sees: they cannot hold its digit."""
        peers = [0] * len(self.variables)
        for v, separators in enumerate(self._separators):
            for members, _ in separators:
                peers[v] |= members & ~(1 << v)
        return tuple(peers)

    def why_sees(self, first: int, second: int) -> Constraint:
        """The plainest constraint by which two peers differ."""
        for members, constraint in self._separators[first]:
            if members >> second & 1:
                return constraint
        raise ValueError(f"variables {first} and {second} do not see each other")

    def why_sees_all(self, first: int, others: int) -> list[Constraint]:
        """`why_sees` for each of a mask of peers in turn, without repeats."""
        found = {}
        for members, constraint in self._separators[first]:
            if share := others & members:
                found[share & -share] = constraint
                others ^= share
        return [found[earliest] for earliest in sorted(found)]

    @cached_property
    def group_masks(self) -> tuple[tuple[int, AllDifferent], ...]:
        return tuple((mask_of(group.variables), group) for group in self.groups)

    def group_around(self, cells: int) -> AllDifferent | None:
        """The plainest group that holds all these cells."""
        return next((group for members, group in self.group_masks if not cells & ~members), None)

    def separating(self, first: int, second: int) -> list[Constraint]:
        """Why each cell of one mask differs from each other cell of another."""
        if group := self.group_around(first | second):
            return [group]
        found: list[Constraint] = []
        for v in bits(first):
            others = second & ~(1 << v)
            if group := self.group_around(others | 1 << v):
                found.append(group)
            else:
                found.extend(self.why_sees(v, other) for other in bits(others))
        return list(dict.fromkeys(found))

    @cached_property
    def swept(self) -> frozenset[Constraint]:
        """The constraints behind `peers`. Writing a digit in already enforces them."""
        return frozenset(c for separators in self._separators for _, c in separators)

    def on_cells(self, constraint: Constraint) -> bool:
        return all(v < self.cell_count for v in constraint.variables)

    @cached_property
    def _separators(self) -> list[list[tuple[int, Constraint]]]:
        pairs = [
            c
            for c in self.constraints
            if isinstance(c, Relation) and c.op == "different" and self.on_cells(c)
        ]
        separators: list[list[tuple[int, Constraint]]] = [[] for _ in self.variables]
        for constraint in (*self.groups, *pairs):
            members = mask_of(constraint.variables)
            for v in constraint.variables:
                separators[v].append((members, constraint))
        return separators
