"""Clues that hold in one of several ways."""

from collections.abc import Sequence
from dataclasses import dataclass

from stepsolver.constraints import Allowed, Cases, Constraint, Model, Relation
from stepsolver.constraints.bits import bits, is_single, lowest
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.geometry import remembered
from stepsolver.techniques.limits import Limits, limits
from stepsolver.techniques.premises import concluded, fewest_premises
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES

MOST_AT_ONCE = 3


@dataclass(slots=True)
class CaseSettled(Reason):
    cases: Cases
    code: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        return Evidence([self.cases]).within(self.cases.variables[0], 1 << self.code)


@dataclass(slots=True)
class CasesFail(Reason):
    """By code of the selector, the demands of its branch that cannot be met."""

    cases: Cases
    failing: dict[int, tuple[Constraint, ...]]

    def evidence(self, step: Step, model: Model) -> Evidence:
        selector, evidence = self.cases.variables[0], Evidence([self.cases])
        for code in bits(step.removed[0][1]):
            for v, absent in self.premises(step, model, code).absent.items():
                if v != selector:
                    evidence.lacks(v, absent)
        return evidence

    def premises(self, step: Step, model: Model, code: int) -> Evidence:
        selector, demands = self.cases.variables[0], self.failing[code]
        variables = (v for demand in demands for v in demand.variables if v != selector)
        return fewest_premises(
            step, model, variables, lambda masks: _under(selector, code, demands, masks) is None
        )


@dataclass(slots=True)
class CasesAgree(Reason):
    """By code of the selector, the demands of its branch that keep `variable` from some codes."""

    cases: Cases
    variable: int
    demands: dict[int, tuple[Constraint, ...]]

    def evidence(self, step: Step, model: Model) -> Evidence:
        selector, gone = self.cases.variables[0], concluded(step, model)[self.variable]

        def follows(masks: Sequence[int], peers: Sequence[int]) -> bool:
            outcomes = (_under(selector, code, d, masks, peers) for code, d in self.demands.items())
            return not any(left is not None and left[self.variable] & gone for left in outcomes)

        peers = () if follows(step.before, ()) else model.peers
        demands = [demand for branch in self.demands.values() for demand in branch]
        variables = (v for demand in demands for v in demand.variables if v != selector)
        evidence = fewest_premises(step, model, variables, lambda masks: follows(masks, peers))
        evidence.cite(self.cases).within(selector, step.before[selector])
        return evidence.cite(*(model.why_sees(*d.variables) for d in demands if _apart(d, peers)))


def _apart(demand: Constraint, peers: Sequence[int]) -> bool:
    if not peers or not isinstance(demand, Relation):
        return False
    return bool(peers[demand.variables[0]] >> demand.variables[1] & 1)


def _different_partners(relation: Relation, masks: Sequence[int]) -> Limits:
    first, second = relation.variables
    found = {first: 0, second: 0}
    for code in bits(masks[first]):
        found[second] |= relation.forward[code] & ~(1 << code)
    for code in bits(masks[second]):
        found[first] |= relation.backward[code] & ~(1 << code)
    return found if found[first] & masks[first] else None


def _under(
    selector: int,
    code: int,
    demands: Sequence[Constraint],
    masks: Sequence[int],
    peers: Sequence[int] = (),
) -> list[int] | None:
    """The candidates left once the demands are read in turn, or None if one cannot be met."""
    left = list(masks)
    left[selector] = 1 << code
    for demand in demands:
        if isinstance(demand, Relation) and _apart(demand, peers):
            found = _different_partners(demand, left)
        else:
            found = limits(demand, left)
        if found is None:
            return None
        for v, mask in found.items():
            left[v] &= mask
    return left


def _readings(branch: Sequence[Constraint]) -> list[tuple[Constraint, ...]]:
    """Each demand alone, then each with the branch's plain limits on its cells."""
    plain = [demand for demand in branch if isinstance(demand, Allowed)]
    readings: list[tuple[Constraint, ...]] = [(demand,) for demand in branch]
    for demand in branch:
        near = [p for p in plain if p is not demand and set(p.variables) & set(demand.variables)]
        if 0 < len(near) < MOST_AT_ONCE:
            readings.append((*near, demand))
    return readings


def _readings_of(state: State, cases: Cases, code: int) -> list[tuple[Constraint, ...]]:
    key = (_readings, cases, code)
    if key not in state.memo:
        state.memo[key] = _readings(cases.branches.get(code, ()))
    readings: list[tuple[Constraint, ...]] = state.memo[key]
    return readings


@technique(
    "settled-case",
    "Settled case",
    Level.BASIC,
    28,
    "Once it is known which way a clue goes, what that way demands is known too.",
    on=Cases,
)
def settled_case(state: State, cases: Cases) -> Step | None:
    mask = state.masks[cases.variables[0]]
    if not is_single(mask):
        return None
    branch = cases.branches.get(lowest(mask), ())
    state.budget.spent += len(branch) // 20
    known = set(state.facts)
    fresh = tuple(demand for demand in branch if demand not in known)
    return Step(CaseSettled(cases, lowest(mask)), facts=fresh) if fresh else None


@technique(
    "impossible-case",
    "Impossible case",
    Level.BASIC,
    70,
    "A clue can go several ways, and one of them demands something that cannot be.",
    on=Cases,
)
def impossible_case(state: State, cases: Cases) -> Step | None:
    selector, masks = cases.variables[0], state.masks
    if is_single(masks[selector]):
        return None
    failing: dict[int, tuple[Constraint, ...]] = {}
    gone, sound = 0, remembered(state, impossible_case)
    for code in bits(masks[selector]):
        for demands in _readings_of(state, cases, code):
            position = code, demands, tuple([masks[v] for d in demands for v in d.variables])
            if position in sound:
                continue
            state.budget.spent += 2 + len(demands[-1].variables) // 2
            if _under(selector, code, demands, masks) is None:
                failing[code] = demands
                gone |= 1 << code
                break
            sound.add(position)
        state.budget.spent += 1
        if len(failing) == MOST_AT_ONCE:
            break
    return Step(CasesFail(cases, failing), ((selector, gone),)) if gone else None


@technique(
    "either-way",
    "Either way",
    Level.MEDIUM,
    80,
    "A clue can go a few ways, and every one of them rules the same thing out.",
    on=Cases,
)
def either_way(state: State, cases: Cases) -> Step | None:
    selector, masks = cases.variables[0], state.masks
    codes = bits(masks[selector])
    if not 1 < len(codes) <= MOST_CASES or not all(cases.branches.get(code) for code in codes):
        return None
    # By variable: what every case so far rules out, and the demands that do it in each.
    agreed: dict[int, tuple[int, dict[int, tuple[Constraint, ...]]]] = {
        v: (masks[v], {}) for v in cases.variables[1:] if not is_single(masks[v])
    }
    for code in codes:
        best: dict[int, tuple[int, tuple[Constraint, ...]]] = {}
        for demands in _readings_of(state, cases, code):
            state.budget.spent += 1 + len(demands[-1].variables) // 2
            left = _under(selector, code, demands, masks, state.peers) or masks
            for v in demands[-1].variables:
                gone = agreed[v][0] & ~left[v] if v in agreed else 0
                if gone.bit_count() > best.get(v, (0,))[0].bit_count():
                    best[v] = gone, demands
        agreed = {v: (gone, {**agreed[v][1], code: why}) for v, (gone, why) in best.items()}
        if not agreed:
            return None
    v, (gone, why) = next(iter(agreed.items()))
    return Step(CasesAgree(cases, v, why), ((v, gone),))
