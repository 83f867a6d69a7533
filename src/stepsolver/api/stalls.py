"""How far to search for a step, and what to say when there is none."""

from typing import NamedTuple

from stepsolver.engine import Level, Solver
from stepsolver.puzzle import Puzzle

CHART_COUNT = 3.0
"""Effort for counting a chart's answers. A wide range with hardly a given can take any amount."""
QUICK_COUNT = 1.0
"""Effort for a count that can be done without. Some puzzles are harder to count than to solve."""
EXPERT_PATIENCE = 150_000

_TOO_OPEN = "The chart is too open to tell whether it has one answer; it may need more givens."
_TRIED = {
    Level.BASIC: "each house and each clue alone",
    Level.MEDIUM: "each clue with the houses it lies in",
    Level.HARD: "patterns over several clues and houses",
    Level.EXPERT: "patterns, chains and short case splits",
    Level.TRIAL: "patterns, chains, case splits and long trials",
}


class Reach(NamedTuple):
    level: Level
    """The hardest level that was searched to the end."""
    obstacle: str | None
    """Why there is no single answer. Empty if there is one; None if they were not counted."""


def press_on(solver: Solver, puzzle: Puzzle, max_level: Level, one_digit: bool = False) -> Reach:
    """Takes steps until the grid is full, or with `one_digit` until a digit is placed.

    Long searches are wasted on a draft with several answers, so those are counted before any
    trial, and when expert steps have cost a lot. A chart is quick to count and slow to split into
    cases, so it is counted before those too.
    """
    state, budget = solver.state, solver.state.budget
    level = min(max_level, Level.HARD if puzzle.is_bosanowa else Level.EXPERT)
    obstacle, patience = None, EXPERT_PATIENCE
    while state.open and not state.broken and not budget.exhausted:
        spent = budget.spent
        if (step := solver.find(level)) is None:
            if level == max_level or obstacle:
                break
            if obstacle is None:
                obstacle = _obstacle(solver, CHART_COUNT if puzzle.is_bosanowa else None)
            if obstacle is None:
                obstacle = _TOO_OPEN
            level = level if obstacle else max_level
            continue
        solver.take(step)
        if one_digit and step.placed:
            break
        if step.technique.level == Level.EXPERT and patience > 0 and obstacle is None:
            patience -= budget.spent - spent
            if patience <= 0 and (obstacle := _obstacle(solver, QUICK_COUNT)):
                level = Level.HARD
    return Reach(level, obstacle)


def _obstacle(solver: Solver, effort: float | None) -> str | None:
    """Empty if the position has exactly one answer; None if the effort runs out."""
    from stepsolver.proof import Effort, OutOfEffortError, answers

    model = solver.state.model
    try:
        found = answers(model, solver.state.masks, effort=Effort(effort) if effort else None)
    except OutOfEffortError:
        return None
    if not found:
        return "This puzzle has no answer."
    if len(found) == 1:
        return ""
    cell = next(model.board.cells[v] for v, code in enumerate(found[0]) if code != found[1][v])
    return f"This puzzle has more than one answer, so no argument can settle {cell}."


def stuck(solver: Solver, puzzle: Puzzle, reach: Reach) -> str:
    """What was tried, and what a higher level would do."""
    if solver.state.budget.exhausted:
        return "The work budget ran out before another digit was found."
    level, obstacle = reach
    tried = f"No further digit follows up to level {level}, which tries {_TRIED[level]}."
    if obstacle:
        return f"{tried} {obstacle}"
    ahead = solver.fork()
    step = ahead.find(Level.HARD if puzzle.is_bosanowa else Level.EXPERT)
    if step is None:
        if obstacle is None:
            obstacle = _obstacle(solver, CHART_COUNT if puzzle.is_bosanowa else None)
        if obstacle != "":
            return f"{tried} {obstacle or _TOO_OPEN}"
        step = ahead.find(Level.TRIAL)
    if step is None:
        return f"{tried} The puzzle has one answer, but no level finds a way on."
    return f"{tried} Level {step.technique.level} would go on, with: {step.technique.name}."
