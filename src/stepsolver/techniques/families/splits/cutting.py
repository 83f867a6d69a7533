"""Cuts a probe down to the inferences that one conclusion needs."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits, is_single, union
from stepsolver.engine import Evidence, Step
from stepsolver.techniques.families.splits.probe import Probe
from stepsolver.techniques.families.splits.reasons import ruled_out
from stepsolver.techniques.geometry import cells_of

_MOST_ENDINGS = 6
_EVIDENCE_WORK = 8


class Proof(NamedTuple):
    """Inferences after a supposition. They may end with a variable that has nothing left."""

    steps: tuple[Step, ...]
    emptied: int | None = None

    @property
    def length(self) -> int:
        return sum(step.inferences for step in self.steps)


class Cutter:
    """Reads a probe that has stopped. Steps before `start` are taken as known."""

    def __init__(self, probe: Probe, start: int = 0) -> None:
        self.probe = probe
        self.model = probe.origin.model
        self.start = start
        self.known = probe.steps[start].before
        self._causes: dict[int, list[tuple[int, int]]] = {}
        self._narrowed: dict[object, Step] = {}
        self._finding = {fact: at for at, step in enumerate(probe.steps) for fact in step.facts}

    def refutation(self, limit: int) -> Proof | None:
        """The shortest way to a clash, if one has at most `limit` inferences."""
        probe, best = self.probe, None
        empty = [v for v, mask in enumerate(probe.state.masks) if not mask]
        empty.sort(key=lambda v: self.known[v].bit_count())
        for v in empty[:_MOST_ENDINGS]:
            if proof := self.cut({v: self.known[v]}, limit):
                best, limit = Proof(proof.steps, v), proof.length - 1
        for clash in probe.clashes[:_MOST_ENDINGS]:
            if proof := self.cut({}, limit, clash):
                best, limit = proof, proof.length - 1
        return best

    def depth(self, v: int, gone: int) -> int:
        """How far into the probe `v` has lost all of `gone`."""
        for at, lost in self._causes_of(v):
            if not (gone := gone & ~lost):
                return at
        return len(self.probe.steps)

    def cut(self, goal: dict[int, int], limit: int, last: Step | None = None) -> Proof | None:
        """Why variables lose the masks of `goal`, or `last` holds, within `limit` inferences."""
        steps = self.probe.steps
        used: dict[int, dict[int, int]] = {self.start: {}}
        facts: list[Constraint] = []
        kept: list[Step] = []

        def keep(step: Step, at: int) -> None:
            kept.append(step)
            evidence = step.settled = step.settled or self._evidence(step, at)
            self._trace_back(evidence.absent, at, used)
            for constraint in evidence.constraints:
                if self._finding.get(constraint, -1) > self.start:
                    facts.append(constraint)
                    used.setdefault(self._finding[constraint], {})

        self._trace_back(goal, len(steps), used)
        if last:
            keep(last, len(steps))
        while len(kept) + len(used) - 1 <= limit:
            at = max(used)
            if at == self.start:
                proof = Proof(tuple(reversed(kept)))
                return proof if proof.length <= limit else None
            keep(self._narrow(at, used.pop(at), facts), at)
        return None

    def _evidence(self, step: Step, at: int) -> Evidence:
        """A filled cell is cited by its digit only where that draws in no further inference."""
        self.probe.state.budget.spent += _EVIDENCE_WORK
        found, domains = step.reason.evidence(step, self.model), self.model.domains
        absent = {v: mask & domains[v] for v, mask in found.absent.items() if mask & domains[v]}
        for v, mask in absent.items():
            filled = v < self.model.cell_count and is_single(step.before[v])
            if filled and (is_single(self.known[v]) or self._needs_placement(v, mask, at)):
                absent[v] = domains[v] & ~step.before[v]
        return Evidence(found.constraints, absent)

    def _needs_placement(self, v: int, mask: int, at: int) -> bool:
        if not (mask := mask & self.known[v]):
            return False
        last = self.depth(v, mask)
        return last < at and any(cell == v for cell, _ in self.probe.steps[last].placed)

    def _narrow(self, at: int, used: dict[int, int], facts: list[Constraint]) -> Step:
        step = self.probe.steps[at]
        losses = step.covered or step.removed
        removed = tuple((v, gone & used[v]) for v, gone in losses if gone & used.get(v, 0))
        concluded = tuple(fact for fact in step.facts if fact in facts)
        key = at, removed, concluded
        if key not in self._narrowed:
            self._narrowed[key] = replace(
                step, removed=removed, facts=concluded, covered=(), settled=None, stated=None
            )
        return self._narrowed[key]

    def _trace_back(self, absent: dict[int, int], at: int, used: dict[int, dict[int, int]]) -> None:
        """Find the steps before `at` that took these candidates, preferring ones already used."""
        steps = self.probe.steps
        for v, mask in absent.items():
            if not (mask := mask & self.known[v]):
                continue
            causes = [cause for cause in self._causes_of(v) if cause[0] < at and cause[1] & mask]
            fresh = mask & ~union(lost for position, lost in causes if position in used)
            # One removal that does all the rest is shorter than several that each do a part.
            causes.sort(
                key=lambda cause: (
                    is_single(fresh) or bool(fresh & ~cause[1] or steps[cause[0]].placed)
                )
            )
            for code in bits(mask):
                able = [position for position, lost in causes if lost >> code & 1]
                source = next((position for position in able if position in used), able[0])
                taken = used.setdefault(source, {})
                taken[v] = taken.get(v, 0) | 1 << code

    @cached_property
    def _touched(self) -> list[int]:
        """By step from the start, the variables that it may rule something out of."""
        found = []
        for step in self.probe.steps[self.start :]:
            touched = cells_of(step.covered or step.removed)
            for v, _ in step.placed:
                touched |= self.model.peers[v] | 1 << v
            found.append(touched)
        return found

    def _causes_of(self, v: int) -> list[tuple[int, int]]:
        """Each step that rules something out of `v`, in order: (position, mask)."""
        if v not in self._causes:
            steps, known = self.probe.steps, self.known[v]
            self.probe.state.budget.spent += 1 + len(steps) // 16
            self._causes[v] = [
                (at, lost)
                for at, touched in enumerate(self._touched, self.start)
                if touched >> v & 1 and (lost := ruled_out(self.model, steps[at], v) & known)
            ]
        return self._causes[v]
