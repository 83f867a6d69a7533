"""A whole solve through the fog."""

from stepsolver.api import mistakes
from stepsolver.api.fog.looking import in_sight, light_of
from stepsolver.api.results import rows_of
from stepsolver.api.walkthrough import Walkthrough, WalkthroughStatus, unproved_steps
from stepsolver.engine import Level
from stepsolver.explain.fog.stalls import WHY_NOT, stuck_in_fog
from stepsolver.explain.fog.story import fog_story
from stepsolver.explain.stalls import NO_ANSWER
from stepsolver.explain.structure import structures
from stepsolver.fog.chapters import Chapter, Journey
from stepsolver.fog.knowing import Progress
from stepsolver.puzzle import Position
from stepsolver.solving.foresight import Foresight, Review, review
from stepsolver.solving.running import run, written
from stepsolver.story.telling import told

_NO_UNIQUENESS = "One answer is not assumed, since what is visible has many."


def walk_through_fog(
    known: Foresight, position: Position, level: Level, assume_unique: bool, full: bool, check: bool
) -> Walkthrough:
    puzzle, progress = known.puzzle, Progress(dict(position.entries))
    journey = Journey(puzzle, progress, level, known.search, full)
    found = review(position, known) if position.entries else Review()
    status: WalkthroughStatus
    if found.wrong or found.clashing:
        visible = in_sight(known, light_of(known, position))
        why = mistakes.reasons(visible.puzzle, position, visible.model, found)
        status, message = "contradiction", " ".join([mistakes.describe(position, found), *why])
        journey.chapters = [Chapter(visible.puzzle, told(progress.solver(visible.puzzle).trace()))]
    else:
        journey.go_by_sight()
        while not journey.is_over and journey.peek():
            journey.go_by_sight()
        status, message = _outcome(journey)
    story = fog_story(journey, message)
    unproved = (
        [e for c in story.chapters for e in unproved_steps(c.trace, c.steps)] if check else None
    )
    return Walkthrough(
        status=status,
        level=journey.level.label,
        message=message,
        steps=story.steps,
        grid=rows_of(puzzle.board, written(story.trace)),
        structure=structures(story.trace),
        unproved=unproved,
        warnings=[_NO_UNIQUENESS] * assume_unique,
        _story=story,
    )


def _outcome(journey: Journey) -> tuple[WalkthroughStatus, str]:
    """A full grid must also meet what is still covered."""
    puzzle, progress, search = journey.puzzle, journey.progress, journey.search
    if not journey.is_over:
        text = stuck_in_fog(puzzle, progress, journey.last, journey.max_level, search)
        return "contradiction" if text.startswith(NO_ANSWER) else "stuck", text
    keeps_givens = all(progress.digits.get(c, d) == d for c, d in puzzle.givens.items())
    is_whole = journey.chapters[-1].trace.solved and keeps_givens
    if is_whole and run(progress.solver(puzzle), Level.MEDIUM, search).solved:
        return "solved", "Solved."
    return "contradiction", f"{NO_ANSWER} {WHY_NOT}"
