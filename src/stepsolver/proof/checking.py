"""Proves a trace: each statement from those before it, and each step's effect from those."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from stepsolver.constraints import FINDING, Allowed, Clue, Constraint, Model, Sum, any_of
from stepsolver.constraints.bits import bits, is_single
from stepsolver.engine import Granted, Level, Step, Trace
from stepsolver.proof.claims import follow, follow_from_a_sound_part, is_quoted
from stepsolver.proof.knowledge import Known
from stepsolver.proof.levels import excesses
from stepsolver.proof.negation import ways_any_fails
from stepsolver.proof.questions import satisfiable
from stepsolver.proof.swaps import swap_faults
from stepsolver.statements import (
    Among,
    Blocked,
    Claim,
    Form,
    Holds,
    Inferred,
    Role,
    Statement,
    Unique,
)
from stepsolver.statements.areas import Amounts
from stepsolver.watching import check_in


class Failure(NamedTuple):
    at: int
    """The position of the step in the trace. For an inference inside a split, that of the split."""
    technique: str
    cause: str

    def __str__(self) -> str:
        return f"step {self.at} ({self.technique}): {self.cause}"


def check_trace(trace: Trace, only: Sequence[int] | None = None) -> list[Failure]:
    """What is wrong with the steps after the opening, or `only` some. Empty proves them all."""
    known, failures = Known.at_first(trace.model), []
    for at, step in enumerate(trace.steps):
        if (at or not isinstance(step.reason, Granted)) and (only is None or at in only):
            name = step.technique.id if step.technique else type(step.reason).__name__
            scope = _Scope(known.copy(), is_sound=trace.solved)
            failures += [Failure(at, name, cause) for cause in _faults(step, known, scope)]
        known.take(step.effect)
        if step.reader and step.stated:
            known.findings |= {each.claim for each in step.stated if each.is_inference}
    return failures


def spare_clues(step: Step, model: Model) -> list[Clue]:
    """Cited clues that the step's conclusion can do without, all at once."""
    evidence = step.evidence(model)
    assumed = (s.claim for s in step.statements(model) if isinstance(s.claim, Unique))
    kept = evidence.constraints + [c for claim in assumed for c in claim.meaning(model)]
    kept += [Allowed(FINDING, (v,), ~absent) for v, absent in evidence.absent.items()]
    concluded = (s for s in step.statements(model) if s.role is Role.CONCLUDED or s.is_absurd)
    claims, spare = [c for each in concluded for c in each.claim.meaning(model)], []
    for clue in dict.fromkeys(c.clue for c in kept if not c.clue.is_finding):
        rest = [c for c in kept if c.clue is not clue]
        if follow(claims, rest, model):
            kept = rest
            spare.append(clue)
    return spare


def _faults(step: Step, known: Known, scope: "_Scope") -> Iterator[str]:
    model = known.model
    statements = step.statements(model)
    if step.technique:
        yield from excesses(statements, step.technique.level, model)
    yield from scope.faults(statements)
    yield from _unsaid_effects(step, statements, known)


def _unsaid_effects(step: Step, statements: Sequence[Statement], known: Known) -> Iterator[str]:
    """A step does nothing that it does not say. Once told, it also does all that it says."""
    model, inferences = known.model, [each for each in statements if each.is_inference]
    if any(each.is_absurd for each in inferences):
        return
    if step.broken:
        yield "it says nothing that shows that the position has no answer"
    said: dict[int, int] = {}
    for v, mask in (each for inference in inferences for each in inference.claim.leaves().items()):
        said[v] = said.get(v, known.masks[v]) & mask
    done = {v: known.masks[v] & ~gone for v, gone in step.removed}
    done |= {v: known.masks[v] & 1 << digit for v, digit in step.placed}
    for v in sorted(said.keys() | done.keys()):
        says, does = said.get(v, known.masks[v]), done.get(v, known.masks[v])
        variable = model.variables[v]
        if unsaid := says & ~does:
            yield f"it never says that {variable.name} is not {variable.label(bits(unsaid)[0])}"
        elif step.reader and (undone := does & ~says):
            yield f"it leaves {variable.label(bits(undone)[0])} to {variable.name} all the same"
    stated = (c for s in inferences if isinstance(s.claim, Holds) for c in s.claim.constraints)
    if set(step.facts).difference(stated):
        yield "it never states one of its findings"


@dataclass
class _Scope:
    """A step or one of its cases, with what has been established in it so far."""

    known: Known
    is_sound: bool = False
    """A full grid meets all that is established here, so none of it can clash."""
    rules: tuple[Constraint, ...] = ()
    given: tuple[Constraint, ...] = ()
    derived: tuple[Constraint, ...] = ()
    latest: tuple[Constraint, ...] = ()
    after_a_case: bool = False

    def faults(self, statements: Sequence[Statement]) -> Iterator[str]:
        cases = 0
        for number, statement in enumerate(statements, 1):
            check_in()
            where = f"statement {number} ({type(statement.claim).__name__})"
            if statement.role is Role.SUPPOSED:
                cases += 1
                where = f"in case {cases},"
            yield from (f"{where} {fault}" for fault in self._faults(statement))

    def _faults(self, statement: Statement) -> Iterator[str]:
        role, claim, model = statement.role, statement.claim, self.known.model
        if isinstance(claim, Inferred):
            yield from (f"by {claim.technique}: {f}" for f in self._step(claim, statement.body))
            return
        meaning = tuple(claim.meaning(model))
        if role is Role.SUPPOSED:
            yield from self._case(statement, meaning)
        elif role is Role.RULE and isinstance(claim, Unique):
            swap = dict(zip(claim.variables, claim.pairs, strict=True))
            yield from swap_faults(swap, model, self.known.masks)
            self.rules, self.is_sound = self.rules + meaning, False
        elif role is Role.RULE:
            if claim not in self.known.findings:
                yield from self._unfounded(meaning)
            self.rules += meaning
        elif role is Role.GIVEN:
            yield from self._unshown(claim, meaning)
            self.given += meaning
        else:
            yield from self._unfounded(statement.by)
            yield from self._unproved(statement, meaning)
            self.derived, self.latest = self.derived + meaning, meaning
            self.known.narrow(claim.leaves())
            if isinstance(claim, Holds):
                self.known.findings |= set(claim.constraints)
            self.known.findings |= {claim}

    def _step(self, heading: Inferred, body: Sequence[Statement]) -> Iterator[str]:
        yield from excesses(body, Level(heading.level), self.known.model)
        yield from _Scope(self.known).faults(body)
        if any(each.is_absurd for each in body):
            self.derived += (any_of(FINDING, ()),)

    def _case(self, case: Statement, supposed: tuple[Constraint, ...]) -> Iterator[str]:
        """Afterwards it is known that the supposition fails, or all that came of it holds."""
        inner = replace(self, known=self.known.copy(), is_sound=False, after_a_case=False)
        inner.derived, inner.latest = self.derived + supposed, supposed
        inner.known.narrow(case.claim.leaves())
        yield from inner.faults(case.body)
        options = [[way] for way in ways_any_fails(supposed, self.known.model.domains)]
        if not any(each.is_absurd for each in case.body):
            options.append([*inner.given[len(self.given) :], *inner.derived[len(self.derived) :]])
        self.derived += (any_of(FINDING, options),)
        self.after_a_case = True
        # The board outside the case is as true after it as it was within it.
        self.given += tuple(c for c in inner.given[len(self.given) :] if self._is_shown(c))

    def _unfounded(self, constraints: Sequence[Constraint]) -> Iterator[str]:
        model = self.known.model
        for c in constraints:
            if c not in model.derived(_own_constraints) and c not in self.known.findings:
                what = f"{type(c).__name__} on {_names(c.variables, model)}"
                yield f"cites a constraint ({what}) that is neither a rule nor an earlier finding"

    def _is_shown(self, c: Constraint) -> bool:
        masks = self.known.masks
        return isinstance(c, Allowed) and not any(masks[v] & ~c.mask for v in c.variables)

    def _unshown(self, claim: Claim, meaning: Sequence[Constraint]) -> Iterator[str]:
        known = self.known
        for c in meaning:
            if not self._is_shown(c):
                names = _names(c.variables, known.model)
                yield f"takes something of {names} as known, which no earlier step shows"
        if isinstance(claim, Blocked) and claim.witnesses:
            for v in claim.variables:
                copies = (known.masks[w] for w in claim.witnesses if known.peers[v] >> w & 1)
                if claim.digits & ~sum({mask for mask in copies if is_single(mask)}):
                    yield f"names digits that {_names([v], known.model)} does not see"

    def _unproved(self, statement: Statement, meaning: Sequence[Constraint]) -> Iterator[str]:
        model, claim = self.known.model, statement.claim
        rules = () if self.after_a_case and statement.role is not Role.NOTED else self.rules
        earlier = self.latest if statement.link else self.derived
        if statement.role is Role.NOTED:
            earlier = ()
        grounds = [*rules, *statement.by, *self.given, *earlier]
        entails = partial(follow, meaning, model=model)
        if not entails(grounds):
            yield f"does not follow, on {_names(claim.variables, model) or 'what it cites'}"
        elif not (
            self.is_sound
            or claim.is_absurd
            or _only_denies(claim, grounds)
            or is_quoted(meaning, grounds, model)
        ):
            can_hold = partial(satisfiable, model, masks={})
            if not (
                follow_from_a_sound_part(grounds, entails, can_hold)
                or (isinstance(claim, Amounts) and _each_follows(meaning, grounds, model, can_hold))
                or _follows_beyond_the_digits(meaning, grounds, model)
            ):
                names = _names(claim.variables, model)
                yield f"follows only as anything does from a contradiction, on {names}"


def _each_follows(
    meaning: Sequence[Constraint],
    grounds: Sequence[Constraint],
    model: Model,
    can_hold: Callable[[Sequence[Constraint]], bool],
) -> bool:
    """A list of separate remarks may clash, as long as each is sound by itself."""
    entailers = (partial(follow, [each], model=model) for each in meaning)
    return all(follow_from_a_sound_part(grounds, entails, can_hold) for entails in entailers)


def _follows_beyond_the_digits(
    meaning: Sequence[Constraint], grounds: Sequence[Constraint], model: Model
) -> bool:
    from stepsolver.proof.arithmetic import follows_in_whole_numbers

    return all(isinstance(c, Sum) and follows_in_whole_numbers(c, grounds, model) for c in meaning)


def _only_denies(claim: Claim, grounds: Sequence[Constraint]) -> bool:
    """Where no digit will do for a cell, it is fair to say of any that it will not."""
    read = {v for ground in grounds for v in ground.variables}
    return isinstance(claim, Among) and claim.form is Form.EXCLUDED and read >= {*claim.variables}


def _names(variables: Sequence[int], model: Model) -> str:
    return ", ".join(model.variables[v].name for v in variables[:9])


def _own_constraints(model: Model) -> frozenset[Constraint]:
    return frozenset(model.constraints)
