"""What may be supposed, and the sets of cases of which one must be true."""

from typing import NamedTuple

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.engine import State
from stepsolver.techniques.geometry import needs
from stepsolver.techniques.pencilling import pencilled

MOST_CASES = 3
_WIDEST = 25
"""A variable with more candidates than this is supposed high or low, not one by one."""

Case = tuple[int, int]
"""A variable, and the mask that it is supposed to be within."""


class Fork(NamedTuple):
    """One of the cases is true: a variable's candidates, or a digit's places in `cover`."""

    cases: tuple[Case, ...]
    cover: Constraint | None = None


def cases_of(v: int, mask: int) -> tuple[Case, ...]:
    codes = bits(mask)
    if len(codes) <= _WIDEST:
        return tuple((v, 1 << code) for code in codes)
    low = mask_of(codes[: len(codes) // 2])
    return (v, low), (v, mask ^ low)


def classes(mask: int) -> list[int]:
    """The parts of a mask, of two codes or more, that make a natural supposition."""
    ends = (part for code in bits(mask) for part in (mask >> code << code, mask & (2 << code) - 1))
    odd = mask_of(code for code in bits(mask) if code % 2)
    return [part for part in dict.fromkeys((*ends, odd, mask ^ odd)) if part.bit_count() > 1]


def forks(state: State) -> list[Fork]:
    """For every open variable, and every digit with few places; those with fewest cases first."""
    masks = state.masks
    unsettled = (v for v in state.model.derived(pencilled) if not is_single(masks[v]))
    found = [Fork(cases_of(v, masks[v])) for v in unsettled]
    places: dict[tuple[int, int], Constraint] = {}
    for cover, digit, spots in needs(state):
        if 2 <= spots.bit_count() <= MOST_CASES:
            places.setdefault((digit, spots), cover)
    for (digit, spots), cover in places.items():
        found.append(Fork(tuple((v, 1 << digit) for v in bits(spots)), cover))
    return sorted(found, key=lambda fork: len(fork.cases))
