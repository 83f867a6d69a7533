"""The priority loop: always take the easiest step."""

from collections.abc import Iterator

from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine.agenda import Agenda
from stepsolver.engine.state import EXPERT_WORDS, WORK_BUDGET, Budget, State
from stepsolver.engine.step import Level, Step
from stepsolver.engine.technique import Technique
from stepsolver.engine.trace import Trace
from stepsolver.watching import current_watch


class Solver:
    """One solve in progress. `techniques` come easiest first."""

    __slots__ = ("_changed", "_pending", "agenda", "state", "steps")

    def __init__(
        self, model: Model, techniques: tuple[Technique, ...], work: int = WORK_BUDGET
    ) -> None:
        self.state = State(model, Budget(work))
        self.steps: list[Step] = []
        agendas = model.derived(_agendas)
        if techniques not in agendas:
            agendas[techniques] = Agenda(model, techniques)
        self.agenda = agendas[techniques]
        count = len(self.agenda.techniques)
        everything = (1 << len(model.variables)) - 1
        # By technique: the sites, or for a whole-board technique the variables, still to look at.
        self._pending = [
            served if technique.on else everything
            for technique, served in zip(self.agenda.techniques, self.agenda.served, strict=True)
        ]
        # Changes wait in the slot of the first technique that has not heard of them, and are
        # handed down only when the loop gets that far.
        self._changed = [0] * (count + 1)

    def fork(self) -> "Solver":
        """A solver at the same position with no steps yet, to follow a supposition."""
        twin = Solver.__new__(Solver)
        twin.state, twin.steps = self.state.copy(), []
        twin.agenda = self.agenda
        twin._pending = self._pending[:]
        twin._changed = self._changed[:]
        return twin

    def copy(self) -> "Solver":
        twin = self.fork()
        twin.steps = self.steps[:]
        return twin

    def take(self, step: Step) -> int:
        """Record and apply a step. Returns the mask of the variables that changed."""
        if not step.before:
            step.before = tuple(self.state.masks)
        self.steps.append(step)
        changed = self.state.apply(step)
        self._changed[0] |= changed
        if step.facts:
            known = len(self.agenda.sites)
            self.agenda = self.agenda.with_facts(step.facts)
            spoken_of = mask_of(v for fact in step.facts for v in fact.variables)
            for rank, technique in enumerate(self.agenda.techniques):
                served = self.agenda.served[rank]
                self._pending[rank] |= served >> known << known if technique.on else spoken_of
        return changed

    def find(self, max_level: Level) -> Step | None:
        """The easiest step, not yet taken."""
        state, agenda, pending = self.state, self.agenda, self._pending
        waiting, budget = self._changed, state.budget
        if (watch := current_watch()) and not watch.can_end:
            watch = None
        if watch:
            watch.check()
        changed = 0  # variables
        touched = 0  # the sites that read them, but for `untold` variables
        untold = 0
        reach = agenda.reach[max_level]
        for rank, technique in reach:
            if watch and technique.info.level >= Level.HARD:
                watch.check()
            if fresh := waiting[rank]:
                untold |= fresh & ~changed
                changed |= fresh
                waiting[rank] = 0
            step = None
            if not technique.on:
                if todo := pending[rank] | changed:
                    budget.spent += 1
                    if technique.info.level is Level.EXPERT:
                        step = self._find_within_share(technique, todo)
                    else:
                        step = technique.find(self if technique.looks_ahead else state, todo)
                    pending[rank] = todo if step else 0
            elif served := agenda.served[rank]:
                while untold:
                    v = untold.bit_length() - 1
                    untold ^= 1 << v
                    touched |= agenda.watchers[v]
                todo = pending[rank] | touched & served
                while todo:
                    budget.spent += 1
                    site = todo & -todo
                    place = agenda.sites[site.bit_length() - 1]
                    step = technique.find(state, place)
                    if step:
                        step.found_at = technique, place
                        break
                    todo ^= site
                    if watch and not budget.spent & 15:
                        watch.check()
                pending[rank] = todo
            if step:
                waiting[rank + 1] |= changed
                if step.technique is None:
                    step.technique = technique.info
                return step
        waiting[len(reach)] |= changed
        return None

    def _find_within_share(self, technique: Technique, changed: int) -> Step | None:
        """An expert step, if there is work left for those and it is not too long to be one."""
        budget, began = self.state.budget, self.state.budget.spent
        if budget.expert_left <= 0:
            return None
        step = technique.find(self if technique.looks_ahead else self.state, changed)
        budget.expert_left -= budget.spent - began
        return step if step and self.state.words_for(step) <= EXPERT_WORDS else None

    def steps_of(self, rank: int, variables: int = -1) -> Iterator[Step]:
        """What one technique finds at each site that reads some variables. None is taken."""
        state, agenda = self.state, self.agenda
        technique, variables = agenda.techniques[rank], variables & (1 << len(state.masks)) - 1
        sites = [agenda.sites[at] for at in bits(agenda.served[rank])]
        near = [site for site in sites if mask_of(site.variables) & variables or not site.variables]
        for place in near if technique.on else [variables]:
            if step := technique.find(self if technique.looks_ahead else state, place):
                step.technique, step.before = step.technique or technique.info, tuple(state.masks)
                step.found_at = None if isinstance(place, int) else (technique, place)
                yield step

    def find_within(self, max_level: Level, work: int) -> tuple[Step | None, bool]:
        """As `find`, and whether so much work was enough.

        If not, all of it is undone: a search that was cut short may have missed the easiest step.
        """
        state, budget = self.state, self.state.budget
        before = self._pending[:], self._changed[:], state.caches, budget.spent, budget.expert_left
        limit, budget.limit = budget.limit, min(budget.spent + work, budget.limit)
        state.copy_caches()
        try:
            step, cut_short = self.find(max_level), budget.exhausted
        finally:
            budget.limit = limit
        if cut_short:
            self._pending, self._changed, state.caches, budget.spent, budget.expert_left = before
        return (None, False) if cut_short else (step, True)

    def run(self, max_level: Level) -> Trace:
        """Take steps until the digits are filled or there is none.

        Hidden structure is then followed as far as basic and medium steps go.
        """
        state = self.state
        while not state.broken and not state.budget.exhausted:
            if not state.open:
                if not state.model.has_structure:
                    break
                max_level = min(max_level, Level.MEDIUM)
            step = self.find(max_level)
            if step is None:
                break
            self.take(step)
        return self.trace()

    def trace(self) -> Trace:
        return Trace(self.state, self.steps)


def _agendas(model: Model) -> dict[tuple[Technique, ...], Agenda]:
    return {}
