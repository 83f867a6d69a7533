"""What one small demand of one clue rules out by itself."""

from dataclasses import astuple, dataclass
from typing import TypeGuard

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
from stepsolver.constraints.bits import bits, highest, is_single, lowest
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.statements import Among, Argument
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

    def argue(self, step: Step, say: Argument) -> None:
        demand, clue = self.constraint, self.constraint.clue
        allowed = limits(demand, say.masks)
        if isinstance(demand, Allowed) and clue.rule and len(clue.constraints) == 1:
            # The clue says no more than the conclusion does.
            say.conclude(demand, allowed=allowed)
            return
        if needs_a_digit(demand) and len(step.placed) == 1 == demand.low and not step.removed:
            ((cell, digit),) = step.placed
            if 1 << digit == demand.masks[0]:
                say.places(demand, 1 << digit, [cell])
                say.conclude()
                return
        say.rule(demand)
        say.premises()
        say.conclude(allowed=allowed)


def needs_a_digit(count: Constraint) -> TypeGuard[Count]:
    """It asks for one digit, once or more, among different variables."""
    if not isinstance(count, Count) or len(set(count.variables)) < len(count.variables):
        return False
    return count.low > 0 and len(set(count.masks)) == 1 and is_single(count.masks[0])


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

    def argue(self, step: Step, say: Argument) -> None:
        (v,), relation, apart = step.changed, self.relation, say.evidence.constraints[1:]
        other, _ = self.partners(v)
        known = say.known(other)
        allowed = support(self.partners(other)[1], known, bool(apart))
        say.rule(relation)
        say.premises()
        if apart and not apart[0].clue.is_house:
            say.sees([other], [v])
            apart = []
        if allowed:
            say.conclude(*apart, allowed={v: allowed})
        elif relation.op != "less" or not say.model.on_cells(relation):
            say.impossible(*apart, emptied=v)
        elif v == relation.variables[0]:
            say.beyond(v, None, highest(known) - 1)
        else:
            say.beyond(v, lowest(known) + 1, None)


@dataclass(slots=True)
class PointsAt(Reason):
    """The pointer is settled, so its target is."""

    pointer: Pointer
    code: int

    def argue(self, step: Step, say: Argument) -> None:
        say.rule(self.pointer)
        say.given(self.pointer.variables[:1], 1 << self.code)
        say.conclude(allowed=dict([self.pointer.targets[self.code]]))


@dataclass(slots=True)
class PointsNowhere(Reason):
    """Each code removed would point at a cell that cannot hold what it must."""

    pointer: Pointer

    def argue(self, step: Step, say: Argument) -> None:
        pointer, index, cases = self.pointer, self.pointer.variables[0], []
        say.rule(pointer)
        for code in bits(step.removed[0][1]):
            target, needs = pointer.targets.get(code, (index, 0))
            # Where the cell only lacks the one digit sought, that is all there is to say.
            if is_single(needs) and target != index and not needs & step.before[target]:
                say.given([target], ~needs)
            elif needs:
                cases.append((code, target, needs))
        for code, target, needs in cases:
            with say.suppose(Among((index,), 1 << code)):
                if target == index:
                    say.impossible(pointer)
                    continue
                say.so(Among((target,), needs))
                is_seen = bool(needs & step.before[target])
                say.given([target], ~needs | is_seen << code)
                say.impossible(*([say.model.why_sees(index, target)] if is_seen else []))
        say.conclude(pointer)


@technique(
    "allowed-digits",
    "Allowed digits",
    Level.BASIC,
    8,
    "A clue allows only some digits in its cells.",
    on=(Allowed, Impossible),
)
@technique(
    "no-repeats",
    "No repeats",
    Level.BASIC,
    9,
    "What one member of a group has taken, the others cannot have.",
    on=AllDifferent,
    skips_swept=True,
)
@technique(
    "clue-count",
    "Counting in a clue",
    Level.BASIC,
    32,
    "A clue needs so many of something: count what it has and where the rest can go.",
    on=Count,
)
def at_a_glance(state: State, constraint: Constraint) -> Step | None:
    found = limits(constraint, state.masks)
    if found is None:
        return Step(Demand(constraint), broken=True, technique=BROKEN_RULE)
    return state.narrowing(Demand(constraint), found.items())


PARTNER_DIGITS = variant(
    "partner-digits",
    "Partner digits",
    Level.BASIC,
    30,
    "When a rule ties two cells together, a digit in one needs a partner in the other.",
    __name__,
)


@technique(*astuple(PARTNER_DIGITS), on=Relation, skips_swept=True)
def partner_digits(state: State, relation: Relation) -> Step | None:
    first, second = relation.variables
    masks = state.masks
    apart = bool(state.peers[first] >> second & 1)
    sides = [(second, first, relation.forward), (first, second, relation.backward)]
    if masks[second].bit_count() < masks[first].bit_count():
        sides.reverse()
    for v, other, table in sides:
        allowed = support(table, masks[other], apart)
        if masks[v] & ~allowed:
            return state.narrowing(Partner(relation, apart), [(v, allowed)])
    return None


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
    roles = (state.model.variables[v].role for v in constraint.variables)
    most = 1 if "letter" in roles else 2
    if sum(not is_single(state.masks[v]) for v in constraint.variables) > most:
        return None
    return at_a_glance(state, constraint)
