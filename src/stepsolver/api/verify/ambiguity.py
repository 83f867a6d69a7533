"""For a draft with several answers: givens that would leave one."""

from contextlib import suppress

from stepsolver.api.verify.allowance import Allowance, fork_on
from stepsolver.api.verify.deciding import Decision
from stepsolver.engine import Level, supposition
from stepsolver.errors import OutOfTimeError
from stepsolver.proof import Effort, OutOfEffortError, answers
from stepsolver.solving.policy import Digits


def settling_givens(decision: Decision, target: Digits, allowance: Allowance) -> list[int]:
    """Cells whose digits in `target` leave it the only answer. Few, but maybe not the fewest.

    Raises OutOfEffortError if the allowance ends first.
    """
    model, effort = decision.model, allowance.effort()
    solver = fork_on(decision.solver, allowance.budget())
    masks, chosen = solver.state.masks, []
    rivals = [answer for answer in decision.answers if answer != target]
    while rivals:
        # The given that tells most is in the cell with most candidates.
        differing = (v for v, digit in enumerate(target) if rivals[0][v] != digit)
        chosen.append(v := max(differing, key=lambda v: masks[v].bit_count()))
        solver.take(supposition(model, v, 1 << target[v]))
        solver.run(Level.MEDIUM)
        rivals = []
        if solver.state.open:
            rivals = answers(model, masks, 1, effort, other_than=target)
    return sorted(_pruned(decision, target, chosen, Effort(effort.left / 3)))


def _pruned(decision: Decision, target: Digits, chosen: list[int], effort: Effort) -> list[int]:
    """Later givens can make earlier ones needless. The last is needed, as it ended a rival."""
    model, kept = decision.model, chosen[:]
    with suppress(OutOfEffortError, OutOfTimeError):
        for spare in chosen[:-1]:
            masks = decision.masks
            for v in kept:
                if v != spare:
                    masks[v] = 1 << target[v]
            if not answers(model, masks, 1, effort, other_than=target):
                kept.remove(spare)
    return kept
