"""Pairs of candidates that one clue cannot have together, for a reason that fits in a clause."""

from collections.abc import Iterator, Sequence
from functools import singledispatch
from itertools import combinations

from stepsolver.constraints import (
    AllDifferent,
    Allowed,
    Cases,
    Combinations,
    Constraint,
    Count,
    Pointer,
    Relation,
    Sum,
    Table,
)
from stepsolver.constraints.bits import bits, highest, is_single, lowest, mask_of
from stepsolver.techniques.fillings.agreement import RowsLeft

Exclusion = tuple[int, int, int, int]
"""If this variable takes this code, that variable is none of this mask."""

_MOST_PAIRS = 700
_MOST_OPEN = 6


@singledispatch
def exclusions(c: Constraint, masks: Sequence[int]) -> Iterator[Exclusion]:
    """Given the candidates in `masks`. In general, only once all but two variables are known."""
    free = [v for v in dict.fromkeys(c.variables) if not is_single(masks[v])]
    if len(free) != 2 or masks[free[0]].bit_count() * masks[free[1]].bit_count() > _MOST_PAIRS:
        return
    first, second = free
    codes = {v: lowest(masks[v]) for v in c.variables}
    for x in bits(masks[first]):
        barred = (y for y in bits(masks[second]) if not c.accepts({**codes, first: x, second: y}))
        yield first, x, second, mask_of(barred)


def leans_on_others(c: Constraint) -> bool:
    """Whether its exclusions may depend on the candidates of its other variables."""
    return not isinstance(c, Relation | Pointer | Combinations)


@exclusions.register(AllDifferent)
@exclusions.register(Allowed)
def _none(c: Constraint, masks: Sequence[int]) -> Iterator[Exclusion]:
    return iter(())


@exclusions.register
def _relation(c: Relation, masks: Sequence[int]) -> Iterator[Exclusion]:
    first, second = c.variables
    for x in bits(masks[first]):
        yield first, x, second, masks[second] & ~c.forward[x]


@exclusions.register
def _pointer(c: Pointer, masks: Sequence[int]) -> Iterator[Exclusion]:
    index = c.variables[0]
    for code, (v, mask) in c.targets.items():
        if masks[index] >> code & 1 and v != index:
            yield index, code, v, masks[v] & ~mask


@exclusions.register
def _combinations(c: Combinations, masks: Sequence[int]) -> Iterator[Exclusion]:
    # No combination has both digits.
    company: dict[int, int] = {}
    for digits in c.sets:
        for digit in bits(digits):
            company[digit] = company.get(digit, 0) | digits
    for first, second in combinations(c.variables, 2):
        for x in bits(masks[first]):
            yield first, x, second, masks[second] & ~company.get(x, 0)


@exclusions.register
def _table(c: Table, masks: Sequence[int]) -> Iterator[Exclusion]:
    if sum(not is_single(masks[v]) for v in c.variables) > 3:
        return
    rows = RowsLeft(c).left(masks)
    for (i, first), (j, second) in combinations(enumerate(c.variables), 2):
        partners = dict.fromkeys(bits(masks[first]), 0)
        for row in rows:
            partners[row[i]] |= 1 << row[j]
        for x, allowed in partners.items():
            yield first, x, second, masks[second] & ~allowed


@exclusions.register
def _count(c: Count, masks: Sequence[int]) -> Iterator[Exclusion]:
    # With room for one more hit, two hits clash; with room for one more miss, two misses do.
    tests = list(zip(c.variables, c.masks, strict=True))
    undecided = [(v, mask) for v, mask in tests if masks[v] & mask and masks[v] & ~mask]
    hits = sum(not masks[v] & ~mask for v, mask in tests)
    for spare, flip in ((c.high - hits, 0), (hits + len(undecided) - c.low, -1)):
        if spare == 1:
            for (first, one), (second, other) in combinations(undecided, 2):
                for x in bits(masks[first] & (one ^ flip)) if first != second else ():
                    yield first, x, second, masks[second] & (other ^ flip)


@exclusions.register
def _cases(c: Cases, masks: Sequence[int]) -> Iterator[Exclusion]:
    # A case bars whatever would break a part of it that has only one unknown.
    selector = c.variables[0]
    for code in bits(masks[selector]):
        for part in c.branches.get(code, ()):
            if isinstance(part, Allowed):
                yield from ((selector, code, v, masks[v] & ~part.mask) for v in part.variables)
                continue
            free = {v for v in part.variables if v != selector and not is_single(masks[v])}
            if len(free) == 1:
                v = free.pop()
                codes = {w: lowest(masks[w]) for w in part.variables} | {selector: code}
                barred = (y for y in bits(masks[v]) if not part.accepts(codes | {v: y}))
                yield selector, code, v, mask_of(barred)


@exclusions.register
def _sum(c: Sum, masks: Sequence[int]) -> Iterator[Exclusion]:
    # The two would leave the others too much or too little, or one other a number it lacks.
    terms = dict(zip(c.variables, c.coefficients, strict=True))
    free = [v for v in terms if not is_single(masks[v])]
    if len(free) > _MOST_OPEN or any(masks[v].bit_count() ** 2 > _MOST_PAIRS for v in free):
        return
    ends = {v: sorted((k * lowest(masks[v]), k * highest(masks[v]))) for v, k in terms.items()}
    least, most = (sum(side) for side in zip(*ends.values(), strict=True))
    low, high = least if c.low is None else c.low, most if c.high is None else c.high
    for first, second in combinations(free, 2):
        rest = least - ends[first][0] - ends[second][0], most - ends[first][1] - ends[second][1]
        fitting: range | set[int] = range(low - rest[1], high - rest[0] + 1)
        if len(free) == 3 and low == high:
            third = next(v for v in free if v not in (first, second))
            fitting = {
                low - rest[0] + ends[third][0] - terms[third] * z for z in bits(masks[third])
            }
        for x in bits(masks[first]):
            part, k = terms[first] * x, terms[second]
            barred = (y for y in bits(masks[second]) if part + k * y not in fitting)
            yield first, x, second, mask_of(barred)
