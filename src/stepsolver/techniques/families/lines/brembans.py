"""A bremban's digits have no gap."""

from collections.abc import Iterable
from dataclasses import dataclass

from stepsolver.constraints import Cases, Count, Model
from stepsolver.constraints.bits import lowest, span
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.registry import technique


@dataclass(slots=True)
class NoGap(Reason):
    """With a cell on each side of `digit`, the line has it. If it cannot, all are on one side."""

    cases: Cases
    digit: int
    below: int | None
    above: int | None

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Evidence([self.cases])
        if self.below is not None:
            evidence.within(self.below, span(0, self.digit - 1))
        if self.above is not None:
            evidence.lacks(self.above, span(0, self.digit))
        for v in () if step.facts else self.cases.variables[1:]:
            evidence.lacks(v, 1 << self.digit)
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.cases.variables[1:]


def _including(cases: Cases) -> Count | None:
    """The way in which the line holds the digit that it must not skip."""
    (last, *_) = cases.branches.get(2) or (None,)
    return last if cases.clue.kind == "bremban" and isinstance(last, Count) else None


@technique(
    "no-gap",
    "No gap on a bremban",
    Level.BASIC,
    25,
    "A bremban holds every digit between two of its own, so it cannot cross one that it lacks.",
    on=Cases,
    where=lambda cases: cases.clue.rule is not None and _including(cases) is not None,
)
def no_gap(state: State, cases: Cases) -> Step | None:
    count, masks, cells = _including(cases), state.masks, cases.variables[1:]
    assert count is not None
    digit = lowest(count.masks[0])
    below = next((v for v in cells if not masks[v] >> digit), None)
    above = next((v for v in cells if lowest(masks[v]) > digit), None)
    places = [v for v in cells if masks[v] >> digit & 1]
    if not places and (below is not None or above is not None):
        reason = NoGap(cases, digit, below, above if below is None else None)
        side = ~span(0, digit) if below is None else span(0, digit - 1)
        return state.narrowing(reason, ((v, side) for v in cells))
    if below is None or above is None or count in state.facts:
        return None
    if any(masks[v] == 1 << digit for v in places):
        return None
    return Step(NoGap(cases, digit, below, above), facts=(count,))
