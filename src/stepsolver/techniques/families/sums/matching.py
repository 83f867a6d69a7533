"""Giving different digits to cells. Cells are positions in a tuple of candidate masks."""

from functools import lru_cache

from stepsolver.constraints.bits import bits, mask_of, union
from stepsolver.techniques.sizes import MOST_CASES


@lru_cache(maxsize=1 << 15)
def digit_sets(digits: int, size: int, total: int) -> tuple[int, ...]:
    """The sets of `size` digits with this total, cut off just past `MOST_CASES`."""
    members = bits(digits)
    if not size:
        return () if total else (0,)
    if size > len(members) or not sum(members[:size]) <= total <= sum(members[-size:]):
        return ()
    low = digits & -digits
    with_it = [rest | low for rest in digit_sets(digits ^ low, size - 1, total - members[0])]
    if len(with_it) <= MOST_CASES:
        with_it += digit_sets(digits ^ low, size, total)
    return tuple(with_it[: MOST_CASES + 1])


def _seat(item: int, options: tuple[int, ...], taken: dict[int, int], tried: set[int]) -> bool:
    """Gives `item` one of its options, moving others along if need be."""
    choices = bits(options[item])
    for option in choices:
        if option not in taken:
            taken[option] = item
            return True
    for option in choices:
        if option not in tried:
            tried.add(option)
            if _seat(taken[option], options, taken, tried):
                taken[option] = item
                return True
    return False


@lru_cache(maxsize=1 << 15)
def fits(masks: tuple[int, ...]) -> tuple[int, ...] | None:
    """With as many digits as cells: what each cell holds in some way to use them all."""
    holder: dict[int, int] = {}
    if not all(_seat(cell, masks, holder, set()) for cell in range(len(masks))):
        return None
    # A cell can swap to a digit just when a ring of swaps leads from that digit back to its own.
    reach = {digit: masks[cell] for digit, cell in holder.items()}
    for via in reach:
        for digit, reached in reach.items():
            if reached >> via & 1:
                reach[digit] = reached | reach[via]
    held = list(masks)
    for own, cell in holder.items():
        held[cell] = mask_of(d for d in bits(masks[cell]) if reach[d] >> own & 1)
    return tuple(held)


def _places(masks: tuple[int, ...], digits: int) -> tuple[int, ...]:
    places = [0] * digits.bit_length()
    for cell, mask in enumerate(masks):
        for digit in bits(mask & digits):
            places[digit] |= 1 << cell
    return tuple(places)


def _crowds(items: tuple[int, ...], options: tuple[int, ...]) -> list[tuple[list[int], list[int]]]:
    """Sets of items with one option too few between them, and those options."""
    found = []
    taken: dict[int, int] = {}
    for item in sorted(items, key=lambda item: options[item].bit_count()):
        tried: set[int] = set()
        if not _seat(item, options, taken, tried):
            found.append((sorted([item, *(taken[option] for option in tried)]), sorted(tried)))
    return found


def shortage(masks: tuple[int, ...], digits: int) -> tuple[list[int], list[int]] | None:
    """Few (cells, digits) that show why the cells cannot share out the digits, if they cannot.

    With fewer digits than cells, those cells can take no others. With more, no other cell can take
    those digits.
    """
    by_cell = _crowds(tuple(range(len(masks))), tuple(mask & digits for mask in masks))
    by_digit = [(places, crowd) for crowd, places in _crowds(bits(digits), _places(masks, digits))]
    return min(by_cell + by_digit, key=lambda short: len(short[0] + short[1]), default=None)


@lru_cache(maxsize=1 << 16)
def extreme(masks: tuple[int, ...], least: bool) -> tuple[int, ...] | None:
    """The different digits with the least or greatest total that the cells can hold together."""
    if (in_order := tuple(sorted(masks))) != masks:
        return extreme(in_order, least)
    digits = union(masks)
    # Often the best digits of all can be handed out in turn, to the choosiest cell first.
    best = bits(digits)[: len(masks)] if least else bits(digits)[::-1][: len(masks)]
    left = wanted = mask_of(best)
    for mask in sorted([mask & wanted for mask in masks], key=int.bit_count):
        if not (free := mask & left):
            break
        left ^= free & -free
    else:
        return best
    places = _places(masks, digits)
    taken: dict[int, int] = {}
    chosen: list[int] = []
    for digit in bits(digits) if least else reversed(bits(digits)):
        if len(chosen) < len(masks) and _seat(digit, places, taken, set()):
            chosen.append(digit)
    return tuple(chosen) if len(chosen) == len(masks) else None
