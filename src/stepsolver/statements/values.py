"""Claims about a clue that reads values, in the digits and marks that give them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Self

from stepsolver.constraints import FINDING, Allowed, Clue, Constraint, Count, Model, Table, any_of
from stepsolver.constraints.bits import mask_of
from stepsolver.statements.claims import Claim
from stepsolver.statements.ways import Way, can_be_dealt
from stepsolver.values import value


@value
class OnValues(Claim):
    """A slot is cells that can trade places, each as the table of its digit, mark and value.

    In a way, a cell's code is twice its digit, plus one if it is marked. A cell that is left out is
    unmarked, and counts for nothing whatever its digit.
    """

    slots: tuple[tuple[Table, ...], ...]
    factors: tuple[int, ...]
    """By slot, how often it is added; 0 if the clue is no sum."""
    clue: Clue | None
    """The clue that it is the whole of."""


@value
class ValueWays(OnValues):
    ways: tuple[Way, ...]

    @property
    def is_absurd(self) -> bool:
        return not self.ways

    def within(self, masks: Sequence[int]) -> Self:
        def codes(cell: Table) -> int:
            digits, marks, values = (masks[v] for v in cell.variables)
            return mask_of(
                2 * d + m for d, m, v in cell.rows if digits >> d & marks >> m & values >> v & 1
            )

        options = [tuple(map(codes, slot)) for slot in self.slots]
        return replace(self, ways=tuple(w for w in self.ways if all(map(can_be_dealt, options, w))))

    def meaning(self, model: Model) -> list[Constraint]:
        def taking(cells: tuple[Table, ...], code: int) -> Iterator[Constraint]:
            for part, own in enumerate(divmod(code, 2)):
                yield Allowed(FINDING, tuple(cell.variables[part] for cell in cells), 1 << own)

        def holding(way: Way) -> Iterator[Constraint]:
            for slot, codes in zip(self.slots, way, strict=True):
                marks, marked = tuple(c.variables[1] for c in slot), sum(code % 2 for code in codes)
                yield Count(FINDING, marks, (0b10,) * len(marks), marked, marked)
                for code in sorted(set(codes)):
                    places = combinations(slot, codes.count(code))
                    yield any_of(FINDING, (taking(cells, code) for cells in places))

        return [any_of(FINDING, map(holding, self.ways))]


@value
class ValueBound(OnValues):
    """The sum is at `least`, or at most, what `nearest` makes. `bound` says so on the values."""

    nearest: Way
    least: bool
    bound: Constraint

    def meaning(self, model: Model) -> list[Constraint]:
        return [self.bound]
