"""Totals of which only odd or even is kept. Added up, they settle that for the one cell left."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Constraint, Sum
from stepsolver.constraints.bits import bits, lowest
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument, Form
from stepsolver.statements.forms import odd_codes
from stepsolver.statements.sums import OddOrEven
from stepsolver.techniques.families.sums.equations import state_total
from stepsolver.techniques.families.sums.terms import exact, terms_of
from stepsolver.techniques.registry import technique

_odds = lru_cache(maxsize=1 << 12)(odd_codes)


class ParitySum(NamedTuple):
    """An odd number of `variables` are odd, or an even number."""

    source: Constraint
    variables: int
    odd: bool
    premises: tuple[tuple[int, int], ...] = ()
    """The other terms, each with the odd or the even codes, which it is known to be among."""


def open_part(state: State, source: Constraint, terms: Iterable[int], total: int) -> ParitySum:
    variables, premises = 0, []
    for v in terms:
        mask, odds = state.masks[v], _odds(state.model.domains[v])
        if mask & odds and mask & ~odds:
            variables |= 1 << v
        else:
            total += bool(mask & odds)
            premises.append((v, odds if mask & odds else ~odds))
    return ParitySum(source, variables, bool(total % 2), tuple(premises))


def parity_of(state: State, total: Sum) -> ParitySum:
    return open_part(state, total, (v for v, k in terms_of(total) if k % 2), total.low or 0)


@dataclass(slots=True)
class ParityBalance(Reason):
    """Every term of open parity is in an even number of the parts, but the one that is settled."""

    parts: tuple[ParitySum, ...]

    def argue(self, step: Step, say: Argument) -> None:
        pairs: dict[bool, list[Constraint]] = {}
        known: dict[int, int] = {}
        for source, _, odd, premises in self.parts:
            if isinstance(source, Sum):
                say.rule(source)
            elif isinstance(source, AllDifferent):
                state_total(say, {source: sum(bits(say.model.symbols))})
            else:
                pairs.setdefault(odd, []).append(source)
            for v, mask in premises:
                # A known parity that occurs twice cancels like any other.
                if known.pop(v, None) is None:
                    known[v] = mask
        for odd, relations in pairs.items():
            groups = tuple(relation.variables for relation in relations)
            say.note(OddOrEven(sum(groups, ()), groups, odd), *relations)
        for v, mask in known.items():
            say.given([v], mask, Form.PARITY)
        if step.broken and len(known) > 1:
            odd = sum(mask > 0 for mask in known.values()) % 2 == 1
            say.so(OddOrEven(tuple(known), (tuple(known),), odd))
        say.conclude(allowed={v: self.allowed(say.model.domains[v]) for v in step.changed})

    def allowed(self, domain: int) -> int:
        return _odds(domain) if sum(part.odd for part in self.parts) % 2 else ~_odds(domain)

    def settling(self, state: State, v: int) -> Step:
        return Step(self, ((v, state.masks[v] & ~self.allowed(state.model.domains[v])),))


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
    masks, unknown, odd = state.masks, 0, total.low or 0
    for v, k in zip(total.variables, total.coefficients, strict=True):
        if k % 2 and (odds := _odds(masks[v])):
            if odds == masks[v]:
                odd += 1
            elif unknown:
                return None
            else:
                unknown = 1 << v
    if not unknown and not odd % 2:
        return None
    reason = ParityBalance((parity_of(state, total),))
    return reason.settling(state, lowest(unknown)) if unknown else Step(reason, broken=True)
