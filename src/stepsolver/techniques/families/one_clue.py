"""What one small demand of one clue rules out by itself."""

from collections.abc import Iterable
from dataclasses import dataclass

from stepsolver.constraints import (
    AllDifferent,
    Allowed,
    Automaton,
    Constraint,
    Count,
    Impossible,
    Model,
    Pointer,
    Predicate,
    Relation,
    Table,
)
from stepsolver.constraints.bits import bits, is_single, lowest
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.limits import limits, support
from stepsolver.techniques.premises import concluded, fewest_premises
from stepsolver.techniques.registry import technique, variant

BROKEN_RULE = variant(
    "broken-rule", "Broken rule", Level.BASIC, 2, "A clue can no longer be met.", __name__
)


@dataclass(slots=True)
class Demand(Reason):
    """The constraint, read against a few candidates, gives the conclusion at a glance."""

    constraint: Constraint

    def evidence(self, step: Step, model: Model) -> Evidence:
        ruled_out = concluded(step, model)

        def follows(masks: list[int]) -> bool:
            found = limits(self.constraint, masks)
            if found is None or step.broken:
                return found is None
            return not any(masks[v] & found.get(v, -1) & gone for v, gone in ruled_out.items())

        premises = fewest_premises(step, model, self.constraint.variables, follows)
        return premises.cite(self.constraint)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.constraint.variables


@dataclass(slots=True)
class Unmet(Reason):
    """The filled grid leaves these constraints no way to hold."""

    constraints: tuple[Constraint, ...]

    def evidence(self, step: Step, model: Model) -> Evidence:
        variables = (v for constraint in self.constraints for v in constraint.variables)
        return Evidence(list(self.constraints)).candidates_of(variables, step.before)


@dataclass(slots=True)
class Partner(Reason):
    """Each digit of one cell of a pair needs a partner in the other. `apart`: they differ."""

    relation: Relation
    apart: bool

    def partners(self, v: int) -> tuple[int, tuple[int, ...]]:
        """The other variable, and what each code of `v` needs of it."""
        first, second = self.relation.variables
        return (second, self.relation.forward) if v == first else (first, self.relation.backward)

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Evidence([self.relation])
        for v, gone in concluded(step, model).items():
            other, table = self.partners(v)
            for code in bits(gone):
                needs = table[code]
                if self.apart and needs & step.before[other] & 1 << code:
                    evidence.cite(model.why_sees(v, other))
                    needs ^= 1 << code
                evidence.lacks(other, needs)
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.relation.variables


@dataclass(slots=True)
class PointsAt(Reason):
    """The pointer is settled, so its target is."""

    pointer: Pointer
    code: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        return Evidence([self.pointer]).within(self.pointer.variables[0], 1 << self.code)


@dataclass(slots=True)
class PointsNowhere(Reason):
    """Each code removed would point at a cell that cannot hold what it must."""

    pointer: Pointer

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence, index = Evidence([self.pointer]), self.pointer.variables[0]
        for code in bits(concluded(step, model)[index]):
            target, needs = self.pointer.targets.get(code, (index, 0))
            if target != index:
                if needs & step.before[target]:
                    evidence.cite(model.why_sees(index, target))
                    needs &= ~(1 << code)
                evidence.lacks(target, needs)
        return evidence


def _at_a_glance(state: State, constraint: Constraint) -> Step | None:
    found = limits(constraint, state.masks)
    if found is None:
        return Step(Demand(constraint), broken=True, technique=BROKEN_RULE)
    return state.narrowing(Demand(constraint), found.items())


@technique(
    "allowed-digits",
    "Allowed digits",
    Level.BASIC,
    8,
    "A clue allows only some digits in its cells.",
    on=(Allowed, Impossible),
)
def allowed_digits(state: State, constraint: Allowed | Impossible) -> Step | None:
    return _at_a_glance(state, constraint)


@technique(
    "no-repeats",
    "No repeats",
    Level.BASIC,
    9,
    "What one member of a group has taken, the others cannot have.",
    on=AllDifferent,
    skips_swept=True,
)
def no_repeats(state: State, constraint: AllDifferent) -> Step | None:
    return _at_a_glance(state, constraint)


@technique(
    "partner-digits",
    "Partner digits",
    Level.BASIC,
    30,
    "When a rule ties two cells together, a digit in one needs a partner in the other.",
    on=Relation,
    skips_swept=True,
)
def partner_digits(state: State, relation: Relation) -> Step | None:
    first, second = relation.variables
    masks = state.masks
    apart = bool(state.peers[first] >> second & 1)
    sides = [(second, first, relation.forward), (first, second, relation.backward)]
    if masks[second].bit_count() < masks[first].bit_count():
        sides.reverse()
    for v, other, table in sides:
        if apart:
            allowed = 0
            for code in bits(masks[other]):
                allowed |= table[code] & ~(1 << code)
        else:
            allowed = support(table, masks[other])
        if masks[v] & ~allowed:
            return state.narrowing(Partner(relation, apart), [(v, allowed)])
    return None


@technique(
    "clue-count",
    "Counting in a clue",
    Level.BASIC,
    32,
    "A clue needs so many of something: count what it has and where the rest can go.",
    on=Count,
)
def clue_count(state: State, count: Count) -> Step | None:
    return _at_a_glance(state, count)


@technique(
    "pointer",
    "Pointing digit",
    Level.BASIC,
    34,
    "A digit that points at a cell is possible only if that cell can hold what it must.",
    on=Pointer,
)
def pointing_digit(state: State, pointer: Pointer) -> Step | None:
    index, masks = pointer.variables[0], state.masks
    gone = 0
    for code in bits(masks[index]):
        target, needs = pointer.targets.get(code, (index, 0))
        if target == index:
            needs &= 1 << code
        elif state.peers[index] >> target & 1:
            needs &= ~(1 << code)
        if not masks[target] & needs:
            gone |= 1 << code
    if gone:
        return Step(PointsNowhere(pointer), ((index, gone),))
    if is_single(masks[index]):
        code = lowest(masks[index])
        return state.narrowing(PointsAt(pointer, code), [pointer.targets[code]])
    return None


@technique(
    "nearly-filled",
    "Nearly filled clue",
    Level.BASIC,
    60,
    "With at most two of a clue's cells still open, try what is left against the rule.",
    on=(Table, Predicate, Automaton),
    where=lambda constraint: not getattr(constraint, "op", ""),
)
def nearly_filled(state: State, constraint: Table | Predicate | Automaton) -> Step | None:
    # A letter has too many numbers to pair them off at a glance.
    most = 1 if constraint.clue.kind == "cage-expressions" else 2
    if sum(not is_single(state.masks[v]) for v in constraint.variables) > most:
        return None
    return _at_a_glance(state, constraint)
