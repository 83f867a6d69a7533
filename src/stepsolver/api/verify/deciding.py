"""The verdict alone: deductions first, and a count of the answers when they stop."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from stepsolver.api.verify.allowance import fork_on
from stepsolver.constraints import Model
from stepsolver.constraints.bits import lowest
from stepsolver.engine import Budget, Level, Solver, Trace
from stepsolver.proof import Effort, OutOfEffortError, answers
from stepsolver.puzzle import Puzzle
from stepsolver.solving.running import run, start
from stepsolver.story.shortening import shortened, trimmed

NO_GUESS = "no-guess"
NEEDS_GUESS = "needs-guess"
MULTIPLE = "multiple"
NO_SOLUTION = "no-solution"
UNSUPPORTED = "unsupported"
INVALID = "invalid"
UNDECIDED = "undecided"
VERDICTS = (NO_GUESS, NEEDS_GUESS, MULTIPLE, NO_SOLUTION, UNSUPPORTED, INVALID, UNDECIDED)

_EXPERT_TRYOUT = 40_000
"""Work that expert steps may take before the first count, which costs about as much to load."""
_FIRST_COUNT = 1.0

Digits = tuple[int, ...]


@dataclass
class Decision:
    puzzle: Puzzle
    max_level: Level
    solver: Solver
    """Where the deductions ended."""
    answers: list[Digits]
    """None, the one, or two of several."""

    @property
    def model(self) -> Model:
        return self.solver.state.model

    @cached_property
    def trimmed(self) -> Trace:
        """The steps that are needed, in the order in which they were found."""
        return trimmed(self.solver.trace())

    @cached_property
    def shown(self) -> Trace:
        """A finished solve is the walkthrough's, so that the two give one level and one count."""
        whole = self.solver.trace()
        return shortened(whole) if whole.solved else self.trimmed

    @cached_property
    def verdict(self) -> str:
        if len(self.answers) != 1:
            return MULTIPLE if self.answers else NO_SOLUTION
        return NO_GUESS if is_no_guess(self.shown) else NEEDS_GUESS


def is_no_guess(shown: Trace) -> bool:
    return shown.solved and shown.level < Level.TRIAL


def decide(
    puzzle: Puzzle,
    max_level: Level,
    deadline: float | None = None,
    effort: Effort | None = None,
    work: int | None = None,
) -> Decision:
    """Raises OutOfTimeError at the deadline, and OutOfEffortError if the count passes `effort`.

    `work` is a budget for the deductions, in place of the usual one.
    """
    solver = start(puzzle, deadline=deadline)
    if work is not None:
        solver.state.budget.limit = work
    run(solver, min(max_level, Level.HARD))
    found = None
    if max_level > Level.HARD and _is_unfinished(solver):
        solver = _after_a_tryout(solver)
    if max_level > Level.HARD and _is_unfinished(solver):
        # Long searches for a step are wasted on a draft with several answers. But some sound
        # puzzles are far harder to count than to solve, so this count may give up.
        with suppress(OutOfEffortError):
            found = _count(solver, Effort(_FIRST_COUNT))
    if found is None or len(found) == 1:
        trace = run(solver, max_level)
        if trace.state.broken:
            found = []
        elif trace.solved:
            found = [tuple(map(lowest, trace.state.masks[: trace.model.cell_count]))]
    if found is None:
        found = _count(solver, effort)
    return Decision(puzzle, max_level, solver, found)


def _is_unfinished(solver: Solver) -> bool:
    return bool(solver.state.open) and not solver.state.broken


def _after_a_tryout(solver: Solver) -> Solver:
    """Goes on with expert steps, if a little work takes them as far as they go.

    Otherwise all of it is undone: a search that was cut short may have missed the easiest step.
    """
    budget = solver.state.budget
    tryout = fork_on(solver, Budget(min(budget.spent + _EXPERT_TRYOUT, budget.limit)))
    tryout.state.budget.spent = budget.spent
    tryout.steps, tryout.state.memo = solver.steps[:], dict(solver.state.memo)
    tryout.run(Level.EXPERT)
    if tryout.state.budget.exhausted:
        return solver
    tryout.state.budget.limit = budget.limit
    return tryout


def _count(solver: Solver, effort: Effort | None) -> list[Digits]:
    model = solver.state.model
    found = answers(model, solver.state.masks, 2, solver.deadline, effort)
    return sorted(answer[: model.cell_count] for answer in found)
