"""Claims about what a puzzle hides: colours, outlines, marks, and the way that a clue goes."""

from collections.abc import Iterable, Sequence
from typing import Self

from stepsolver.constraints import FINDING, Allowed, Constraint, Count, Model, any_of
from stepsolver.constraints.bits import bits
from stepsolver.statements.claims import Claim
from stepsolver.statements.ways import Ways
from stepsolver.values import value


def _is(v: int, mask: int) -> Allowed:
    return Allowed(FINDING, (v,), mask)


@value
class CaseWays(Ways):
    """Listed in order to be refuted by one cell, whose candidates strike none off beforehand."""

    refuting: int | None = None

    def within(self, masks: Sequence[int]) -> Self:
        return Ways.within(self, [-1 if v == self.refuting else m for v, m in enumerate(masks)])


@value
class MarkedDigits(Claim):
    """Of some (digit, mark) pairs, those whose mark is `code` hold just one of these sets."""

    cells: tuple[tuple[int, int], ...]
    code: int
    sets: tuple[int, ...]

    @classmethod
    def of(cls, cells: Iterable[tuple[int, int]], code: int, sets: list[int]) -> Self:
        return cls((), tuple(cells), code, tuple(sets))

    @property
    def is_absurd(self) -> bool:
        return not self.sets

    def meaning(self, model: Model) -> list[Constraint]:
        def holding(digits: int) -> Iterable[Constraint]:
            for v, mark in self.cells:
                yield Count(FINDING, (v, mark), (digits, ~self.code), 1, 2)
            for digit in bits(digits):
                places = ([_is(v, 1 << digit), _is(mark, self.code)] for v, mark in self.cells)
                yield any_of(FINDING, places)

        return [any_of(FINDING, map(holding, self.sets))]


@value
class MarkedOnlyIn(Claim):
    """Of some (digit, mark) pairs, every place for a digit is plain, but for the one variable."""

    cells: tuple[tuple[int, int], ...]
    digit: int

    def meaning(self, model: Model) -> list[Constraint]:
        others = (pair for pair in self.cells if pair[0] not in self.variables)
        return [Count(FINDING, pair, (~(1 << self.digit), 0b01), 1, 2) for pair in others]


@value
class Includes(Claim):
    """A hidden cage, whose cells take `code`, includes all the cells of one of the `options`."""

    code: int
    options: tuple[tuple[int, ...], ...]

    @property
    def is_absurd(self) -> bool:
        return not self.options

    def meaning(self, model: Model) -> list[Constraint]:
        return [any_of(FINDING, ([Allowed(FINDING, each, self.code)] for each in self.options))]


@value
class Joined(Claim):
    """The variables are edges that are all in `mask`, and link these cells."""

    mask: int
    cells: tuple[int, ...]

    def meaning(self, model: Model) -> list[Constraint]:
        return [_is(v, self.mask) for v in self.variables]


@value
class Enclosed(Joined):
    """The variables are a wall round the cells instead, with one way out if there is a `gate`."""

    gate: tuple[int, ...]


@value
class OneColour(Claim):
    """The variables have one colour, but for those that are `opposite`, which have the other."""

    opposite: tuple[int, ...] = ()
    on_rim: bool = False
    """They are a stretch of the rim, clockwise."""

    def meaning(self, model: Model) -> list[Constraint]:
        colourings = (
            [_is(v, 1 << (colour ^ (v in self.opposite))) for v in self.variables]
            for colour in (0, 1)
        )
        return [any_of(FINDING, colourings)]


@value
class ColourChanges(Claim):
    """One of these stretches of the rim, each clockwise, has both colours."""

    arcs: tuple[tuple[int, ...], ...]

    def meaning(self, model: Model) -> list[Constraint]:
        mixed = ([Count(FINDING, arc, (1,) * len(arc), 1, len(arc) - 1)] for arc in self.arcs)
        return [any_of(FINDING, mixed)]
