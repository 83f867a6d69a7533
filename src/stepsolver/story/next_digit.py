"""The shortest argument found for one thing: a next digit, or one step's conclusion."""

from collections.abc import Sequence
from heapq import nsmallest

from stepsolver.engine import Level, Solver, Step, Trace
from stepsolver.statements import every_statement
from stepsolver.story.chores import chores_first, count_chores
from stepsolver.story.easier import reading
from stepsolver.story.prune import prune
from stepsolver.story.retell import retell
from stepsolver.story.shortcuts import shortcuts, with_shortcuts
from stepsolver.story.telling import statements_at, told

LOOK_FURTHER = 30
"""Steps taken past the first placement, in search of one that is cheaper to explain."""
_SHORT = 4
"""An argument of so few clauses is not worth bettering."""
_LONG = 12
"""In one of more sentences, several steps can often be told as one."""
_MOST_SHORTCUTS = 6


def to_a_digit(solver: Solver, opening: Solver | None = None, level: Level = Level.BASIC) -> Trace:
    """As it is told, for a solver that has just placed a digit.

    With a solver at the `opening`, a step up to `level` is used if there is less to read by it.
    """
    found = _cheapest(solver, level)
    best = _to_first_digit(found)
    if opening is not None and _clauses(best) > _SHORT:
        others = nsmallest(
            _MOST_SHORTCUTS, shortcuts(opening, found.steps, level), key=lambda t: len(t.steps)
        )
        best = min([best, *map(_to_first_digit, others)], key=_clauses)
    return best


def _clauses(trace: Trace) -> int:
    """How much there is to read. A harder step has more to hold in mind."""
    return sum(
        trace.steps[at].technique.level
        - Level.BASIC
        + sum(not each.silent for each in every_statement(statements_at(trace, at)))
        for at in range(count_chores(trace) + 1, len(trace.steps))
    )


def _to_first_digit(trace: Trace) -> Trace:
    def first_digit(heard: Trace) -> set[int]:
        placing = (at for at, step in enumerate(heard.steps) if at and step.placed)
        return {0, next(placing, len(heard.steps) - 1)}

    heard = told(chores_first(trace), first_digit)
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
    pruned = slice_of(prune(found))
    if not pruned.state.masks[v] & codes and _cost(pruned.steps) < _cost(found.steps):
        found = pruned
    heard = told(chores_first(found), sources)
    return heard.replayed(heard.steps[: max(sources(heard)) + 1])


def _cheapest(solver: Solver, level: Level) -> Trace:
    """The best argument among the first placement and the next few that do not rest on another."""
    first = len(solver.steps) - 1
    best = solver.trace().needed({0, first})
    if len(best) > 2:
        easy = min(_cost(best)[0], Level.MEDIUM)
        while len(solver.steps) < first + LOOK_FURTHER and not solver.state.broken:
            if (step := solver.find(easy)) is None:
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
        found = _cheaper(found, retell(found, first_digit=True))
    if len(found.steps) > 4:
        found = _cheaper(found, prune(found))
    if reading(found.steps) > _LONG and found.model.houses:
        found = _cheaper(found, prune(with_shortcuts(found, level)))
    return found


def _cheaper(found: Trace, other: Trace) -> Trace:
    """The other trace, up to its first placement, if that is the cheaper argument."""
    placing = [at for at, step in enumerate(other.steps) if at and step.placed]
    if other.state.broken or not placing:
        return found
    return found.replayed(min(list(found.steps), other.needed({0, placing[0]}), key=_cost))


def _cost(steps: Sequence[Step]) -> tuple[Level, int]:
    return max(step.technique.level for step in steps), reading(steps)
