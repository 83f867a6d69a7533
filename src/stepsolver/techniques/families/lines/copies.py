"""A digit that counts the way to a copy of another."""

from dataclasses import dataclass

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.families.thermos import CopyPointer
from stepsolver.statements import Argument
from stepsolver.techniques.registry import technique


@dataclass(slots=True)
class NoCopyThere(Reason):
    pointer: CopyPointer

    def argue(self, step: Step, say: Argument) -> None:
        pointer, source = self.pointer, self.pointer.source
        targets = [pointer.targets[distance] for distance in bits(step.removed[0][1])]
        seen = [v for v in targets if say.model.peers[source] >> v & 1]
        say.rule(pointer.cases)
        if seen:
            say.sees([source], seen)
        if others := [v for v in targets if v not in seen]:
            say.given([source], step.before[source])
            say.given(others, ~step.before[source])
        say.conclude()


@technique(
    "pointed-copy",
    "Pointing at a copy",
    Level.BASIC,
    33,
    "A digit that counts the way to a copy cannot point at a cell that could not be one.",
    on=CopyPointer,
)
def pointed_copy(state: State, pointer: CopyPointer) -> Step | None:
    masks, source = state.masks, pointer.source
    gone = masks[pointer.index] & mask_of(
        distance
        for distance, v in pointer.targets.items()
        if state.peers[v] >> source & 1 or not masks[v] & masks[source]
    )
    return Step(NoCopyThere(pointer), ((pointer.index, gone),)) if gone else None
