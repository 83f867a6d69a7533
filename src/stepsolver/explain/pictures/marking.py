"""What to mark on the board for some steps, read from their statements."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits, is_single, lowest
from stepsolver.engine import Step, Trace
from stepsolver.explain.english.paragraph import case_letter
from stepsolver.explain.steps import focus
from stepsolver.puzzle import Cell
from stepsolver.statements import (
    Among,
    Blocked,
    Claim,
    Either,
    Form,
    Link,
    Role,
    Sees,
    Somewhere,
    Statement,
    cases_of_split,
    cited_by,
    every_statement,
)
from stepsolver.statements.areas import Colour, Laid, Lead
from stepsolver.statements.letters import Called, InLetters, LetterPlaces
from stepsolver.story.letters import lettering_at
from stepsolver.story.telling import statements_at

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
    """The case's letter, if there are several, and the place of the inference in the text."""


class Arc(NamedTuple):
    """A link of a chain."""

    start: list[Candidate]
    end: list[Candidate]
    strong: bool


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
    links: list[Arc] = field(default_factory=list)
    supposed: set[Candidate] = field(default_factory=set)
    following: list[Inference] = field(default_factory=list)
    narrowed: dict[int, int] = field(default_factory=dict)
    """What the steps leave of each variable that they change."""
    broken: set[Cell] = field(default_factory=set)
    laid: dict[int, set[Colour]] = field(default_factory=dict)
    """By cell, the colours that a count lays over it."""
    uncancelled: dict[int, int] = field(default_factory=dict)
    """By cell, how many more times it is blue than orange."""
    letters: dict[Cell, str] = field(default_factory=dict)
    """As `colours`, in the cells that were empty before the steps."""
    colours: dict[Cell, str] = field(default_factory=dict)
    followed: set[Cell] = field(default_factory=set)
    """The cells of the letters that the steps argue about."""

    def letter(self, trace: Trace, first: int, last: int) -> None:
        cells, after = self.model.board.cells, lettering_at(trace, last)

        def empty(names: dict[int, str]) -> dict[Cell, str]:
            return {cells[v]: x for v, x in names.items() if trace.written_at(v, first) is None}

        self.letters, self.colours = empty(after.letters), empty(after.painting.by_cell)
        steps = ([each.claim for each in statements_at(trace, at)] for at in range(first, last + 1))
        placing = (s for s in steps if any(isinstance(c, LetterPlaces | InLetters) for c in s))
        subjects = (v for s in placing for c in s if isinstance(c, Called) for v in c.by_letter)
        argued = {after.letters[v] for v in subjects}
        self.followed = {cell for cell, letter in self.letters.items() if letter in argued}

    def cells(self, variables: Iterable[int]) -> set[Cell]:
        return {cell for v in variables for cell in self.model.variables[v].cells}

    def cite(self, statements: Iterable[Statement], houses: bool) -> None:
        every = every_statement(statements)
        shown = (each for each in every if not (each.silent and isinstance(each.claim, Sees)))
        for clue in (c.clue for each in shown for c in cited_by(each)):
            if clue.is_house and houses:
                self.houses[clue.cells] = None
            if not clue.is_finding:
                self.clues.add(clue.declaration)

    def conclude(self, step: Step) -> None:
        self.removed.update((v, code) for v, gone in step.removed for code in bits(gone))
        self.narrowed.update((v, step.before[v] & ~gone) for v, gone in step.removed)

    def mark_clash(self, statements: Sequence[Statement]) -> None:
        """The emptied cell, or the cells of the last clash if they are few."""
        for each in (each for each in statements if each.is_absurd):
            if each.body:
                self.cite(each.body, houses=True)
                self.mark_clash(each.body)
            elif each.claim.variables:
                self.broken |= self.cells(each.claim.variables)
            else:
                self.look |= (cells := self.cells(focus(statements, self.model)))
                self.broken |= cells if len(cells) <= MOST_PREMISES else set()


def marking_of(trace: Trace, positions: Sequence[int], reasons: bool = True) -> Marking:
    """Without `reasons`, only what the steps conclude and the clues that they cite."""
    marking = Marking(trace.model)
    if drawn := [at for at in positions if at]:
        marking.letter(trace, drawn[0], drawn[-1])
    for at in drawn:
        step, statements = trace.steps[at], statements_at(trace, at)
        marking.cite(statements, houses=reasons and step.inferences == 1)
        marking.conclude(step)
        marking.placed.update(step.placed)
        marking.mark_clash(statements)
        _add_count(marking, statements)
        if reasons:
            _add_reasons(marking, trace, at, statements)
        if at == len(trace.steps) - 1 and trace.emptied is not None:
            marking.broken |= marking.cells([trace.emptied])
    return marking


def case_marking(trace: Trace, at: int, number: int) -> Marking:
    model, before = trace.model, trace.steps[at].before
    case = cases_of_split(statements_at(trace, at))[number]
    marking = Marking(model)
    marking.letter(trace, at, at)
    marking.look |= marking.cells(case.claim.variables)
    marking.supposed.update(_candidates(case.claim, before))
    marking.following += _inferences(model, case, "")
    marking.cite(case.body, houses=False)
    marking.mark_clash(case.body)
    for v, mask in (pair for step in case.body for pair in _leaves(step).items()):
        marking.look |= marking.cells([v])
        marking.narrowed[v] = marking.narrowed.get(v, before[v]) & mask
        if not is_single(mask & model.domains[v]):
            marking.removed.update((v, code) for code in bits(before[v] & ~mask))
    if not any(each.is_absurd for each in case.body):
        marking.conclude(trace.steps[at])
    return marking


def _leaves(step: Statement) -> dict[int, int]:
    inferences = (each.claim for each in step.body if each.is_inference)
    return {v: mask for claim in inferences for v, mask in claim.leaves().items()}


def _inferences(model: Model, case: Statement, letter: str) -> Iterator[Inference]:
    steps = [case.claim.leaves(), *(_leaves(each) for each in case.body if each.body)]
    for n, leaves in enumerate(steps):
        for v, mask in leaves.items():
            if v < model.cell_count and is_single(digit := mask & model.symbols):
                yield Inference(v, lowest(digit), f"{letter}{n}" if n else f"if {letter}".strip())


def _add_reasons(marking: Marking, trace: Trace, at: int, statements: Sequence[Statement]) -> None:
    model, step = trace.model, trace.steps[at]
    if not any(isinstance(each.claim, Lead) for each in statements):
        marking.look |= marking.cells(focus(statements, model))
    cases = cases_of_split(statements)
    for number, case in enumerate(cases):
        marking.supposed.update(_candidates(case.claim, step.before))
        if step.inferences <= MOST_INFERENCES:
            marking.following += _inferences(model, case, case_letter(number) * (len(cases) > 1))
    for each in () if cases else every_statement(statements):
        claim = each.claim
        if each.role is Role.SUPPOSED and each.link is None:
            marking.links += _arcs(each, step.before)
        elif isinstance(claim, Blocked):
            marking.witnesses.update(claim.witnesses)
        elif isinstance(claim, Somewhere) and not claim.is_anywhere:
            marking.premises.update(_candidates(claim, step.before))
        elif each.role is Role.GIVEN and isinstance(claim, Among) and not each.silent:
            for v in claim.variables:
                left = bits(claim.mask & step.before[v])
                if trace.written_at(v, at) is not None:
                    marking.witnesses.add(v)
                elif len(left) <= MOST_PREMISES and claim.form is not Form.EXCLUDED:
                    marking.premises.update((v, code) for code in left)


def _add_count(marking: Marking, statements: Sequence[Statement]) -> None:
    """The words speak of its colours, so they are always drawn: of several counts, the last."""
    claims = [each.claim for each in statements if isinstance(each.claim, Laid | Lead)]
    if claims:
        marking.laid, marking.houses = {}, {}
    for claim in claims:
        terms = (term for amount in claim.amounts for term in amount.terms)
        on_cells = [(v, k) for v, k in terms if v < marking.model.cell_count]
        if isinstance(claim, Lead):
            marking.uncancelled = dict(on_cells)
        for v, k in on_cells if isinstance(claim, Laid) else ():
            colour = claim.colour or (Colour.BLUE if k > 0 else Colour.ORANGE)
            marking.laid.setdefault(v, set()).add(colour)


def _arcs(case: Statement, board: Sequence[int]) -> Iterator[Arc]:
    start = _candidates(case.claim, board)
    for each in case.body:
        if each.is_inference and (end := _candidates(each.claim, board)):
            if start and any(other.link for other in case.body):
                yield Arc(start, end, each.link is not Link.WEAK)
            start = end


def _candidates(claim: Claim, board: Sequence[int]) -> list[Candidate]:
    """Those that it names: as true, or if it denies some, as false."""
    masks = {}
    if isinstance(claim, Among):
        masks = dict.fromkeys(claim.variables, claim.mask ^ -(claim.form is Form.EXCLUDED))
    elif isinstance(claim, Somewhere):
        masks = dict.fromkeys(claim.variables, claim.digits)
    elif isinstance(claim, Either):
        masks = dict(claim.options)
    return [(v, code) for v, mask in masks.items() for code in bits(mask & board[v])]
