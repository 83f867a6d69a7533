"""An idea goes by the clue that it is about, or else by the technique of its key step."""

from collections.abc import Sequence

from stepsolver.constraints import Clue
from stepsolver.engine import Level, Trace
from stepsolver.explain.english.paragraph import sole_clue
from stepsolver.explain.english.words import capitalised
from stepsolver.statements import Ways, every_statement
from stepsolver.statements.sums import Cancelled
from stepsolver.story.ideas import key_step
from stepsolver.story.telling import statements_at
from stepsolver.techniques.families.singles import SINGLES


def subject(trace: Trace, positions: Sequence[int], argued: Sequence[int]) -> Clue | None:
    """The clue of the key step, if the idea opens with it. Only some of its steps are `argued`."""
    if positions[0] not in argued:
        return None
    key = key_step(trace, argued)
    is_a_count = any(isinstance(each.claim, Cancelled) for each in statements_at(trace, key))
    if is_a_count or trace.steps[key].technique.level > Level.MEDIUM:
        return None
    first, its = (sole_clue(statements_at(trace, at)) for at in (argued[0], key))
    return first if first is its else None


def title(trace: Trace, positions: Sequence[int], clue: Clue | None) -> str:
    steps = [trace.steps[at] for at in positions]
    technique = trace.steps[key_step(trace, positions)].technique
    if clue is not None:
        # The text of a step on two cells names them, unless it lists the clue's ways.
        said = (s for at in positions for s in every_statement(statements_at(trace, at)))
        is_listed = any(isinstance(s.claim, Ways) and clue in s.claim.clues for s in said)
        is_plain = len(clue.cells) == 2 and not is_listed
        name = clue.naming.sort if clue.naming and is_plain else clue.name
        return capitalised(name.removeprefix("the "))
    if all(step.technique.id in SINGLES and step.placed for step in steps):
        return "Singles"
    if technique.level == Level.BASIC and len({step.technique for step in steps}) > 1:
        return "Filling in" if any(step.placed for step in steps) else "Pencil marks"
    is_hard = technique.level >= Level.HARD
    return f"{technique.name} ({technique.level})" if is_hard else technique.name
