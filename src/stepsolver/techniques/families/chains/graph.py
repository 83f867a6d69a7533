"""Finds the shortest chains, by following every candidate's consequences at once."""

from collections.abc import Iterator
from typing import NamedTuple

from stepsolver.constraints.bits import mask_of
from stepsolver.engine import State
from stepsolver.techniques.families.chains.almost_locked import AlmostLocked, almost_locked_sets
from stepsolver.techniques.families.chains.combinations import ClueLinks, Combined
from stepsolver.techniques.families.chains.links import Choice, Weak, choices

MOST_STRONG_LINKS = 8
"""With the weak links between them, and one to close a loop, that is sixteen."""
_MOST_STATEMENTS = 6000

Wave = dict[int, int]
"""By statement, the candidates that first imply it through so many strong links."""


class Strong(NamedTuple):
    """If `off` is false, `on` is true."""

    off: int
    on: int
    source: Choice | AlmostLocked | Combined


class Graph:
    """Strong links that only known can enter are listed beforehand.

    Where clues bar candidates, a choice can be cut in too many ways, so cuts are found as needed.
    """

    def __init__(self, state: State, with_sets: bool = False, with_clues: bool = False) -> None:
        self.budget = state.budget
        self.weak = weak = Weak(state)
        self.choices = choices(state, weak)
        self._clues = ClueLinks(state, weak) if with_clues else None
        self._exits: dict[int, dict[int, Choice | AlmostLocked]] = {}
        """The listed links: by what is false, what is then true."""
        for choice in self.choices:
            if not choice.candidates & weak.linked:
                for one, other in weak.layout.halves(choice.candidates, weak.live):
                    self._exits.setdefault(one, {})[other] = choice
                    self._exits.setdefault(other, {})[one] = choice
        for als in almost_locked_sets(state) if with_sets else ():
            self._list_set(als)
        self._entries: dict[int, list[int]] = {}
        """The keys of `_exits`, by their highest candidate."""
        for entry in self._exits:
            self._entries.setdefault(entry.bit_length() - 1, []).append(entry)
        self._tops = mask_of(self._entries)
        self._cuttable = [c.candidates for c in self.choices[::-1] if c.candidates & weak.linked]
        self._entered: dict[int, list[int]] = {}
        self._left: dict[int, list[int]] = {}
        self._waves: list[Wave] = [{1 << index: 1 << index for index in weak.by_index}]
        self.budget.spent += len(weak.by_index) // 3 + len(self._exits) // 4

    def _list_set(self, als: AlmostLocked) -> None:
        parts = [part for part in als.parts if self.weak[part]]
        for entry in parts if len(parts) > 1 else ():
            exits = self._exits.setdefault(entry, {})
            for part in parts:
                if part not in exits and part != entry:
                    exits[part] = als

    def refuted(self) -> dict[int, int]:
        """The ends of the shortest chains, each with the candidates that it refutes."""
        weak, reached = self.weak, dict(self._waves[0])
        for _ in range(MOST_STRONG_LINKS):
            wave = {}
            for statement, sources in self._implied(self._waves[-1]).items():
                known = reached.get(statement, 0)
                if fresh := sources & ~known:
                    wave[statement] = fresh
                    reached[statement] = known | fresh
            self._waves.append(wave)
            ends = {end: hit for end, sources in wave.items() if (hit := sources & weak[end])}
            if ends or not wave or len(reached) > _MOST_STATEMENTS or self.budget.exhausted:
                return ends
        return {}

    def chain(self, candidate: int, end: int) -> list[Strong]:
        """The strong links from a refuted candidate to an end, by the plainest statements."""
        found = []
        for wave in reversed(self._waves[:-1]):
            first = wave is self._waves[0]
            held = [candidate] if first else [s for s, by in wave.items() if by & candidate]
            ways = ((statement, link) for statement in held for link in self._links(statement, end))
            end, link = min(ways, key=lambda way: way[0].bit_count() + bulk(way[1]))
            found.append(link)
        return found[::-1]

    def _implied(self, wave: Wave) -> Wave:
        implied: Wave = {}
        entered: Wave = {}
        if len(self._waves) == 1:
            # Barring is mutual, so the candidates that enter a link are those that it bars.
            entered = {entry: self.weak[entry] for entry in self._exits}
        else:
            for statement, sources in wave.items():
                for entry in self._entering(statement):
                    entered[entry] = entered.get(entry, 0) | sources
        for entry, sources in entered.items():
            for after in self._exits[entry]:
                implied[after] = implied.get(after, 0) | sources
        for statement, sources in wave.items() if self._cuttable or self._clues else ():
            for after in self._leaving(statement):
                implied[after] = implied.get(after, 0) | sources
        self.budget.spent += len(wave) // 3 + len(entered) // 3
        return implied

    def _entering(self, statement: int) -> list[int]:
        """The listed links whose one side a statement bars."""
        if (found := self._entered.get(statement)) is None:
            found = self._entered[statement] = []
            barred = self.weak[statement]
            spared, rest = ~barred, barred & self._tops
            while rest:
                top = rest.bit_length() - 1
                rest ^= 1 << top
                for entry in self._entries[top]:
                    if not entry & spared:
                        found.append(entry)
        return found

    def _leaving(self, statement: int) -> list[int]:
        """What is left of each other choice, and each clue, that a statement cuts into."""
        if (found := self._left.get(statement)) is None:
            weak = self.weak
            barred = weak[statement]
            spared = ~barred
            left = [each & spared for each in self._cuttable if each & barred]
            if self._clues:
                left += [on for _, exits in self._clues.exits(barred) for on in exits]
            # A statement that bars nothing new leads nowhere new.
            found = self._left[statement] = [on for on in left if on and weak[on] & spared]
            self.budget.spent += 2 + barred.bit_count() // 4
        return found

    def _links(self, statement: int, after: int) -> Iterator[Strong]:
        for entry in self._entering(statement):
            if source := self._exits[entry].get(after):
                yield Strong(entry, after, source)
        if after not in self._left.get(statement, ()):
            return
        barred = self.weak[statement]
        spared, linked = ~barred, self.weak.linked
        for choice in self.choices:
            if choice.candidates & spared == after and choice.candidates & linked:
                yield Strong(choice.candidates & barred, after, choice)
        if clues := self._clues:
            for clue, exits in clues.exits(barred):
                if after in exits:
                    off, combined = clues.source(clue, exits[after], after)
                    yield Strong(off, after, combined)


def bulk(link: Strong) -> int:
    """How much there is to read in a link."""
    size = (link.off | link.on).bit_count()
    if isinstance(link.source, AlmostLocked):
        return size + 2 * link.source.cells.bit_count()
    if isinstance(link.source, Combined):
        return size + (1 + link.source.cases) * len(link.source.part.variables)
    return size
