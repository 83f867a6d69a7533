"""Sums with one, two or three terms still open, and the parity of any sum."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from stepsolver.constraints import Model, Sum
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.sums.terms import (
    Masks,
    Term,
    exact,
    settled_evidence,
    terms_of,
    unsettled,
    why_differ,
)
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES


@dataclass(slots=True)
class LastTerm(Reason):
    """All terms but `last` are settled. With None, all are, and they miss the total."""

    total: Sum
    last: int | None

    def evidence(self, step: Step, model: Model) -> Evidence:
        return settled_evidence(self.total, step.before)


@technique(
    "sum-remainder",
    "Last cell of a sum",
    Level.BASIC,
    5,
    "When all cells of a sum but one are known, the last one makes up the total.",
    on=Sum,
    where=exact,
)
def last_term(state: State, total: Sum) -> Step | None:
    terms, settled = unsettled(total, state.masks)
    if len(terms) > 1:
        return None
    left = (total.low or 0) - settled
    if not terms:
        return Step(LastTerm(total, None), broken=True) if left else None
    v, k = terms[0]
    code, spare = divmod(left, k)
    if spare or code < 0 or not state.model.domains[v] >> code & 1:
        return Step(LastTerm(total, v), broken=True)
    return state.narrowing(LastTerm(total, v), [(v, 1 << code)])


@lru_cache(maxsize=1 << 15)
def partners(mask: int, k: int, partner_k: int, left: int, differ: bool) -> int:
    """The y for which k × x + partner_k × y = left, with x in `mask`."""
    found = 0
    for x in bits(mask):
        y, spare = divmod(left - k * x, partner_k)
        if not spare and y >= 0 and not (differ and x == y):
            found |= 1 << y
    return found


@dataclass(slots=True)
class Pairing(Reason):
    """Two open terms make `left`, so a candidate of one needs its partner in the other."""

    total: Sum
    terms: tuple[Term, ...]
    left: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = settled_evidence(self.total, step.before)
        pair = [v for v, _ in self.terms]
        for v, gone in step.removed:
            (_, k), (other, other_k) = self.terms if v == pair[0] else self.terms[::-1]
            needed = partners(gone, k, other_k, self.left, False)
            if model.peers[v] >> other & 1:
                apart = partners(gone, k, other_k, self.left, True)
                if needed & ~apart & step.before[other]:
                    evidence.cite(*why_differ(model, pair, self.total))
                    needed = apart
            evidence.lacks(other, needed)
        return evidence


@technique(
    "sum-pair",
    "Two-cell sum",
    Level.BASIC,
    10,
    "When two cells make a known total, each candidate of one needs its partner in the other.",
    on=Sum,
    where=exact,
)
def pairing(state: State, total: Sum) -> Step | None:
    masks = state.masks
    terms, settled = unsettled(total, masks)
    if len(terms) != 2:
        return None
    left = (total.low or 0) - settled
    differ = bool(state.peers[terms[0][0]] >> terms[1][0] & 1)
    removed = [
        (v, gone)
        for (v, k), (other, other_k) in (terms, terms[::-1])
        if (gone := masks[v] & ~partners(masks[other], other_k, k, left, differ))
    ]
    return Step(Pairing(total, terms, left), tuple(removed)) if removed else None


@lru_cache(maxsize=1 << 12)
def evens(mask: int) -> int:
    return mask_of(code for code in bits(mask) if not code % 2)


@dataclass(slots=True)
class SumParity(Reason):
    """Every other term is known to be odd or even, which settles that for `last`.

    With None all are known, and they have the wrong parity.
    """

    total: Sum
    last: int | None

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Evidence([self.total])
        for v, k in terms_of(self.total):
            if k % 2 and v != self.last:
                even = evens(model.domains[v])
                evidence.within(v, even if step.before[v] & even else ~even)
        return evidence


@technique(
    "sum-parity",
    "Parity of a sum",
    Level.BASIC,
    30,
    "Whether a total is odd or even settles that for the last cell of unknown parity.",
    on=Sum,
    where=exact,
)
def sum_parity(state: State, total: Sum) -> Step | None:
    masks, odd, last = state.masks, (total.low or 0) % 2, None
    for v, k in zip(total.variables, total.coefficients, strict=True):
        if k % 2:
            even = evens(masks[v])
            if not even:
                odd ^= 1
            elif even != masks[v]:
                if last is not None:
                    return None
                last = v
    if last is None:
        return Step(SumParity(total, None), broken=True) if odd else None
    even = evens(masks[last])
    return Step(SumParity(total, last), ((last, even if odd else masks[last] ^ even),))


class Ways(NamedTuple):
    """The ways for two terms to finish a sum, by what stops each."""

    repeats: tuple[tuple[int, int], ...]
    """Pairs of candidates that add up, but repeat a digit in cells that see each other."""
    lacking: tuple[tuple[int, int], ...]
    """A candidate of the first, and the number that the second would need and has not."""


@dataclass(slots=True)
class Completion(Reason):
    """Three open terms make `left`. With the first as supposed, the others cannot finish."""

    total: Sum
    terms: tuple[Term, ...]
    left: int

    def ways(self, code: int, masks: Masks, model: Model) -> Ways:
        (_, k), (first, first_k), (second, second_k) = self.terms
        repeats, lacking = list[tuple[int, int]](), list[tuple[int, int]]()
        for x in bits(masks[first]):
            y, spare = divmod(self.left - k * code - first_k * x, second_k)
            if not spare and y >= 0 and model.domains[second] >> y & 1:
                (repeats if masks[second] >> y & 1 else lacking).append((x, y))
        return Ways(tuple(repeats), tuple(lacking))

    def clash(self, codes: tuple[int, int, int], model: Model) -> tuple[int, int]:
        """Two of the cells that see each other and would be equal."""
        cells = [v for v, _ in self.terms]
        return next(
            (cells[i], cells[j])
            for i, j in ((1, 2), (0, 1), (0, 2))
            if codes[i] == codes[j] and model.peers[cells[i]] >> cells[j] & 1
        )

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = settled_evidence(self.total, step.before)
        (_, k), (first, first_k), (second, second_k) = self.terms
        for code in bits(step.removed[0][1]):
            ways = self.ways(code, step.before, model)
            for x, y in ways.repeats:
                evidence.cite(*why_differ(model, self.clash((code, x, y), model), self.total))
            evidence.lacks(second, mask_of(y for _, y in ways.lacking))
            of_use = partners(model.domains[second], second_k, first_k, self.left - k * code, False)
            evidence.lacks(first, of_use & ~step.before[first])
        return evidence


@lru_cache(maxsize=1 << 15)
def _stranded(
    masks: tuple[int, int, int], ks: tuple[int, int, int], left: int, sees: tuple[int, int, int]
) -> int:
    """The first term's candidates that the other two cannot finish. `sees`: 1-2, 1-3, 2-3."""
    gone = 0
    for code in bits(masks[0]):
        first, second = masks[1] & ~(sees[0] << code), masks[2] & ~(sees[1] << code)
        if not second & partners(first, ks[1], ks[2], left - ks[0] * code, bool(sees[2])):
            gone |= 1 << code
    return gone


@technique(
    "sum-completion",
    "Completing a sum",
    Level.MEDIUM,
    28,
    "A digit cannot go in a sum if the other two cells could not then make up the rest.",
    on=Sum,
    where=exact,
)
def completion(state: State, total: Sum) -> Step | None:
    masks, peers = state.masks, state.peers
    terms, settled = unsettled(total, masks)
    if len(terms) != 3:
        return None
    left = (total.low or 0) - settled
    for at in range(3):
        (v, k), (a, a_k), (b, b_k) = terms[at:] + terms[:at]
        if masks[a].bit_count() > masks[b].bit_count():
            a, a_k, b, b_k = b, b_k, a, a_k
        sees = peers[v] >> a & 1, peers[v] >> b & 1, peers[a] >> b & 1
        gone = _stranded((masks[v], masks[a], masks[b]), (k, a_k, b_k), left, sees)
        if gone and masks[a].bit_count() <= MOST_CASES:
            reason = Completion(total, ((v, k), (a, a_k), (b, b_k)), left)
            return Step(reason, ((v, gone & -gone),))
    return None
