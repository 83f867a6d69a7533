"""Drops the steps that the next few make up for.

Trimming keeps a step if a later one cites it. Often the later one would manage alone, when its
technique looks at its clue afresh. So each step is left out in turn, and the next ones are played.
"""

from dataclasses import replace

from stepsolver.engine.solver import Solver
from stepsolver.engine.step import Level, Step
from stepsolver.engine.trace import Trace
from stepsolver.story.eager import eager_techniques
from stepsolver.story.revisit import found_again, is_reached, is_supported
from stepsolver.techniques.families.singles import SINGLES

LOOK_AHEAD = 40
MOST_OWED = 6


def prune(trace: Trace) -> Trace:
    """Reaches all that a trimmed trace does. A digit is written in as soon as it shows."""
    moves = [step for step in trace.steps[1:] if step.technique.id not in SINGLES]
    solver = Solver(trace.model, eager_techniques(trace.model), trace.state.budget.limit)
    solver.state.caches = trace.state.caches
    _take(solver, [trace.steps[0]])
    owed: list[Step] = []
    for at, move in enumerate(moves):
        owed = [each for each in (*owed, move) if not is_reached(each, solver.state)]
        if owed and (move.facts or not _make_up(moves[at + 1 :][:LOOK_AHEAD], owed, solver)):
            _play(move, solver)
    solver.state.budget.spent = trace.state.budget.spent
    return solver.trace()


def _make_up(following: list[Step], owed: list[Step], solver: Solver) -> bool:
    """Whether the following moves get to the conclusions that are owed, and to their own."""
    solver = solver.fork()
    for move in following:
        _play(move, solver)
        owed = [each for each in (*owed, move) if not is_reached(each, solver.state)]
        if not owed or len(owed) > MOST_OWED:
            break
    return not owed


def _play(move: Step, solver: Solver) -> None:
    if not is_reached(move, solver.state):
        steps = found_again(move, solver.state)
        if len(steps) != 1 and is_supported(move, solver.state):
            steps = [replace(move, covered=(), moved=True)]
        _take(solver, steps)


def _take(solver: Solver, steps: list[Step]) -> None:
    for step in steps:
        solver.take(step)
    while steps and not solver.state.broken and (single := solver.find(Level.BASIC)):
        solver.take(single)
