"""Whether a fog puzzle can be solved as it is revealed."""

from stepsolver.api.results import rows_of
from stepsolver.api.verify.result import Fairness, FirstPeek, NamedRule, key_step
from stepsolver.constraints.bits import bits
from stepsolver.engine import Level
from stepsolver.explain.fog.words import peeked
from stepsolver.fog.chapters import Journey
from stepsolver.fog.knowing import Progress
from stepsolver.fog.peeking import peeking_steps
from stepsolver.fog.searching import VisibleSolve
from stepsolver.proof import cp_sat
from stepsolver.puzzle import Puzzle
from stepsolver.rules import rule_of
from stepsolver.solving.running import written


def fairness(puzzle: Puzzle, max_level: Level) -> Fairness:
    """From `expert` up a trial comes before a peek, as in a walkthrough. `level` tells of it."""
    level = Level.TRIAL if max_level >= Level.EXPERT else max_level
    journey = Journey(puzzle, Progress(), level, cp_sat)
    journey.go_by_sight()
    reached, stalled = journey.level.label, journey.last
    if journey.is_over:
        how = " But that takes trial and error." if journey.level == Level.TRIAL else ""
        message = f"The fog is fair: the puzzle can be solved as it is revealed.{how}"
        return Fairness(fair=True, finished=True, level=reached, message=message)
    sight = journey.chapters[-1].sight
    if not journey.peek():
        message = "Whether the fog is fair is not known: deductions stop even with it lifted."
        return Fairness(fair=True, finished=False, level=reached, message=message)

    chapter, board, state = journey.chapters[-1], puzzle.board, stalled.solver.state
    is_proved = isinstance(stalled, VisibleSolve) and stalled.settles_a_cell() is False
    why = "no digit follows from what is visible" if is_proved else "no visible way on was found"
    needs = peeked(puzzle, chapter.peeked)
    first = FirstPeek(
        grid=rows_of(board, written(stalled.solver.trace())),
        candidates={str(board.cells[v]): list(bits(state.masks[v])) for v in bits(state.open)},
        fogged=list(map(str, sorted(sight.fogged))),
        needs=[NamedRule(d.label, rule_of(d, board).name(board)) for d in chapter.peeked],
        step=key_step(chapter.trace, min(peeking_steps(chapter.trace, chapter.peeked), default=1)),
        proved=is_proved,
    )
    message = f"The fog is not fair: in one position {why}. It takes {needs} to go on."
    return Fairness(fair=False, finished=False, level=reached, message=message, first_peek=first)
