"""A walkthrough's content, which each output format lays out in its own way."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from stepsolver.engine import Level, Trace
from stepsolver.explain.brevity import SINGLES_HEADING, folded, heading_of, runs
from stepsolver.explain.english.words import counted
from stepsolver.explain.steps import ExplainedStep
from stepsolver.puzzle import Puzzle, standard_board

SINGLES_KEY = "A single is a cell's last candidate, or a digit's last place in the bracketed house."


@dataclass(frozen=True)
class Passage:
    """One step, or a run of routine steps folded into a line."""

    steps: tuple[ExplainedStep, ...]
    heading: str
    text: str

    @property
    def number(self) -> str:
        first, last = self.steps[0].id, self.steps[-1].id
        return str(first) if first == last else f"{first}-{last}"


@dataclass(frozen=True)
class Story:
    puzzle: Puzzle
    trace: Trace
    steps: list[ExplainedStep]
    rules: list[str]
    """The rules in plain words."""
    outcome: str
    """How it ends, in a sentence or two."""
    level: Level
    """That of the trimmed solve."""
    folded: bool = True

    @property
    def title(self) -> str:
        puzzle = self.puzzle
        title = puzzle.title or ("Bosanowa" if puzzle.is_bosanowa else "Sudoku")
        return f"{title}, by {puzzle.setter}" if puzzle.setter else title

    @property
    def shows_start(self) -> bool:
        """An empty grid of plain boxes tells the reader nothing."""
        board = self.puzzle.board
        return bool(self.trace.steps[0].placed) or board != standard_board(board.rows)

    @cached_property
    def passages(self) -> list[Passage]:
        return list(self._passages())

    @property
    def key(self) -> str:
        """How to read a folded line, if there is one."""
        return SINGLES_KEY if any(p.heading == SINGLES_HEADING for p in self.passages) else ""

    @property
    def break_in(self) -> str:
        first = next((step for step in self.steps if step.placed), None)
        if first is None:
            return ""
        idea = self._hardest([step for step in self.steps if step.id <= first.id])
        opening, cell = f"The break-in is step {idea.id} ({idea.name})", first.placed[0].cell
        if idea is first:
            return f"{opening}, which fills {cell}."
        return f"{opening}; step {first.id} fills the first cell, {cell}."

    @property
    def summary(self) -> str:
        """The level and the hardest step."""
        if not any(step.at for step in self.steps):
            return ""
        hardest, trace = self._hardest(self.steps), self.trace
        level = f"Level: {self.level}"
        if self.level == Level.TRIAL:
            if hardest.level != "trial":
                level += f", for its {counted(trace.splits, 'case split')}"
            level += ", which does not count as solving without guessing"
        return f"{level}. The hardest step is {hardest.id} ({hardest.name})."

    def deserves_board(self, step: ExplainedStep) -> bool:
        """The hardest step is shown with its position, if it is a pattern over several clues."""
        return step.level not in ("basic", "medium") and step is self._hardest(self.steps)

    def _hardest(self, steps: list[ExplainedStep]) -> ExplainedStep:
        def effort(step: ExplainedStep) -> tuple[bool, Level, int, int]:
            technique = self.trace.steps[step.at].technique
            return step.at > 0, technique.level, technique.cost, step.inferences

        return max(steps, key=effort)

    def _passages(self) -> Iterator[Passage]:
        if not self.folded:
            yield from (Passage((step,), heading_of(step), step.text) for step in self.steps)
            return
        for run in runs(self.trace, self.steps):
            yield Passage(tuple(each.step for each in run), run[0].heading, folded(self.trace, run))
