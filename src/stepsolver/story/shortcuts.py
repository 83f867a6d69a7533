"""One harder step may give a digit that the easiest steps reach only by a long way round."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.engine import Level, Solver, State, Step, Trace
from stepsolver.story.chores import take_chores
from stepsolver.story.easier import reading
from stepsolver.story.revisit import is_reached
from stepsolver.techniques import all_techniques
from stepsolver.techniques.families.singles import SINGLES, every_single

_MOST_WORK = 15_000
_MOST_WORK_IN_A_SOLVE = 60_000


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
        for step in _every_step(solver, level, stop):
            ahead = solver.copy()
            ahead.take(step)
            if not step.placed and (single := next(every_single(ahead.state), None)):
                ahead.take(single)
            if ahead.steps[-1].placed and not ahead.state.broken:
                trace = ahead.trace()
                yield trace.replayed(trace.needed({0, len(trace.steps) - 1}))


def with_shortcuts(trace: Trace, level: Level) -> Trace:
    """Wherever several steps lead to the next digit, takes one that does the work of more.

    The steps that it has made needless are still there, to be pruned.
    """
    solver, steps = Solver(trace.model, all_techniques()), trace.steps
    solver.state.caches = trace.state.caches
    solver.take(steps[0])
    for at, step in enumerate(steps[1:], 1):
        if is_reached(step, solver.state):
            continue
        to_a_digit = takewhile(lambda step: not step.placed, steps[at:])
        wait = [each for each in to_a_digit if not is_reached(each, solver.state)]
        if len(wait) > 1:
            near = mask_of(v for each in wait for v in each.changed)
            options = _every_step(solver, level, _MOST_WORK_IN_A_SOLVE, near)
            if shortcut := _best_shortcut(options, solver.state, steps[at:]):
                solver.take(shortcut)
        if not is_reached(step, solver.state):
            solver.take(step)
    solver.state.budget = trace.state.budget
    return solver.trace()


def _best_shortcut(options: Iterable[Step], state: State, rest: Sequence[Step]) -> Step | None:
    """The one that spares most of the steps to come, if that is more than it costs."""
    moves = [s for s in rest if s.technique.id not in SINGLES and not is_reached(s, state)]
    best, most = None, 0
    for step in (step for step in options if not step.facts and not step.broken):
        ahead = state.copy()
        ahead.apply(step)
        for v in bits(ahead.open):
            if is_single(ahead.masks[v]):
                ahead.apply(Step(step.reason, placed=((v, lowest(ahead.masks[v])),)))
        gain = reading([move for move in moves if is_reached(move, ahead)]) - reading([step])
        if gain > most:
            best, most = step, gain
    return best


def _every_step(solver: Solver, level: Level, stop: int, near: int = -1) -> Iterator[Step]:
    """What each technique finds here, until the work that has been done comes to `stop`."""
    for rank, technique in solver.agenda.reach[level]:
        if solver.state.budget.spent <= stop and not technique.looks_ahead:
            yield from solver.steps_of(rank, near)
