"""The walkthrough's SVG board, and what a hint or a step draws over it."""

from collections.abc import Iterable
from typing import Any

from stepsolver.api.hint import Hint
from stepsolver.api.walkthrough import Walkthrough
from stepsolver.explain.pictures import Picture, hint_overlay, step_overlay
from stepsolver.explain.pictures.overlay import key
from stepsolver.explain.pictures.sheet import Entry
from stepsolver.puzzle import Puzzle


def board_drawing(puzzle: Puzzle) -> dict[str, Any]:
    picture = Picture(puzzle)
    return {
        "picture": picture.svg(),
        "legend": _listed(picture.legend),
        "key": _listed(key().values()),
    }


def _listed(entries: Iterable[Entry]) -> list[dict[str, str]]:
    return [{"swatch": entry.swatch, "text": entry.text} for entry in entries]


def of_hint(puzzle: Puzzle, hint: Hint) -> list[str]:
    """One for each step, or one in all if the hint shows no steps."""
    picture, trace = Picture(puzzle), hint._trace
    if trace is None or not hint.steps:
        return [hint_overlay(picture, look=hint.look, wrong=hint.cells)]
    drawn = [step_overlay(picture, trace, [step.at]) for step in hint.steps]
    if hint.placed is None:
        drawn[-1] = hint_overlay(picture, trace=trace, answer=False)
    return drawn


def of_walkthrough(puzzle: Puzzle, walkthrough: Walkthrough) -> list[str]:
    """One for each step. The one that writes in the givens has nothing to show."""
    picture, trace = Picture(puzzle), walkthrough._story.trace
    return [
        step_overlay(picture, trace, [step.at]) if step.at else "" for step in walkthrough.steps
    ]
