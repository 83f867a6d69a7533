"""Whether some constraints follow from others."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from functools import reduce
from operator import or_

from stepsolver.constraints import AllDifferent, Allowed, Cases, Constraint, Model, Sum
from stepsolver.constraints.bits import bits, is_single, lowest
from stepsolver.proof.negation import ways_to_fail
from stepsolver.proof.questions import satisfiable

Constraints = Sequence[Constraint]


def follow(claims: Constraints, grounds: Constraints, model: Model) -> bool:
    """Whether every filling that meets the grounds meets the claims."""
    masks = _masks(grounds, model)
    demands = [ground for ground in grounds if not isinstance(ground, Allowed)]
    binding = _unfolded(demands, masks)
    denials = [
        denial
        for claim in claims
        if not any(_is_part_of(claim, c) for c in binding)
        if not (isinstance(claim, Sum) and _by_adding_up(claim, model, binding, masks))
        for denial in ways_to_fail(claim, model.domains)
    ]
    return not satisfiable(model, demands, masks, ways=denials)


def is_quoted(claims: Constraints, grounds: Constraints, model: Model) -> bool:
    """Whether each claim is one of the grounds, or a demand of a case that they settle."""
    binding = _unfolded(grounds, _masks(grounds, model))
    return all(any(_is_part_of(claim, c) for c in binding) for claim in claims)


def _masks(grounds: Constraints, model: Model) -> dict[int, int]:
    masks: dict[int, int] = {}
    for ground in grounds:
        if isinstance(ground, Allowed):
            for v in ground.variables:
                masks[v] = masks.get(v, model.domains[v]) & ground.mask
    return masks


def follow_from_a_sound_part(
    grounds: Constraints,
    entails: Callable[[Constraints], bool],
    can_hold: Callable[[Constraints], bool],
) -> bool:
    """Anything follows from a contradiction, so a claim must follow from grounds that can hold.

    If they cannot, each member of a smallest clash is left out in turn.
    """
    tried: set[frozenset[Constraint]] = set()

    def follows(some: Constraints) -> bool:
        if (key := frozenset(some)) in tried:
            return False
        tried.add(key)
        if not entails(some):
            return False
        if can_hold(some):
            return True
        clash = list(some)
        for ground in some:
            if not can_hold(fewer := [c for c in clash if c is not ground]):
                clash = fewer
        return any(follows([c for c in some if c is not ground]) for ground in clash)

    return follows(grounds)


def _by_adding_up(claim: Sum, model: Model, binding: Constraints, masks: Mapping[int, int]) -> bool:
    """Whether a claimed total follows from totals alone, as one found by the 45 rule does.

    That is a question of linear algebra. Among all the digits' clauses it takes far longer.
    """
    totals: list[Constraint] = [c for c in binding if isinstance(c, Sum)]
    for group in (c for c in binding if isinstance(c, AllDifferent)):
        union = reduce(or_, (masks.get(v, model.domains[v]) for v in group.variables), 0)
        if len(codes := bits(union)) == len(group.variables):
            ones = (1,) * len(codes)
            totals.append(Sum(group.clue, group.variables, ones, sum(codes), sum(codes)))
    return len(totals) > 1 and not any(
        satisfiable(model, totals, masks, ways=[denial])
        for denial in ways_to_fail(claim, model.domains)
    )


def _unfolded(constraints: Constraints, masks: Mapping[int, int]) -> list[Constraint]:
    """The constraints, and the branches of the cases among them that are settled."""
    binding = list(constraints)
    for c in constraints:
        if isinstance(c, Cases) and is_single(mask := masks.get(c.variables[0], 0)):
            binding += _unfolded(c.branches.get(lowest(mask), ()), masks)
    return binding


def _is_part_of(claim: Constraint, ground: Constraint) -> bool:
    if isinstance(claim, AllDifferent) and isinstance(ground, AllDifferent):
        members = set(claim.variables)
        return len(members) == len(claim.variables) and members <= set(ground.variables)
    return type(claim) is type(ground) and all(
        getattr(claim, field.name) == getattr(ground, field.name)
        for field in fields(claim)
        if field.name not in ("clue", "says")
    )
