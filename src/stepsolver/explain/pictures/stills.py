"""A walkthrough's pictures, each whole in itself, for a page with no script."""

from stepsolver.constraints.bits import bits
from stepsolver.explain.boards import digits_before
from stepsolver.explain.pictures.findings import findings, findings_legend
from stepsolver.explain.pictures.overlay import overlay_key, step_overlay
from stepsolver.explain.pictures.picture import Picture
from stepsolver.explain.story import Passage, Story
from stepsolver.puzzle import Cell


class Stills:
    def __init__(self, story: Story) -> None:
        self._trace, self._picture = story.trace, Picture(story.puzzle)

    def start(self) -> str:
        return self._picture.svg(entries=digits_before(self._trace, 1), legend=True)

    def of(self, passage: Passage) -> str:
        """The position before it, with its steps drawn over that."""
        places = [step.at for step in passage.steps]
        overlay = step_overlay(self._picture, self._trace, places, reasons=len(places) == 1)
        return self._at(max(places[0], 1), places[-1] + 1, overlay)

    def end(self) -> str:
        return self._at(len(self._trace.steps), len(self._trace.steps), "")

    def _at(self, before: int, after: int, overlay: str) -> str:
        trace, model = self._trace, self._trace.model
        found = "".join(findings(model, self._masks(after)).values())
        masks = zip(model.board.cells, self._masks(before), strict=False)
        marks: dict[Cell, tuple[int, ...]] = {cell: bits(mask) for cell, mask in masks}
        return self._picture.svg(
            entries=digits_before(trace, before),
            marks=marks,
            findings=found,
            overlay=overlay,
            key=[*(findings_legend(model) if found else ()), *overlay_key(overlay)],
        )

    def _masks(self, steps: int) -> list[int]:
        return self._trace.replayed(self._trace.steps[:steps]).state.masks
