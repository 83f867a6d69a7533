"""One harder step may give a digit that the easiest steps reach only by a long way round."""

from collections.abc import Iterator, Sequence

from stepsolver.engine import Level, Solver, Step, Trace
from stepsolver.story.chores import take_chores
from stepsolver.techniques.families.singles import every_single

_MOST_WORK = 15_000


def shortcuts(solver: Solver, path: Sequence[Step], level: Level) -> Iterator[Trace]:
    """Other ways to a first digit: the chores, at most half of `path`, and one step more.

    `solver` has taken the opening step alone.
    """
    budget = solver.state.budget
    stop = budget.spent + _MOST_WORK
    take_chores(solver)
    for lead_in in ((), path[1 : len(path) // 2 + 1]):
        for step in lead_in:
            solver.take(step)
        for rank, technique in solver.agenda.reach[level]:
            if budget.spent > stop:
                return
            for step in () if technique.looks_ahead else solver.steps_of(rank):
                ahead = solver.copy()
                ahead.take(step)
                if not step.placed and (single := next(every_single(ahead.state), None)):
                    ahead.take(single)
                if ahead.steps[-1].placed and not ahead.state.broken:
                    trace = ahead.trace()
                    yield trace.replayed(trace.needed({0, len(trace.steps) - 1}))
