"""Marks whose demand hangs on their own digit: pointers to a copy, and cells not extreme."""

from dataclasses import dataclass

from stepsolver.constraints.bits import bits, highest, is_single, lowest, mask_of, span
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.families.cell_clues import Outdone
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


@dataclass(slots=True)
class NotExtreme(Reason):
    mark: Outdone

    def argue(self, step: Step, say: Argument) -> None:
        gone, mark = step.removed[0][1], self.mark
        beyond = span(0, highest(gone) - 1) if mark.from_below else -2 << lowest(gone)
        say.rule(mark.cases, record=mark)
        say.given(mark.neighbours, ~beyond)
        say.conclude()


@technique(
    "not-extreme",
    "Unmarked, so not extreme",
    Level.BASIC,
    31,
    "When every minimum or maximum is marked, an unmarked cell needs a neighbour that outdoes it.",
    on=Outdone,
)
def not_extreme(state: State, mark: Outdone) -> Step | None:
    around = 0
    for v in mark.neighbours:
        around |= state.masks[v]
    allowed = -2 << lowest(around) if mark.from_below else span(0, highest(around) - 1)
    gone = state.masks[mark.cell] & ~allowed
    return Step(NotExtreme(mark), ((mark.cell, gone),)) if gone else None
