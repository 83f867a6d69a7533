"""Finds the shortest chains, by following every candidate's consequences at once."""

from collections.abc import Iterator
from typing import NamedTuple

from stepsolver.constraints.bits import bits
from stepsolver.engine import State
from stepsolver.techniques.families.chains.almost_locked import AlmostLocked, almost_locked_sets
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
    source: Choice | AlmostLocked


class Graph:
    def __init__(self, state: State, with_sets: bool) -> None:
        self.budget = state.budget
        self.weak = weak = Weak(state)
        self.choices = choices(state, weak)
        self._holding = dict.fromkeys(weak.by_index, 0)
        """By candidate, the choices that have it, as a mask."""
        for number, choice in enumerate(self.choices):
            for index in bits(choice.candidates):
                self._holding[index] |= 1 << number
        self._next: dict[int, tuple[list[int], list[int]]] = {}
        self._exits: dict[int, dict[int, AlmostLocked]] = {}
        """By one digit's candidates in an almost locked set, each other digit's."""
        self._entries: dict[int, list[int]] = {}
        """The keys of `_exits`, by their highest candidate."""
        for als in almost_locked_sets(state) if with_sets else ():
            self._add_set(state, als)
        self._waves: list[Wave] = [{1 << index: 1 << index for index in weak.by_index}]
        self.budget.spent += len(weak.by_index) // 2

    def _add_set(self, state: State, als: AlmostLocked) -> None:
        weak = self.weak
        parts = [weak.layout.of_digit(d, state.places[d] & als.cells) for d in bits(als.digits)]
        parts = [part for part in parts if weak[part]]
        for entry in parts:
            if entry not in self._exits:
                self._exits[entry] = {}
                self._entries.setdefault(entry.bit_length() - 1, []).append(entry)
            for part in parts:
                if part != entry:
                    self._exits[entry].setdefault(part, als)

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
            if ends or not wave or len(reached) > _MOST_STATEMENTS:
                return ends
        return {}

    def chain(self, candidate: int, end: int) -> list[Strong]:
        """The strong links from a refuted candidate to an end, by the plainest statements."""
        found = []
        for wave in reversed(self._waves[:-1]):
            ways = (
                (statement, link)
                for statement, sources in wave.items()
                if sources & candidate
                for link in self._links(statement, end)
            )
            end, link = min(ways, key=lambda way: way[0].bit_count() + bulk(way[1]))
            found.append(link)
        return found[::-1]

    def _implied(self, wave: Wave) -> Wave:
        implied: Wave = {}
        entered: Wave = {}
        for statement, sources in wave.items():
            direct, entries = self._next.get(statement) or self._explore(statement)
            for after in direct:
                implied[after] = implied.get(after, 0) | sources
            for entry in entries:
                entered[entry] = entered.get(entry, 0) | sources
        for entry, sources in entered.items():
            for after in self._exits[entry]:
                implied[after] = implied.get(after, 0) | sources
        self.budget.spent += len(wave) // 3 + len(entered) // 3
        return implied

    def _explore(self, statement: int) -> tuple[list[int], list[int]]:
        """What is left of each choice that a statement cuts into, and the sets that it enters."""
        weak = self.weak
        barred = rest = weak[statement]
        spared, touched, entries = ~barred, 0, []
        while rest:
            index = rest.bit_length() - 1
            rest ^= 1 << index
            touched |= self._holding[index]
            if index in self._entries:
                entries += [entry for entry in self._entries[index] if not entry & spared]
        direct = []
        while touched:
            number = touched.bit_length() - 1
            touched ^= 1 << number
            left = self.choices[number].candidates & spared
            # A statement that bars nothing new leads nowhere new.
            if left and weak[left] & spared:
                direct.append(left)
        self.budget.spent += 2 + barred.bit_count() // 4
        self._next[statement] = direct, entries
        return direct, entries

    def _links(self, statement: int, after: int) -> Iterator[Strong]:
        direct, entries = self._next[statement]
        if after in direct:
            barred = self.weak[statement]
            for number in bits(self._holding[after.bit_length() - 1]):
                choice = self.choices[number]
                if choice.candidates & ~barred == after:
                    yield Strong(choice.candidates & barred, after, choice)
        for entry in entries:
            if als := self._exits[entry].get(after):
                yield Strong(entry, after, als)


def bulk(link: Strong) -> int:
    """How much there is to read in a link."""
    size = (link.off | link.on).bit_count()
    return (
        size + 2 * link.source.cells.bit_count() if isinstance(link.source, AlmostLocked) else size
    )
