"""The chapters of a solve as one walkthrough, with a step between two for what the light brings."""

from dataclasses import dataclass, replace
from functools import cached_property

from stepsolver.constraints import Variable
from stepsolver.constraints.bits import bits
from stepsolver.engine.start import PEEK, REVEAL
from stepsolver.explain.fog import words
from stepsolver.explain.ideas import Idea
from stepsolver.explain.steps import (
    ExplainedStep,
    Placement,
    Removal,
    Revealed,
    explained,
)
from stepsolver.explain.story import Passage, Story
from stepsolver.fog.chapters import Chapter, Journey
from stepsolver.fog.news import news
from stepsolver.fog.peeking import peeking_steps
from stepsolver.puzzle import parse_cell
from stepsolver.rules import statements
from stepsolver.story.chores import count_chores


@dataclass(frozen=True)
class LaterChapter(Story):
    """Its first step tells of the light. That takes the chores along and, if the light shows
    nothing, goes with the idea after it."""

    @cached_property
    def ideas(self) -> list[Idea]:
        step, chores = self.steps[0], bool(count_chores(self.trace))
        light = Idea(step.name, step.text, step.cells, [step.id], step.level, [0])
        is_news = not step.revealed or bool(step.revealed.givens or step.revealed.rules)
        ideas = self.ideas_from(self.first_number + is_news - chores)
        if chores:
            light, ideas = _joined(light, ideas[0], like=light), ideas[1:]
        if is_news or not ideas:
            return [light, *ideas]
        return [_joined(light, ideas[0], like=ideas[0]), *ideas[1:]]


def _joined(first: Idea, second: Idea, like: Idea) -> Idea:
    text = ("\n" if "\n" in second.text else " ").join([first.text, second.text])
    return replace(like, text=text, steps=first.steps + second.steps, at=first.at + second.at)


@dataclass(frozen=True, kw_only=True)
class FogStory(Story):
    """Its own `puzzle` and `trace` are those of the last sight."""

    sights: list[Story]

    @property
    def chapters(self) -> list[Story]:
        return self.sights

    @cached_property
    def ideas(self) -> list[Idea]:
        return [idea for chapter in self.sights for idea in chapter.ideas]

    @cached_property
    def passages(self) -> list[Passage]:
        return [passage for chapter in self.sights for passage in chapter.passages]

    @cached_property
    def _break_in_chapter(self) -> Story | None:
        hard = (chapter for chapter in self.sights if chapter.break_in_number)
        return max(hard, key=lambda chapter: chapter.trace.level, default=None)

    @cached_property
    def break_in_number(self) -> int | None:
        if (chapter := self._break_in_chapter) is None:
            return None
        return chapter.first_number - 1 + (chapter.break_in_number or 0)

    @property
    def break_in(self) -> str:
        return self._break_in_chapter.break_in if self._break_in_chapter else ""

    @property
    def key(self) -> str:
        return next(filter(None, (chapter.key for chapter in self.sights)), "")

    @property
    def summary(self) -> str:
        if not self.ideas:
            return ""
        peeks = [each.number for each in self.passages if each.steps[0].technique == PEEK.id]
        return f"{self._rating}. {words.fairness(peeks, 'idea' if self.folded else 'step')}"


def fog_story(journey: Journey, outcome: str) -> FogStory:
    chapters, folded = journey.chapters, not journey.full
    told, stories = _Told(chapters[0]), list[Story]()
    rules = [*told.rules, words.rule_of_light(journey.puzzle)]
    hardest = max(chapters, key=lambda chapter: chapter.trace.level)
    for chapter in chapters:
        # Light that comes with the last digit is only drawn.
        is_silent = chapter is chapters[-1] and journey.is_over and not chapter.trace.steps[1:]
        is_first, number = chapter is chapters[0], 1 + sum(len(each.ideas) for each in stories)
        steps = told.first() if is_first else [] if is_silent else told.next(chapter)
        kind = Story if is_first or is_silent else LaterChapter
        fields = chapter.sight, chapter.trace, steps, rules, outcome, chapter.trace.level, folded
        stories.append(kind(*fields, first_number=number, is_pictured=chapter is hardest))
    last = chapters[-1]
    whole = last.sight, last.trace, told.steps, rules, outcome, journey.level, folded
    return FogStory(*whole, sights=stories)


class _Told:
    """Numbers the steps through, and lets each rest on those of earlier chapters."""

    def __init__(self, first: Chapter) -> None:
        self.chapter, self.sight = first, first.sight
        self.steps: list[ExplainedStep] = []
        self.rules = statements(first.sight)
        self._sources: dict[tuple[Variable, int], int] = {}
        """By candidate, the id of the step that ruled it out."""
        self._shown_by: dict[str, int] = {}
        """By a clue's label, the id of the step that brought it to light."""

    def first(self) -> list[ExplainedStep]:
        return self._add(self.chapter, explained(self.chapter.trace, full=True))

    def next(self, chapter: Chapter) -> list[ExplainedStep]:
        opening, *steps = explained(chapter.trace, full=True, first_id=len(self.steps) + 1)
        return self._add(chapter, [self._light(chapter, opening), *steps])

    def _light(self, chapter: Chapter, opening: ExplainedStep) -> ExplainedStep:
        model, revealed = chapter.trace.model, None
        if chapter.peeked:
            info, text = PEEK, words.peek(chapter.sight, chapter.peeked)
            labels = [each.label for each in chapter.peeked]
            cells = sorted({c for clue in model.clues if clue.label in labels for c in clue.cells})
        else:
            found, self.sight = news(self.sight, chapter.sight), chapter.sight
            rules = [rule for rule in statements(chapter.sight) if rule not in self.rules]
            self.rules = [*self.rules, *rules]
            info, text = REVEAL, words.reveal(found, chapter.retyped, rules)
            labels, cells = list(dict.fromkeys(each.label for each in found.clues)), found.cells
            givens = [Placement(str(cell), digit) for cell, digit in found.givens.items()]
            revealed = Revealed(list(map(str, cells)), givens, labels)
        self._shown_by |= dict.fromkeys(labels, opening.id)

        def unsaid(each: Removal) -> Removal:
            variable = model.variables[model.index[parse_cell(each.cell)]]
            return Removal(
                each.cell, [d for d in each.digits if (variable, d) not in self._sources]
            )

        since = (step for step in self.steps if step.id > self._last_light and step.placed)
        return opening.but(
            technique=info.id,
            name=info.name,
            rules=labels,
            uses=[step.id for step in since] if revealed else [],
            removed=[each for each in map(unsaid, opening.removed) if each.digits],
            narrowed=[],
            revealed=revealed,
            cells=list(map(str, cells)),
            text=text,
            statements=[],
        )

    @property
    def _last_light(self) -> int:
        return max((step.id for step in self.steps if step.revealed), default=0)

    def _add(self, chapter: Chapter, steps: list[ExplainedStep]) -> list[ExplainedStep]:
        trace, ids = chapter.trace, {step.at: step.id for step in steps}
        variables, state = trace.model.variables, trace.replayed(()).state
        for at, taken in enumerate(trace.steps):
            before = state.masks[:]
            for v in bits(state.apply(taken)):
                for code in bits(before[v] & ~state.masks[v]):
                    self._sources.setdefault((variables[v], code), ids.get(at, 0))
        peeking = peeking_steps(trace, chapter.peeked)
        for step in steps:
            step.peeks = step.at in peeking or bool(chapter.peeked and not step.at)
            if step.at and self.steps:
                step.uses = self._uses(chapter, step, ids[0])
        self.steps += steps
        return steps

    def _uses(self, chapter: Chapter, step: ExplainedStep, opening: int) -> list[int]:
        trace, model = chapter.trace, chapter.trace.model
        used = set(step.uses) - {opening}
        for source, v, codes in trace.grounds(step.at):
            if not source:
                used.update(self._sources.get((model.variables[v], c), 0) for c in bits(codes))
        cited = (c.clue.label for c in trace.steps[step.at].evidence(model).constraints)
        used.update(self._shown_by.get(label, 0) for label in cited)
        return sorted(used - {0})
