"""Constraints by position instead of by variable, so that clues of one shape share a table."""

from collections.abc import Sequence
from operator import getitem
from typing import NamedTuple

from stepsolver.constraints import (
    Combinations,
    Constraint,
    Count,
    Model,
    Relation,
    Sum,
    Table,
    WeightedSum,
)
from stepsolver.constraints.bits import bits, mask_of

Rows = list[tuple[int, ...]]


class Weighed(NamedTuple):
    """low ≤ Σ weights[position][code] ≤ high."""

    weights: tuple[tuple[int, ...], ...]
    low: int | None
    high: int | None

    def narrow(self, at: int, rows: Rows, allowed: list[int], masks: Sequence[int]) -> list[int]:
        weights = self.weights
        if not any(weights[at]):
            return allowed
        later = [[weights[i][c] for c in bits(masks[i])] for i in range(at + 1, len(masks))]
        least, most = sum(map(min, later)), sum(map(max, later))
        totals = [sum(map(getitem, weights, row)) for row in rows]
        fitting = {
            total: mask_of(
                code
                for code in bits(masks[at])
                if self.reaches(total + weights[at][code] + least, total + weights[at][code] + most)
            )
            for total in set(totals)
        }
        return [mask & fitting[total] for mask, total in zip(allowed, totals, strict=True)]

    def reaches(self, least: int, most: int) -> bool:
        return (self.low is None or self.low <= most) and (self.high is None or least <= self.high)


class Paired(NamedTuple):
    """`supports[code of the earlier position]` masks the later one."""

    earlier: int
    later: int
    supports: tuple[int, ...]

    def narrow(self, at: int, rows: Rows, allowed: list[int], masks: Sequence[int]) -> list[int]:
        earlier, later, supports = self
        if at != later:
            return allowed
        return [mask & supports[row[earlier]] for mask, row in zip(allowed, rows, strict=True)]


class OneOf(NamedTuple):
    """The codes at some positions, which differ, are one of `sets`."""

    positions: tuple[int, ...]
    sets: tuple[int, ...]

    def narrow(self, at: int, rows: Rows, allowed: list[int], masks: Sequence[int]) -> list[int]:
        if at not in self.positions:
            return allowed
        earlier = [i for i in self.positions if i < at]
        taken = [mask_of(row[i] for i in earlier) for row in rows]
        rest = dict.fromkeys(taken, 0)
        for used in rest:
            for digits in self.sets:
                if not used & ~digits:
                    rest[used] |= digits & ~used
        return [mask & rest[used] for mask, used in zip(allowed, taken, strict=True)]


class Tabled(NamedTuple):
    """By the codes at its earlier positions, what a table allows at the next."""

    positions: tuple[int, ...]
    rows: tuple[tuple[int, ...], ...]

    def narrow(self, at: int, rows: Rows, allowed: list[int], masks: Sequence[int]) -> list[int]:
        if at not in self.positions:
            return allowed
        column = self.positions.index(at)
        earlier = [(i, position) for i, position in enumerate(self.positions) if position < at]
        following: dict[tuple[int, ...], int] = {}
        for row in self.rows:
            start = tuple([row[i] for i, _ in earlier])
            following[start] = following.get(start, 0) | 1 << row[column]
        return [
            mask & following.get(tuple([row[position] for _, position in earlier]), 0)
            for mask, row in zip(allowed, rows, strict=True)
        ]


class Tried(NamedTuple):
    """Any other constraint, tried when its `last` position is filled."""

    constraint: Constraint
    variables: tuple[int, ...]
    last: int

    def narrow(self, at: int, rows: Rows, allowed: list[int], masks: Sequence[int]) -> list[int]:
        if at != self.last:
            return allowed
        accepts, variables = self.constraint.accepts, self.variables[: at + 1]
        return [
            mask_of(c for c in bits(mask) if accepts(dict(zip(variables, (*row, c), strict=True))))
            for mask, row in zip(allowed, rows, strict=True)
        ]


Check = Weighed | Paired | OneOf | Tabled | Tried


def as_check(constraint: Constraint, variables: tuple[int, ...], model: Model) -> Check:
    positions = tuple(map(variables.index, constraint.variables))
    if isinstance(constraint, Relation):
        first, second = positions
        if first < second:
            return Paired(first, second, constraint.forward)
        return Paired(second, first, constraint.backward)
    if isinstance(constraint, Combinations):
        return OneOf(tuple(sorted(positions)), constraint.sets)
    if isinstance(constraint, Table):
        return Tabled(positions, constraint.rows)
    if isinstance(constraint, Sum | Count | WeightedSum):
        weights = [[0] * model.domains[v].bit_length() for v in variables]
        for term, at in enumerate(positions):
            for code in range(len(weights[at])):
                weights[at][code] += _weight(constraint, term, code)
        return Weighed(tuple(map(tuple, weights)), constraint.low, constraint.high)
    return Tried(constraint, variables, max(positions))


def _weight(constraint: Sum | Count | WeightedSum, term: int, code: int) -> int:
    if isinstance(constraint, Sum):
        return constraint.coefficients[term] * code
    if isinstance(constraint, Count):
        return constraint.masks[term] >> code & 1
    return constraint.weights[term][code]
