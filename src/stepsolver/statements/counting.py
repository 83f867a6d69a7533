"""What is said when a clue counts digits: what houses can supply, and which digits circles use."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from stepsolver.constraints import FINDING, Allowed, Constraint, Count, Model, Pointer, any_of
from stepsolver.constraints.bits import bits
from stepsolver.statements.claims import Claim, Counted
from stepsolver.values import value


@value
class Needs(Counted):
    """A count that is put as what its one home asks for."""


@value
class Listed(Claim):
    """The variables have each digit of a clue as often as its count needs it."""

    counts: tuple[Count, ...]

    def meaning(self, model: Model) -> list[Constraint]:
        cells, size = self.variables, len(self.variables)
        return [Count(FINDING, cells, c.masks[:1] * size, c.low, size) for c in self.counts]


class Supply(NamedTuple):
    """Some cells in one house, or one cell alone, hold at most so many of the `usable` digits."""

    cells: tuple[int, ...]
    house: Constraint | None
    usable: int
    most: int


@value
class Supplied(Claim):
    """The variables have none of `digits` but what the supplies allow."""

    digits: int
    supplies: tuple[Supply, ...]

    @property
    def homes(self) -> tuple[Constraint, ...]:
        return tuple(supply.house for supply in self.supplies if supply.house)

    def meaning(self, model: Model) -> list[Constraint]:
        usable = {v: supply.usable for supply in self.supplies for v in supply.cells}
        return [
            *(Allowed(FINDING, (v,), usable.get(v, 0) | ~self.digits) for v in self.variables),
            *(_at_most(cells, self.digits, most) for cells, _, _, most in self.supplies),
        ]


@value
class Varied(Claim):
    """No digit is in more of the cells than there are `homes` for them to lie in."""

    homes: tuple[Constraint, ...]

    def meaning(self, model: Model) -> list[Constraint]:
        return [_at_most(self.variables, 1 << d, len(self.homes)) for d in bits(model.symbols)]


@value
class DigitsInUse(Claim):
    """The digits in use are one of `sets`. A variable is 1 if its own of `digits` is in use."""

    digits: tuple[int, ...]
    sets: tuple[int, ...]

    @property
    def is_absurd(self) -> bool:
        return not self.sets

    def _masks(self, used: int) -> list[tuple[int, int]]:
        pairs = zip(self.variables, self.digits, strict=True)
        return [(v, 1 << (used >> digit & 1)) for v, digit in pairs]

    def meaning(self, model: Model) -> list[Constraint]:
        ways = ([Allowed(FINDING, (v,), m) for v, m in self._masks(used)] for used in self.sets)
        return [any_of(FINDING, ways)]

    def within(self, masks: Sequence[int]) -> Self:
        live = (used for used in self.sets if all(masks[v] & m for v, m in self._masks(used)))
        return replace(self, sets=tuple(live))


@value
class PointInto(Claim):
    """Each pointer puts `digit` in one of the `homes`: the one whose group has its own digit."""

    pointers: tuple[Pointer, ...]
    digit: int
    groups: tuple[int, ...]
    homes: tuple[Constraint, ...]

    def meaning(self, model: Model) -> list[Constraint]:
        def into(pointer: Pointer, group: int, home: Constraint) -> list[Constraint]:
            cells = tuple(v for v, _ in pointer.targets.values() if v in home.variables)
            there = Count(FINDING, cells, (1 << self.digit,) * len(cells), 1, len(cells))
            return [Allowed(FINDING, pointer.variables[:1], group), there]

        pairs = list(zip(self.groups, self.homes, strict=True))
        return [any_of(FINDING, (into(each, *pair) for pair in pairs)) for each in self.pointers]


def _at_most(cells: tuple[int, ...], digits: int, most: int) -> Count:
    return Count(FINDING, cells, (digits,) * len(cells), 0, most)
