"""What to mark on the board for some steps, worked out from their evidence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from stepsolver.constraints import FACT, HOUSE_KINDS, AllDifferent, Model
from stepsolver.constraints.bits import bits, is_single
from stepsolver.engine import Step, Trace
from stepsolver.engine.step import Branch, Evidence, Link
from stepsolver.puzzle import Cell
from stepsolver.techniques.families.singles import SINGLES

Candidate = tuple[int, int]
"""A variable and one of its codes."""

MOST_PREMISES = 4
"""A cell with more candidates than this is tinted, but they are not picked out."""


@dataclass
class Marking:
    model: Model
    clues: set[str] = field(default_factory=set)
    """The labels of the declarations that are cited."""
    houses: dict[tuple[Cell, ...], None] = field(default_factory=dict)
    look: set[Cell] = field(default_factory=set)
    witnesses: set[int] = field(default_factory=set)
    """Cells whose written digits the argument uses."""
    premises: set[Candidate] = field(default_factory=set)
    removed: set[Candidate] = field(default_factory=set)
    placed: dict[int, int] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    supposed: set[Candidate] = field(default_factory=set)
    following: dict[int, int] = field(default_factory=dict)
    """The digits that one case writes in, in order."""
    broken: set[Cell] = field(default_factory=set)

    def cells(self, variables: Iterable[int]) -> set[Cell]:
        return {cell for v in variables for cell in self.model.variables[v].cells}

    def cite(self, evidence: Evidence, houses: bool = True) -> None:
        for clue in (constraint.clue for constraint in evidence.constraints):
            if clue.kind in HOUSE_KINDS and houses:
                self.houses[clue.cells] = None
            if clue.kind != FACT:
                self.clues.add(clue.declaration)

    def conclude(self, step: Step) -> None:
        self.removed.update((v, code) for v, gone in step.removed for code in bits(gone))
        if step.broken:
            self.broken |= self.cells(step.reason.focus(step, self.model))


def marking_of(trace: Trace, positions: Sequence[int], reasons: bool = True) -> Marking:
    """Without `reasons`, only what the steps conclude and the clues that they cite."""
    marking = Marking(trace.model)
    for at in positions:
        step = trace.steps[at]
        if not at:
            continue
        marking.cite(step.evidence(trace.model), houses=reasons and not step.branches)
        marking.conclude(step)
        marking.placed.update(step.placed)
        if reasons:
            _add_reasons(marking, trace, at)
        if at == len(trace.steps) - 1 and trace.emptied is not None:
            marking.broken |= marking.cells([trace.emptied])
    return marking


def case_marking(trace: Trace, branch: Branch) -> Marking:
    model = trace.model
    marking = Marking(model, look=set(model.variables[branch.variable].cells))
    marking.supposed.update((branch.variable, code) for code in bits(branch.mask))
    if branch.variable < model.cell_count and is_single(branch.mask):
        marking.following[branch.variable] = bits(branch.mask)[0]
    for step in branch.steps:
        marking.cite(step.evidence(model), houses=step.broken)
        marking.conclude(step)
        marking.following.update(step.placed)
        marking.look |= marking.cells(step.changed)
    return marking


def _add_reasons(marking: Marking, trace: Trace, at: int) -> None:
    model, step = trace.model, trace.steps[at]
    evidence, focus = step.evidence(model), set(step.reason.focus(step, model))
    marking.look |= marking.cells(focus)
    marking.links += step.reason.links()
    if step.branches:
        marking.supposed.update((b.variable, code) for b in step.branches for code in bits(b.mask))
        return
    if step.reason.links():
        return
    for v, absent in evidence.absent.items():
        known = evidence.known(model, v)
        if trace.written_at(v, at) is not None:
            if v in focus:
                marking.witnesses.add(v)
        elif step.technique.id in SINGLES:
            seen = (trace.witness(v, digit, at) for digit in bits(absent))
            marking.witnesses.update(cell for cell in seen if cell is not None)
        elif known.bit_count() <= min(MOST_PREMISES, absent.bit_count()):
            marking.premises.update((v, code) for code in bits(known & step.before[v]))
    for house in evidence.constraints:
        if isinstance(house, AllDifferent) and house.full:
            marking.premises.update(_last_places(trace, at, house))


def _last_places(trace: Trace, at: int, house: AllDifferent) -> Iterable[Candidate]:
    """Where a house can still have each digit that the step needs gone from all its other cells."""
    step = trace.steps[at]
    absent = step.evidence(trace.model).absent
    for digit in trace.model.board.symbols:
        places = [v for v in house.variables if not absent.get(v, 0) >> digit & 1]
        if len(places) <= min(MOST_PREMISES, len(house.variables) // 2):
            for v in places:
                if step.before[v] >> digit & 1 and trace.written_at(v, at) is None:
                    yield v, digit
