"""What to say when not even a peek leads on."""

from stepsolver.engine import Level
from stepsolver.explain.fog.words import NOTHING_VISIBLE
from stepsolver.explain.stalls import NO_ANSWER, stuck
from stepsolver.fog.knowing import Progress
from stepsolver.proof import Searcher
from stepsolver.puzzle import Puzzle
from stepsolver.solving.policy import Solve

WHY_NOT = "Lift the fog to see why."


def stuck_in_fog(
    puzzle: Puzzle, progress: Progress, visible: Solve, level: Level, search: Searcher
) -> str:
    """It names no clue, and no cell that is a given."""
    solve = Solve(progress.solver(puzzle), search=search)
    if visible.solver.state.broken or solve.deduce(level).state.broken or solve.answers == []:
        return f"{NO_ANSWER} {WHY_NOT}"
    if not solve.solver.state.open:
        return f"{NOTHING_VISIBLE} Lift the fog to go on."
    return f"{NOTHING_VISIBLE} With the fog lifted: {stuck(solve)}"
