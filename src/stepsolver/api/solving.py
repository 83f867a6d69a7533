"""Puts a puzzle, the techniques and the engine together."""

from stepsolver.constraints import Model
from stepsolver.constraints.bits import mask_of
from stepsolver.engine import Level, Solver, Trace, opening
from stepsolver.puzzle import Position, Puzzle
from stepsolver.rules import compile_puzzle
from stepsolver.techniques import all_techniques


def start(
    puzzle: Puzzle,
    position: Position | None = None,
    *,
    model: Model | None = None,
    assume_unique: bool = False,
    deadline: float | None = None,
) -> Solver:
    """A solver whose step 0 has written in the givens and the player's position."""
    model = model or compile_puzzle(puzzle)
    entries, marks = (position.entries, position.marks) if position else ({}, {})
    digits = {model.index[cell]: digit for cell, digit in {**entries, **puzzle.givens}.items()}
    masks = {model.index[cell]: mask_of(marked) for cell, marked in marks.items()}
    solver = Solver(model, all_techniques(assume_unique), deadline=deadline)
    solver.take(opening(model, digits, masks))
    return solver


def trimmed(trace: Trace) -> Trace:
    """Only the steps and removals that a placement, the hidden structure or the clash rests on."""
    steps, variables = trace.steps, trace.model.variables
    if trace.state.broken:
        return trace.replayed(trace.needed({0, len(steps) - 1}))
    goals = [
        at
        for at, step in enumerate(steps)
        if at == 0 or step.placed or any(variables[v].structure for v in step.changed)
    ]
    return trace.replayed(trace.needed(goals))


def solve(puzzle: Puzzle, max_level: Level = Level.TRIAL) -> Trace:
    return start(puzzle).run(max_level)
