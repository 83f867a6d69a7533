"""Steps as a printed walkthrough has them: told tersely, and folded where they run on."""

import re
from typing import NamedTuple

from stepsolver.engine import Trace
from stepsolver.explain.scene import Scene
from stepsolver.explain.steps import ExplainedStep
from stepsolver.explain.telling import Told, tell
from stepsolver.explain.words import capitalised
from stepsolver.techniques.families.singles import HiddenSingle, NakedSingle

SINGLES_HEADING = "Singles"
ROUTINE_LEVELS = ("basic", "medium")
ROUTINE_WORDS = 35

_CELL = re.compile(r"r\d+c\d+")
_SEVERAL_CELLS = re.compile(r"(?:r\d+c\d+(?:,| and) )+r\d+c\d+ are ")


class Brief(NamedTuple):
    step: ExplainedStep
    heading: str
    told: Told
    """Empty for a single that has just been announced."""


def heading_of(step: ExplainedStep) -> str:
    return step.name if step.level in ROUTINE_LEVELS else f"{step.name} ({step.level})"


def runs(trace: Trace, steps: list[ExplainedStep]) -> list[list[Brief]]:
    """Routine steps in a row under one heading make a run. Any other step is a run of one."""
    found: list[list[Brief]] = []
    for step in steps:
        brief = _brief(trace, step)
        said = [each for each in found[-1] if each.told.argument] if found else []
        if said and _announces(said[-1], brief):
            found[-1].append(brief._replace(told=Told("", "")))
        elif (
            said and said[-1].heading == brief.heading and all(map(_is_routine, (said[-1], brief)))
        ):
            found[-1].append(brief)
        else:
            found.append([brief])
    return found


def _brief(trace: Trace, step: ExplainedStep) -> Brief:
    scene = Scene(trace, step.at, first_id=step.id - step.at, terse=True)
    reason = scene.step.reason
    if isinstance(reason, NakedSingle | HiddenSingle) and scene.step.placed:
        single = scene.equals(*scene.step.placed[0])
        if isinstance(reason, HiddenSingle):
            single += f" ({reason.house.clue.name})"
        return Brief(step, SINGLES_HEADING, Told(single, ""))
    told = tell(scene)
    return Brief(step, capitalised(told.heading) or heading_of(step), told)


def _is_routine(brief: Brief) -> bool:
    return brief.step.level in ROUTINE_LEVELS and len(str(brief.told).split()) <= ROUTINE_WORDS


def _announces(earlier: Brief, single: Brief) -> bool:
    if single.heading != SINGLES_HEADING or not earlier.told.conclusion:
        return False
    return single.told.argument.split()[0] in re.split(r"[ ,;.]", earlier.told.conclusion)


def folded(run: list[Brief]) -> str:
    tellings = [each.told for each in run if each.told.argument]
    if run[0].heading == SINGLES_HEADING:
        return f"{', '.join(told.argument for told in tellings)}."
    text, earlier = "", Told("", "")
    for told in tellings:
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
        outcome = told.conclusion.removeprefix("So ")
        subject = _SEVERAL_CELLS.match(outcome)
        if (
            subject
            and told.argument.startswith(subject[0])
            and not _CELL.search(told.argument, subject.end())
        ):
            outcome = f"they are {outcome[subject.end() :]}"
        return f"{told.argument[:-1]}, so {outcome}"
    return str(told)
