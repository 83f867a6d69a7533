"""Finds the few missing candidates that an argument really needs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from stepsolver.constraints import Constraint, Model
from stepsolver.constraints.bits import bits
from stepsolver.engine import Evidence, Reason, Step
from stepsolver.statements import Argument


@dataclass(slots=True)
class ReadOff(Reason):
    """The candidates of the `given` variables are all that it takes, by some clues' demands and
    by `definitions` that go without saying."""

    definitions: Sequence[Constraint]
    given: Sequence[int]
    by: Sequence[Constraint] = ()

    def argue(self, step: Step, say: Argument) -> None:
        if self.definitions:
            say.rule(*self.definitions, silent=True)
        for v in self.given:
            say.given([v], step.before[v])
        say.conclude(*self.by)


def fewest_premises(
    step: Step, model: Model, variables: Iterable[int], follows: Callable[[list[int]], bool]
) -> Evidence:
    """Gives candidates back, whole variables first, as long as the conclusion `follows`."""
    masks, domains = list(step.before), model.domains
    # Filled cells cost the reader least, so the others get the first chance to drop out.
    order = sorted(dict.fromkeys(variables), key=lambda v: masks[v].bit_count() == 1)
    needed = []
    for v in order:
        kept, masks[v] = masks[v], domains[v]
        if kept != domains[v] and not follows(masks):
            masks[v] = kept
            needed.append(v)
    for v in needed:
        if v >= model.cell_count or masks[v].bit_count() > 1:
            for code in bits(domains[v] & ~masks[v]):
                masks[v] |= 1 << code
                if not follows(masks):
                    masks[v] ^= 1 << code
    return Evidence().candidates_of(sorted(needed), masks)


def concluded(step: Step, model: Model) -> dict[int, int]:
    """By variable, the candidates that a step rules out."""
    ruled_out = dict(step.removed)
    for v, digit in step.placed:
        ruled_out[v] = model.domains[v] & ~(1 << digit)
    return ruled_out
