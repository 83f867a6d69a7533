"""The walkthrough's SVG board, and what a hint or a step draws over it."""

from collections.abc import Iterable, Sequence
from typing import Any
from xml.etree import ElementTree

from stepsolver.api.hint import Hint
from stepsolver.api.walkthrough import Walkthrough
from stepsolver.engine import Trace
from stepsolver.explain.page.cases import cases
from stepsolver.explain.page.changes import changes
from stepsolver.explain.pictures import Picture, hint_overlay, step_overlay
from stepsolver.explain.pictures.marking import case_marking
from stepsolver.explain.pictures.overlay import key
from stepsolver.explain.pictures.sheet import Entry
from stepsolver.explain.steps import ExplainedStep
from stepsolver.puzzle import Puzzle

_LEAST_MARK_SIZE = 25
"""On a phone, a candidate of this size on a 9×9 board is more than 9 pixels."""
_TINTS = ("look", "filled")
"""The page tints cells itself, by the part that each plays."""


def _picture(puzzle: Puzzle) -> Picture:
    picture = Picture(puzzle)
    if max(puzzle.board.symbols) <= 9 and len(puzzle.board.symbols) <= 9:
        picture.mark_size = max(picture.mark_size, _LEAST_MARK_SIZE)
    return picture


def board_drawing(puzzle: Puzzle) -> dict[str, Any]:
    picture = _picture(puzzle)
    return {
        "picture": picture.svg(),
        "legend": _listed(picture.legend),
        "key": _listed(entry for name, entry in key().items() if name not in _TINTS),
        "global": [entry.text for entry in picture.legend if not entry.drawing],
    }


def _listed(entries: Iterable[Entry]) -> list[dict[str, str]]:
    return [{"swatch": entry.swatch, "text": entry.text} for entry in entries]


def of_hint(puzzle: Puzzle, hint: Hint) -> dict[str, Any]:
    """A hint that shows no steps has one drawing in all."""
    picture, trace = _picture(puzzle), hint._trace
    if trace is None or not hint.steps:
        return {"drawings": [hint_overlay(picture, wrong=hint.cells)]}
    return _of_steps(picture, trace, hint.steps)


def of_walkthrough(walkthrough: Walkthrough) -> dict[str, Any]:
    """In fog, each step is drawn over the `sight` that has its chapter's number."""
    whole: dict[str, Any] = {"drawings": [], "extras": []}
    for number, chapter in enumerate(walkthrough._story.chapters):
        drawn = _of_steps(_picture(chapter.puzzle), chapter.trace, chapter.steps)
        whole["drawings"] += drawn["drawings"]
        whole["extras"] += [extra | {"sight": number} for extra in drawn["extras"]]
    return whole


def _of_steps(picture: Picture, trace: Trace, steps: Sequence[ExplainedStep]) -> dict[str, Any]:
    """For each step, its own marks alone, and what else the page draws with them."""
    findings = changes(picture, trace)["findings"]
    drawings, extras = [], []
    for step in steps:
        settled = [str(trace.model.board.cells[v]) for v, _ in trace.steps[step.at].placed]
        withheld = settled if step.at and not step.placed else []
        overlay = step_overlay(picture, trace, [step.at]) if step.at else ""
        drawings.append(_without(overlay, (*_TINTS, "placed") if withheld else _TINTS))
        extras.append(
            {
                # The argument for a hidden single leaves the cell itself to be found.
                "asked": [] if step.technique == "hidden-single" else withheld,
                "findings": "".join(map(str, findings[step.at].values())),
                "cases": [] if withheld else _cases(picture, trace, step.at),
            }
        )
    return {"drawings": drawings, "extras": extras}


def _cases(picture: Picture, trace: Trace, at: int) -> list[dict[str, Any]]:
    cells = trace.model.board.cells
    return [
        {
            "label": case.label,
            "drawing": _without(case.overlay, _TINTS),
            "supposed": {str(cells[v]): d for v, d, _ in case_marking(trace, at, n).following},
        }
        for n, case in enumerate(cases(picture, trace, at))
    ]


def _without(overlay: str, classes: Sequence[str]) -> str:
    """The parts of an overlay, less its list of the cells that it fills."""
    parts = ElementTree.fromstring(overlay or "<g/>")
    kept = (part for part in parts if part.get("class") not in classes)
    return "".join(ElementTree.tostring(part, encoding="unicode") for part in kept)
