"""A hint's words at each detail, from the steps that lead to one placement."""

import re
from dataclasses import replace

from stepsolver.constraints import FACT, HOUSE_KINDS
from stepsolver.engine import Level, Step, Trace
from stepsolver.explain.scene import Scene
from stepsolver.explain.steps import ExplainedStep, cells_of
from stepsolver.explain.telling import conclusion, tell
from stepsolver.explain.words import listing
from stepsolver.techniques.families.singles import SINGLES

MOST_PLACES = 3


def key_step(trace: Trace) -> Step:
    """The idea that the player is missing: the first step of the hardest level."""
    return max(trace.steps[1:], key=lambda step: step.technique.level)


def key_cells(trace: Trace) -> list[str]:
    step = key_step(trace)
    return cells_of(trace.model, step.reason.focus(step, trace.model))


def nudge(trace: Trace) -> str:
    clues = [c.clue for c in key_step(trace).evidence(trace.model).constraints]
    named = [clue for clue in clues if clue.kind not in (FACT, "gap", "tile")]
    special = [clue for clue in named if clue.kind not in HOUSE_KINDS and clue.cells]
    places = list(dict.fromkeys(clue.name for clue in (special or named) if clue.cells))
    places = places or key_cells(trace)
    if len(places) > MOST_PLACES:
        return f"Look around {listing(places[:MOST_PLACES])}."
    return f"Look at {listing(places)}."


def idea(trace: Trace) -> str:
    technique = key_step(trace).technique
    caveat = " This is trial and error, not a deduction." * (trace.level == Level.TRIAL)
    return f"{nudge(trace)} {technique.name}: {technique.idea}{caveat}"


def argument(trace: Trace, steps: list[ExplainedStep]) -> str:
    """One step as it is; several, a numbered line each."""
    lines = [step.text if len(steps) == 1 else f"{step.id}. {step.text}" for step in steps]
    if trace.level == Level.TRIAL:
        lines.insert(0, "No short argument was found, so this is trial and error.")
    return "\n".join(lines)


def withheld(trace: Trace, steps: list[ExplainedStep]) -> list[ExplainedStep]:
    """The same argument, stopping short of the placement."""
    *earlier, last = steps
    answer = last.placed[0]
    spoiler = re.compile(rf"\b{answer.cell} is {answer.digit}(?!\d|,? or|, \d| to \d)")
    kept = []
    for step in earlier:
        scene = Scene(trace, step.at, first_id=0)
        told = tell(scene)
        if spoiler.search(told.conclusion):
            step = replace(step, text=f"{told.argument} So {conclusion(scene, guarded=True)}.")
        kept.append(step)
    text = tell(Scene(trace, last.at, first_id=0)).argument
    if trace.steps[last.at].technique.id not in SINGLES:
        text += f" That settles {answer.cell}."
    return [*kept, replace(last, text=text, placed=[], removed=[])]
