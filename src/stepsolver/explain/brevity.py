"""Steps as a printed walkthrough has them: told tersely, and folded where they run on."""

from typing import NamedTuple

from stepsolver.constraints import Clue
from stepsolver.engine import Level, Trace
from stepsolver.explain.english.paragraph import paragraph, sole_clue
from stepsolver.explain.english.words import capitalised
from stepsolver.explain.steps import ExplainedStep
from stepsolver.explain.telling import voice_at
from stepsolver.statements import Among, Role, Statement, every_statement
from stepsolver.story.telling import statements_at
from stepsolver.techniques.families.singles import HiddenSingle, NakedSingle

SINGLES_HEADING = "Singles"
ROUTINE_LEVELS = ("basic", "medium")
ROUTINE_STATEMENTS = 7


class Brief(NamedTuple):
    step: ExplainedStep
    heading: str
    clue: Clue | None = None
    """The one that the heading names."""
    statements: tuple[Statement, ...] = ()


def heading_of(step: ExplainedStep) -> str:
    return step.name if step.level in ROUTINE_LEVELS else f"{step.name} ({step.level})"


def runs(trace: Trace, steps: list[ExplainedStep]) -> list[list[Brief]]:
    """Routine steps in a row under one heading make a run. Any other step is a run of one."""
    found: list[list[Brief]] = []
    for step in steps:
        brief = _brief(trace, step)
        last = found[-1][-1] if found else None
        if last and last.heading == brief.heading and _is_routine(last) and _is_routine(brief):
            found[-1].append(brief)
        else:
            found.append([brief])
    return found


def _brief(trace: Trace, step: ExplainedStep) -> Brief:
    taken = trace.steps[step.at]
    if isinstance(taken.reason, NakedSingle | HiddenSingle) and taken.placed:
        return Brief(step, SINGLES_HEADING)
    statements = statements_at(trace, step.at)
    clue = sole_clue(statements) if taken.technique.level <= Level.MEDIUM else None
    if clue is None:
        return Brief(step, heading_of(step), None, statements)
    # Dots of one sort share a heading, as their cells are named anyway.
    name = clue.name.removeprefix("the ")
    if clue.naming and clue.naming.preposition == "between":
        name = clue.naming.sort
    return Brief(step, capitalised(name), clue, statements)


def _is_routine(brief: Brief) -> bool:
    spoken = sum(not each.silent for each in every_statement(brief.statements))
    return brief.step.level in ROUTINE_LEVELS and spoken <= ROUTINE_STATEMENTS


def folded(trace: Trace, run: list[Brief]) -> str:
    if run[0].heading == SINGLES_HEADING:
        return f"{', '.join(_single(trace, each.step) for each in run)}."
    if not run[0].step.at:
        return run[0].step.text
    texts, just_said = [], list[Statement]()
    for step, _, clue, statements in run:
        voice = voice_at(trace, step.at, step.id - step.at, terse=True)
        voice.heading = clue
        fresh = [
            each._replace(silent=True) if _repeats(each, just_said) else each for each in statements
        ]
        texts.append(paragraph(fresh, voice, continuing=fresh != list(statements)))
        just_said = [each for each in statements if each.role in (Role.RULE, Role.CONCLUDED)]
    return " ".join(texts)


def _repeats(statement: Statement, just_said: list[Statement]) -> bool:
    """A premise that the sentence before has given."""
    claim = statement.claim
    said = (each.claim for each in just_said if not each.silent)
    if statement.role is Role.GIVEN and isinstance(claim, Among):
        return any(isinstance(each, Among) and each.leaves() == claim.leaves() for each in said)
    return statement.role is Role.RULE and claim in said


def _single(trace: Trace, step: ExplainedStep) -> str:
    reason, placed = trace.steps[step.at].reason, step.placed[0]
    house = f" ({reason.house.clue.name})" if isinstance(reason, HiddenSingle) else ""
    return f"{placed.cell}={placed.digit}{house}"
