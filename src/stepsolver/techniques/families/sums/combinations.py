"""The sets of different digits that make a total: a cage's combinations, and any sum like it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Constraint, Model, Sum
from stepsolver.constraints.bits import bits, is_single, union
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.statements import Among, Argument, Either, Total, Ways
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.families.sums.matching import digit_sets, fits
from stepsolver.techniques.families.sums.terms import Term, all_see, exact, unsettled, why_differ
from stepsolver.techniques.fillings.agreement import Agreement, say_rules
from stepsolver.techniques.premises import fewest_premises
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES

Case = tuple[int, int]
"""A set of digits, and the code that the head takes with it."""


class Shape(NamedTuple):
    """k × (cells that all differ) + head_k × head = left. A head is one more term, as an arrow's
    bulb is; without one, head_k is 0."""

    cells: tuple[int, ...]
    k: int
    head: int | None = None
    head_k: int = 0
    head_differs: bool = False


@lru_cache(maxsize=1 << 15)
def cases_of(shape: Shape, left: int, digits: int, heads: int) -> tuple[Case, ...] | None:
    """The ways to make the total from these digits. None if they are too many to list."""
    found: list[Case] = []
    for code in bits(heads):
        share, spare = divmod(left - shape.head_k * code, shape.k)
        if not spare:
            usable = digits & ~(shape.head_differs << code)
            found += [(chosen, code) for chosen in digit_sets(usable, len(shape.cells), share)]
            if len(found) > MOST_CASES:
                return None
    return tuple(found)


class Survey(NamedTuple):
    """The combinations that fit the candidates, and what they allow."""

    cases: tuple[Case, ...]
    used: int
    heads: int
    held: tuple[int, ...]
    """By cell, the digits that it has in some ordering."""


@per_solve
def _shapes(state: State, terms: tuple[Term, ...]) -> list[Shape]:
    # Two cells and a head are left to `completion`, which tells them more simply.
    found = []
    for head, head_k in ((None, 0), *terms):
        cells, ks = tuple(v for v, _ in terms if v != head), {k for v, k in terms if v != head}
        if len(cells) > (1 if head is None else 2) and len(ks) == 1 and all_see(cells, state.peers):
            if head is None:
                return [Shape(cells, min(ks))]
            found.append(Shape(cells, min(ks), head, head_k, all_see((*cells, head), state.peers)))
    return found


@lru_cache(maxsize=1 << 15)
def _survey(shape: Shape, left: int, masks: tuple[int, ...], heads: int) -> Survey | None:
    cases = cases_of(shape, left, union(masks), heads)
    if cases is None:
        return None
    fitting, used, live, held = [], 0, 0, [0] * len(masks)
    for digits, code in cases:
        if fit := fits(tuple([mask & digits for mask in masks])):
            fitting.append((digits, code))
            used, live = used | digits, live | 1 << code
            held = [a | b for a, b in zip(held, fit, strict=True)]
    return Survey(tuple(fitting), used, live, tuple(held))


def _survey_at(shape: Shape, left: int, masks: Sequence[int]) -> Survey | None:
    heads = 1 if shape.head is None else masks[shape.head]
    return _survey(shape, left, tuple([masks[v] for v in shape.cells]), heads)


def _surveys(state: State, total: Sum) -> Iterator[tuple[Shape, int, Survey]]:
    """Each with what is left of the total."""
    terms, left = unsettled(total, state.masks)
    for shape in _shapes(state, terms):
        state.budget.spent += 1
        if survey := _survey_at(shape, left, state.masks):
            yield shape, left, survey


@dataclass(slots=True)
class UnusedDigits(Reason):
    """No combination that fits has what the step removes. With none, the sum is broken."""

    total: Sum
    shape: Shape
    left: int

    @property
    def terms(self) -> dict[int, int]:
        cells, k, head, head_k, _ = self.shape
        return dict.fromkeys(cells, k) | ({} if head is None else {head: head_k})

    def shows(self, survey: Survey, step: Step) -> bool:
        if step.broken:
            return not survey.cases
        head = self.shape.head
        return not any(
            gone & (survey.heads if v == head else survey.used) for v, gone in step.removed
        )

    def evidence(self, step: Step, model: Model) -> Evidence:
        shape, terms = self.shape, self.terms

        def follows(masks: Sequence[int], most: int = MOST_CASES) -> bool:
            survey = _survey_at(shape, self.left, masks)
            return survey is not None and len(survey.cases) <= most and self.shows(survey, step)

        evidence, now = Evidence(), _survey_at(shape, self.left, step.before)
        if now and not follows(model.domains):
            as_few = partial(follows, most=len(now.cases))
            missing = self._missing_digits(step, model, as_few)
            evidence = missing or fewest_premises(step, model, terms, as_few)
        evidence.candidates_of((v for v in self.total.variables if v not in terms), step.before)
        apart = tuple(terms) if shape.head_differs else shape.cells
        return evidence.cite(self.total, *why_differ(model, apart, self.total))

    def _missing_digits(
        self, step: Step, model: Model, follows: Callable[[Sequence[int]], bool]
    ) -> Evidence | None:
        """The plainest premise, where it is enough: some digits that none of the cells has."""
        masks, cells = list(step.before), self.shape.cells

        def is_enough(digits: int) -> bool:
            for v in cells:
                masks[v] = digits
            return follows(masks)

        digits = union([masks[v] for v in cells])
        if self.shape.head is not None or not is_enough(digits):
            return None
        for digit in bits(model.domains[cells[0]] & ~digits):
            digits |= is_enough(digits | 1 << digit) << digit
        return Evidence(absent=dict.fromkeys(cells, ~digits))

    def ways(self, cases: Sequence[Case]) -> Ways:
        cells, head, terms = self.shape.cells, self.shape.head, self.terms
        rest = Sum(self.total.clue, tuple(terms), tuple(terms.values()), self.left, self.left)
        if head is None:
            return Ways.of([cells], ((bits(digits),) for digits, _ in cases), [rest])
        return Ways.of([cells, [head]], ((bits(digits), (code,)) for digits, code in cases), [rest])

    def say_grounds(self, say: Argument) -> tuple[Sequence[Case], list[Constraint]]:
        """Returns the combinations that they leave, and the clues to name."""
        cells, terms = self.shape.cells, self.terms
        by = say_rules(say, [self.total])
        if settled := [v for v in self.total.variables if v not in terms]:
            say.premises(settled)
            say.so(Total.of(terms.items(), self.left, self.left), *by)
        for v in settled:
            # That the others cannot repeat a settled digit goes without saying.
            if all_see((*cells, v), say.model.peers) and is_single(digit := say.known(v)):
                say.given([w for w in cells if not say.known(w) & digit], ~digit, silent=True)
        by = say_rules(say, say.evidence.constraints)
        say.premises()
        survey = _survey_at(self.shape, self.left, say.masks)
        assert survey is not None
        return survey.cases, by

    def argue(self, step: Step, say: Argument) -> None:
        cases, by = self.say_grounds(say)
        Agreement(self.ways(cases), say.masks, say.model).argue(step, say, *by)


@dataclass(slots=True)
class Misfit(UnusedDigits):
    """With the removed digit in its cell, the others could not finish any combination."""

    def shows(self, survey: Survey, step: Step) -> bool:
        ((v, gone),) = step.removed
        return not survey.held[self.shape.cells.index(v)] & gone

    def argue(self, step: Step, say: Argument) -> None:
        ((cell, gone),), (cases, by) = step.removed, self.say_grounds(say)
        say.so(self.ways(cases), *by)
        if having := [case for case in cases if case[0] & gone]:
            others = [v for v in self.shape.cells if v != cell]
            rest = union([digits for digits, _ in having]) & ~gone
            homeless = rest & ~union(map(say.known, others))
            with say.suppose(Among((cell,), gone)):
                if all(digits & homeless for digits, _ in having):
                    say.so(Either.of((v, homeless) for v in others))
                elif len(having) < len(cases):
                    say.so(self.ways(having))
                say.impossible(emptied=next((v for v in others if not say.known(v) & rest), None))
        say.conclude()


def is_cage(total: Sum) -> bool:
    """Its own clue keeps its cells apart."""
    return exact(total) and any(
        isinstance(c, AllDifferent) and set(c.variables) >= set(total.variables)
        for c in total.clue.constraints
    )


@technique(
    "cage-combinations",
    "Cage combinations",
    Level.BASIC,
    8,
    "Only a few sets of different digits add up to a cage's total.",
    on=Sum,
    where=is_cage,
)
@technique(
    "sum-combinations",
    "Combinations of a sum",
    Level.MEDIUM,
    14,
    "Cells that see each other hold different digits, and few sets of those make a given total.",
    on=Sum,
    where=lambda total: exact(total) and not is_cage(total),
)
def unused_digits(state: State, total: Sum) -> Step | None:
    masks = state.masks
    for shape, left, (_, used, heads, _) in _surveys(state, total):
        if len(shape.cells) == 2 and shape.head is None:
            # What two cells' own candidates rule out is more simply told by pairing them off.
            used = union(digit_sets(state.model.symbols, 2, left // shape.k))
            if not used or left % shape.k or state.model.symbols.bit_count() > 2 * MOST_CASES:
                continue
        elif not used:
            return Step(UnusedDigits(total, shape, left), broken=True)
        removed = [(v, gone) for v in shape.cells if (gone := masks[v] & ~used)]
        if not removed and shape.head is not None and (gone := masks[shape.head] & ~heads):
            removed = [(shape.head, gone)]
        if removed:
            return Step(UnusedDigits(total, shape, left), tuple(removed))
    return None


@technique(
    "combination-fit",
    "Fitting a combination",
    Level.MEDIUM,
    26,
    "A digit cannot go in a cell if the other cells could not then finish any combination.",
    on=Sum,
    where=exact,
)
def misfit(state: State, total: Sum) -> Step | None:
    for shape, left, survey in _surveys(state, total):
        for v, held in zip(shape.cells, survey.held, strict=True):
            if gone := state.masks[v] & ~held:
                return Step(Misfit(total, shape, left), ((v, gone & -gone),))
    return None
