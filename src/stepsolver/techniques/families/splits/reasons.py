"""What a case split rests on: the part of its inferences' evidence that comes from outside it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits, union
from stepsolver.engine import Evidence, Reason, Step, supposition
from stepsolver.statements import Among, Argument
from stepsolver.techniques.families.splits.cases import Fork


@dataclass(slots=True)
class Split(Reason):
    """The step's branches all break, so what they suppose is false; or, as the cases of a `fork`,
    they agree. `endings` has the variable that each empties, if any."""

    endings: tuple[int | None, ...]
    fork: Fork | None = None

    def say_cases(self, say: Argument) -> None:
        """Why one of the cases is true, if the argument needs that."""
        if self.fork:
            variables, masks = zip(*self.fork.cases, strict=True)
            if self.fork.cover is None:
                say.given(variables[:1], sum(masks))
            else:
                say.places(self.fork.cover, masks[0], variables)

    def evidence(self, step: Step, model: Model) -> Evidence:
        say = Argument(model, step.before, step.effect, Evidence())
        self.say_cases(say)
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
        self.say_cases(say)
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
        named = union(ruled_out(model, step, v) for step in shown if v in step.changed)
        # What no step takes from it by name, it loses to a cell that it sees.
        for code in bits(mask & before[v] & ~named):
            witness = next(w for w, d in written.items() if d == code and model.peers[w] >> v & 1)
            evidence.cite(model.why_sees(witness, v))
