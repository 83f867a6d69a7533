"""What to say when there is no step."""

from stepsolver.engine import Level
from stepsolver.solving.policy import Solve

NO_ANSWER = "This puzzle has no answer."
_TOO_OPEN = "It is too open to tell whether it has one answer; it may need more givens."
_TRIED = {
    Level.BASIC: "each house and each clue alone",
    Level.MEDIUM: "each clue with the houses it lies in",
    Level.HARD: "patterns over several clues and houses",
    Level.EXPERT: "patterns, chains and short case splits",
    Level.TRIAL: "patterns, chains, case splits and long trials",
}


def stuck(solve: Solve) -> str:
    """What was tried, and what a higher level would do."""
    state, level = solve.solver.state, solve.searched
    if state.budget.exhausted or (state.budget.fell_short and level == Level.EXPERT):
        return "The work budget ran out before another digit was found."
    tried = f"No further digit follows up to level {level}, which tries {_TRIED[level]}."
    step = solve.find(Level.TRIAL)
    if step is not None:
        return f"{tried} Level {step.technique.level} would go on, with: {step.technique.name}."
    if (answers := solve.try_to_count()) is None:
        return f"{tried} {_TOO_OPEN}"
    if len(answers) == 1:
        return f"{tried} The puzzle has one answer, but no level finds a way on."
    if not answers:
        return f"{tried} {NO_ANSWER}"
    cell = next(c for c, a, b in zip(state.model.board.cells, *answers, strict=True) if a != b)
    return f"{tried} This puzzle has more than one answer, so no argument can settle {cell}."
