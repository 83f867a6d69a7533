"""Sums with one, two or three terms still open."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import gcd

from stepsolver.constraints import Model, Sum
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Among, Argument, Form, Total, Way, Ways
from stepsolver.techniques.families.sums.bounds import sum_bounds
from stepsolver.techniques.families.sums.terms import (
    Masks,
    Term,
    exact,
    state_rest,
    unsettled,
    why_differ,
)
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES

_FEW_PAIRS = 4


@dataclass(slots=True)
class LastTerm(Reason):
    """All terms but one are settled. Or all are, and they miss the total."""

    total: Sum

    def argue(self, step: Step, say: Argument) -> None:
        say.rule(self.total)
        conclude_last_term(self.total, step, say)


def conclude_last_term(total: Sum, step: Step, say: Argument) -> None:
    state_rest(say, total, step.before)
    (terms, left), allowed = unsettled(total, step.before), {}
    for v, k in terms:
        code, spare = divmod(left, k)
        if step.broken:
            say.so(Total.of([(v, k)], left, left) if spare else Total.of([(v, 1)], code, code))
        else:
            allowed[v] = 1 << code
    say.conclude(allowed=allowed)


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
    terms, left = unsettled(total, state.masks)
    if len(terms) > 1:
        return None
    if not terms:
        return Step(LastTerm(total), broken=True) if left else None
    v, k = terms[0]
    code, spare = divmod(left, k)
    if spare or code < 0 or not state.model.domains[v] >> code & 1:
        return Step(LastTerm(total), broken=True)
    return state.narrowing(LastTerm(total), [(v, 1 << code)])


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

    def argue(self, step: Step, say: Argument) -> None:
        say.rule(self.total)
        state_rest(say, self.total, step.before)
        sides = {own[0]: (own[1], *other) for own, other in (self.terms, self.terms[::-1])}
        differ = False
        for v, gone in reversed(step.removed):
            k, other, other_k = sides[v]
            needed = partners(gone, k, other_k, self.left, False)
            differ |= bool(needed & step.before[other])
            say.given([other], ~needed | step.before[other])
        if differ:
            say.sees(sides, sides)
        is_plain = [k for _, k in self.terms] == [1, 1] and len(step.removed) > 1
        if is_plain and len(self._pairs(step.before, differ)) <= _FEW_PAIRS:
            known = {v: say.cited.known(say.model, v) for v in sides}
            if len(pairs := self._pairs(known, differ)) <= MOST_CASES:
                rest = Sum(self.total.clue, tuple(sides), (1, 1), self.left, self.left)
                say.so(Ways.of(zip(sides), pairs, [rest]))
        allowed = {
            v: partners(say.cited.known(say.model, other), other_k, k, self.left, differ)
            for v, (k, other, other_k) in sides.items()
        }
        say.conclude(allowed=allowed)

    def _pairs(self, masks: Masks, differ: bool) -> list[Way]:
        (first, k), (second, second_k) = self.terms
        return [
            ((x,), (y,))
            for x in bits(masks[first])
            for y in bits(partners(1 << x, k, second_k, self.left, differ) & masks[second])
        ]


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
    terms, left = unsettled(total, masks)
    if len(terms) != 2:
        return None
    differ = bool(state.peers[terms[0][0]] >> terms[1][0] & 1)
    removed = [
        (v, gone)
        for (v, k), (other, other_k) in (terms, terms[::-1])
        if (gone := masks[v] & ~partners(masks[other], other_k, k, left, differ))
    ]
    if emptied := [(v, gone) for v, gone in removed if gone == masks[v]]:
        # A total that is simply out of reach is better told so than partner by partner.
        bound = sum_bounds(state, total)
        removed = [] if bound and bound.broken else emptied[:1]
    return Step(Pairing(total, terms, left), tuple(removed)) if removed else None


@dataclass(slots=True)
class Completion(Reason):
    """Three open terms make `left`. With the first as supposed, the others cannot finish."""

    total: Sum
    terms: tuple[Term, ...]
    left: int

    def argue(self, step: Step, say: Argument) -> None:
        (v, k), (first, first_k), (second, second_k) = self.terms
        model, masks, (code,) = say.model, step.before, bits(step.removed[0][1])
        left = self.left - k * code
        say.rule(self.total)
        state_rest(say, self.total, masks)
        if left % gcd(first_k, second_k):
            # The other two make only multiples of a number, which shows in the sum as it stands.
            say.conclude()
            return
        with say.suppose(Among((v,), 1 << code)):
            say.so(Total.of(self.terms[1:], left, left))
            usable = partners(model.domains[second], second_k, first_k, left, False)
            needed = partners(masks[first], first_k, second_k, left, False) & model.domains[second]
            repeats = {y: self._repeat(code, y, model) for y in bits(needed)}
            # A partner that the second does have would repeat a digit.
            pairs = dict.fromkeys(repeats[y] for y in bits(needed & masks[second]))
            houses = [house for pair in pairs for house in why_differ(model, pair, self.total)]
            lacking = mask_of(
                y
                for y, pair in repeats.items()
                if not pair or not any({*pair} <= {*house.variables} for house in houses)
            )
            if left or first_k != -second_k or (first, second) not in pairs:
                say.given([first], masks[first] | ~usable)
            if lacking:
                say.so(Among((second,), lacking, Form.LISTED), *houses)
                say.given([second], ~lacking)
            say.impossible(*() if lacking else houses)
        say.conclude()

    def _repeat(self, code: int, last: int, model: Model) -> tuple[int, ...]:
        """Two cells that see each other and would be equal, given the first and the last digit."""
        (v, k), (first, first_k), (second, second_k) = self.terms
        codes = {first: (self.left - k * code - second_k * last) // first_k, second: last, v: code}
        pairs = combinations(codes, 2)
        return next(
            ((a, b) for a, b in pairs if codes[a] == codes[b] and model.peers[a] >> b & 1), ()
        )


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
    terms, left = unsettled(total, masks)
    if len(terms) != 3:
        return None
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
