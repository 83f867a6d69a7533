"""Marks whose demand hangs on their own digit: pointers to a copy, and cells not extreme."""

from collections.abc import Iterable
from dataclasses import dataclass

from stepsolver.constraints import Cases, Count, Model, Relation
from stepsolver.constraints.bits import bits, highest, is_single, lowest, mask_of, span
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.facts import required
from stepsolver.techniques.geometry import needs
from stepsolver.techniques.registry import technique


def copy_at(cases: Cases, distance: int) -> tuple[int, int] | None:
    """The cell that a distance points at and the cell that it must copy, if they are two."""
    demand = next(iter(cases.branches.get(distance, ())), None)
    if isinstance(demand, Relation) and demand.op == "equal":
        return demand.variables[0], demand.variables[1]
    return None


def _points_at_a_copy(cases: Cases) -> bool:
    one_each = all(len(branch) == 1 for branch in cases.branches.values())
    return one_each and cases.clue.kind in ("pointing-arrow", "pointing-thermo")


@dataclass(slots=True)
class NoCopyThere(Reason):
    cases: Cases

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Evidence([self.cases])
        for target, source in self.aims(step).values():
            if model.peers[target] >> source & 1:
                evidence.cite(model.why_sees(target, source))
            else:
                evidence.within(source, step.before[source]).lacks(target, step.before[source])
        return evidence

    def aims(self, step: Step) -> dict[int, tuple[int, int]]:
        return {d: aim for d in bits(step.removed[0][1]) if (aim := copy_at(self.cases, d))}

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (*step.changed, *(v for aim in self.aims(step).values() for v in aim))


@technique(
    "pointed-copy",
    "Pointing at a copy",
    Level.BASIC,
    33,
    "A digit that counts the way to a copy cannot point at a cell that could not be one.",
    on=Cases,
    where=_points_at_a_copy,
)
def pointed_copy(state: State, cases: Cases) -> Step | None:
    masks, pointer, gone = state.masks, cases.variables[0], 0
    for distance in bits(masks[pointer]) if pointer < state.model.cell_count else ():
        if aim := copy_at(cases, distance):
            target, source = aim
            if state.peers[target] >> source & 1 or not masks[target] & masks[source]:
                gone |= 1 << distance
    return Step(NoCopyThere(cases), ((pointer, gone),)) if gone else None


@dataclass(slots=True)
class NotExtreme(Reason):
    """An unmarked cell has a neighbour below it (`lowest`), or else above it."""

    cases: Cases
    lowest: bool

    def evidence(self, step: Step, model: Model) -> Evidence:
        gone, evidence = step.removed[0][1], Evidence([self.cases])
        for v in self.cases.variables[1:]:
            evidence.lacks(v, span(0, highest(gone) - 1) if self.lowest else -2 << lowest(gone))
        return evidence


@technique(
    "not-extreme",
    "Unmarked, so not extreme",
    Level.BASIC,
    31,
    "When every minimum or maximum is marked, an unmarked cell needs a neighbour that outdoes it.",
    on=Cases,
    where=lambda cases: (
        cases.clue.kind == "extremum" and cases.clue.rule is not None and len(cases.variables) > 1
    ),
)
def not_extreme(state: State, cases: Cases) -> Step | None:
    cell, *neighbours = cases.variables
    around = 0
    for v in neighbours:
        around |= state.masks[v]
    minima = isinstance(cases.branches[highest(state.model.symbols)][0], Count)
    allowed = -2 << lowest(around) if minima else span(0, highest(around) - 1)
    gone = state.masks[cell] & ~allowed
    return Step(NotExtreme(cases, minima), ((cell, gone),)) if gone else None


@dataclass(slots=True)
class CopySomewhere(Reason):
    """The digit to be copied is known, so it is in one of the cells that can be pointed at."""

    cases: Cases
    source: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        return Evidence([self.cases]).candidates_of(
            (self.cases.variables[0], self.source), step.before
        )


@technique(
    "copy-somewhere",
    "A copy along the ray",
    Level.MEDIUM,
    35,
    "Once the digit that an arrow points to is known, it is in one of the cells within its reach.",
    on=Cases,
    where=_points_at_a_copy,
)
def copy_somewhere(state: State, cases: Cases) -> Step | None:
    pointer = cases.variables[0]
    aims = [copy_at(cases, distance) for distance in bits(state.masks[pointer])]
    targets = mask_of(aim[0] for aim in aims if aim)
    if pointer >= state.model.cell_count or not 1 < targets.bit_count() == len(aims) or not aims[0]:
        return None
    source = aims[0][1]
    if not is_single(state.masks[source]) or targets & ~state.open:
        return None
    digit = lowest(state.masks[source])
    if any(d == digit and not spots & ~targets for _, d, spots in needs(state)):
        return None
    if not targets & state.places[digit]:
        return None
    return Step(CopySomewhere(cases, source), facts=(required(bits(targets), digit),))
