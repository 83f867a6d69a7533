"""The verdict alone: deductions first, and a count of the answers when they stop."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final, Literal, get_args

from stepsolver.constraints import Model
from stepsolver.engine import Level, Solver, Trace
from stepsolver.puzzle import Puzzle
from stepsolver.solving.policy import Digits, Solve
from stepsolver.solving.running import start
from stepsolver.story.shortening import for_a_verdict, trimmed
from stepsolver.story.telling import told
from stepsolver.watching import stage

Verdict = Literal[
    "no-guess", "needs-guess", "multiple", "no-solution", "unsupported", "invalid", "undecided"
]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
NO_GUESS: Final = "no-guess"
NEEDS_GUESS: Final = "needs-guess"
MULTIPLE: Final = "multiple"
NO_SOLUTION: Final = "no-solution"
UNSUPPORTED: Final = "unsupported"
INVALID: Final = "invalid"
UNDECIDED: Final = "undecided"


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

    @property
    def masks(self) -> list[int]:
        """A copy of the candidates that the deductions leave."""
        return self.solver.state.masks[:]

    @property
    def is_out_of_work(self) -> bool:
        state = self.solver.state
        return bool(state.open) and state.budget.fell_short

    @cached_property
    def trimmed(self) -> Trace:
        """The steps that are needed, in the order in which they were found."""
        return trimmed(self.solver.trace())

    @cached_property
    def shown(self) -> Trace:
        whole = self.solver.trace()
        with stage("Shortening the solve"):
            return for_a_verdict(whole) if whole.solved else told(self.trimmed)

    @cached_property
    def verdict(self) -> Verdict:
        if len(self.answers) != 1:
            return MULTIPLE if self.answers else NO_SOLUTION
        return NO_GUESS if is_no_guess(self.shown) else NEEDS_GUESS


def is_no_guess(shown: Trace) -> bool:
    return shown.solved and shown.level < Level.TRIAL


def decide(
    puzzle: Puzzle,
    max_level: Level,
    effort: float | None = None,
    work: int | None = None,
) -> Decision:
    """Raises OutOfEffortError if the count passes `effort`.

    `work` is a budget for the deductions, in place of the usual one.
    """
    solver = start(puzzle)
    if work is not None:
        solver.state.budget.limit = work
    solve = Solve(solver, puzzle.is_bosanowa)
    solve.deduce(max_level)
    if solve.answers is None and len(solve.count(effort)) == 1:
        solve.deduce(max_level)
    return Decision(puzzle, max_level, solver, solve.count())
