"""A solve as a graph: every removed candidate points to its step, every step to its evidence."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property, reduce
from operator import or_

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits
from stepsolver.engine.state import Budget, State
from stepsolver.engine.step import Level, Step

MOST_SPLITS = 3
"""A solve with more case splits than this is a search, however short each one is."""

Loss = tuple[int, int, int]
"""(step, variable, mask of the candidates that the step took from it)."""


class Trace:
    """Steps in order, and the state that they lead to. Steps are referred to by position.

    The steps of a fork also rest on what was known before the fork: that has no source here.
    """

    def __init__(self, state: State, steps: Sequence[Step]) -> None:
        self.model = state.model
        self.state = state
        self.steps = tuple(steps)
        self._grounds: dict[int, list[Loss]] = {}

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
        position, cell = self._sightings[code].get(v, (at, None))
        return cell if position < at else None

    def seen(self, v: int, codes: int, at: int) -> int:
        """Those of some codes that `v` sees written on the board before step `at`."""
        sightings = self._sightings
        for code in bits(codes):
            if not (sighting := sightings[code].get(v)) or sighting[0] >= at:
                codes ^= 1 << code
        return codes

    def written_at(self, v: int, at: int) -> int | None:
        """The step before `at` that wrote a digit in cell `v`."""
        position = self._placing.get(v, at)
        return position if position < at else None

    def losses(self, absent: Mapping[int, int], at: int) -> list[Loss]:
        """The steps before `at` by which some variables lack some candidates (masks).

        A digit on the board is plainer than any argument, so a placement is preferred.
        """
        found, placing, sightings = [], self._placing, self._sightings
        for v, codes in absent.items():
            if (written := placing.get(v, at)) < at and (others := codes & ~self._digit_bits[v]):
                found.append((written, v, others))
                codes ^= others
            for code in bits(codes):
                if (sighting := sightings[code].get(v)) and sighting[0] < at:
                    found.append((sighting[0], v, 1 << code))
                    codes ^= 1 << code
            if codes:
                for position, gone in reversed(self._removing.get(v, ())):
                    if position < at and gone & codes:
                        found.append((position, v, gone & codes))
                        codes &= ~gone
        return found

    def grounds(self, at: int) -> list[Loss]:
        """The losses that step `at` rests on."""
        if at not in self._grounds:
            self._grounds[at] = self.losses(self.steps[at].evidence(self.model).absent, at)
        return self._grounds[at]

    def source(self, v: int, code: int, at: int) -> int | None:
        """The step before `at` by which `v` is not `code`."""
        return next((position for position, _, _ in self.losses({v: 1 << code}, at)), None)

    def origin(self, fact: Constraint, at: int) -> int | None:
        """The step before `at` that concluded a fact. None for a clue's own constraint."""
        position = self._concluding.get(fact, at)
        return position if position < at else None

    def uses(self, at: int) -> list[int]:
        """The earlier steps that step `at` rests on."""
        return sorted({position for position, _, _ in self.grounds(at)} | self.findings_used(at))

    def findings_used(self, at: int) -> set[int]:
        """The earlier steps whose facts step `at` cites."""
        cited = self.steps[at].evidence(self.model).constraints if self._concluding else ()
        return {position for c in cited if (position := self.origin(c, at)) is not None}

    def support(self, goals: Iterable[int]) -> set[int]:
        """The goal steps and those that they rest on, whole."""
        wanted = set(goals)
        if len(self.steps) - 1 in wanted and (empty := self.emptied) is not None:
            lost = self.losses({empty: self.model.domains[empty]}, len(self.steps))
            wanted.update(position for position, _, _ in lost)
        last = max(wanted, default=0)
        first = next((at for at in range(last) if at not in wanted), last)
        for at in range(last, first, -1):
            if at in wanted:
                wanted.update(self.uses(at))
        return wanted

    def needed(self, goals: Iterable[int]) -> list[Step]:
        """The goal steps and those they rest on, each cut to the conclusions that are used.

        In a broken trace, the last step as a goal also keeps what emptied a variable.
        """
        wanted = set(goals)
        removals: dict[int, dict[int, int]] = {position: {} for position in wanted}
        facts: set[Constraint] = set()

        def need(losses: list[Loss]) -> None:
            for position, v, codes in losses:
                used = removals.setdefault(position, {})
                used[v] = used.get(v, 0) | codes

        last = len(self.steps) - 1
        if last in wanted and (empty := self.emptied) is not None:
            need(self.losses({empty: self.model.domains[empty]}, last + 1))
        # Opening goals that only place digits stay whole, so their evidence can wait.
        plain = 0
        while plain in wanted and _only_places(self.steps[plain]):
            plain += 1
        # If every placement is kept anyway, only the removals need to be traced.
        placing = (at for at, step in enumerate(self.steps) if step.placed)
        struck = self._struck if wanted.issuperset(placing) else None
        kept = []
        for at in range(max(wanted, default=-1), plain - 1, -1):
            if at not in removals:
                continue
            step, used = self.steps[at], removals[at]
            ruled_out = step.covered or step.removed
            removed = tuple([(v, g & used[v]) for v, g in ruled_out if g & used.get(v, 0)])
            concluded = tuple([fact for fact in step.facts if fact in facts])
            # What the reader has on the board at the start stays there.
            if at and (removed or concluded or step.placed or step.broken):
                cut = step.narrowed(removed, concluded)
                if not step.moved or step.evidence(self.model).covers(cut.evidence(self.model)):
                    step = cut
            kept.append(step)
            evidence = step.evidence(self.model)
            absent = evidence.absent
            if struck is not None:
                absent = {v: absent[v] & struck[v] for v in absent.keys() & struck.keys()}
            need(self.losses(absent, at))
            for constraint in evidence.constraints:
                if (position := self.origin(constraint, at)) is not None:
                    facts.add(constraint)
                    removals.setdefault(position, {})
        return [*self.steps[:plain], *reversed(kept)]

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
        if tuple(steps) != self.steps:
            return Trace(state, steps)
        # The look-ups depend on the steps alone.
        twin = copy(self)
        twin.state = state
        return twin

    @cached_property
    def _placing(self) -> dict[int, int]:
        placing: dict[int, int] = {}
        for position, step in enumerate(self.steps):
            for v, _ in step.placed:
                placing.setdefault(v, position)
        return placing

    @cached_property
    def _digit_bits(self) -> dict[int, int]:
        return {v: 1 << digit for step in reversed(self.steps) for v, digit in step.placed}

    @cached_property
    def _sightings(self) -> "_Sightings":
        return _Sightings(self.steps, self.model.peers)

    @cached_property
    def _removing(self) -> dict[int, list[tuple[int, int]]]:
        removing: dict[int, list[tuple[int, int]]] = {}
        for position, step in enumerate(self.steps):
            for v, gone in step.covered or step.removed:
                removing.setdefault(v, []).append((position, gone))
        return removing

    @cached_property
    def _struck(self) -> dict[int, int]:
        """By variable, all that steps remove from it."""
        return {v: reduce(or_, (gone for _, gone in each)) for v, each in self._removing.items()}

    @cached_property
    def _concluding(self) -> dict[Constraint, int]:
        steps = reversed(list(enumerate(self.steps)))
        return {fact: position for position, step in steps for fact in step.facts}


class _Sightings(dict[int, dict[int, tuple[int, int]]]):
    """By digit and cell, the first copy that the cell sees: (step, its cell). Made on demand."""

    def __init__(self, steps: Sequence[Step], peers: Sequence[int]) -> None:
        self._peers = peers
        self._copies: dict[int, list[tuple[int, int]]] = {}
        for position, step in enumerate(steps):
            for v, digit in step.placed:
                self._copies.setdefault(digit, []).append((position, v))

    def __missing__(self, digit: int) -> dict[int, tuple[int, int]]:
        copies = reversed(self._copies.get(digit, ()))
        self[digit] = {peer: each for each in copies for peer in bits(self._peers[each[1]])}
        return self[digit]


def _only_places(step: Step) -> bool:
    return not (step.removed or step.covered or step.facts)
