"""A solve as a graph: every removed candidate points to its step, every step to its evidence."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits
from stepsolver.engine.state import Budget, State
from stepsolver.engine.step import Level, Step

MOST_SPLITS = 3
"""A solve with more case splits than this is a search, however short each one is."""


class Trace:
    """Steps in order, and the state that they lead to. Steps are referred to by position.

    The steps of a fork also rest on what was known before the fork: that has no source here.
    """

    def __init__(self, state: State, steps: Sequence[Step]) -> None:
        self.model = state.model
        self.state = state
        self.steps = tuple(steps)

    @property
    def solved(self) -> bool:
        """Every digit is written in. The caller checks that the grid meets the rules."""
        return not self.state.open and not self.state.broken

    @property
    def splits(self) -> int:
        return sum(bool(step.branches) for step in self.steps)

    @property
    def level(self) -> Level:
        if self.splits > MOST_SPLITS:
            return Level.TRIAL
        return max((step.technique.level for step in self.steps), default=Level.BASIC)

    def witness(self, v: int, code: int, at: int) -> int | None:
        """A cell that `v` sees, in which `code` was written before step `at`: the earliest."""
        peers = self.model.peers[v]
        for position, cell in self._written.get(code, ()):
            if position >= at:
                break
            if peers >> cell & 1:
                return cell
        return None

    def written_at(self, v: int, at: int) -> int | None:
        """The step before `at` that wrote a digit in cell `v`."""
        position = self._placing.get(v, at)
        return position if position < at else None

    def source(self, v: int, code: int, at: int) -> int | None:
        """The step before `at` by which `v` is not `code`.

        A digit on the board is plainer than any argument, so a placement is preferred.
        """
        if (written := self.written_at(v, at)) is not None and (v, code) not in self.steps[
            written
        ].placed:
            return written
        if (cell := self.witness(v, code, at)) is not None:
            return self._placing[cell]
        removals = self._removing.get(v, [])
        for position, gone in reversed(removals[: bisect_left(removals, (at, 0))]):
            if gone >> code & 1:
                return position
        return None

    def origin(self, fact: Constraint, at: int) -> int | None:
        """The step before `at` that concluded a fact. None for a clue's own constraint."""
        position = self._concluding.get(fact, at)
        return position if position < at else None

    def uses(self, at: int) -> list[int]:
        """The earlier steps that step `at` rests on."""
        evidence = self.steps[at].evidence(self.model)
        found = {self.origin(constraint, at) for constraint in evidence.constraints}
        for v, absent in evidence.absent.items():
            found.update(self.source(v, code, at) for code in bits(absent))
        return sorted(position for position in found if position is not None)

    def needed(self, goals: Iterable[int]) -> list[Step]:
        """The goal steps and those they rest on, each cut to the conclusions that are used.

        In a broken trace, the last step as a goal also keeps what emptied a variable.
        """
        wanted = set(goals)
        removals: dict[int, dict[int, int]] = {position: {} for position in wanted}
        facts: set[Constraint] = set()

        def need(v: int, absent: int, at: int) -> None:
            for code in bits(absent):
                if (position := self.source(v, code, at)) is not None:
                    used = removals.setdefault(position, {})
                    used[v] = used.get(v, 0) | 1 << code

        last = len(self.steps) - 1
        if last in wanted and (empty := self.emptied) is not None:
            need(empty, self.model.domains[empty], last + 1)
        kept = []
        for at in range(max(wanted, default=-1), -1, -1):
            if at not in removals:
                continue
            step, used = self.steps[at], removals[at]
            ruled_out = step.covered or step.removed
            removed = tuple((v, g & used[v]) for v, g in ruled_out if g & used.get(v, 0))
            concluded = tuple(fact for fact in step.facts if fact in facts)
            if removed or concluded or step.placed or step.broken:
                cut = step.narrowed(removed, concluded)
                if not step.moved or step.evidence(self.model).covers(cut.evidence(self.model)):
                    step = cut
            kept.append(step)
            evidence = step.evidence(self.model)
            for v, absent in evidence.absent.items():
                need(v, absent, at)
            for constraint in evidence.constraints:
                if (position := self.origin(constraint, at)) is not None:
                    facts.add(constraint)
                    removals.setdefault(position, {})
        return kept[::-1]

    @property
    def emptied(self) -> int | None:
        """A variable with no candidate left, unless a step already says what is broken."""
        if not self.state.broken or (self.steps and self.steps[-1].broken):
            return None
        return self.state.masks.index(0)

    def replayed(self, steps: Sequence[Step]) -> "Trace":
        """The trace of some of these steps, from the empty board."""
        state = State(self.model, Budget(self.state.budget.limit))
        state.budget.spent = self.state.budget.spent
        for step in steps:
            state.apply(step)
        return Trace(state, steps)

    @cached_property
    def _placing(self) -> dict[int, int]:
        placing: dict[int, int] = {}
        for position, step in enumerate(self.steps):
            for v, _ in step.placed:
                placing.setdefault(v, position)
        return placing

    @cached_property
    def _written(self) -> dict[int, list[tuple[int, int]]]:
        written: dict[int, list[tuple[int, int]]] = {}
        for position, step in enumerate(self.steps):
            for v, digit in step.placed:
                written.setdefault(digit, []).append((position, v))
        return written

    @cached_property
    def _removing(self) -> dict[int, list[tuple[int, int]]]:
        removing: dict[int, list[tuple[int, int]]] = {}
        for position, step in enumerate(self.steps):
            for v, gone in step.covered or step.removed:
                removing.setdefault(v, []).append((position, gone))
        return removing

    @cached_property
    def _concluding(self) -> dict[Constraint, int]:
        steps = reversed(list(enumerate(self.steps)))
        return {fact: position for position, step in steps for fact in step.facts}
