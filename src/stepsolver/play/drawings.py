"""The walkthrough's SVG board, and what a hint or an idea draws over it."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any
from xml.etree import ElementTree

from stepsolver.api.hint import Hint
from stepsolver.api.walkthrough import Walkthrough
from stepsolver.engine import Trace
from stepsolver.explain.ideas import Idea
from stepsolver.explain.page.cases import cases
from stepsolver.explain.page.changes import changes
from stepsolver.explain.pictures import Picture, hint_overlay, step_overlay
from stepsolver.explain.pictures.marking import case_marking
from stepsolver.explain.pictures.overlay import key
from stepsolver.explain.pictures.sheet import Entry
from stepsolver.explain.steps import ExplainedStep
from stepsolver.explain.story import Story
from stepsolver.puzzle import Puzzle
from stepsolver.story.ideas import key_step

_LEAST_MARK_SIZE = 25
"""On a phone, a candidate of this size on a 9×9 board is more than 9 pixels."""
_TINTS = ("look", "filled")
"""The page tints cells itself, by the part that each plays."""
_CONCLUSIONS = ("placed", "removed", "left", "gap", "blue-set", "orange-set", "uncancelled")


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
    if trace is None or not hint.steps or not hint.ideas:
        return {"drawing": hint_overlay(picture, wrong=hint.cells)}
    return {"pages": _pages(picture, trace, hint.ideas, hint.steps)}


def of_walkthrough(walkthrough: Walkthrough) -> dict[str, Any]:
    """In fog, each idea is drawn over the `sight` that has its chapter's number."""
    return {
        "pages": [
            page | {"sight": number}
            for number, each in enumerate(walkthrough._story.chapters)
            for page in _pages(_picture(each.puzzle), each.trace, _turns(each), each.steps)
        ]
    }


def _turns(story: Story) -> list[Idea]:
    """One idea may fill a whole chart, so that goes a step at a time."""
    if not story.puzzle.is_bosanowa:
        return story.ideas
    return [Idea(s.name, s.text, s.cells, [s.id], s.level, [s.at]) for s in story.steps]


def _pages(
    picture: Picture, trace: Trace, ideas: Sequence[Idea], steps: Sequence[ExplainedStep]
) -> list[dict[str, Any]]:
    """For each idea, what its steps do and what is drawn for it. A hint's chores are `assumed`."""
    findings, by_id = changes(picture, trace)["findings"], {step.id: step for step in steps}
    pages = []
    for idea in ideas:
        every = [by_id[number] for number in idea.steps]
        own = [step for step in every if step.at in idea.at]
        last, key = own[-1], key_step(trace, idea.at)
        settled = [str(trace.model.board.cells[v]) for v, _ in trace.steps[last.at].placed]
        withheld = settled if last.at and not last.placed else []
        pages.append(
            {
                "steps": idea.steps,
                "name": idea.title,
                "level": idea.level,
                "text": idea.text,
                "cells": idea.look,
                "rules": [label for step in own if step.at == key for label in step.rules],
                "placed": {each.cell: each.digit for step in own for each in step.placed},
                "removed": _removed(own),
                "assumed": _removed(step for step in every if step.at not in idea.at),
                "narrowed": [asdict(each) for step in own for each in step.narrowed],
                # The argument for a hidden single leaves the cell itself to be found.
                "asked": [] if last.technique == "hidden-single" else withheld,
                "findings": "".join(str(m) for s in every for m in findings[s.at].values()),
                "cases": [] if withheld and key == last.at else _cases(picture, trace, key),
                "drawing": _drawing(picture, trace, idea.at, key, bool(withheld)),
            }
        )
    return pages


def _removed(steps: Iterable[ExplainedStep]) -> dict[str, list[int]]:
    """That a digit leaves the cells that see it is in plain sight, and no finding."""
    removed: dict[str, list[int]] = {}
    for step in (step for step in steps if step.at):
        written = {each.digit for each in step.placed}
        for each in (each for each in step.removed if not written.issuperset(each.digits)):
            removed.setdefault(each.cell, []).extend(each.digits)
    return removed


def _drawing(picture: Picture, trace: Trace, places: list[int], key: int, withholds: bool) -> str:
    """What all the steps conclude, and the reasons of the one that matters most."""
    hidden = (*_TINTS, "placed") if withholds else _TINTS
    whole = _without(step_overlay(picture, trace, places, reasons=len(places) == 1), hidden)
    if len(places) == 1:
        return whole
    return _without(step_overlay(picture, trace, [key]), (*_TINTS, *_CONCLUSIONS)) + whole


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
