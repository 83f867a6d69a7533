"""A told trace as ideas in words: each has a title, a place to look and one paragraph."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import groupby, takewhile

from stepsolver.constraints import Clue, Constraint, Sum
from stepsolver.engine import Level, LevelName, Trace
from stepsolver.explain.english.paragraph import paragraph, sole_clue
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.english.words import listing, plural
from stepsolver.explain.fillings import fillings
from stepsolver.explain.joining import Told, is_sweeping, joined, run_on, with_digits
from stepsolver.explain.passing import in_passing, said_by
from stepsolver.explain.steps import cells_of, focus
from stepsolver.explain.titles import subject, title
from stepsolver.statements import Among, Claim, Statement
from stepsolver.story.chores import count_chores, source_of_chore
from stepsolver.story.ideas import group, is_filling, is_last_doubt, key_step
from stepsolver.story.letters import is_carried, lettering_at
from stepsolver.story.telling import statements_at
from stepsolver.techniques.families.singles import HiddenSingle, NakedSingle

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
        self._length = cache(self._words_of)
        self._taught: set[type[Claim]] | None = None
        self._short_names: dict[int, str] = {}
        self._numbers: dict[int, int] = {}
        """By position, the number of its idea."""

    def _words_of(self, run: tuple[int, ...]) -> int:
        """Of steps by one technique, which may be told as one."""
        reason = self.trace.steps[run[0]].reason
        if isinstance(reason, NakedSingle | HiddenSingle) and all(map(self._is_filling, run)):
            return len(run) * (1 + isinstance(reason, HiddenSingle))
        return count_words(self.text(run))

    def groups(self) -> list[list[int]]:
        def words(some: Sequence[int]) -> int:
            runs = groupby(some, lambda at: self.trace.steps[at].technique.id)
            return sum(self._length(tuple(run)) for _, run in runs)

        return group(self.trace, len(self.chores) + 1, words)

    def ideas(self, groups: Sequence[list[int]], first_number: int = 1) -> list[Idea]:
        self._numbers = {at: n for n, some in enumerate(groups, first_number) for at in some}
        self._taught, self._short_names = set(), {}
        return [self.idea(some) for some in groups]

    def idea(self, positions: list[int]) -> Idea:
        trace, model = self.trace, self.trace.model
        key = key_step(trace, positions)
        clue = subject(trace, positions, [at for at in positions if not self._is_filling(at)])
        return Idea(
            title(trace, positions, clue),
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
        text = f"Pencil in what the {what} each allow."
        if not trace.model.houses:
            text = "Pencil in what each tile alone allows."
        ids = [at + self.first_id for at in positions]
        return Idea("Chores", text, look, ids, Level.BASIC.label, positions)

    def text(self, positions: Sequence[int], clue: Clue | None = None) -> str:
        trace, sentences = self.trace, list[str]()
        voice = Voice(trace.model, True, lambda fact: self._source(fact, positions))
        if self._taught is not None:
            voice.short_names = self._short_names
        voice.taught = set() if self._taught is None else self._taught
        spoken = [at for at in positions if at in self._argued or not is_carried(trace, at)]
        concluded: set[int] = set()
        for fills, steps in groupby(spoken, self._is_filling):
            run = list(steps)
            if not fills:
                told = self._together(run, spoken, concluded)
                sentences += self._paragraphs(told, voice, None if sentences else clue)
            elif listed := ", ".join(fillings(trace, run, voice, concluded)):
                sentences.append(f"Then {listed}." if sentences else f"{listed}.")
                voice.previous, voice.shown = (), set()
        return "".join(_joined(sentences))

    def _together(self, run: list[int], idea: list[int], concluded: set[int]) -> list[Told]:
        """Adds to `concluded` the cells whose digits it gives."""
        trace, heard, told = self.trace, list[list[Claim]](), list[Told]()
        after = takewhile(self._is_filling, idea[idea.index(run[-1]) + 1 :])
        singles = [at for at in after if isinstance(trace.steps[at].reason, NakedSingle)]
        for at in run:
            own, unnamed = statements_at(trace, at), self._chores_used.get(at, {})
            said, continues = in_passing(trace, at, self._argued.get(at, own), heard, unnamed)
            # Like steps are told as one, and are kept in mind as one.
            is_alike = told and trace.steps[at].technique == trace.steps[at - 1].technique
            is_brief = all(s.silent or isinstance(s.claim, Among) for s in said)
            heard.append((heard.pop() if is_alike and is_brief else []) + said_by(said))
            told.append(Told((at,), said, (sole_clue(own),), continues))
        if singles:
            left, lettered = trace.steps[run[-1] + 1].before, lettering_at(trace, run[-1]).letters
            placed = (each for at in singles for each in trace.steps[at].placed)
            digits = {v: d for v, d in placed if left[v] == 1 << d and v not in lettered}
            told[-1], cells = with_digits(told[-1], digits)
            concluded |= cells
        # A clue's case that has settled may leave a sum of one cell.
        facts = (fact for at in run for fact in trace.steps[at].facts if isinstance(fact, Sum))
        concluded.update(
            f.variables[0] for f in facts if f.coefficients == (1,) and f.low == f.high
        )
        for number, at in enumerate(run if idea[1:] else ()):
            users, near = self._users[at], self._users[at].intersection(idea)
            is_local = near and near == users and users.isdisjoint(self._argued)
            # In a walkthrough, a later idea recalls the few losses that it needs.
            if is_local or (not self._argued and is_sweeping(told[number])):
                told[number:] = run_on(told[number:], trace, near)
        return list(joined(told, trace))

    def _paragraphs(self, run: list[Told], voice: Voice, heading: Clue | None) -> Iterator[str]:
        last_clue = heading
        for told in run:
            voice.heading = heading if told.clue is heading and last_clue is heading else None
            voice.named = {last_clue} if last_clue and last_clue is told.clue else set()
            # On a chart one tile leads to the next, so a pronoun may go on from the last step.
            voice.previous = voice.previous if not self.trace.model.houses else ()
            if text := paragraph(told.statements, voice, told.continues):
                yield text
            last_clue = told.clue

    @cached_property
    def _users(self) -> dict[int, set[int]]:
        """By step, the later ones that rest on it."""
        users: dict[int, set[int]] = {at: set() for at in range(len(self.trace.steps))}
        for at in users:
            for used in self.trace.uses(at):
                users[used].add(at)
        return users

    def _source(self, fact: Constraint | Claim, positions: Sequence[int]) -> str | None:
        origin = self.trace.origin(fact, positions[-1]) if isinstance(fact, Constraint) else None
        if origin in positions:
            return "above"
        return None if origin is None else f"idea {self._numbers.get(origin, 0)}"


def _joined(paragraphs: Sequence[str]) -> list[str]:
    """A split has lines of its own, so it starts on one."""
    between = ["\n" if "\n" in text else " " for text in paragraphs[1:]]
    return [part for pair in zip(["", *between], paragraphs, strict=False) for part in pair]
