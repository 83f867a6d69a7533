"""Claims about clues that look along a line: where one lies, what fills it, and what it sees."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from stepsolver.constraints import (
    FINDING,
    Allowed,
    Automaton,
    ClueRecord,
    Combinations,
    Constraint,
    Model,
    Sum,
    any_of,
)
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.statements.claims import Claim, Either
from stepsolver.statements.ways import Way
from stepsolver.values import value


class Extent(NamedTuple):
    """A clue covers `cells` when `variable` takes `code`."""

    variable: int
    code: int
    cells: tuple[int, ...]
    ends: tuple[int, ...]
    frames: tuple[int, ...]
    """The sets of digits that `ends` can then hold."""
    summed: tuple[int, ...] = ()

    @property
    def inner(self) -> tuple[int, ...]:
        return tuple(v for v in self.cells if v not in self.ends)

    def implies(self, options: Iterable[Iterable[Constraint]]) -> Constraint:
        return any_of(FINDING, [[Allowed(FINDING, (self.variable,), ~(1 << self.code))], *options])


@dataclass(eq=False, slots=True)
class Stretch(ClueRecord):
    """A clue that covers an unknown part of a line. With no `total`, that part is modular."""

    line: tuple[int, ...]
    extents: tuple[Extent, ...]
    total: int | None
    rules: tuple[Constraint, ...]
    noun: str
    title: str
    definition: tuple[Constraint, ...] = ()
    """What ties its extent to its ends, where that is a variable of its own."""


@value
class Lies(Claim):
    """The stretch has one of these extents."""

    stretch: Stretch
    extents: tuple[Extent, ...]

    @classmethod
    def along(cls, stretch: Stretch, extents: Iterable[Extent]) -> Self:
        listed = tuple(extents)
        return cls(tuple({each.variable: 0 for each in listed}), stretch, listed)

    @property
    def either(self) -> Either:
        return Either.of((each.variable, 1 << each.code) for each in self.extents)

    def meaning(self, model: Model) -> list[Constraint]:
        return self.either.meaning(model)

    def leaves(self) -> dict[int, int]:
        return self.either.leaves()

    def is_possible(self, masks: Sequence[int]) -> bool:
        return self.either.is_possible(masks)

    @property
    def is_by_length(self) -> bool:
        """They are all the extents of their lengths."""
        lengths = {len(each.cells) for each in self.extents}
        return sum(len(each.cells) in lengths for each in self.stretch.extents) == len(self.extents)

    def within(self, masks: Sequence[int]) -> Self:
        left = [each for each in self.extents if masks[each.variable] >> each.code & 1]
        is_listed = not self.is_by_length or self.variables[0] in self.stretch.line
        return self.along(self.stretch, left) if left and is_listed else self


@value
class EndsAt(Claim):
    """A span ends at each of `cells`, or at none: it is one of the `codes` that do so."""

    codes: int
    cells: tuple[int, ...]
    does: bool

    def meaning(self, model: Model) -> list[Constraint]:
        return [Allowed(FINDING, self.variables, self.codes)]

    def leaves(self) -> dict[int, int]:
        return dict.fromkeys(self.variables, self.codes)


@value
class Filled(Claim):
    """Along any of these extents, the stretch holds one of the ways of that length.

    A way's slots are the ends, the cells between them, and each cell's remainder by 3. It may stop
    after the first or the second.
    """

    stretch: Stretch
    extents: tuple[Extent, ...]
    ways: tuple[Way, ...]

    @classmethod
    def of(cls, stretch: Stretch, extents: Iterable[Extent], ways: Iterable[Way]) -> Self:
        return cls(stretch.line, stretch, tuple(extents), tuple(dict.fromkeys(ways)))

    @property
    def is_absurd(self) -> bool:
        return not self.ways

    def meaning(self, model: Model) -> list[Constraint]:
        def holding(extent: Extent, way: Way) -> Iterable[Constraint]:
            for cells, digits in zip((extent.ends, extent.inner), way, strict=False):
                if digits:
                    yield Combinations(FINDING, cells, (mask_of(digits),))
            for v, (remainder,) in zip(extent.cells, way[2:], strict=False):
                alike = (d for d in bits(model.symbols) if d % 3 == remainder)
                yield Allowed(FINDING, (v,), mask_of(alike))

        def suits(extent: Extent, way: Way) -> bool:
            sums = len(way) > 1 and self.stretch.total is not None
            return (
                len(way[1]) == len(extent.inner) if sums else len(way[2:]) in (0, len(extent.cells))
            )

        return [e.implies(holding(e, w) for w in self.ways if suits(e, w)) for e in self.extents]


@value
class Makes(Claim):
    """Along any of these extents, the stretch adds up to at `most` or at least these digits."""

    stretch: Stretch
    extents: tuple[Extent, ...]
    digits: tuple[int, ...]
    most: bool

    def meaning(self, model: Model) -> list[Constraint]:
        bounds = (None, sum(self.digits)) if self.most else (sum(self.digits), None)
        summing = (each for each in self.extents if each.summed)
        return [
            e.implies([[Sum(FINDING, e.summed, (1,) * len(e.summed), *bounds)]]) for e in summing
        ]


@value
class Seen(Claim):
    """Along a line of buildings, each part has from `low` to `high` that are seen.

    A part is some cells, and the heights that count there.
    """

    parts: tuple[tuple[tuple[int, ...], int], ...]
    low: int
    high: int

    def meaning(self, model: Model) -> list[Constraint]:
        return [self._counting(cells, heights, model.symbols) for cells, heights in self.parts]

    def _counting(self, cells: tuple[int, ...], heights: int, symbols: int) -> Automaton:
        """A state is the place, the tallest so far, and how many have counted."""
        line = self.variables[: max(map(self.variables.index, cells)) + 1]
        number, moves = {(0, -1, 0): 0}, list[dict[int, int]]()
        for at, tallest, count in (states := list(number)):
            moves.append({})
            for height in bits(symbols) if at < len(line) else ():
                counts = height > tallest and line[at] in cells and heights >> height & 1
                if (after := (at + 1, max(tallest, height), count + counts)) not in number:
                    number[after] = len(states)
                    states.append(after)
                moves[-1][height] = number[after]
        accepting = (n for (_, _, count), n in number.items() if self.low <= count <= self.high)
        return Automaton(FINDING, line, tuple(moves), frozenset(accepting))
