"""A walkthrough's content, which each output format lays out in its own way."""

from dataclasses import dataclass
from functools import cached_property

from stepsolver.engine import Level, Trace
from stepsolver.explain.english.words import counted
from stepsolver.explain.ideas import Idea, Narrator
from stepsolver.explain.steps import ExplainedStep
from stepsolver.puzzle import Puzzle, standard_board
from stepsolver.story.ideas import break_in, is_filling, key_step

SINGLES_KEY = "Brackets give the clue or house used. A digit with none is a last candidate."
GAPS_KEY = "In a list, brackets give a neighbour and what is left of it for this gap."
_FEW_IDEAS = 6


@dataclass(frozen=True)
class Passage:
    """An idea, or in a full walkthrough one step."""

    number: str
    steps: tuple[ExplainedStep, ...]
    heading: str
    text: str
    part: str = ""
    """The title of the part that it opens."""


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
    """The least that the solve needs."""
    folded: bool = True
    first_number: int = 1
    """That of its first idea. In fog, each sight of the puzzle has a story of its own."""
    is_pictured: bool = True

    @property
    def chapters(self) -> list["Story"]:
        """The stories whose puzzles and traces the passages are about."""
        return [self]

    @property
    def title(self) -> str:
        puzzle = self.puzzle
        title = puzzle.title or ("Bosanowa" if puzzle.is_bosanowa else "Sudoku")
        return f"{title}, by {puzzle.setter}" if puzzle.setter else title

    @property
    def shows_start(self) -> bool:
        """An empty grid of plain boxes tells the reader nothing."""
        board = self.puzzle.board
        has_more = self.trace.steps[0].placed or self.puzzle.fogged
        return bool(has_more) or board != standard_board(board.rows)

    @cached_property
    def ideas(self) -> list[Idea]:
        return self.ideas_from(self.first_number)

    def ideas_from(self, number: int) -> list[Idea]:
        """The chores, if there are any, are the first."""
        narrator = Narrator(self.trace, self.steps[0].id - self.steps[0].at if self.steps else 0)
        ideas = narrator.ideas(narrator.groups(), number + bool(narrator.chores))
        return [narrator.pencilling(), *ideas] if narrator.chores else ideas

    @cached_property
    def break_in_number(self) -> int | None:
        at = break_in(self.trace, [idea.at for idea in self.ideas])
        return None if at is None else at + 1

    @cached_property
    def passages(self) -> list[Passage]:
        if not self.folded:
            return [Passage(str(s.id), (s,), _heading(s), s.text) for s in self.steps]
        steps, parts = {step.at: step for step in self.steps}, self._parts()
        return [
            Passage(str(n), tuple(map(steps.__getitem__, i.at)), i.title, i.text, parts.get(n, ""))
            for n, i in enumerate(self.ideas, self.first_number)
        ]

    @property
    def key(self) -> str:
        """How to read a list of digits, if there is one."""
        listed = self.folded and any(
            step.at and is_filling(self.trace, step.at) for step in self.steps
        )
        return (GAPS_KEY if self.puzzle.is_bosanowa else SINGLES_KEY) if listed else ""

    @property
    def break_in(self) -> str:
        if self.break_in_number is None:
            return ""
        key = key_step(self.trace, self.ideas[self.break_in_number - 1].at)
        return f"The break-in is {self._holding(key)}."

    @property
    def summary(self) -> str:
        """The level, and the hardest idea if that is not the break-in."""
        if not self.ideas:
            return ""
        key = self._hardest
        if self.level == Level.BASIC or key in self.ideas[(self.break_in_number or 1) - 1].at:
            return f"{self._rating}."
        return f"{self._rating}. The hardest is {self._holding(key)}."

    @property
    def _rating(self) -> str:
        rating, traces = f"Level: {self.level}", [chapter.trace for chapter in self.chapters]
        if self.level < Level.TRIAL:
            return rating
        if all(step.technique.level < Level.TRIAL for trace in traces for step in trace.steps):
            rating += f", for its {counted(sum(trace.splits for trace in traces), 'case split')}"
        return f"{rating}, which does not count as solving without guessing"

    def pictured(self, passage: Passage) -> ExplainedStep | None:
        """The hardest step is shown with its position, if it is a pattern over several clues."""
        steps = passage.steps if self.is_pictured else ()
        hardest = (step for step in steps if step.at and step.at == self._hardest)
        return next((step for step in hardest if step.level not in ("basic", "medium")), None)

    @cached_property
    def _hardest(self) -> int:
        return key_step(self.trace, range(1, len(self.trace.steps)))

    def _holding(self, at: int) -> str:
        number = next(p.number for p in self.passages if any(step.at == at for step in p.steps))
        return f"{'idea' if self.folded else 'step'} {number}"

    def _parts(self) -> dict[int, str]:
        """By the number of the idea that opens it."""
        ideas, steps = self.ideas, self.trace.steps
        is_whole = self.trace.solved and self.first_number == 1
        if self.break_in_number is None or len(ideas) < _FEW_IDEAS or not is_whole:
            return {}
        placing = [n for n, idea in enumerate(ideas, 1) if any(steps[at].placed for at in idea.at)]
        first = max((n for n in placing if n < self.break_in_number), default=0) + 1
        middle = min((n for n in placing if n >= self.break_in_number), default=len(ideas)) + 1
        finish = max(n for n, idea in enumerate(ideas, 1) if idea.level != "basic") + 1
        parts = {1: "The opening", first: "The break-in", middle: "The middle"}
        return parts | {max(finish, middle): "The finish"}


def _heading(step: ExplainedStep) -> str:
    return step.name if step.level in ("basic", "medium") else f"{step.name} ({step.level})"
