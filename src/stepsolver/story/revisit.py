"""A step of one trace, looked at from a position in another."""

from stepsolver.constraints import Constraint, Model
from stepsolver.engine.state import State
from stepsolver.engine.step import Site, Step

MOST_TRIES = 2
"""A technique gives one step a call, and it may not start with the one that is wanted."""


def is_reached(step: Step, state: State) -> bool:
    """Its conclusion already holds."""
    for v, _ in step.placed:
        if state.open >> v & 1:
            return False
    for v, gone in step.removed:
        if state.masks[v] & gone:
            return False
    return not step.facts or all(fact in state.facts for fact in step.facts)


def is_supported(step: Step, state: State) -> bool:
    """Its evidence holds."""
    evidence = step.evidence(state.model)
    return not any(state.masks[v] & gone for v, gone in evidence.absent.items()) and all(
        _is_known(constraint, state) for constraint in evidence.constraints
    )


def found_again(old: Step, state: State) -> list[Step]:
    """The steps by which the same technique on the same clue gets there from here, if it does."""
    if old.found_at is None or old.facts or not _is_known(old.found_at[1], state):
        return []
    technique, site = old.found_at
    steps: list[Step] = []
    while len(steps) < MOST_TRIES and not state.broken:
        if (step := technique.find(state, site)) is None:
            break
        step.technique = step.technique or technique.info
        step.before, step.found_at = tuple(state.masks), old.found_at
        state = state if steps else state.copy()
        state.apply(step)
        steps.append(step)
        if is_reached(old, state):
            return steps
    return []


def _is_known(site: Site, state: State) -> bool:
    """The branch of a settled case bears its rule's clue, but is a fact like any other."""
    return (
        not isinstance(site, Constraint)
        or site in state.model.derived(_stated)
        or site in state.facts
    )


def _stated(model: Model) -> frozenset[Constraint]:
    return frozenset(model.constraints)
