"""Chooses a filling's givens, by running the solver under a level cap."""

from random import Random
from typing import Any

from stepsolver.constraints.bits import bits
from stepsolver.engine import Level, Solver, supposition
from stepsolver.formats.chart import chart_puzzle
from stepsolver.generate.filling import DIGITS, Filling
from stepsolver.puzzle import Cell, Puzzle
from stepsolver.rules import compile_puzzle
from stepsolver.solving.running import finish, start


class Thinner:
    """Deductions that finish a chart also prove that it has one answer."""

    def __init__(self, filling: Filling) -> None:
        rows, cols = max(c.row for c in filling), max(c.col for c in filling)
        cells = (Cell(r + 1, c + 1) for r in range(rows) for c in range(cols))
        self.filling = filling
        self.blank = chart_puzzle((rows, cols), (c for c in cells if c not in filling), {}, DIGITS)
        self.model = compile_puzzle(self.blank)
        self._caches: dict[type, Any] = {}
        self._verdicts: dict[tuple[frozenset[Cell], Level], bool] = {}

    def chart(self, givens: list[Cell]) -> Puzzle:
        numbers = {cell: self.filling[cell] for cell in sorted(givens)}
        return self.blank.model_copy(update={"givens": numbers})

    def thinned(self, level: Level, wanted: int, random: Random) -> Puzzle | None:
        """A chart that needs exactly `level`, with `wanted` givens if it can spare or bear them.

        Hard steps are slow to find on a bare chart, so most givens go while the level below
        still finishes. The next one to go makes the chart need `level`.
        """
        if level == Level.BASIC:
            givens = self._fewer(self._enough(level, random), level, wanted)
            givens = self._padded(givens, wanted, None, random)
        else:
            below = Level(level - 1)
            bare = self._fewer(self._enough(below, random), below, 1)
            givens = self._fewer(bare, level, min(wanted, len(bare) - 1))
            if givens == bare:
                return None
            givens = self._padded(givens, wanted, below, random)
        chart = self.chart(givens)
        return chart if self._needs(chart, level) else None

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

    def _fewer(self, givens: list[Cell], level: Level, fewest: int) -> list[Cell]:
        for cell in givens:
            rest = [given for given in givens if given != cell]
            if len(rest) >= max(fewest, 1) and self._finishes(rest, level):
                givens = rest
        return givens

    def _padded(
        self, givens: list[Cell], wanted: int, too_easy: Level | None, random: Random
    ) -> list[Cell]:
        empty = [cell for cell in self.filling if cell not in givens]
        for cell in random.sample(empty, min(len(empty) - 1, 3 * wanted)):
            more = [*givens, cell]
            if len(more) <= wanted and (too_easy is None or not self._finishes(more, too_easy)):
                givens = more
        return givens

    def _finishes(self, givens: list[Cell], level: Level) -> bool:
        key = frozenset(givens), level
        if key not in self._verdicts:
            self._verdicts[key] = self._solver(givens).run(level).solved
        return self._verdicts[key]

    def _solver(self, givens: list[Cell]) -> Solver:
        solver = start(self.chart(givens), model=self.model, first_look=True)
        solver.state.caches = self._caches
        return solver

    def _needs(self, chart: Puzzle, level: Level) -> bool:
        """The last word is that of the whole solver, as `verify` runs it."""
        solver = start(chart, model=self.model)
        solver.state.caches = self._caches
        trace = finish(solver, level)
        return trace.solved and len(trace.steps) > 1 and trace.level == level
