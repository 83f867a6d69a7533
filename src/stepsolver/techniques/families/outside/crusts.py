"""The span between two digits of a house, as between a sandwich's crusts."""

from collections.abc import Iterable
from dataclasses import dataclass

from stepsolver.constraints import Allowed, Cases, Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.registry import technique


@dataclass(eq=False, slots=True)
class Span:
    cases: Cases
    variable: int
    crust: int
    """The two digits."""
    ends: dict[int, dict[int, int]]
    """By cell, and by the code of each span that ends there, the cell at its other end."""


def _span_of(cases: Cases) -> Span:
    span = Span(cases, cases.variables[0], 0, {v: {} for v in cases.variables[1:]})
    for code, (crusts, *_) in cases.branches.items():
        assert isinstance(crusts, Allowed)
        span.crust, (a, b) = crusts.mask, crusts.variables
        span.ends[a][code], span.ends[b][code] = b, a
    return span


def _defines_a_span(cases: Cases) -> bool:
    return cases.clue.kind in ("sandwich", "hidden-modular") and all(
        branch and isinstance(branch[0], Allowed) and len(branch[0].variables) == 2
        for branch in cases.branches.values()
    )


@dataclass(slots=True)
class CrustKnown(Reason):
    """Spans go because some cells are crusts, or are not."""

    span: Span
    cells: tuple[int, ...]
    are_crusts: bool

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence, gone, span = Evidence([self.span.cases]), step.removed[0][1], self.span
        for v in self.cells:
            if hit := gone & (~mask_of(span.ends[v]) if self.are_crusts else mask_of(span.ends[v])):
                evidence.lacks(v, ~span.crust if self.are_crusts else span.crust)
                gone ^= hit
        return evidence


@dataclass(slots=True)
class SpanEnds(Reason):
    """Every span that is left ends at these cells, or none does."""

    span: Span
    every: bool

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Evidence([self.span.cases])
        for v in step.changed:
            ending = mask_of(self.span.ends[v])
            evidence.lacks(self.span.variable, ~ending if self.every else ending)
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.span.ends


@dataclass(slots=True)
class NoOtherCrust(Reason):
    """With one crust in `cell`, the other would be in a cell that cannot hold it."""

    span: Span
    cell: int
    other: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        span = self.span
        evidence = Evidence([span.cases])
        for code, far in span.ends[self.cell].items():
            if step.before[span.variable] >> code & 1:
                evidence.lacks(far, 1 << self.other).cite(model.why_sees(self.cell, far))
            else:
                evidence.lacks(span.variable, 1 << code)
        return evidence


@technique(
    "crust-positions",
    "Crust positions",
    Level.BASIC,
    26,
    "The two crusts of a line lie at the ends of one of the spans that are still possible.",
    on=Cases,
    where=_defines_a_span,
)
def crust_positions(state: State, cases: Cases) -> Step | None:
    if (Span, cases) not in state.memo:
        state.memo[Span, cases] = _span_of(cases)
    span: Span = state.memo[Span, cases]
    masks, live = state.masks, state.masks[span.variable]
    ending = {v: live & mask_of(ends) for v, ends in span.ends.items()}
    if crusts := [v for v in ending if not masks[v] & ~span.crust and ending[v] != live]:
        gone = mask_of(code for v in crusts for code in bits(live & ~ending[v]))
        return Step(CrustKnown(span, tuple(crusts), True), ((span.variable, gone),))
    if others := [v for v in ending if not masks[v] & span.crust and ending[v]]:
        gone = mask_of(code for v in others for code in bits(ending[v]))
        return Step(CrustKnown(span, tuple(others), False), ((span.variable, gone),))
    every = ((v, span.crust) for v in ending if ending[v] == live)
    none = ((v, ~span.crust) for v in ending if not ending[v])
    step = state.narrowing(SpanEnds(span, True), every) or state.narrowing(
        SpanEnds(span, False), none
    )
    if step:
        return step
    for digit, other in (bits(span.crust), bits(span.crust)[::-1]):
        for v in ending:
            fars = (span.ends[v][code] for code in bits(ending[v]))
            if masks[v] >> digit & 1 and not any(masks[far] >> other & 1 for far in fars):
                return Step(NoOtherCrust(span, v, other), ((v, 1 << digit),))
    return None
