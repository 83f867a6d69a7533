"""What to say when deductions stop."""

from stepsolver.engine import Level, Solver
from stepsolver.puzzle import Puzzle

CHART_COUNT = 3.0
"""Effort for counting a chart's answers. A wide range with hardly a given can take any amount."""

_TRIED = {
    Level.BASIC: "each house and each clue alone",
    Level.MEDIUM: "each clue with the houses it lies in",
    Level.HARD: "patterns over several clues and houses",
    Level.EXPERT: "patterns, chains and short case splits",
    Level.TRIAL: "patterns, chains, case splits and long trials",
}


def level_before_counting(puzzle: Puzzle) -> Level:
    """How far to go before asking whether there is one answer.

    A chart is quick to count, and slow to split into cases when it has too few givens.
    """
    return Level.HARD if puzzle.is_bosanowa else Level.EXPERT


def why_no_single_answer(solver: Solver) -> str:
    """Empty if the position has exactly one answer. Trials are wasted on any other."""
    from stepsolver.proof import Effort, OutOfEffortError, answers

    model = solver.state.model
    is_chart = any(clue.kind == "tile" for clue in model.clues)
    try:
        found = answers(model, solver.state.masks, effort=Effort(CHART_COUNT) if is_chart else None)
    except OutOfEffortError:
        return "The chart is too open to tell whether it has one answer; it may need more givens."
    if not found:
        return "This puzzle has no answer."
    if len(found) == 1:
        return ""
    cell = next(model.board.cells[v] for v, code in enumerate(found[0]) if code != found[1][v])
    return f"This puzzle has more than one answer, so no argument can settle {cell}."


def stuck(solver: Solver, max_level: Level, obstacle: str | None = None) -> str:
    """What was tried, and what a higher level would do. `obstacle` saves counting answers again."""
    if solver.state.budget.exhausted:
        return "The work budget ran out before another digit was found."
    tried = f"No further digit follows up to level {max_level}, which tries {_TRIED[max_level]}."
    ahead = solver.fork()
    step = ahead.find(Level.EXPERT) if max_level < Level.EXPERT else None
    if step is None:
        if obstacle := why_no_single_answer(solver) if obstacle is None else obstacle:
            return f"{tried} {obstacle}"
        step = ahead.find(Level.TRIAL) if max_level < Level.TRIAL else None
    if step is None:
        return f"{tried} The puzzle has one answer, but no level finds a way on."
    return f"{tried} Level {step.technique.level} would go on, with: {step.technique.name}."
