"""What a case split rests on: the part of its inferences' evidence that comes from outside it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from stepsolver.constraints import Constraint, Model
from stepsolver.constraints.bits import bits
from stepsolver.engine import Evidence, Reason, Step, supposition
from stepsolver.statements import Among, Argument


@dataclass(slots=True)
class Split(Reason):
    """The cases are the step's branches. `endings` has the variable that each empties, if any."""

    endings: tuple[int | None, ...]

    def say_cases(self, step: Step, say: Argument) -> None:
        """Why one of the cases is true, if the argument needs that."""

    def evidence(self, step: Step, model: Model) -> Evidence:
        say = Argument(model, step.before, step.effect, Evidence())
        self.say_cases(step, say)
        evidence = say.cited
        for branch, emptied in zip(step.branches, self.endings, strict=True):
            shown = [supposition(model, branch.variable, branch.mask)]
            for inner in branch.steps:
                needs = inner.evidence(model)
                found = [fact for earlier in shown for fact in earlier.facts]
                evidence.cite(*(c for c in needs.constraints if c not in found))
                _require(evidence, model, step.before, shown, needs.absent.items())
                shown.append(inner)
            if emptied is not None:
                _require(evidence, model, step.before, shown, [(emptied, model.domains[emptied])])
            elif not shown[-1].broken:
                _require(evidence, model, step.before, shown, step.removed)
        return evidence

    def argue(self, step: Step, say: Argument) -> None:
        model = say.model
        self.say_cases(step, say)
        for branch, emptied in zip(step.branches, self.endings, strict=True):
            with say.suppose(Among((branch.variable,), branch.mask)):
                for inner in branch.steps:
                    say.step(inner.technique.id, inner.technique.level, inner.statements(model))
                if emptied is not None:
                    say.blocked([emptied], model.domains[emptied])
                    say.impossible(emptied=emptied)
                elif not any(inner.broken for inner in branch.steps):
                    for gone in dict.fromkeys(gone for _, gone in step.removed):
                        say.blocked((v for v, own in step.removed if own == gone), gone)
        say.conclude()


@dataclass(slots=True)
class Contradiction(Split):
    """Every case breaks, so what they suppose is false."""


@dataclass(slots=True)
class Agreement(Split):
    """One of the cases is true, and they agree.

    They are a variable's candidates, or the places for a digit that `cover` must have.
    """

    cover: Constraint | None

    def say_cases(self, step: Step, say: Argument) -> None:
        first = step.branches[0]
        if self.cover is None:
            say.given([first.variable], sum(branch.mask for branch in step.branches))
        else:
            say.places(self.cover, first.mask, (branch.variable for branch in step.branches))


def ruled_out(model: Model, step: Step, v: int) -> int:
    """The candidates that a step takes from a variable, whether or not it still had them."""
    gone = 0
    for w, mask in step.covered or step.removed:
        if w == v:
            gone |= mask
    for cell, digit in step.placed:
        if cell == v:
            gone |= ~(1 << digit)
        elif model.peers[cell] >> v & 1:
            gone |= 1 << digit
    return gone


def _require(
    evidence: Evidence,
    model: Model,
    before: Sequence[int],
    shown: Sequence[Step],
    absent: Iterable[tuple[int, int]],
) -> None:
    """What was gone `before` the split is its premise; the rest went by the `shown` steps."""
    written = {cell: digit for step in shown for cell, digit in step.placed}
    for v, mask in absent:
        if v in written and mask == model.domains[v] & ~(1 << written[v]):
            continue
        evidence.lacks(v, mask & ~before[v])
        named = reduce(or_, (ruled_out(model, step, v) for step in shown if v in step.changed), 0)
        # What no step takes from it by name, it loses to a cell that it sees.
        for code in bits(mask & before[v] & ~named):
            witness = next(w for w, d in written.items() if d == code and model.peers[w] >> v & 1)
            evidence.cite(model.why_sees(witness, v))
