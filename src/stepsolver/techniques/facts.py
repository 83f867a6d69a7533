"""Findings that remove nothing yet. Each is a constraint, so techniques on primitives use it."""

from collections.abc import Mapping, Sequence

from stepsolver.constraints import FINDING, Combinations, Count, Model, Relation, Sum


def total(terms: Mapping[int, int], value: int) -> Sum:
    """Σ coefficient × variable = value."""
    return Sum(FINDING, tuple(terms), tuple(terms.values()), value, value)


def required(cells: Sequence[int], digit: int) -> Count:
    """The digit is in at least one of the cells."""
    return Count(FINDING, tuple(cells), (1 << digit,) * len(cells), 1, len(cells))


def equal(model: Model, first: int, second: int) -> Relation:
    """Two cells hold the same digit."""
    same = tuple(model.symbols & 1 << digit for digit in range(model.symbols.bit_length()))
    return Relation(FINDING, (first, second), same, same, "equal", says="{0} and {1} are equal")


def unequal(model: Model, first: int, second: int) -> Relation:
    others = tuple(model.symbols & ~(1 << digit) for digit in range(model.symbols.bit_length()))
    says = "{0} and {1} hold different digits"
    return Relation(FINDING, (first, second), others, others, "different", says=says)


def at_least(cells: Sequence[int], digits: int, count: int) -> Count:
    """So many of the cells, or more, hold a digit of a mask."""
    return Count(FINDING, tuple(cells), (digits,) * len(cells), count, len(cells))


def at_most(cells: Sequence[int], digits: int, count: int) -> Count:
    return Count(FINDING, tuple(cells), (digits,) * len(cells), 0, count)


def one_of(cells: Sequence[int], sets: Sequence[int]) -> Combinations:
    """The cells hold one of these sets of digits (masks), in some order."""
    return Combinations(FINDING, tuple(cells), tuple(sets))
