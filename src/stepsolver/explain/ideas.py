"""A told trace as ideas in words: each has a title, a place to look and one paragraph."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby

from stepsolver.constraints import Clue, Constraint
from stepsolver.engine import Level, LevelName, Trace
from stepsolver.explain.english.paragraph import paragraph, sole_clue
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import capitalised, listing, plural
from stepsolver.explain.passing import in_passing, said_by
from stepsolver.explain.steps import cells_of, focus
from stepsolver.statements import Claim, Statement
from stepsolver.story.chores import count_chores, source_of_chore
from stepsolver.story.ideas import group, is_filling, is_last_doubt, key_step
from stepsolver.story.letters import is_carried, letters_at
from stepsolver.story.telling import statements_at
from stepsolver.techniques.families.singles import SINGLES, HiddenSingle

SINGLES_TITLE = "Singles"
_WORD = re.compile(r"[A-Za-z]\w*")


@dataclass(frozen=True)
class Idea:
    title: str
    text: str
    look: list[str]
    steps: list[int]
    """Their ids."""
    level: LevelName
    at: list[int] = field(repr=False, compare=False, metadata={"json": False})
    """Their positions in the trace."""


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


class Narrator:
    """Tells the ideas of one trace. Its chores are assumed, and named where they are first used."""

    def __init__(
        self, trace: Trace, first_id: int, last: tuple[Statement, ...] | None = None
    ) -> None:
        """A hint argues its last step in full, by these statements. It has no titles above it."""
        self.trace, self.first_id = trace, first_id
        self._argued = {} if last is None else {len(trace.steps) - 1: last}
        self.chores = range(1, min(count_chores(trace) + 1, len(trace.steps) - len(self._argued)))
        last_two = {at - n for at in self._argued for n in range(1 + is_last_doubt(trace, at - 1))}
        self._is_filling = cache(lambda at: at not in last_two and is_filling(trace, at))
        self._chores_used: dict[int, dict[int, tuple[Constraint, int]]] = {}
        """By step and variable, the chores that it is the first to lean on."""
        named: set[Clue] = set()
        for at in range(self.chores.stop, len(trace.steps)) if self.chores else ():
            grounds = [] if self._is_filling(at) else trace.grounds(at)
            losses = (loss for loss in grounds if loss[0] in self.chores)
            used = {v: (source_of_chore(trace, s, v), codes) for s, v, codes in losses}
            self._chores_used[at] = {v: use for v, use in used.items() if use[0].clue not in named}
            named.update(c.clue for c, _ in used.values())
        self._alone = cache(lambda at: count_words(self.text([at])))
        self._taught: set[type[Claim]] | None = None
        self._numbers: dict[int, int] = {}
        """By position, the number of its idea."""

    def groups(self) -> list[list[int]]:
        return group(self.trace, len(self.chores) + 1, lambda some: sum(map(self._alone, some)))

    def ideas(self, groups: Sequence[list[int]], first_number: int = 1) -> list[Idea]:
        self._numbers = {at: n for n, some in enumerate(groups, first_number) for at in some}
        self._taught = set()
        return [self.idea(some) for some in groups]

    def idea(self, positions: list[int]) -> Idea:
        trace, model = self.trace, self.trace.model
        key = key_step(trace, positions)
        clue = self._subject(positions)
        return Idea(
            self._title(positions, key, clue),
            self.text(positions, None if self._argued else clue),
            cells_of(model, focus(statements_at(trace, key), model)),
            [at + self.first_id for at in positions],
            trace.steps[key].technique.level.label,
            positions,
        )

    def pencilling(self) -> Idea:
        """Says that the chores are assumed."""
        trace, positions = self.trace, list(self.chores)
        cited = (trace.steps[at].evidence(trace.model).constraints for at in positions)
        clues = {c.clue for some in cited for c in some}
        nouns = {c.naming.noun if c.naming else "" for c in clues if not c.is_house}
        what = "clues" if "" in nouns or len(nouns) > 3 else listing(map(plural, sorted(nouns)))
        look = cells_of(trace.model, (v for at in positions for v in trace.steps[at].changed))
        text, ids = (
            f"Pencil in what the {what} each allow.",
            [at + self.first_id for at in positions],
        )
        return Idea("Chores", text, look, ids, Level.BASIC.label, positions)

    def text(self, positions: Sequence[int], clue: Clue | None = None) -> str:
        trace, sentences = self.trace, list[str]()
        voice = Voice(trace.model, True, lambda fact: self._source(fact, positions))
        voice.taught = set() if self._taught is None else self._taught
        just_said: list[Claim] = []
        last_clue = clue
        spoken = [at for at in positions if at in self._argued or not is_carried(trace, at)]
        for fills, run in groupby(spoken, self._is_filling):
            if fills:
                listed = ", ".join(self._fillings(list(run), voice))
                sentences.append(f"Then {listed}." if sentences else f"{listed}.")
                just_said, last_clue = [], None
                continue
            for at in run:
                unnamed = self._chores_used.get(at, {})
                statements, continues = in_passing(
                    trace, at, self._argued.get(at, statements_at(trace, at)), just_said, unnamed
                )
                own = sole_clue(statements)
                voice.heading = clue if own is clue and last_clue is clue else None
                voice.named = {last_clue} if last_clue and last_clue is own else set()
                voice.previous = ()
                sentences.append(paragraph(statements, voice, continues))
                just_said, last_clue = just_said + said_by(statements), own
        return "".join(_joined(sentences))

    def _fillings(self, run: list[int], voice: Voice) -> Iterator[str]:
        """A step that takes a cell's last doubt stands for the single after it."""
        steps = self.trace.steps
        for at in (at for at in run if at - 1 not in run or steps[at - 1].placed):
            step = steps[at]
            placed = step.placed or steps[at + 1].placed
            letters = {v: f"={letter}" for v, letter in letters_at(self.trace, at).items()}
            digits = ", ".join(f"{voice.places([v])}{letters.get(v, '')}={d}" for v, d in placed)
            clues = [c for c in step.evidence(voice.model).constraints if not c.clue.is_house]
            if isinstance(step.reason, HiddenSingle):
                yield f"{digits} ({step.reason.house.clue.name})"
            else:
                yield f"{digits} ({voice.tags(clues, step.changed)})" if clues else digits

    def _source(self, fact: Constraint | Claim, positions: Sequence[int]) -> str | None:
        origin = self.trace.origin(fact, positions[-1]) if isinstance(fact, Constraint) else None
        if origin in positions:
            return "above"
        return None if origin is None else f"idea {self._numbers.get(origin, 0)}"

    def _subject(self, positions: Sequence[int]) -> Clue | None:
        """The clue that an idea is about: that of its key step, if it also opens with it."""
        argued = [at for at in positions if not self._is_filling(at)]
        if (
            positions[0] not in argued
            or self.trace.steps[key_step(self.trace, argued)].technique.level > Level.MEDIUM
        ):
            return None
        ends = (argued[0], key_step(self.trace, argued))
        first, key = (sole_clue(statements_at(self.trace, at)) for at in ends)
        return first if first is key else None

    def _title(self, positions: Sequence[int], key: int, clue: Clue | None) -> str:
        steps = [self.trace.steps[at] for at in positions]
        technique = self.trace.steps[key].technique
        if clue is not None:
            return capitalised(clue.name.removeprefix("the "))
        if all(step.technique.id in SINGLES and step.placed for step in steps):
            return SINGLES_TITLE
        if technique.level == Level.BASIC and len({step.technique for step in steps}) > 1:
            return "Filling in" if any(step.placed for step in steps) else "Pencil marks"
        return (
            technique.name
            if technique.level < Level.HARD
            else f"{technique.name} ({technique.level})"
        )


def _joined(paragraphs: Sequence[str]) -> list[str]:
    """A split has lines of its own, so it starts on one."""
    between = ["\n" if "\n" in text else " " for text in paragraphs[1:]]
    return [part for pair in zip(["", *between], paragraphs, strict=False) for part in pair]
