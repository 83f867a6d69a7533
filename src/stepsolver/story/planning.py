"""Solves again, taking the shortest argument rather than the lowest level.

The priority loop takes any easy step before a harder one, so it may reach by twenty crumbs what
one pattern gives at once. Here a step is priced by all that a person must read to get to it, and
is taken only within an allowance. That grows until a digit is within it, and then starts afresh.
"""

from collections.abc import Iterator
from dataclasses import replace

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, Solver, Step, Trace
from stepsolver.story.chores import clue_of_chore
from stepsolver.story.revisit import is_reached
from stepsolver.techniques.families.singles import SINGLES, every_single

_LEAST = {Level.BASIC: 2, Level.MEDIUM: 4, Level.HARD: 8}
"""What a step of each level takes to read, at the least. A unit is about three words."""
_GROWTH = 1.5
_HARD_FROM = 12


def planned(solver: Solver, max_level: Level, one_digit: bool = False) -> Trace:
    """From a solver that has only its opening. Above `hard`, a step is a last resort."""
    planner, state = _Planner(solver, min(max_level, Level.HARD)), solver.state
    while state.open and not state.broken and not state.budget.exhausted:
        if not planner.reach_a_digit():
            if (step := solver.find(max_level)) is None:
                break
            step.before = step.before or tuple(state.masks)
            planner.take(step)
        if one_digit and len(solver.steps) > 1 and solver.steps[-1].placed:
            break
    return solver.trace()


class _Planner:
    """A set of steps is a mask in which each has as many bits as it takes to read."""

    def __init__(self, solver: Solver, max_level: Level) -> None:
        self.solver, self.state, self.max_level = solver, solver.state, max_level
        self.told = 0
        """The steps that the digits so far rest on. They cost nothing more."""
        self.size = 0
        self.behind: dict[tuple[int, int] | Constraint, int] = {}
        """By candidate that is gone, or finding: all the steps that it rests on."""
        ranks = range(len(solver.agenda.reach[max_level]))
        self.ranks = [r for r in ranks if solver.agenda.techniques[r].info.id not in SINGLES]
        self.unseen = dict.fromkeys(self.ranks, -1)
        """By technique, the variables that have changed since it last looked."""
        self.offers: dict[int, dict[object, tuple[Step, int, int]]] = {r: {} for r in self.ranks}
        """By technique and site: a step that was too dear, its support and its own length."""

    def reach_a_digit(self) -> bool:
        allowance, opened = _LEAST[Level.BASIC], self.state.open
        while not self.state.broken and not self.state.budget.exhausted:
            took = self._take_singles(allowance) or self._sweep(allowance, Level.MEDIUM)
            if not took and allowance >= _HARD_FROM:
                took = self._sweep(allowance, Level.HARD)
            if self.state.open != opened:
                return True
            if not took:
                is_waiting = any(self.offers.values()) or next(every_single(self.state), None)
                if not is_waiting and allowance >= _HARD_FROM:
                    return False
                allowance = int(allowance * _GROWTH) + 1
        return False

    def take(self, step: Step) -> None:
        support = self._support(step)
        own = self._length(step)
        support |= (1 << own) - 1 << self.size
        self.size += own
        for v, gone in step.removed:
            self.behind.update(((v, code), support) for code in bits(gone))
        self.behind.update(dict.fromkeys(step.facts, support))
        self.told |= support if step.placed else 0
        changed = self.solver.take(step) | mask_of(v for f in step.facts for v in f.variables)
        for rank in self.ranks:
            self.unseen[rank] |= changed

    def _take_singles(self, allowance: int) -> bool:
        priced = [(self._price(self._support(s), 0), s) for s in every_single(self.state)]
        price, step = min(priced, key=lambda pair: pair[0], default=(0, None))
        if step is not None and price <= allowance:
            self.take(step)
        return step is not None and price <= allowance

    def _sweep(self, allowance: int, level: Level) -> bool:
        """Takes what the techniques offer within the allowance, the cheapest first."""
        techniques, cheap = self.solver.agenda.techniques, []
        for rank in self.ranks:
            own = techniques[rank].info.level
            if max(own, Level.MEDIUM) == level and _LEAST[own] <= allowance:
                cheap += self._within(rank, allowance)
        took = False
        for _, step in sorted(cheap, key=lambda pair: pair[0]):
            if not is_reached(step, self.state) and not self.state.broken:
                live = ((v, gone & self.state.masks[v]) for v, gone in step.removed)
                removed = tuple((v, gone) for v, gone in live if gone)
                self.take(
                    step
                    if removed == step.removed
                    else replace(step, removed=removed, settled=None, stated=None)
                )
                took = True
                if step.placed or step.facts:
                    break
        return took

    def _within(self, rank: int, allowance: int) -> Iterator[tuple[int, Step]]:
        offers, is_sited = self.offers[rank], bool(self.solver.agenda.techniques[rank].on)
        for site in [s for s, (step, _, _) in offers.items() if is_reached(step, self.state)]:
            del offers[site]
        if self.unseen[rank] and (is_sited or not offers):
            found = list(self.solver.steps_of(rank, self.unseen[rank]))
            if is_sited or not found:
                self.unseen[rank] = 0
            for step in found:
                site = step.found_at and step.found_at[1]
                offers[site] = step, self._support(step), self._length(step)
        for site, (step, support, own) in list(offers.items()):
            if (price := self._price(support, own)) <= allowance:
                yield price, step

    def _price(self, support: int, own: int) -> int:
        return (support & ~self.told).bit_count() + own

    def _support(self, step: Step) -> int:
        evidence, behind, support = step.evidence(self.state.model), self.behind, 0
        for v, absent in evidence.absent.items():
            if self.state.open >> v & 1 or v >= self.state.model.cell_count:
                for code in bits(absent):
                    support |= behind.get((v, code), 0)
        for constraint in evidence.constraints:
            support |= behind.get(constraint, 0)
        return support

    def _length(self, step: Step) -> int:
        model, level = self.state.model, min(step.technique.level, Level.HARD)
        if step.technique.id in SINGLES or clue_of_chore(step, self.solver.steps[0], model):
            return 0
        return _LEAST[level] + step.inferences - 1
