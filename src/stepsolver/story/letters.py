"""What is found of one cell of a letter or a colour is true of them all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from stepsolver.constraints import Model
from stepsolver.constraints.bits import is_single, lowest, mask_of, union
from stepsolver.engine import State, Step, Trace
from stepsolver.statements.lettering import Lettering
from stepsolver.statements.letters import (
    InLetters,
    LetterPlaces,
    SeesCopies,
    copies_by_cell,
    equalities,
    own_equalities,
)
from stepsolver.techniques.families.lines.patterns import Pattern
from stepsolver.techniques.families.one_clue import PARTNER_DIGITS, Partner
from stepsolver.techniques.families.singles import SINGLES

LETTER_TECHNIQUES = ("equal-cells", "letter-places", "pointing-letter", "sum-in-letters")


def fresh_lettering(model: Model, steps: Sequence[Step]) -> Lettering:
    """For a reader of these steps. A letter pays if it goes in three cells, or serves twice."""
    found = equalities(model, (fact for step in steps for fact in step.facts))
    copies = copies_by_cell((*model.derived(own_equalities), *found))
    by_findings = mask_of(v for link in found for v in link.variables)
    uses: Counter[int] = Counter()
    for step in (step for step in steps if step.technique.id in LETTER_TECHNIQUES):
        for claim in (each.claim for each in step.statements(model)):
            if isinstance(claim, LetterPlaces | InLetters):
                cells = claim.traded if isinstance(claim, InLetters) else [claim.cell]
                uses.update(copies.get(v, 0) for v in cells)
            elif isinstance(claim, SeesCopies):
                uses.update(copies[v] for v in claim.others if copies.get(v, 0) & by_findings)
    paying = (cells for cells, count in uses.items() if count > 1 or cells.bit_count() > 2)
    # The cases of a split have letters too.
    cases = max((len(step.branches) for step in steps if step.branches[1:]), default=0)
    return Lettering(model, used=tuple(ascii_uppercase[:cases]), worthwhile=union(paying))


def carried(state: State, lettering: Lettering) -> Iterator[Step]:
    """The steps that give the cells of each letter the same candidates. Each is to be taken
    before the next is asked for. A letter's digit is first written in by a step that is told."""
    masks, is_news = state.masks, bool(lettering.letters)
    while is_news:
        is_news = False
        for link in (each for each in lettering.links if each.variables[0] in lettering.letters):
            for source, v in (link.variables, link.variables[::-1]):
                if state.broken or not masks[source] & masks[v]:
                    return
                if step := _passed_on(state, Partner(link, apart=False), source, v):
                    step.technique, step.before, is_news = PARTNER_DIGITS, tuple(masks), True
                    yield step


def _passed_on(state: State, reason: Partner, source: int, v: int) -> Step | None:
    mask = state.masks[source]
    if state.open >> source & 1:
        return None if is_single(mask) else state.narrowing(reason, [(v, mask)])
    return Step(reason, placed=((v, lowest(mask)),)) if state.open >> v & 1 else None


def is_carried(trace: Trace, at: int) -> bool:
    """It only passes on to one cell of a letter what the reader has been told of another."""
    step = trace.steps[at]
    if not isinstance(step.reason, Partner) or step.reader is None or step.broken:
        return False
    link, lettering = step.reason.relation, step.reader.lettering
    if link.variables[0] not in lettering.letters or link not in lettering.links:
        return False
    return not step.placed or any(trace.written_at(v, at) is not None for v in link.variables)


def in_full(step: Step, state: State) -> Step:
    """A line's classes are gone into once, for all that the board shows of them by then."""
    if not isinstance(step.reason, Pattern) or step.broken:
        return step
    allowed = step.reason.allowed(state.masks)
    whole = all(allowed.values()) and state.narrowing(step.reason, sorted(allowed.items()))
    if not whole:
        return step
    whole.technique, whole.before = step.technique, tuple(state.masks)
    return whole


def lettering_at(trace: Trace, at: int) -> Lettering:
    """The letters and colours in the reader's grid once a step is told."""
    step, model = trace.steps[at], trace.model
    if following := next((each.reader for each in trace.steps[at + 1 : at + 2]), None):
        return following.lettering
    before = step.reader.lettering if step.reader else Lettering(model)
    if not at or step.technique.id in SINGLES:
        return before
    written = mask_of(v for earlier in trace.steps[: at + 1] for v, _ in earlier.placed)
    return before.heard(step.statements(model), written)[1]
