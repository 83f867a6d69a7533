"""Arithmetic on sets of numbers held as masks, and how much of a set a reader can take in."""

from functools import lru_cache, reduce
from math import prod

from stepsolver.constraints.bits import bits, highest, lowest, span, union

MOST_LISTED = 12
"""A longer set is used only if it is one or two runs. Otherwise its outline stands in for it."""

_remembered = lru_cache(maxsize=1 << 15)


def times(k: int, mask: int) -> int:
    """Each member times k, from 1 to 5. Binary digits read in base 2**k move bit n to bit kn."""
    return int(f"{mask:b}", 1 << k)


def divided(mask: int, k: int) -> int:
    """Each multiple of k, divided by k."""
    return int(f"{mask:b}"[::-k][::-1], 2)


def alternate(low: int, high: int) -> int:
    """`low`, `low` + 2 and so on, up to `high`."""
    return times(2, span(0, (high - low) // 2)) << low


def parity(mask: int) -> int | None:
    """0 if all members are even, 1 if all are odd."""
    evens = mask & alternate(0, mask.bit_length())
    return 0 if evens == mask else None if evens else 1


@_remembered
def plus(first: int, second: int) -> int:
    if first.bit_count() < second.bit_count():
        first, second = second, first
    return union(first << member for member in bits(second))


@_remembered
def minus(first: int, second: int) -> int:
    """The differences that are not negative."""
    top = second.bit_length() - 1
    return plus(first, int(f"{second:b}"[::-1], 2)) >> top if second else 0


@_remembered
def distances(first: int, second: int) -> int:
    return minus(first, second) | minus(second, first)


@_remembered
def either_side(tiles: int, gaps: int) -> int:
    """The numbers that lie one of `gaps` away from one of `tiles`."""
    return plus(tiles, gaps) | minus(tiles, gaps)


@_remembered
def outline(mask: int) -> int:
    """The shortest run, by ones or by twos, that covers a set."""
    fill = span if parity(mask) is None else alternate
    return fill(lowest(mask), highest(mask)) if mask else 0


@_remembered
def runs(mask: int) -> tuple[int, ...]:
    """A set cut where it skips a member of its outline."""
    found = []
    skipped = outline(mask) & ~mask
    while mask:
        skipped &= -(mask & -mask)
        run = mask & (skipped & -skipped) - 1
        found.append(run)
        mask ^= run
    return tuple(found)


@_remembered
def readable(mask: int) -> int:
    return mask if mask.bit_count() <= MOST_LISTED or len(runs(mask)) <= 2 else outline(mask)


@_remembered
def simplified(sets: tuple[int, ...], most: int) -> tuple[tuple[int, ...], int]:
    """Sets to be added up, and how many sums that takes, a run counting as one term.

    The most ragged sets give way to their outlines until there are at most `most` sums.
    """
    terms = [readable(mask) for mask in sets]
    while (sums := prod(len(runs(term)) for term in terms)) > most:
        ragged = max(range(len(terms)), key=lambda i: len(runs(terms[i])))
        terms[ragged] = outline(terms[ragged])
    return tuple(terms), max(sums, 1)


@_remembered
def total(sets: tuple[int, ...]) -> int:
    return reduce(plus, sets, 1)
