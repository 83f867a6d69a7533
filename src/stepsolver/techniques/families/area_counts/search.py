"""Finds the balances of one position, under each thing that is worth counting."""

from collections.abc import Iterator
from itertools import combinations

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import State
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.families.area_counts.balance import Balance
from stepsolver.techniques.families.area_counts.limits import (
    TOTALS,
    Limit,
    Limits,
    Terms,
    stretches_of,
)
from stepsolver.techniques.families.house_counts.vectors import classes

MOST_TIMES = 3
_PRICE = 1 / 40
"""Of a house, in units of the count. A balance whose parts cost a whole unit is not found."""
_WORK_A_CELL = {True: 600, False: 40}
"""For totals, and for digits. The library's own work differs from one version to the next."""


def _things_to_count(symbols: int) -> list[int]:
    """The total, each digit, the sets that solvers colour, and the digits at both ends."""
    digits = bits(symbols)
    ends = (mask_of(digits[:n] + digits[-n:]) for n in (1, 2))
    sets = [*(1 << d for d in digits), *classes(symbols), *ends]
    fewer = (min(each, symbols & ~each, key=int.bit_count) for each in sets)
    return [TOTALS, *dict.fromkeys(filter(None, fewer))]


def _own_sets(state: State) -> list[int]:
    """The sets of two or three digits that several cells are down to."""
    cells = state.masks[: state.model.cell_count]
    return sorted({a for a, b in combinations(cells, 2) if a == b and a.bit_count() in (2, 3)})[:12]


def balances(state: State) -> Iterator[Balance]:
    stretches = stretches_of(state)
    for digits in dict.fromkeys((*_things_to_count(state.model.symbols), *_own_sets(state))):
        if state.budget.exhausted:
            return
        limits = Limits(state, digits, stretches)
        state.budget.spent += 2 * len(stretches) + len(limits.by_terms) // 2
        every = limits.by_terms.items()
        # Houses alone are for fish and leftovers, which count a digit at a time.
        if digits.bit_count() == 1 or any(each.by and not each.is_of_group for _, each in every):
            yield from _solved(
                state, digits, tuple((*pair, limits.play(pair[0])) for pair in every)
            )


def _price(limit: Limit, digits: int) -> float:
    """About what it adds to the telling."""
    if not limit.by:
        return _PRICE / (16 if digits and not limit.most else 4)
    return _PRICE * (1 + (limit.part is not None) / 2)


def _solve(state: State, digits: int, rows: tuple[tuple[Terms, Limit, int], ...]) -> list[Balance]:
    """For each cell that a count narrows, and each limit that one makes exact: the cheapest."""
    from stepsolver.techniques.linear import Program

    state.budget.spent += _WORK_A_CELL[digits == TOTALS] * state.open.bit_count()
    limits = [limit for _, limit, _ in rows]
    plays = {
        at: 1 if limit.by else play
        for at, (_, limit, play) in enumerate(rows)
        if play > 0 and (digits or not limit.is_of_group)
    }
    if not plays:
        return []
    program = Program(
        [terms for terms, _, _ in rows],
        [limit.most for limit in limits],
        [_price(limit, digits) for limit in limits],
        [at for at, limit in enumerate(limits) if limit.is_exact or not limit.by],
    )
    found = {}
    for target, multipliers in program.squeezed(plays):
        multipliers[target] = multipliers.get(target, 0) + 1
        used = {limits[at]: times for at, times in sorted(multipliers.items()) if limits[at].by}
        for scale in range(1, MOST_TIMES + 1):
            if all(abs(n * scale - round(n * scale)) < 1e-4 for n in used.values()):
                uses = tuple((limit, round(n * scale)) for limit, n in used.items())
                found[uses] = Balance(digits, uses)
                break
    return [balance for balance in found.values() if balance.parts + len(balance.pieces) > 1]


_solved = per_solve(_solve, most=64)
