"""A bremban's digits have no gap."""

from dataclasses import dataclass

from stepsolver.constraints.bits import span
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.families.set_lines import Unskipped
from stepsolver.statements import Argument, Form
from stepsolver.techniques.registry import technique


@dataclass(slots=True)
class NoGap(Reason):
    """With a cell on each side of the digit, the line has it. If it cannot, all are on one side."""

    line: Unskipped
    sides: dict[int, int]
    """By cell, the side that it is on."""

    def argue(self, step: Step, say: Argument) -> None:
        line = self.line
        say.rule(line.cases, record=line)
        for v, side in self.sides.items():
            say.given([v], side)
        if step.facts:
            say.conclude()
        else:
            say.given(line.variables, ~(1 << line.digit), Form.EXCLUDED)
            say.conclude(allowed=dict.fromkeys(line.variables, *self.sides.values()))


@technique(
    "no-gap",
    "No gap on a bremban",
    Level.BASIC,
    25,
    "A bremban holds every digit between two of its own, so it cannot cross one that it lacks.",
    on=Unskipped,
)
def no_gap(state: State, line: Unskipped) -> Step | None:
    masks, cells, digit, sides = state.masks, line.variables, line.digit, dict[int, int]()
    for side in (span(0, digit - 1), -2 << digit):
        sides.update([(v, side) for v in cells if not masks[v] & ~side][:1])
    places = [v for v in cells if masks[v] >> digit & 1]
    if sides and not places:
        cell, side = next(iter(sides.items()))
        return state.narrowing(NoGap(line, {cell: side}), ((v, side) for v in cells))
    if len(sides) < 2 or line.present in state.facts or 1 << digit in (masks[v] for v in places):
        return None
    return Step(NoGap(line, sides), facts=(line.present,))
