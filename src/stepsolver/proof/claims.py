"""Whether a conclusion follows from some constraints and candidates."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import reduce
from operator import or_
from typing import NamedTuple

from stepsolver.constraints import FACT, AllDifferent, Allowed, Cases, Clue, Constraint, Model, Sum
from stepsolver.constraints.bits import bits, is_single, lowest
from stepsolver.engine import Step
from stepsolver.proof.negation import ways_to_fail
from stepsolver.proof.questions import satisfiable

_DENIAL = Clue("", FACT, "")


class Claim(NamedTuple):
    """One part of a step's conclusion."""

    words: str
    denials: list[Constraint]
    """The claim is false exactly when one of these holds."""
    fact: Constraint | None = None


def claims_of(step: Step, model: Model) -> list[Claim]:
    if step.broken:
        return [Claim("the position has no answer", [Allowed(_DENIAL, (), 0)])]
    claims = []
    for v, digit in step.placed:
        words = f"{model.variables[v].name} is {digit}"
        claims.append(Claim(words, [Allowed(_DENIAL, (v,), ~(1 << digit))]))
    for v, gone in step.removed:
        variable = model.variables[v]
        labels = [variable.label(code) for code in bits(gone & variable.domain)]
        words = f"{variable.name} is not {' or '.join(labels[:9])}{'…' * (len(labels) > 9)}"
        claims.append(Claim(words, [Allowed(_DENIAL, (v,), gone)]))
    for fact in step.facts:
        names = ", ".join(model.variables[v].name for v in fact.variables)
        words = f"its finding ({type(fact).__name__} on {names}) holds"
        claims.append(Claim(words, ways_to_fail(fact, model.domains), fact))
    return claims


def follow(
    claims: Sequence[Claim],
    model: Model,
    constraints: Sequence[Constraint],
    masks: Mapping[int, int],
    deadline: float | None = None,
) -> bool:
    """Whether every filling that meets the constraints, within the masks, meets the claims."""
    binding = _unfolded(constraints, masks)
    denials = [
        denial
        for claim in claims
        if claim.fact is None or not any(_alike(claim.fact, c) for c in binding)
        if not _by_adding_up(claim, model, binding, masks, deadline)
        for denial in claim.denials
    ]
    return not satisfiable(
        model, constraints, masks, ways=denials, deadline=deadline, sparing=False
    )


def _by_adding_up(
    claim: Claim,
    model: Model,
    binding: Sequence[Constraint],
    masks: Mapping[int, int],
    deadline: float | None,
) -> bool:
    """Whether a claimed total follows from totals alone, as one found by the 45 rule does.

    That is a question of linear algebra. Among all the digits' clauses it takes far longer.
    """
    if not isinstance(claim.fact, Sum):
        return False
    totals: list[Constraint] = [c for c in binding if isinstance(c, Sum)]
    for group in (c for c in binding if isinstance(c, AllDifferent)):
        union = reduce(or_, (masks.get(v, model.domains[v]) for v in group.variables), 0)
        if len(codes := bits(union)) == len(group.variables):
            ones = (1,) * len(codes)
            totals.append(Sum(group.clue, group.variables, ones, sum(codes), sum(codes)))
    return not any(
        satisfiable(model, totals, masks, ways=[denial], deadline=deadline, sparing=False)
        for denial in claim.denials
    )


def _unfolded(constraints: Sequence[Constraint], masks: Mapping[int, int]) -> list[Constraint]:
    """The constraints, and the branches of the cases among them that are settled."""
    binding = list(constraints)
    for c in constraints:
        if isinstance(c, Cases) and is_single(mask := masks.get(c.variables[0], 0)):
            binding += _unfolded(c.branches.get(lowest(mask), ()), masks)
    return binding


def _alike(first: Constraint, second: Constraint) -> bool:
    return type(first) is type(second) and all(
        getattr(first, field.name) == getattr(second, field.name)
        for field in fields(first)
        if field.name not in ("clue", "says")
    )
