"""A digit that counts the way to a copy of another."""

from dataclasses import dataclass

from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.families.thermos import CopyPointer
from stepsolver.statements import Argument
from stepsolver.techniques.families.lines.ties import newly_required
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


@dataclass(slots=True)
class CopySomewhere(Reason):
    """The digit to be copied is known, so it is in one of the cells that can be pointed at."""

    pointer: CopyPointer

    def argue(self, step: Step, say: Argument) -> None:
        say.rule(self.pointer.cases)
        for v in (self.pointer.index, self.pointer.source):
            say.given([v], step.before[v])
        say.conclude()


@technique(
    "copy-somewhere",
    "A copy along the ray",
    Level.MEDIUM,
    35,
    "Once the digit that an arrow points to is known, it is in one of the cells within its reach.",
    on=CopyPointer,
)
def copy_somewhere(state: State, pointer: CopyPointer) -> Step | None:
    distances, copied = bits(state.masks[pointer.index]), state.masks[pointer.source]
    targets = mask_of(pointer.targets[d] for d in distances if d in pointer.targets)
    if not 1 < targets.bit_count() == len(distances) or targets & ~state.open:
        return None
    facts = newly_required(state, targets, copied) if is_single(copied) else ()
    return Step(CopySomewhere(pointer), facts=facts) if facts else None
