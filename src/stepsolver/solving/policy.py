"""How far to search for a step, and when to count the answers instead.

Long searches are wasted on a draft with no single answer. But loading the counter takes longer than
most solves, and some sound puzzles are harder to count than to solve. So expert steps go first for
a while, and then a count that may give up. Only a stall with nearly every candidate left is counted
at once: few sound puzzles have one, and expert steps seldom find anything there.
"""

from collections.abc import Callable
from contextlib import suppress

from stepsolver.constraints.bits import lowest
from stepsolver.engine import Level, Solver, Step, Trace
from stepsolver.errors import OutOfEffortError
from stepsolver.proof import Effort, Searcher, answers, cp_sat
from stepsolver.solving.running import run
from stepsolver.watching import stage

PATIENCE = 80_000
"""The work that expert steps may take before the answers are counted."""
WIDE_OPEN = 0.8
"""The share of a board's wrong candidates that such a stall has left."""
FIRST_COUNT = 0.3
QUICK_COUNT = 1.0
COUNT_BEFORE_TRIAL = 10.0
CHART_COUNT = 3.0
CHART_COUNT_BY_TILE = 0.05
"""A sound chart takes under 0.1 in all. One with hardly a tile filled is a draft: not worth it."""

Digits = tuple[int, ...]


class Solve:
    """A solver, with what is known of the number of answers."""

    def __init__(self, solver: Solver, is_chart: bool = False, search: Searcher = cp_sat) -> None:
        self.solver, self.search = solver, search
        self.is_chart = is_chart
        """A chart is quick to count and slow to split into cases, so it is counted first."""
        self.answers: list[Digits] | None = None
        """None, the one, or two of several; if they have been counted."""
        self.searched = Level.BASIC
        """The hardest level that the last search for a step got to the end of."""
        self._patience = 0 if is_chart else PATIENCE
        self._effort_spent = 0.0

    def deduce(self, max_level: Level, until: Callable[[], bool] = lambda: False) -> Trace:
        """Takes steps until the grid is full, or `until` some other goal is reached."""
        solver, state = self.solver, self.solver.state
        with stage(self._progress):
            while state.open and not state.broken and not state.budget.exhausted:
                if until():
                    return solver.trace()
                if (step := self.find(max_level)) is None:
                    break
                solver.take(step)
        if state.open or until():
            trace = solver.trace()
        else:
            trace = run(solver, min(max_level, Level.MEDIUM), self.search)
        if state.broken:
            self.answers = []
        elif trace.solved:
            self.answers = [tuple(map(lowest, state.masks[: state.model.cell_count]))]
        return trace

    def find(self, max_level: Level) -> Step | None:
        """The easiest step that is worth searching for."""
        solver, budget = self.solver, self.solver.state.budget
        self.searched = min(max_level, Level.HARD)
        if (step := solver.find(self.searched)) or max_level <= Level.HARD:
            return step
        if self._is_wide_open():
            self.try_to_count(FIRST_COUNT)
        if self._patience > 0 and self.answers is None:
            spent = budget.spent
            step, finished = solver.find_within(Level.EXPERT, self._patience)
            self._patience = (self._patience - budget.spent + spent) * finished
        else:
            finished = False
        if not finished:
            if not self._may_have_one_answer(QUICK_COUNT):
                return None
            step = solver.find(Level.EXPERT)
        self.searched = Level.EXPERT
        if step or max_level == Level.EXPERT or not self._may_have_one_answer(COUNT_BEFORE_TRIAL):
            return step
        self.searched = Level.TRIAL
        return solver.find(Level.TRIAL)

    def count(self, effort: float | None = None) -> list[Digits]:
        """Raises OutOfEffortError if they are not known yet and the effort runs out."""
        if self.answers is None:
            state, limit = self.solver.state, None if effort is None else Effort(effort)
            with stage("Counting the answers"):
                found = answers(state.model, state.masks, 2, limit, search=self.search)
            self.answers = sorted(answer[: state.model.cell_count] for answer in found)
        return self.answers

    def try_to_count(self, effort: float = COUNT_BEFORE_TRIAL) -> list[Digits] | None:
        if self.is_chart:
            state = self.solver.state
            filled = state.model.cell_count - state.open.bit_count()
            effort = min(CHART_COUNT, CHART_COUNT_BY_TILE * (filled + 4))
        if effort > self._effort_spent:
            self._effort_spent = effort
            with suppress(OutOfEffortError):
                self.count(effort)
        return self.answers

    def _is_wide_open(self) -> bool:
        model, masks = self.solver.state.model, self.solver.state.masks
        wrong = sum(mask.bit_count() - 1 for mask in masks[: model.cell_count])
        return wrong > WIDE_OPEN * model.cell_count * (len(model.board.symbols) - 1)

    def _progress(self) -> str:
        steps, state = len(self.solver.steps), self.solver.state
        return f"Deducing: {steps} steps taken, {state.open.bit_count()} cells to go"

    def _may_have_one_answer(self, effort: float) -> bool:
        """A chart that cannot be counted has a wide range and hardly a given."""
        answers = self.try_to_count(effort)
        return not self.is_chart if answers is None else len(answers) == 1
