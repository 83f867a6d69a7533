"""The sets of different digits that make a total: a cage's combinations, and any sum like it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Model, Sum
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.sums.matching import Shortage, digit_sets, fits, shortage
from stepsolver.techniques.families.sums.terms import (
    Term,
    all_see,
    exact,
    settled_evidence,
    unsettled,
    why_differ,
)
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
    """What the combinations that fit the candidates allow."""

    shape: Shape
    left: int
    used: int
    needed: int
    heads: int
    held: tuple[int, ...]


def _shapes(terms: tuple[Term, ...], peers: Sequence[int]) -> Iterator[Shape]:
    # Two cells and a head are left to `completion`, which tells them more simply.
    for head, head_k in ((None, 0), *terms):
        rest = [(v, k) for v, k in terms if v != head]
        cells = tuple(v for v, _ in rest)
        if (
            len(cells) > (1 if head is None else 2)
            and len({k for _, k in rest}) == 1
            and all_see(cells, peers)
        ):
            differs = head is not None and all_see((*cells, head), peers)
            yield Shape(cells, rest[0][1], head, head_k, differs)
            if head is None:
                return


@lru_cache(maxsize=1 << 15)
def _survey(shape: Shape, left: int, masks: tuple[int, ...], heads: int) -> Survey | None:
    cases = cases_of(shape, left, _union(masks), heads)
    if cases is None:
        return None
    used, needed, live, held = 0, -1, 0, [0] * len(masks)
    for digits, code in cases:
        if fit := fits(tuple([mask & digits for mask in masks])):
            used, needed, live = used | digits, needed & digits, live | 1 << code
            held = [a | b for a, b in zip(held, fit, strict=True)]
    return Survey(shape, left, used, needed & used, live, tuple(held))


def _union(masks: Sequence[int]) -> int:
    union = 0
    for mask in masks:
        union |= mask
    return union


def surveys(state: State, total: Sum) -> list[Survey]:
    masks = state.masks
    terms, settled = unsettled(total, masks)
    if len(terms) < 2:
        return []
    shapes = state.memo.get((Shape, terms))
    if shapes is None:
        shapes = state.memo[Shape, terms] = list(_shapes(terms, state.peers))
    found = []
    for shape in shapes:
        state.budget.spent += 1
        heads = 1 if shape.head is None else masks[shape.head]
        options = tuple([masks[v] for v in shape.cells])
        if survey := _survey(shape, (total.low or 0) - settled, options, heads):
            found.append(survey)
    return found


class Failure(NamedTuple):
    """A combination that cannot be, or not with `supposed` in the step's cell."""

    case: Case
    supposed: int | None
    why: Shortage
    """Its cells are variables."""


class Listing(NamedTuple):
    """A step's whole argument."""

    used_up: tuple[int, ...]
    """Settled cells of the sum whose digits the others cannot repeat."""
    missing: int
    """Further digits that none of the cells has."""
    heads: int
    cases: tuple[Case, ...]
    failures: tuple[Failure, ...]


@dataclass(slots=True)
class Combos(Reason):
    """Digits that no combination uses are in none of the cells."""

    total: Sum
    shape: Shape
    left: int

    def doubts(self, case: Case, step: Step) -> list[int | None]:
        """How a case would contradict the step: outright (None), or by a digit in its cell."""
        digits, code = case
        hit = any(g & (1 << code if v == self.shape.head else digits) for v, g in step.removed)
        return [None] if hit or step.broken else []

    def listing(self, step: Step, model: Model) -> Listing:
        shape, masks = self.shape, step.before
        digits = _union([masks[v] for v in shape.cells])
        heads = 1 if shape.head is None else masks[shape.head]
        cases = cases_of(shape, self.left, digits, heads) or ()
        doubted = [case for case in cases if self.doubts(case, step)]

        def harmless(digits: int, heads: int) -> bool:
            wider = cases_of(shape, self.left, digits, heads)
            return wider is not None and doubted == [c for c in wider if self.doubts(c, step)]

        settled = [v for v in self.total.variables if is_single(masks[v])]
        beside = {masks[v]: v for v in settled if all_see((*shape.cells, v), model.peers)}
        if shape.head is not None:
            for code in bits(model.domains[shape.head] & ~heads):
                heads |= harmless(digits, heads | 1 << code) << code
        for digit in bits(model.symbols & ~digits & ~_union(list(beside))):
            digits |= harmless(digits | 1 << digit, heads) << digit
        used_up = tuple(v for bit, v in beside.items() if not bit & digits)
        return Listing(
            used_up,
            model.symbols & ~digits & ~_union(list(beside)),
            heads,
            cases_of(shape, self.left, digits, heads) or (),
            tuple(self._failure(c, d, step) for c in doubted for d in self.doubts(c, step)),
        )

    def sharers(self, supposed: int | None, step: Step) -> list[int]:
        """The cells that must share out a case's digits, but for the supposed one."""
        return [v for v in self.shape.cells if supposed is None or v != step.changed[0]]

    def _failure(self, case: Case, supposed: int | None, step: Step) -> Failure:
        cells = self.sharers(supposed, step)
        digits = case[0] if supposed is None else case[0] & ~(1 << supposed)
        why = shortage(tuple(step.before[v] for v in cells), digits)
        assert why is not None
        return Failure(case, supposed, Shortage(tuple(cells[i] for i in why.cells), why.digits))

    def evidence(self, step: Step, model: Model) -> Evidence:
        shape, listing = self.shape, self.listing(step, model)
        evidence = settled_evidence(self.total, step.before)
        evidence.cite(*why_differ(model, (*shape.cells, *listing.used_up), self.total))
        if shape.head is not None:
            evidence.within(shape.head, listing.heads)
            if self.head_matters(listing, model):
                evidence.cite(*why_differ(model, (*shape.cells, shape.head), self.total))
        for v in shape.cells:
            evidence.lacks(v, listing.missing)
        for (digits, _), supposed, why in listing.failures:
            if len(why.cells) > len(why.digits):
                for v in why.cells:
                    evidence.lacks(v, digits & ~mask_of((*why.digits, *_some(supposed))))
            else:
                for v in self.sharers(supposed, step):
                    evidence.lacks(v, 0 if v in why.cells else mask_of(why.digits))
        return evidence

    def head_matters(self, listing: Listing, model: Model) -> bool:
        """Whether a case is left out because it would repeat the head's digit."""
        digits = model.symbols & ~listing.missing
        with_repeats = self.shape._replace(head_differs=False)
        return self.shape.head_differs and cases_of(
            with_repeats, self.left, digits, listing.heads
        ) != cases_of(self.shape, self.left, digits, listing.heads)


def _some(digit: int | None) -> tuple[int, ...]:
    return () if digit is None else (digit,)


@dataclass(slots=True)
class Supplier(Combos):
    """Every combination has the placed digit, and one cell alone can supply it."""

    def doubts(self, case: Case, step: Step) -> list[int | None]:
        return [] if case[0] >> step.placed[0][1] & 1 else [None]

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Combos.evidence(self, step, model)
        cell, digit = step.placed[0]
        for v in self.shape.cells:
            evidence.lacks(v, 0 if v == cell else 1 << digit)
        return evidence


@dataclass(slots=True)
class Misfit(Combos):
    """With the removed digit in its cell, the others could not finish any combination."""

    def doubts(self, case: Case, step: Step) -> list[int | None]:
        return list(bits(case[0] & step.removed[0][1]))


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
    for shape, left, used, _, heads, _ in surveys(state, total):
        if len(shape.cells) == 2 and shape.head is None:
            # What two cells' own candidates rule out is more simply told by pairing them off.
            used = _union(digit_sets(state.model.symbols, 2, left // shape.k))
            if not used or left % shape.k or state.model.symbols.bit_count() > 2 * MOST_CASES:
                continue
        elif not used:
            return Step(Combos(total, shape, left), broken=True)
        removed = [(v, gone) for v in shape.cells if (gone := masks[v] & ~used)]
        if not removed and shape.head is not None and (gone := masks[shape.head] & ~heads):
            removed = [(shape.head, gone)]
        if removed:
            return Step(Combos(total, shape, left), tuple(removed))
    return None


@technique(
    "sum-supplier",
    "Only one cell can supply it",
    Level.MEDIUM,
    15,
    "A digit that is in every combination of a sum goes in the only cell that can take it.",
    on=Sum,
    where=exact,
)
def only_supplier(state: State, total: Sum) -> Step | None:
    for survey in surveys(state, total):
        cells = mask_of(survey.shape.cells)
        for digit in bits(survey.needed):
            if is_single(places := state.places[digit] & cells):
                reason = Supplier(total, survey.shape, survey.left)
                return Step(reason, (), ((lowest(places), digit),))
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
    for survey in surveys(state, total):
        for v, held in zip(survey.shape.cells, survey.held, strict=True):
            if gone := state.masks[v] & ~held:
                return Step(Misfit(total, survey.shape, survey.left), ((v, gone & -gone),))
    return None
