"""What to mark on the board for some steps, worked out from their evidence."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import NamedTuple

from stepsolver.constraints import FACT, HOUSE_KINDS, AllDifferent, Model
from stepsolver.constraints.bits import bits, is_single
from stepsolver.engine import Evidence, Step, Trace
from stepsolver.engine.step import Link
from stepsolver.explain.steps import focus as focus_of
from stepsolver.puzzle import Cell
from stepsolver.techniques.families.singles import SINGLES
from stepsolver.techniques.families.splits.reasons import Contradiction

Candidate = tuple[int, int]
"""A variable and one of its codes."""

MOST_PREMISES = 4
"""A cell with more candidates than this is tinted, but they are not picked out."""
MOST_INFERENCES = 16
"""A longer split is drawn a case at a time, or not at all."""


class Inference(NamedTuple):
    """A digit that one case of a split writes in."""

    cell: int
    digit: int
    tag: str
    """The case's letter, if there are several, and the number that the text gives the inference."""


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
    following: list["Inference"] = field(default_factory=list)
    narrowed: dict[int, int] = field(default_factory=dict)
    """What the steps leave of each variable that they change."""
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
        self.narrowed.update((v, step.before[v] & ~gone) for v, gone in step.removed)
        if step.broken:
            cells = self.cells(focus_of(step.statements(self.model), self.model))
            self.look |= cells
            # A house with no place for a digit is shown by its outline.
            if len(cells) <= MOST_PREMISES:
                self.broken |= cells


def marking_of(trace: Trace, positions: Sequence[int], reasons: bool = True) -> Marking:
    """Without `reasons`, only what the steps conclude and the clues that they cite."""
    marking = Marking(trace.model)
    for at in positions:
        step = trace.steps[at]
        if not at:
            continue
        marking.cite(step.evidence(trace.model), houses=reasons and step.inferences == 1)
        marking.conclude(step)
        marking.placed.update(step.placed)
        if reasons:
            _add_reasons(marking, trace, at)
        if at == len(trace.steps) - 1 and trace.emptied is not None:
            marking.broken |= marking.cells([trace.emptied])
    return marking


def case_marking(trace: Trace, at: int, case: int) -> Marking:
    model, split = trace.model, trace.steps[at]
    branch = split.branches[case]
    marking = Marking(model, look=set(model.variables[branch.variable].cells))
    marking.supposed.update((branch.variable, code) for code in bits(branch.mask))
    marking.following += _inferences(model, split, case, "")
    for step in branch.steps:
        marking.cite(step.evidence(model), houses=step.broken)
        marking.conclude(step)
        marking.look |= marking.cells(step.changed)
    if not isinstance(split.reason, Contradiction):
        marking.conclude(split)
    elif (emptied := split.reason.endings[case]) is not None:
        marking.broken |= marking.cells([emptied])
    return marking


def case_letter(case: int) -> str:
    return ascii_uppercase[case % len(ascii_uppercase)]


def _inferences(model: Model, split: Step, case: int, letter: str) -> Iterator[Inference]:
    branch = split.branches[case]
    if branch.variable < model.cell_count and is_single(branch.mask):
        yield Inference(branch.variable, bits(branch.mask)[0], f"if {letter}".strip())
    for n, step in enumerate(branch.steps, 1):
        yield from (Inference(v, digit, f"{letter}{n}") for v, digit in step.placed)


def _add_reasons(marking: Marking, trace: Trace, at: int) -> None:
    model, step = trace.model, trace.steps[at]
    evidence, focus = step.evidence(model), focus_of(step.statements(model), model)
    marking.look |= marking.cells(focus)
    marking.links += step.reason.links()
    for case, branch in enumerate(step.branches):
        marking.supposed.update((branch.variable, code) for code in bits(branch.mask))
        if step.inferences <= MOST_INFERENCES:
            letter = case_letter(case) if len(step.branches) > 1 else ""
            marking.following += _inferences(model, step, case, letter)
    if step.branches or step.reason.links():
        return
    for v, absent in evidence.absent.items():
        known = evidence.known(model, v)
        if trace.written_at(v, at) is not None:
            if v in focus and step.technique.id not in SINGLES:
                marking.witnesses.add(v)
        elif step.technique.id in SINGLES:
            seen = (trace.witness(v, digit, at) for digit in bits(absent))
            marking.witnesses.update(cell for cell in seen if cell is not None)
        elif known.bit_count() <= min(MOST_PREMISES, absent.bit_count()):
            marking.premises.update((v, code) for code in bits(known & step.before[v]))
    # As first worked out, the evidence says of a filled cell only which digit it must lack.
    lacking = step.reason.evidence(step, model).absent
    for house in evidence.constraints:
        if isinstance(house, AllDifferent) and house.full:
            marking.premises.update(
                (v, digit)
                for v, digit in _last_places(house, lacking, model.board.symbols)
                if v in focus and step.before[v] >> digit & 1 and trace.written_at(v, at) is None
            )


def _last_places(
    house: AllDifferent, lacking: Mapping[int, int], symbols: Iterable[int]
) -> Iterator[Candidate]:
    """Where a house can still have each digit that a step needs gone from all its other cells."""
    for digit in symbols:
        places = [v for v in house.variables if not lacking.get(v, 0) >> digit & 1]
        if len(places) <= min(MOST_PREMISES, len(house.variables) // 2):
            yield from ((v, digit) for v in places)
