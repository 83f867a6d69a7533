"""Steps as a printed walkthrough has them: told tersely, and folded where they run on."""

from typing import NamedTuple

from stepsolver.engine import Trace
from stepsolver.explain.scene import Scene
from stepsolver.explain.steps import ExplainedStep
from stepsolver.explain.telling import Told, tell
from stepsolver.explain.words import capitalised
from stepsolver.techniques.families.singles import HiddenSingle, NakedSingle

SINGLES_HEADING = "Singles"
ROUTINE_LEVELS = ("basic", "medium")
ROUTINE_WORDS = 30


class Brief(NamedTuple):
    heading: str
    told: Told
    run: str = ""
    """Neighbouring steps that have the same `run` share a line. Empty for one that stands alone."""


def heading_of(step: ExplainedStep) -> str:
    return step.name if step.level in ROUTINE_LEVELS else f"{step.name} ({step.level})"


def brief(trace: Trace, step: ExplainedStep) -> Brief:
    scene = Scene(trace, step.at, first_id=step.id - step.at, terse=True)
    reason = scene.step.reason
    if isinstance(reason, NakedSingle | HiddenSingle) and scene.step.placed:
        single = scene.equals(*scene.step.placed[0])
        if isinstance(reason, HiddenSingle):
            single += f" ({reason.house.clue.name})"
        return Brief(SINGLES_HEADING, Told(single, ""), SINGLES_HEADING)
    told = tell(scene)
    heading = capitalised(told.heading) or heading_of(step)
    routine = step.level in ROUTINE_LEVELS and len(str(told).split()) <= ROUTINE_WORDS
    return Brief(heading, told, heading if routine else "")


def folded(run: list[Brief]) -> str:
    if run[0].heading == SINGLES_HEADING:
        return f"{', '.join(each.told.argument for each in run)}."
    text, earlier = "", Told("", "")
    for _, told, _ in run:
        if told.conclusion.startswith("So ") and (link := _link(earlier, told)):
            text = f"{text[:-1]}, {link} {told.conclusion.removeprefix('So ')}"
        else:
            text = f"{text} {_flowing(told)}".lstrip()
        earlier = told
    return text


def _link(earlier: Told, told: Told) -> str:
    """The word that can stand for an argument which has only just been said."""
    if not earlier.conclusion:
        return ""
    if earlier.conclusion == f"So {told.argument}":
        return "so"
    return "and" if earlier.argument == told.argument else ""


def _flowing(told: Told) -> str:
    """An argument of one plain sentence runs into its conclusion."""
    plain = not any(mark in told.argument for mark in (". ", ", so ", ";", ":", "\n"))
    if plain and told.argument.endswith(".") and told.conclusion.startswith("So "):
        return f"{told.argument[:-1]}, so {told.conclusion.removeprefix('So ')}"
    return str(told)
