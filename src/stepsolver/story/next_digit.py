"""The shortest argument found for one thing: a next digit, or one step's conclusion."""

from collections.abc import Sequence

from stepsolver.engine import Level, Solver, Step, Trace
from stepsolver.story.chores import chores_first
from stepsolver.story.prune import prune
from stepsolver.story.retell import retell
from stepsolver.story.telling import told
from stepsolver.techniques import techniques_of

LOOK_FURTHER = 30
"""Steps taken past the first placement, in search of one that is cheaper to explain."""


def to_a_digit(solver: Solver) -> Trace:
    """As it is told, for a solver that has just placed a digit."""

    def first_digit(heard: Trace) -> set[int]:
        placing = (at for at, step in enumerate(heard.steps) if at and step.placed)
        return {0, next(placing, len(heard.steps) - 1)}

    heard = told(chores_first(_cheapest(solver)), first_digit)
    return heard.replayed(heard.steps[: max(first_digit(heard)) + 1])


def to_a_loss(trace: Trace, v: int, codes: int) -> Trace:
    """As it is told, what it takes for a variable to lose some codes, or to be written in."""

    def sources(some: Trace) -> set[int]:
        return {0, *(at for at, _, _ in some.losses({v: codes}, len(some.steps)))}

    def slice_of(some: Trace) -> Trace:
        last = max(sources(some))
        goal = some.steps[last]
        if last and not goal.placed:
            goal = goal.narrowed(((v, codes),), ())
        some = some.replayed([*some.steps[:last], goal])
        return some.replayed(some.needed({0, last}))

    found = slice_of(trace)
    pruned = slice_of(prune(found, techniques_of("singles")))
    if not pruned.state.masks[v] & codes and _cost(pruned.steps) < _cost(found.steps):
        found = pruned
    heard = told(chores_first(found), sources)
    return heard.replayed(heard.steps[: max(sources(heard)) + 1])


def _cheapest(solver: Solver) -> Trace:
    """The best argument among the first placement and the next few that do not rest on another."""
    first = len(solver.steps) - 1
    best = solver.trace().needed({0, first})
    if len(best) > 2:
        level = min(_cost(best)[0], Level.MEDIUM)
        while len(solver.steps) < first + LOOK_FURTHER and not solver.state.broken:
            if (step := solver.find(level)) is None:
                break
            solver.take(step)
        trace = solver.trace()
        for at in range(first + 1, len(trace.steps)):
            if trace.steps[at].placed and not any(
                trace.steps[used].placed for used in trace.uses(at) if used
            ):
                steps = trace.needed({0, at})
                if not any(step.placed for step in steps[1:-1]):
                    best = min(best, steps, key=_cost)
    found = solver.trace().replayed(best)
    if len(found.steps) > 2:
        found = _cheaper(found, retell(found, techniques_of("singles"), first_digit=True))
    if len(found.steps) > 4:
        found = _cheaper(found, prune(found, techniques_of("singles")))
    return found


def _cheaper(found: Trace, other: Trace) -> Trace:
    """The other trace, up to its first placement, if that is the cheaper argument."""
    placing = [at for at, step in enumerate(other.steps) if at and step.placed]
    if other.state.broken or not placing:
        return found
    return found.replayed(min(list(found.steps), other.needed({0, placing[0]}), key=_cost))


def _cost(steps: Sequence[Step]) -> tuple[Level, int]:
    return max(step.technique.level for step in steps), sum(step.inferences for step in steps)
