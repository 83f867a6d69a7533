"""What the ways of a clue share, and ways that fail because cells see each other."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import Cases, Constraint, Model, Relation, Sum
from stepsolver.constraints.bits import bits, highest, is_single, lowest, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.sums.matching import extreme
from stepsolver.techniques.families.sums.terms import all_see
from stepsolver.techniques.fillings.knowledge import Knowledge, least_evidence, separators
from stepsolver.techniques.registry import technique

_WITH_TRICKS = frozenset(
    {"sandwich", "x-sum", "doll-sum", "hidden-modular", "counting-circles", "limited-digits"}
    | {"between", "extremum", "pressure-gauge"}
)


def is_general(cases: Cases) -> bool:
    """No trick of its kind reads its ways already."""
    return cases.clue.rule is None or cases.clue.kind not in _WITH_TRICKS


@dataclass(slots=True)
class CommonDemand(Reason):
    cases: Cases

    def evidence(self, step: Step, model: Model) -> Evidence:
        selector, branches = self.cases.variables[0], self.cases.branches
        asking = (code for code in branches if all(f in branches[code] for f in step.facts))
        return Evidence([self.cases]).within(selector, mask_of(asking))

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (v for fact in step.facts for v in fact.variables)


def _shares_demands(cases: Cases) -> bool:
    demands = [demand for branch in cases.branches.values() for demand in set(branch)]
    return len(set(demands)) < len(demands)


@technique(
    "common-demand",
    "Common to every way",
    Level.BASIC,
    29,
    "What a clue demands in every way that it can still go holds already.",
    on=Cases,
    where=_shares_demands,
)
def common_demand(state: State, cases: Cases) -> Step | None:
    first, *others = (
        cases.branches.get(code, ()) for code in bits(state.masks[cases.variables[0]])
    )
    fresh = tuple(
        demand
        for demand in (dict.fromkeys(first) if others else ())
        if all(demand in branch for branch in others)
        and demand not in state.facts
        and not all(is_single(state.masks[v]) for v in demand.variables)
    )
    return Step(CommonDemand(cases), facts=fresh) if fresh else None


def _fails(demands: tuple[Constraint, ...], masks: Sequence[int], peers: Sequence[int]) -> bool:
    """A sum that different digits cannot reach, or relations on one pair that none meet."""
    if not all(masks[v] for v in demands[0].variables):
        return True
    if isinstance(total := demands[0], Sum) and len(total.variables) > 2:
        least, most = (_reach(total, masks, peers, sign) for sign in (1, -1))
        if least is None or most is None:
            return True
        return (total.high is not None and least > total.high) or (
            total.low is not None and -most < total.low
        )
    first, second = demands[0].variables
    return not any(
        all(demand.accepts({first: x, second: y}) for demand in demands)
        for x in bits(masks[first])
        for y in bits(masks[second] & ~(1 << x if peers[first] >> second & 1 else 0))
    )


def _reach(total: Sum, masks: Sequence[int], peers: Sequence[int], sign: int) -> int | None:
    """The least that sign × the sum can be."""
    reach = 0
    for k in set(total.coefficients):
        cells = [v for v, own in zip(total.variables, total.coefficients, strict=True) if own == k]
        if all_see(cells, peers):
            digits = extreme(tuple(masks[v] for v in cells), k * sign > 0)
        else:
            digits = tuple((lowest if k * sign > 0 else highest)(masks[v]) for v in cells)
        if digits is None:
            return None
        reach += k * sign * sum(digits)
    return reach


@dataclass(slots=True)
class FailsInHouses(Reason):
    """The demands of one way cannot be met by cells that see each other."""

    cases: Cases
    code: int
    demands: tuple[Constraint, ...]

    def holds(self, masks: Sequence[int], peers: Sequence[int]) -> bool:
        selector, left = self.cases.variables[0], list(masks)
        for v in self.demands[0].variables:
            left[v] &= ~(1 << self.code) if peers[selector] >> v & 1 else -1
        left[selector] = 1 << self.code
        return _fails(self.demands, left, peers)

    def evidence(self, step: Step, model: Model) -> Evidence:
        selector, variables = self.cases.variables[0], self.demands[0].variables
        apart = separators(model, mask_of(variables), 1 << selector)

        def follows(sight: Knowledge) -> bool:
            return self.holds(sight.masks, sight.peers)

        others = (v for v in variables if v != selector)
        return least_evidence(step, model, [self.cases], apart, others, follows)


def _tests(model: Model, cases: Cases) -> list[FailsInHouses]:
    selector, found = cases.variables[0], []
    for code, branch in cases.branches.items():
        readings: list[tuple[Constraint, ...]] = [
            (d,) for d in branch if isinstance(d, Sum | Relation) and len(d.variables) > 1
        ]
        by_pair: dict[frozenset[int], list[Constraint]] = {}
        for (demand,) in (each for each in readings if len(each[0].variables) == 2):
            by_pair.setdefault(frozenset(demand.variables), []).append(demand)
        readings += (pair for stack in by_pair.values() for pair in combinations(stack, 2))
        for demands in readings:
            scope = mask_of((selector, *demands[0].variables))
            if len(demands) > 1 or any(model.peers[v] & scope for v in bits(scope)):
                found.append(FailsInHouses(cases, code, demands))
    return found


@technique(
    "case-in-houses",
    "A way that repeats a digit",
    Level.MEDIUM,
    19,
    "One way for a clue to go may work only if cells that see each other hold the same digit.",
    on=Cases,
    where=is_general,
)
def case_in_houses(state: State, cases: Cases) -> Step | None:
    selector, masks = cases.variables[0], state.masks
    if is_single(masks[selector]):
        return None
    if (_tests, cases) not in state.memo:
        state.memo[_tests, cases] = _tests(state.model, cases)
    for test in state.memo[_tests, cases]:
        if masks[selector] >> test.code & 1:
            state.budget.spent += 1
            if test.holds(masks, state.peers):
                return Step(test, ((selector, 1 << test.code),))
    return None
