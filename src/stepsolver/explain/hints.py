"""A hint's words at each detail, from the steps that lead to one placement."""

from dataclasses import replace
from typing import Any

from stepsolver.constraints import FACT, HOUSE_KINDS, Model
from stepsolver.engine import Level, Step, Trace
from stepsolver.explain.english.words import listing
from stepsolver.explain.records import records
from stepsolver.explain.steps import ExplainedStep, cells_at
from stepsolver.explain.telling import step_text
from stepsolver.statements import Role, Statement
from stepsolver.story.telling import statements_at

MOST_PLACES = 3
_CLOSINGS = {"naked-single": "That leaves one digit.", "hidden-single": "That leaves it one place."}


def key_step(trace: Trace) -> Step:
    """The idea that the player is missing: the first step of the hardest level."""
    return max(trace.steps[1:], key=lambda step: step.technique.level)


def key_cells(trace: Trace) -> list[str]:
    return cells_at(trace, trace.steps.index(key_step(trace)))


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
    model, (cell, digit) = trace.model, trace.steps[-1].placed[0]
    *earlier, last = steps
    kept = [
        replace(step, candidates=_but(last.placed[0].cell, step.candidates)) for step in earlier
    ]
    said = statements_at(trace, last.at)
    settling = next(at for at, each in enumerate(said) if _settles(each, cell, digit, model))
    shown = [each for each in said[:settling] if each.role is not Role.CONCLUDED]
    closing = _CLOSINGS.get(
        trace.steps[last.at].technique.id, f"That settles {last.placed[0].cell}."
    )
    text = f"{step_text(trace, last.at, 0, shown)} {closing}".strip()
    hidden: dict[str, Any] = {"placed": [], "removed": [], "candidates": {}}
    return [*kept, replace(last, text=text, statements=records(shown, model), **hidden)]


def _but(cell: str, candidates: dict[str, list[int]]) -> dict[str, list[int]]:
    return {name: left for name, left in candidates.items() if name != cell or len(left) > 1}


def _settles(statement: Statement, cell: int, digit: int, model: Model) -> bool:
    left = statement.claim.leaves().get(cell, -1) & model.domains[cell]
    return statement.is_inference and left == 1 << digit
