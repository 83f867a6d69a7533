"""A step that has been put off may no longer be the way to its conclusion.

By the time that it is needed, more digits are on the board. So easier steps are tried first, and
take its place if there is less of them to read.
"""

from collections.abc import Sequence

from stepsolver.engine import Level, Solver, Step, Trace
from stepsolver.story.revisit import is_reached
from stepsolver.techniques import all_techniques
from stepsolver.techniques.families.singles import SINGLES

_MOST_STEPS = 60


def eased(trace: Trace) -> Trace:
    """Reaches all that a trace does."""
    if trace.level == Level.BASIC:
        return trace
    solver = Solver(trace.model, all_techniques(), trace.state.budget.limit)
    solver.state.caches = trace.state.caches
    for step in trace.steps:
        if solver.steps and is_reached(step, solver.state):
            continue
        for each in _easier_way(step, solver) or [step]:
            solver.take(each)
    solver.state.budget.spent = trace.state.budget.spent
    return solver.trace()


def reading(steps: Sequence[Step]) -> int:
    """About the sentences that they take. Singles are written in whichever way is taken."""
    return sum(s.technique.level + s.inferences for s in steps if s.technique.id not in SINGLES)


def _easier_way(step: Step, solver: Solver) -> list[Step]:
    if step.technique.level == Level.BASIC or step.facts or not _is_stale(step, solver):
        return []
    ahead, level = solver.fork(), Level(min(step.technique.level - 1, Level.MEDIUM))
    while not is_reached(step, ahead.state):
        if len(ahead.steps) == _MOST_STEPS or ahead.state.broken:
            return []
        if (found := ahead.find(level)) is None:
            return []
        ahead.take(found)
    trace, domains = ahead.trace(), solver.state.model.domains
    wanted = {v: gone & solver.state.masks[v] for v, gone in step.removed}
    wanted |= {v: domains[v] & ~(1 << digit) for v, digit in step.placed}
    sources = {at for at, _, _ in trace.losses(wanted, len(trace.steps))}
    way = [trace.steps[at] for at in sorted(trace.support(sources))]
    return way if reading(way) < reading([step]) else []


def _is_stale(step: Step, solver: Solver) -> bool:
    """Something is known now that was not when it was found, and no easier step was to be had."""
    return any(old & ~new for old, new in zip(step.before, solver.state.masks, strict=True))
