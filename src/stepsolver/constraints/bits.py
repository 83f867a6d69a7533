"""Sets of small numbers as the bits of an int: bit v stands for v."""

from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=1 << 15)
def bits(mask: int) -> tuple[int, ...]:
    """The members, rising."""
    found = []
    while mask:
        low = mask & -mask
        found.append(low.bit_length() - 1)
        mask ^= low
    return tuple(found)


def mask_of(members: Iterable[int]) -> int:
    mask = 0
    for member in members:
        mask |= 1 << member
    return mask


def union(masks: Iterable[int]) -> int:
    found = 0
    for mask in masks:
        found |= mask
    return found


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    return mask.bit_length() - 1


def is_single(mask: int) -> bool:
    return mask != 0 and not mask & (mask - 1)


def span(low: int, high: int) -> int:
    """Every number from `low` to `high`, both included, that is not negative."""
    low = max(low, 0)
    return (1 << high + 1) - (1 << low) if high >= low else 0
