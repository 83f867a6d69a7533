"""Proves a trace: each step follows from what it cites, and what it cites was there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from stepsolver.constraints import FACT, Clue, Constraint, Model
from stepsolver.constraints.bits import bits
from stepsolver.engine import Branch, Granted, Step, Trace, supposition
from stepsolver.proof.claims import Claim, claims_of, follow
from stepsolver.proof.limits import seconds_until
from stepsolver.proof.swaps import avoidance, swap_faults


class Failure(NamedTuple):
    at: int
    """The position of the step in the trace. For an inference inside a split, that of the split."""
    technique: str
    cause: str

    def __str__(self) -> str:
        return f"step {self.at} ({self.technique}): {self.cause}"


def check_trace(trace: Trace, deadline: float | None = None) -> list[Failure]:
    """What is wrong with the steps after the opening. An empty list proves them all."""
    known = _Known(trace.model, list(trace.model.domains), [])
    failures = []
    for position, step in enumerate(trace.steps):
        if position or not isinstance(step.reason, Granted):
            name = step.technique.id if step.technique else type(step.reason).__name__
            failures += [Failure(position, name, c) for c in _faults(step, known, deadline)]
        known.learn(step)
    return failures


def spare_clues(step: Step, model: Model, deadline: float | None = None) -> list[Clue]:
    """Cited clues that the step can do without, all at once."""
    evidence, masks = step.evidence(model), _cited_masks(step, model)
    kept = evidence.constraints + avoidance(evidence.swap)
    claims, spare = claims_of(step, model), []
    for clue in dict.fromkeys(c.clue for c in kept if c.clue.kind != FACT):
        rest = [c for c in kept if c.clue is not clue]
        if follow(claims, model, rest, masks, deadline):
            kept = rest
            spare.append(clue)
    return spare


@dataclass(slots=True)
class _Known:
    """What the steps so far have concluded. It is kept apart from the engine's own state."""

    model: Model
    masks: list[int]
    facts: list[Constraint]
    refuted: bool = False

    def learn(self, step: Step) -> None:
        for v, gone in step.removed:
            self.masks[v] &= ~gone
        for v, digit in step.placed:
            self.masks[v] &= 1 << digit
            for peer in bits(self.model.peers[v]):
                self.masks[peer] &= ~(1 << digit)
        self.facts += step.facts
        self.refuted |= step.broken

    def supposing(self, branch: Branch) -> "_Known":
        inner = _Known(self.model, self.masks[:], self.facts[:], self.refuted)
        inner.learn(supposition(self.model, branch.variable, branch.mask))
        return inner


def _faults(step: Step, known: _Known, deadline: float | None) -> Iterator[str]:
    if deadline is not None:
        seconds_until(deadline)
    model = known.model
    yield from _unfounded_citations(step, known)
    evidence, masks = step.evidence(model), _cited_masks(step, model)
    if evidence.swap:
        yield from swap_faults(evidence.swap, model, known.masks)
    constraints = evidence.constraints + avoidance(evidence.swap)
    claims = claims_of(step, model)
    if not follow(claims, model, constraints, masks, deadline):
        claim = next(c for c in claims if not follow([c], model, constraints, masks, deadline))
        yield f"what it cites does not show that {claim.words}"
    if step.branches:
        yield from _split_faults(step, claims, known, deadline)


def _unfounded_citations(step: Step, known: _Known) -> Iterator[str]:
    model = known.model
    evidence, own = step.evidence(model), model.derived(_own_constraints)
    for constraint in evidence.constraints:
        if constraint not in own and constraint not in known.facts:
            names = ", ".join(model.variables[v].name for v in constraint.variables)
            what = f"{type(constraint).__name__} on {names}"
            yield f"it cites a constraint ({what}) that is neither a rule nor an earlier finding"
    for v, absent in evidence.absent.items():
        if still := absent & known.masks[v]:
            variable = model.variables[v]
            claim = f"{variable.name} is not {variable.label(bits(still)[0])}"
            yield f"it takes it that {claim}, which no earlier step shows"


def _split_faults(
    step: Step, claims: Sequence[Claim], known: _Known, deadline: float | None
) -> Iterator[str]:
    model = known.model
    for number, branch in enumerate(step.branches, 1):
        inner = known.supposing(branch)
        for count, inference in enumerate(branch.steps, 1):
            if not _restates(inference, inner):
                name = f" ({inference.technique.id})" if inference.technique else ""
                for cause in _faults(inference, inner, deadline):
                    yield f"in case {number}, inference {count}{name}: {cause}"
            inner.learn(inference)
        if not inner.refuted:
            found, masks = inner.facts[len(known.facts) :], dict(enumerate(inner.masks))
            for claim in claims:
                if not follow([claim], model, found if claim.fact else [], masks, deadline):
                    yield f"case {number} stops before it shows that {claim.words}"
    if not _cases_cover(step, claims, model, deadline):
        yield "its cases leave a possibility out"


def _restates(step: Step, known: _Known) -> bool:
    """A case may open with its own supposition as a step, which must add nothing."""
    after = _Known(known.model, known.masks[:], [])
    after.learn(step)
    unchanged = after.masks == known.masks and not after.facts and not after.refuted
    return isinstance(step.reason, Granted) and unchanged


def _cases_cover(step: Step, claims: Sequence[Claim], model: Model, deadline: float | None) -> bool:
    """If no case holds the conclusion must be plain, from the candidates and one clue at most."""
    masks = _cited_masks(step, model)
    for branch in step.branches:
        v = branch.variable
        masks[v] = masks.get(v, model.domains[v]) & ~branch.mask
    supposed = {branch.variable for branch in step.branches}
    by_clue: dict[Clue | Constraint, list[Constraint]] = {}
    for c in step.evidence(model).constraints:
        by_clue.setdefault(c if c.clue.kind == FACT else c.clue, []).append(c)
    clues = (cs for cs in by_clue.values() if supposed <= {v for c in cs for v in c.variables})
    return any(follow(claims, model, cs, masks, deadline) for cs in ([], *clues))


def _cited_masks(step: Step, model: Model) -> dict[int, int]:
    evidence = step.evidence(model)
    return {v: evidence.known(model, v) for v in evidence.absent}


def _own_constraints(model: Model) -> frozenset[Constraint]:
    return frozenset(model.constraints)
