"""Follows a step's consequences breadth first, so that what it finds has a shallow proof."""

from collections.abc import Iterator
from copy import copy
from enum import IntEnum

from stepsolver.constraints import AllDifferent, Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, Solver, Step, Technique, TechniqueInfo, supposition
from stepsolver.techniques.families import singles
from stepsolver.techniques.families.singles import HiddenSingle, NakedSingle
from stepsolver.techniques.geometry import Geometry
from stepsolver.watching import check_in

_SINGLES = (singles.naked_single, singles.hidden_single)
_DEAR = 45
"""Medium techniques from this cost up take most of a probe's time, and seldom add to it."""


class Reach(IntEnum):
    """The techniques that a probe may use: the levels, with medium in two parts."""

    BASIC = 0
    LIGHT = 1
    MEDIUM = 2
    HARD = 3
    EXPERT = 4

    @classmethod
    def of(cls, info: TechniqueInfo) -> "Reach":
        return cls(info.level + ((info.level, info.cost) >= (Level.MEDIUM, _DEAR)))


class Origin:
    """The position that probes start from, at which every easier technique is spent."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.state = solver.state.copy()
        # What techniques remember under suppositions is dropped with the probes.
        self.state.copy_caches()
        self.agenda = solver.agenda
        self.model: Model = solver.state.model
        self.masks = tuple(solver.state.masks)
        self.houses = self.model.derived(Geometry).houses
        self.infos = {t.find: t.info for t in self.agenda.techniques}
        self.ranks: list[list[tuple[int, Technique]]] = [[] for _ in Reach]
        """By reach, the other techniques that a probe may use."""
        for rank, technique in enumerate(self.agenda.techniques):
            # A supposition may leave no answer at all, so uniqueness says nothing under one.
            if not (
                technique.looks_ahead or technique.assumes_unique or technique.find in _SINGLES
            ):
                self.ranks[Reach.of(technique.info)].append((rank, technique))


class Probe:
    """A wave takes all the steps that can be seen at once, before any that rests on them."""

    def __init__(self, origin: Origin, first: Step) -> None:
        self.origin = origin
        self.state = origin.state.copy()
        self.agenda = origin.agenda
        self.steps: list[Step] = []
        self.waves = 0
        self.clashes: list[Step] = []
        """Steps of the last wave that each find something broken."""
        self.spent_at: Reach | None = None
        """No technique within this reach has anything to add."""
        self._places = origin.state.places
        self._unseen = [0] * len(Reach)
        """By reach, the variables that changed since its last wave."""
        self._again: dict[int, int] = {}
        """By technique, the sites or variables to go back to, whether or not they change."""
        first.before = origin.masks
        self.take([first])

    @property
    def broken(self) -> bool:
        return self.state.broken

    def supposing(self, v: int, mask: int) -> "Probe":
        inner = copy(self)
        inner.state, inner.steps = self.state.copy(), self.steps[:]
        inner._unseen, inner._again = self._unseen[:], dict(self._again)
        inner.take([supposition(self.origin.model, v, mask)])
        return inner

    def follow(self, reach: Reach, most_waves: int = 1 << 30, together: bool = False) -> "Probe":
        """Go on until something breaks or nothing is left.

        Harder techniques wait until the easier ones find nothing, unless they go `together`.
        """
        state = self.state
        check_in()
        while not state.broken and self.waves < most_waves:
            if state.budget.exhausted or (self.spent_at is not None and self.spent_at >= reach):
                break
            found = self._singles()
            for tier in range((reach if state.open else min(reach, Reach.MEDIUM)) + 1):
                if found and tier and not together:
                    break
                found.extend(self._wave(tier))
            if found:
                self.take(found)
                self.waves += 1
            else:
                self.spent_at = reach
        return self

    def take(self, found: list[Step]) -> None:
        """Apply steps that were all found in the present position."""
        state = self.state
        masks, before = state.masks, tuple(state.masks)
        state.budget.spent += 1 + len(found)
        self.spent_at = None
        for step in found:
            step.before = before
        self.clashes = [step for step in found if step.broken]
        changed = 0
        for step in found:
            # A placement that an earlier one of the wave has spoilt comes back as a clash.
            if step.broken or any(not masks[v] >> digit & 1 for v, digit in step.placed):
                continue
            if self._is_news(step):
                changed |= state.apply(step)
                self.steps.append(step)
                if step.facts:
                    self._learn(step)
        state.broken |= bool(self.clashes)
        self._unseen = [unseen | changed for unseen in self._unseen]

    def _is_news(self, step: Step) -> bool:
        state = self.state
        return bool(
            step.facts
            or any(state.open >> v & 1 for v, _ in step.placed)
            or any(state.masks[v] & gone for v, gone in step.removed)
        )

    def _learn(self, step: Step) -> None:
        known = len(self.agenda.sites)
        self.agenda = self.agenda.with_facts(step.facts)
        spoken_of = mask_of(v for fact in step.facts for v in fact.variables)
        for rank, technique in enumerate(self.agenda.techniques):
            if fresh := self.agenda.served[rank] >> known << known if technique.on else spoken_of:
                self._again[rank] = self._again.get(rank, 0) | fresh

    def _wave(self, tier: int) -> Iterator[Step]:
        """One step from each technique at each site. Above medium, just the first technique's."""
        state, agenda, again = self.state, self.agenda, self._again
        changed, self._unseen[tier] = self._unseen[tier], 0
        touched = 0
        for v in bits(changed):
            touched |= agenda.watchers[v]
        enough = False
        for rank, technique in self.origin.ranks[tier]:
            todo = again.pop(rank, 0) | (touched & agenda.served[rank] if technique.on else changed)
            if not todo:
                continue
            if enough:
                again[rank] = todo
                continue
            for mark in [1 << i for i in bits(todo)] if technique.on else [todo]:
                site = agenda.sites[mark.bit_length() - 1] if technique.on else todo
                state.budget.spent += 2
                if step := technique.find(state, site):
                    step.technique = step.technique or technique.info
                    again[rank] = again.get(rank, 0) | mark
                    enough = tier > Reach.MEDIUM
                    yield step

    def _singles(self) -> list[Step]:
        """All of them, each by the argument that needs the fewest earlier inferences."""
        state, origin = self.state, self.origin
        masks, open_cells = state.masks, state.open
        best: dict[tuple[int, int], tuple[int, AllDifferent | None]] = {}
        found = []
        state.budget.spent += 3
        for v in bits(self._unseen[0] & open_cells):
            if not masks[v] & (masks[v] - 1):
                best[v, masks[v].bit_length() - 1] = origin.masks[v].bit_count(), None
        for digit, (places, had) in enumerate(zip(state.places, self._places, strict=True)):
            if not (lost := had ^ places):
                continue
            for cells, house in origin.houses:
                if not cells & lost or (spots := places & cells) & (spots - 1):
                    continue
                if not spots:
                    info = origin.infos[singles.hidden_single]
                    nowhere = HiddenSingle(house, digit, None)
                    found.append(Step(nowhere, broken=True, technique=info))
                elif spots & open_cells:
                    key = spots.bit_length() - 1, digit
                    rivals = (origin.state.places[digit] & cells).bit_count()
                    if key not in best or rivals < best[key][0]:
                        best[key] = rivals, house
        self._places = state.places[:]
        for (v, digit), (_, home) in best.items():
            reason = HiddenSingle(home, digit, v) if home else NakedSingle(v, digit)
            info = origin.infos[singles.hidden_single if home else singles.naked_single]
            found.append(Step(reason, (), ((v, digit),), technique=info))
        return found
