"""Finds which inequalities to add up, by linear programming. It loads NumPy and OR-Tools.

Each inequality is loosened by a price, and its multiplier in an optimum then says how often to add
it: the sum is the tightest bound, less the prices paid. No two sets of prices have the same total,
so there is one optimum, whichever way the library goes about finding it.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from ortools.linear_solver import pywraplp  # type: ignore[import-untyped]

from stepsolver.watching import check_in

Terms = Sequence[tuple[int, int]]
Floats = NDArray[np.float64]

_TOLERANCE = 1e-8
_ADDED_AT_ONCE = 40
_RIDER = 0.05
_MANNER = "use_preprocessing:false use_scaling:false use_dual_simplex:true"


class Program:
    """Inequalities Σ coefficient × variable ≤ limit, by number. Every variable must be bounded."""

    def __init__(
        self,
        rows: Sequence[Terms],
        limits: Sequence[int],
        prices: Sequence[float],
        eager: Sequence[int],
    ) -> None:
        """The library gets the `eager` rows at once, and the others when a solution breaks them."""
        self._rows = rows
        self._variables = np.array([v for terms in rows for v, _ in terms])
        self._coefficients = np.array([k for terms in rows for _, k in terms], dtype=float)
        self._starts = np.cumsum([0, *map(len, rows)])[:-1]
        self._limits = np.array(limits, dtype=float)
        self._prices = np.array(prices) * (1 + _scatter(len(rows)) / 8)
        self._loose = self._limits + self._prices
        self._solver = solver = pywraplp.Solver.CreateSolver("GLOP")
        solver.SetSolverSpecificParametersAsString(_MANNER)
        # The multipliers are the unknowns. That makes one equation a variable, which is few.
        self._cancels = [solver.Constraint(0, 0) for _ in range(int(self._variables.max()) + 1)]
        self._posted: dict[int, pywraplp.Variable] = {}
        for row in eager:
            self._post(row)

    def squeezed(self, plays: dict[int, int]) -> Iterator[tuple[int, dict[int, float]]]:
        """Each row that cannot fall short of its limit by as much as its play, and multipliers of
        other rows that show it."""
        wanted = np.zeros(len(self._rows))
        wanted[list(plays)] = list(plays.values())
        for row in plays:
            # A solution that takes a row all the way spares asking about it, so others ride along.
            for riders in (_RIDER, 0):
                if wanted[row]:
                    if (sums := self._lowest(self._aim(row, wanted, riders))) is None:
                        return
                    wanted[self._limits - sums > wanted - _TOLERANCE] = 0
            if wanted[row]:
                wanted[row] = 0
                times = ((n, each.solution_value()) for n, each in sorted(self._posted.items()))
                yield row, {n: value for n, value in times if value > 1e-6}

    def _aim(self, row: int, wanted: Floats, riders: float) -> Floats:
        """The coefficients of a row, and a little of the other wanted ones."""
        aim = np.zeros(len(self._cancels))
        for other in np.flatnonzero(wanted)[::-1] if riders else ():
            for v, k in self._rows[other]:
                aim[v] = k * riders * (1 + (v * 7 + row * v) % 11 / 8)
        for v, k in self._rows[row]:
            aim[v] = k
        return aim

    def _lowest(self, aim: Floats) -> Floats | None:
        """Every row's sum where that of `aim` is least. None if the rows cannot all hold."""
        check_in()
        for equation, k in zip(self._cancels, aim.tolist(), strict=True):
            equation.SetBounds(-k, -k)
        while self._solver.Solve() == pywraplp.Solver.OPTIMAL:
            point = np.array([each.dual_value() for each in self._cancels])
            sums: Floats = np.add.reduceat(
                point[self._variables] * self._coefficients, self._starts
            )
            excess = sums - self._loose
            broken = [n for n in np.flatnonzero(excess > _TOLERANCE) if n not in self._posted]
            if not broken:
                return sums
            for row in sorted(broken, key=excess.__getitem__)[-_ADDED_AT_ONCE:]:
                self._post(int(row))
        return None

    def _post(self, row: int) -> None:
        self._posted[row] = times = self._solver.NumVar(0, np.inf, "")
        self._solver.Objective().SetCoefficient(times, float(self._loose[row]))
        for v, k in self._rows[row]:
            self._cancels[v].SetCoefficient(times, k)


def _scatter(count: int) -> Floats:
    """Fixed numbers from 0 to 1 with no pattern that would make sums of them tie."""
    mixed = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for _ in range(2):
        mixed = (mixed ^ mixed >> np.uint64(31)) * np.uint64(0xBF58476D1CE4E5B9)
    return (mixed >> np.uint64(32)).astype(np.float64) / 2**32
