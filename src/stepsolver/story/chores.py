"""What one clue gives at a glance is not news: a thermo's range, no 5 on a whisper."""

from stepsolver.constraints import Clue, Model
from stepsolver.engine import Level, Step, Trace


def clue_of_chore(step: Step, opening: Step, model: Model) -> Clue | None:
    """The clue, if the step needs nothing else but its houses and the digits written in it."""
    if step.technique.level > Level.BASIC or step.placed or step.facts or step.broken:
        return None
    evidence = step.evidence(model)
    clues = {c.clue for c in evidence.constraints if not c.clue.is_house}
    written = dict(opening.placed)
    argued = step.argued or evidence
    if len(clues) != 1 or not argued.absent.keys() <= written.keys():
        return None
    clue = clues.pop()
    # A gap or a total is not on the board, so it is not there to be seen.
    is_seen = all(v < model.cell_count for v in step.changed)
    return clue if is_seen and clue.rule is not None else None


def chores_first(trace: Trace) -> Trace:
    opening, *steps = trace.steps
    steps.sort(key=lambda step: clue_of_chore(step, opening, trace.model) is None)
    return trace.replayed([opening, *steps])


def chores(trace: Trace) -> dict[int, Clue]:
    """By position, those that a trace opens with."""
    opening, found = trace.steps[0], {}
    for at, step in enumerate(trace.steps[1:], 1):
        if (clue := clue_of_chore(step, opening, trace.model)) is None:
            break
        found[at] = clue
    return found
