"""Where short arguments stop, what would go on, and a given that would spare the guess."""

from collections.abc import Iterator

from stepsolver.api.results import rows_of
from stepsolver.api.verify.allowance import Allowance, fork_on
from stepsolver.api.verify.deciding import Decision, is_no_guess
from stepsolver.api.verify.result import Stall
from stepsolver.constraints.bits import bits
from stepsolver.engine import Budget, Level, Solver, Trace, supposition
from stepsolver.engine.trace import MOST_SPLITS
from stepsolver.proof import OutOfEffortError
from stepsolver.solving.running import finish, start, written


def first_guess(shown: Trace) -> int | None:
    """The step with which a solve becomes a trial: a long one, or one case split too many."""
    splits = 0
    for at, step in enumerate(shown.steps):
        splits += bool(step.branches)
        if step.technique.level == Level.TRIAL or splits > MOST_SPLITS:
            return at
    return None


def before_guessing(decision: Decision) -> Trace:
    """The untrimmed steps up to the first guess, or all of them if there is none."""
    whole, at = decision.solver.trace(), first_guess(decision.trimmed)
    if at is None:
        return whole
    reasons = (step.reason for step in whole.steps)
    end = next(i for i, reason in enumerate(reasons) if reason is decision.trimmed.steps[at].reason)
    return whole.replayed(whole.steps[:end])


def stall_of(decision: Decision) -> Stall:
    trace = before_guessing(decision)
    state, variables = trace.state, trace.model.variables
    candidates = {variables[v].name: list(bits(state.masks[v])) for v in bits(state.open)}
    return Stall(rows_of(decision.puzzle.board, written(trace)), candidates)


def way_on(decision: Decision, allowance: Allowance) -> tuple[Trace, int] | None:
    """The easiest step from the stall, of any level, and the trace that it stands in."""
    if (at := first_guess(decision.trimmed)) is not None:
        return decision.trimmed, at
    solver = fork_on(decision.solver, allowance.budget())
    if (step := solver.find(Level.TRIAL)) is None:
        if solver.state.budget.exhausted:
            raise OutOfEffortError("the search ran out of work")
        return None
    solver.take(step)
    return Trace(solver.state, [*decision.solver.steps, step]), len(decision.solver.steps)


def saving_given(decision: Decision, allowance: Allowance) -> int | None:
    """A cell whose digit, as a given, makes the puzzle no-guess. Each is tried from the start."""
    puzzle, model, budget = decision.puzzle, decision.model, allowance.budget()
    for v in _most_telling_first(decision, budget):
        givens = {**puzzle.givens, model.board.cells[v]: decision.answers[0][v]}
        helped = puzzle.model_copy(update={"givens": givens})
        solver = start(helped, model=model)
        solver.state.budget = budget
        solved = is_no_guess(finish(solver, min(decision.max_level, Level.EXPERT)))
        if budget.exhausted:
            raise OutOfEffortError("the search ran out of work")
        if solved:
            return v
    return None


def at_the_stall(decision: Decision, budget: Budget) -> Solver:
    """A solver at the first guess that has no easy step left, to fork."""
    stalled = start(decision.puzzle, model=decision.model)
    stalled.state.budget = budget
    for step in before_guessing(decision).steps[1:]:
        stalled.take(step)
    stalled.run(min(decision.max_level, Level.MEDIUM))
    return stalled


def _most_telling_first(decision: Decision, budget: Budget) -> Iterator[int]:
    """The open cells, by how few candidates easy steps leave once the true digit is written."""
    model, level = decision.model, min(decision.max_level, Level.MEDIUM)
    stalled = at_the_stall(decision, budget)
    left = {}
    for v in bits(stalled.state.open):
        fork = stalled.fork()
        fork.take(supposition(model, v, 1 << decision.answers[0][v]))
        # Half the budget is kept for the full solves.
        if budget.spent * 2 < budget.limit and fork.run(level).solved:
            yield v
        else:
            left[v] = sum(mask.bit_count() for mask in fork.state.masks)
    yield from sorted(left, key=left.__getitem__)
