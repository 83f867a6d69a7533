"""Chooses a filling's givens, by running the solver under a level cap."""

from random import Random
from typing import Any

from stepsolver.api.solving import finish, start
from stepsolver.constraints.bits import bits
from stepsolver.engine import Level, Solver, supposition
from stepsolver.formats.chart import chart_puzzle
from stepsolver.generate.filling import DIGITS, Filling
from stepsolver.puzzle import Cell, Puzzle
from stepsolver.rules import compile_puzzle


class Thinner:
    """Deductions that finish a chart also prove that it has one answer."""

    def __init__(self, filling: Filling) -> None:
        rows, cols = max(c.row for c in filling), max(c.col for c in filling)
        cells = (Cell(r + 1, c + 1) for r in range(rows) for c in range(cols))
        self.filling = filling
        self.blank = chart_puzzle((rows, cols), (c for c in cells if c not in filling), {}, DIGITS)
        self.model = compile_puzzle(self.blank)
        self._memo: dict[Any, Any] = {}
        self._levels: dict[tuple[frozenset[Cell], Level], Level | None] = {}

    def chart(self, givens: list[Cell]) -> Puzzle:
        numbers = {cell: self.filling[cell] for cell in sorted(givens)}
        return self.blank.model_copy(update={"givens": numbers})

    def thinned(self, level: Level, wanted: int, random: Random) -> Puzzle | None:
        """A chart that needs exactly `level`, with `wanted` givens if it can spare or bear them."""
        givens = self._enough(level, random)
        for cell in givens[:]:
            if len(givens) <= wanted and self._hardest(givens, level) == level:
                break
            fewer = [given for given in givens if given != cell]
            if fewer and self._hardest(fewer, level) is not None:
                givens = fewer
        if self._hardest(givens, level) != level:
            return None
        empty = [cell for cell in self.filling if cell not in givens]
        for cell in random.sample(empty, min(len(empty) - 1, wanted + 1)):
            if len(givens) < wanted and self._hardest([*givens, cell], level) == level:
                givens.append(cell)
        return self.chart(givens) if finish(self._solver(givens), level).level == level else None

    def _enough(self, level: Level, random: Random) -> list[Cell]:
        """Gives a tile wherever deductions stop: one solve, where removing from all takes many."""
        cells = self.model.board.cells
        givens = [random.choice(cells)]
        solver = self._solver(givens)
        while not solver.run(level).solved:
            v = random.choice(bits(solver.state.open))
            givens.append(cells[v])
            solver.take(supposition(self.model, v, 1 << self.filling[cells[v]]))
        return givens

    def _hardest(self, givens: list[Cell], cap: Level) -> Level | None:
        """The level of the hardest step. None if the steps stop short, or there is none to take."""
        key = frozenset(givens), cap
        if key not in self._levels:
            trace = self._solver(givens).run(cap)
            self._levels[key] = trace.level if trace.solved and len(trace.steps) > 1 else None
        return self._levels[key]

    def _solver(self, givens: list[Cell]) -> Solver:
        solver = start(self.chart(givens), model=self.model)
        solver.state.memo = self._memo
        return solver
