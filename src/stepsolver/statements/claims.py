"""What a statement can say. `meaning` is what is proved; the words must say that and no more."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum
from typing import Self

from stepsolver.constraints import (
    FINDING,
    AllDifferent,
    Allowed,
    ClueRecord,
    Constraint,
    Count,
    Impossible,
    Model,
    Sum,
    any_of,
)
from stepsolver.constraints.bits import bits, span
from stepsolver.values import value

_FAR = 1 << 16
"""Beyond any variable's codes."""


@value
class Claim:
    variables: tuple[int, ...]

    def meaning(self, model: Model) -> list[Constraint]:
        """Constraints that all hold exactly when the claim does."""
        raise NotImplementedError

    def leaves(self) -> dict[int, int]:
        """The candidates that it keeps variables to, for anyone who reads it."""
        return {}

    def within(self, masks: Sequence[int]) -> Self:
        """The same claim without the options that these candidates rule out."""
        return self

    def is_possible(self, masks: Sequence[int]) -> bool:
        """False only if these candidates plainly go against it."""
        return all(masks[v] & mask for v, mask in self.leaves().items())

    @property
    def is_absurd(self) -> bool:
        """It says that there is no way on."""
        return False

    @property
    def is_instruction(self) -> bool:
        """It has the reader write a letter or a colour in the grid, and is a sentence by itself."""
        return bool(getattr(self, "letter", None) or getattr(self, "colours", None))

    def named(self) -> tuple[Constraint, ...]:
        """The houses or clues that its own words name."""
        return tuple(filter(None, getattr(self, "homes", [getattr(self, "home", None)])))


class Form(Enum):
    """How a set of candidates is put."""

    LISTED = "listed"
    EXCLUDED = "excluded"
    BOUND = "bound"
    PARITY = "parity"
    SHARED = "shared"
    """Listed for a group, not all of whose members need have them all."""
    LEFT = "left"
    """The one candidate that a cell has left."""


@value
class Among(Claim):
    """Each variable is one of `mask`. With no `form`, the plainest is chosen for the reader."""

    mask: int
    form: Form | None = None

    def meaning(self, model: Model) -> list[Constraint]:
        return [Allowed(FINDING, (v,), self.mask) for v in self.variables]

    def leaves(self) -> dict[int, int]:
        return dict.fromkeys(self.variables, self.mask)


@value
class Blocked(Claim):
    """No cell is any of `digits`, as each sees each of them written in one of the `witnesses`."""

    digits: int
    witnesses: tuple[int, ...] = ()
    """Found for the reader, who may have come by some of it in another way."""

    def meaning(self, model: Model) -> list[Constraint]:
        return [Allowed(FINDING, (v,), ~self.digits) for v in self.variables]

    def leaves(self) -> dict[int, int]:
        return dict.fromkeys(self.variables, ~self.digits)


@value
class Holds(Claim):
    """Some constraints hold: a clue's, or a finding. A `record` has their rule in one clause."""

    constraints: tuple[Constraint, ...]
    record: ClueRecord | None = None

    @classmethod
    def of(cls, *constraints: Constraint, record: ClueRecord | None = None) -> Self:
        scope = dict.fromkeys(v for each in constraints for v in each.variables)
        return cls(tuple(scope), constraints, record)

    def meaning(self, model: Model) -> list[Constraint]:
        return list(self.constraints)


@value
class Somewhere(Claim):
    """Each of `digits` is in one of the cells. `home` is the house or clue whose digit it is."""

    digits: int
    home: Constraint | None = None

    @property
    def is_anywhere(self) -> bool:
        """It says only that its home needs the digits."""
        return self.home is not None and set(self.variables) == set(self.home.variables)

    def meaning(self, model: Model) -> list[Constraint]:
        size = len(self.variables)
        return [
            Count(FINDING, self.variables, (1 << d,) * size, 1, size) for d in bits(self.digits)
        ]

    def leaves(self) -> dict[int, int]:
        filled = len(self.variables) == self.digits.bit_count()
        return dict.fromkeys(self.variables, self.digits) if filled else {}

    def within(self, masks: Sequence[int]) -> Self:
        places = tuple(v for v in self.variables if masks[v] & self.digits)
        enough = len(places) >= self.digits.bit_count()
        return replace(self, variables=places) if enough and not self.is_anywhere else self


@value
class Either(Claim):
    """At least one variable is in its own mask."""

    masks: tuple[int, ...]

    @classmethod
    def of(cls, options: Iterable[tuple[int, int]]) -> Self:
        merged: dict[int, int] = {}
        for v, mask in options:
            merged[v] = merged.get(v, 0) | mask
        return cls(tuple(merged), tuple(merged.values()))

    @property
    def options(self) -> list[tuple[int, int]]:
        return list(zip(self.variables, self.masks, strict=True))

    def meaning(self, model: Model) -> list[Constraint]:
        return [Count(FINDING, self.variables, self.masks, 1, len(self.masks))]

    def leaves(self) -> dict[int, int]:
        return dict(self.options) if len(self.masks) == 1 else {}

    def within(self, masks: Sequence[int]) -> Self:
        left = [(v, mask & masks[v]) for v, mask in self.options if mask & masks[v]]
        return self.of(left) if left else self

    def is_possible(self, masks: Sequence[int]) -> bool:
        return any(mask & masks[v] for v, mask in self.options)


@value
class Counted(Claim):
    """From `low` to `high` of the variables are in `mask`. `homes` are houses that they make up."""

    mask: int
    low: int
    high: int
    homes: tuple[Constraint, ...] = ()

    def meaning(self, model: Model) -> list[Constraint]:
        masks = (self.mask,) * len(self.variables)
        return [Count(FINDING, self.variables, masks, self.low, self.high)]


@value
class Total(Claim):
    """low ≤ Σ coefficient × variable ≤ high, where a side may be open.

    It may be a total that no digits make: "r1c2 would have to be 10".
    """

    coefficients: tuple[int, ...]
    low: int | None
    high: int | None
    working: tuple[int, ...] = ()
    """Numbers that add up to the bound, to be shown before it."""

    @classmethod
    def of(
        cls,
        terms: Iterable[tuple[int, int]],
        low: int | None,
        high: int | None,
        working: Iterable[int] = (),
    ) -> Self:
        ks = dict(terms)
        return cls(tuple(ks), tuple(ks.values()), low, high, tuple(working))

    @property
    def as_sum(self) -> Sum:
        return Sum(FINDING, self.variables, self.coefficients, self.low, self.high)

    def meaning(self, model: Model) -> list[Constraint]:
        bounds = {self.low, self.high} - {None}
        if self.working and bounds != {sum(self.working)}:
            return [Impossible(FINDING, ())]
        return [self.as_sum]

    def leaves(self) -> dict[int, int]:
        if self.coefficients not in ((1,), (-1,)):
            return {}
        (turn,) = self.coefficients
        least, most = (n and n * turn for n in (self.low, self.high)[::turn])
        low, high = max(least or 0, 0), _FAR if most is None else min(most, _FAR)
        return {self.variables[0]: span(low, high)}


@value
class Sees(Claim):
    """Each cell differs from each of `others`, but itself."""

    others: tuple[int, ...]

    def meaning(self, model: Model) -> list[Constraint]:
        pairs = {(min(v, w), max(v, w)) for v in self.variables for w in self.others if v != w}
        return [AllDifferent(FINDING, pair) for pair in sorted(pairs)]


@value
class Unique(Claim):
    """Some cell is outside its pair of digits, or swapping them all would give a second answer."""

    pairs: tuple[int, ...]

    def meaning(self, model: Model) -> list[Constraint]:
        return [Count(FINDING, self.variables, self.pairs, 0, len(self.pairs) - 1)]


@value
class Absurd(Claim):
    """What has been said cannot all hold. It may leave nothing for a variable."""

    def meaning(self, model: Model) -> list[Constraint]:
        return [any_of(FINDING, ())]

    @property
    def is_absurd(self) -> bool:
        return True


@value
class Inferred(Claim):
    """Heads a whole step that is taken under a supposition."""

    technique: str
    level: int
