"""The span between two digits of a house, as between a sandwich's crusts."""

from dataclasses import dataclass

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.sightlines import CrustSpan
from stepsolver.statements import Among, Argument, Form
from stepsolver.statements.outside import EndsAt
from stepsolver.techniques.registry import technique


def _ending(span: CrustSpan, cells: tuple[int, ...], does: bool) -> EndsAt:
    codes = mask_of(span.definition.branches)
    for v in cells:
        codes &= mask_of(span.far_ends[v]) if does else ~mask_of(span.far_ends[v])
    return EndsAt((span.variable,), codes, cells, does)


@dataclass(slots=True)
class CrustKnown(Reason):
    """Spans go because some cells are crusts, or are not."""

    span: CrustSpan
    cells: tuple[int, ...]
    are_crusts: bool

    def argue(self, step: Step, say: Argument) -> None:
        span, gone, needed = self.span, step.removed[0][1], []
        for v in self.cells:
            if hit := gone & ~_ending(span, (v,), self.are_crusts).codes:
                needed.append(v)
                gone ^= hit
        say.rule(span.definition, silent=True)
        mask, form = (span.crusts, None) if self.are_crusts else (~span.crusts, Form.EXCLUDED)
        say.given(needed, mask, form)
        if (ending := _ending(span, tuple(needed), self.are_crusts)).codes:
            say.so(ending)
        say.conclude()


@dataclass(slots=True)
class SpanEnds(Reason):
    """Every span that is left ends at the changed cells, or none does."""

    span: CrustSpan
    every: bool

    def argue(self, step: Step, say: Argument) -> None:
        span, ending = self.span, _ending(self.span, step.changed, self.every)
        say.rule(span.definition, silent=True)
        say.given(ending.variables, ending.codes, silent=True)
        say.note(ending)
        say.conclude(allowed=dict.fromkeys(step.changed, span.crusts if self.every else 0))


@dataclass(slots=True)
class NoOtherCrust(Reason):
    """With one crust in `cell`, the other would be in a cell that cannot hold it."""

    span: CrustSpan
    cell: int
    digit: int

    def argue(self, step: Step, say: Argument) -> None:
        span, far_ends = self.span, self.span.far_ends[self.cell]
        left = step.before[span.variable] & mask_of(far_ends)
        others = [far_ends[code] for code in bits(left)]
        houses = say.model.separating(1 << self.cell, mask_of(others))
        say.rule(span.definition, *houses, silent=True)
        say.given([span.variable], left | ~mask_of(far_ends), silent=True)
        with say.suppose(Among((self.cell,), 1 << self.digit)):
            say.so(Among((span.variable,), left, Form.LISTED))
            say.given(others, ~span.crusts | 1 << self.digit, Form.EXCLUDED)
            say.impossible()
        say.conclude()


@technique(
    "crust-positions",
    "Crust positions",
    Level.BASIC,
    26,
    "The two crusts of a line lie at the ends of one of the spans that are still possible.",
    on=CrustSpan,
)
def crust_positions(state: State, span: CrustSpan) -> Step | None:
    masks, live = state.masks, state.masks[span.variable]
    ending = {v: live & mask_of(ends) for v, ends in span.far_ends.items()}
    crusts = tuple(v for v in ending if not masks[v] & ~span.crusts and ending[v] != live)
    if cells := crusts or tuple(v for v in ending if not masks[v] & span.crusts and ending[v]):
        gone = live & ~_ending(span, cells, bool(crusts)).codes
        return Step(CrustKnown(span, cells, bool(crusts)), ((span.variable, gone),))
    for every, allowed, codes in ((True, span.crusts, live), (False, ~span.crusts, 0)):
        agreed = ((v, allowed) for v in ending if ending[v] == codes)
        if step := state.narrowing(SpanEnds(span, every), agreed):
            return step
    for digit in bits(span.crusts):
        other = span.crusts ^ 1 << digit
        for v in (v for v in ending if masks[v] >> digit & 1):
            if not any(masks[span.far_ends[v][code]] & other for code in bits(ending[v])):
                return Step(NoOtherCrust(span, v, digit), ((v, 1 << digit),))
    return None
