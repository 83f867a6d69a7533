"""Clues that hold in one of several ways: what the ways that are left demand, alone or alike."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import Allowed, Cases, Constraint, Relation, Sum
from stepsolver.constraints.bits import bits, highest, is_single, lowest, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.families.cell_clues import Circles
from stepsolver.rules.families.set_lines import FewDigits
from stepsolver.rules.families.thermos import EndedLine
from stepsolver.statements import Among, Argument, Form, Holds, Total
from stepsolver.statements.outside import Stretch
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.families.sums.matching import extreme
from stepsolver.techniques.families.sums.terms import all_see, terms_of
from stepsolver.techniques.fillings.knowledge import Knowledge, least_evidence, separators
from stepsolver.techniques.geometry import remembered
from stepsolver.techniques.limits import limits, support
from stepsolver.techniques.premises import concluded, fewest_premises
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES

MOST_AT_ONCE = 3

Demands = tuple[Constraint, ...]


def say_choice(say: Argument, cases: Cases) -> list[Constraint]:
    """What the demands of a way are to be cited by: nothing, if its selector names the clue."""
    if cases.private or say.model.variables[cases.variables[0]].name == cases.clue.name:
        say.rule(cases, silent=True)
        return []
    return [cases]


@contextmanager
def _in_case(
    say: Argument, cases: Cases, code: int, demands: Demands, premises: Evidence
) -> Iterator[None]:
    by = say_choice(say, cases)
    with say.suppose(Among(cases.variables[:1], 1 << code)):
        say.so(Holds.of(*demands), *by)
        for v, absent in premises.absent.items():
            say.given([v], ~absent)
        yield


@dataclass(slots=True)
class Demanded(Reason):
    """Every way that is left makes the demands."""

    cases: Cases

    def argue(self, step: Step, say: Argument) -> None:
        selector, by = self.cases.variables[0], say_choice(say, self.cases)
        say.given([selector], step.before[selector])
        say.conclude(*by)


@technique(
    "settled-case",
    "Settled demand",
    Level.BASIC,
    28,
    "What a clue demands in the one way that is left to it, or in every one, is known to hold.",
    on=Cases,
)
def settled_demands(state: State, cases: Cases) -> Step | None:
    masks = state.masks
    first, *others = (cases.branches.get(code, ()) for code in bits(masks[cases.variables[0]]))
    state.budget.spent += len(first) // 20
    shared = [d for d in dict.fromkeys(first) if all(d in branch for branch in others)]
    known = set(state.facts if shared else ())
    useful = (d for d in shared if not (others and all(is_single(masks[v]) for v in d.variables)))
    facts = tuple(d for d in useful if d not in known)
    return Step(Demanded(cases), facts=facts) if facts else None


# Ways that fail, and ways that agree


def _apart(demand: Constraint, peers: Sequence[int]) -> bool:
    """It relates two cells that see each other."""
    is_pair = bool(peers) and isinstance(demand, Relation)
    return is_pair and bool(peers[demand.variables[0]] >> demand.variables[1] & 1)


def _under(
    cases: Cases, code: int, demands: Demands, masks: Sequence[int], peers: Sequence[int] = ()
) -> list[int] | None:
    """The candidates left once the demands are read in turn, or None if one cannot be met."""
    left = list(masks)
    left[cases.variables[0]] = 1 << code
    for demand in demands:
        if isinstance(demand, Relation) and _apart(demand, peers):
            first, second = demand.variables
            left[first] &= support(demand.backward, left[second], apart=True)
            left[second] &= support(demand.forward, left[first], apart=True)
            if not left[first]:
                return None
        elif (found := limits(demand, left)) is not None:
            for v, mask in found.items():
                left[v] &= mask
        else:
            return None
    return left


def _read_by(cases: Cases, demands: Demands) -> list[int]:
    return [v for demand in demands for v in demand.variables if v != cases.variables[0]]


@per_solve
def _readings(state: State, cases: Cases, code: int) -> list[Demands]:
    """Each demand of a way alone, then each with the way's plain limits on its cells."""
    branch = cases.branches.get(code, ())
    plain = [demand for demand in branch if isinstance(demand, Allowed)]
    found: list[Demands] = [(demand,) for demand in branch]
    for demand in branch:
        near = [p for p in plain if p is not demand and {*p.variables} & {*demand.variables}]
        if 0 < len(near) < MOST_AT_ONCE:
            found.append((*near, demand))
    return found


def _out_of_reach(total: Sum, masks: Sequence[int], peers: Sequence[int]) -> Total | None:
    """A bound that goes against a sum, where like terms that all see each other must differ."""
    terms = terms_of(total)
    for least, limit in ((True, total.high), (False, total.low)):
        working: list[int] = []
        for k in dict.fromkeys(total.coefficients):
            cells, low = [v for v, own in terms if own == k], (k > 0) == least
            digits = tuple((lowest if low else highest)(masks[v]) for v in cells)
            if peers and all_see(cells, peers):
                digits = extreme(tuple(masks[v] for v in cells), low) or digits
            working += (k * digit for digit in digits)
        reach = sum(working)
        if limit is not None and (reach > limit if least else reach < limit):
            return Total.of(terms, reach if least else None, None if least else reach, working)
    return None


@dataclass(slots=True)
class CasesFail(Reason):
    """By code of the selector, demands that cannot be met: `in_houses`, by cells that differ."""

    cases: Cases
    failing: dict[int, Demands]
    in_houses: bool = False

    def fails(self, code: int, masks: Sequence[int], peers: Sequence[int]) -> bool:
        demands = self.failing[code]
        if not self.in_houses:
            return _under(self.cases, code, demands, masks) is None
        left = self._supposing(code, masks, peers)
        if not all(left[v] for v in demands[0].variables):
            return True
        if isinstance(total := demands[0], Sum) and len(total.variables) > 2:
            return _out_of_reach(total, left, peers) is not None
        first, second = demands[0].variables
        return not any(
            all(demand.accepts({first: x, second: y}) for demand in demands)
            for x in bits(left[first])
            for y in bits(left[second] & ~(1 << x if peers[first] >> second & 1 else 0))
        )

    def _supposing(self, code: int, masks: Sequence[int], peers: Sequence[int]) -> list[int]:
        selector, left = self.cases.variables[0], list(masks)
        for v in self.failing[code][0].variables:
            left[v] &= ~(1 << code) if peers[selector] >> v & 1 else -1
        left[selector] = 1 << code
        return left

    def argue(self, step: Step, say: Argument) -> None:
        for code in bits(step.removed[0][1]):
            self._argue_case(code, step, say)
        say.conclude()

    def _argue_case(self, code: int, step: Step, say: Argument) -> None:
        model, demands, selector = say.model, self.failing[code], self.cases.variables[0]
        read = _read_by(self.cases, demands)
        apart = separators(model, mask_of(read), 1 << selector) if self.in_houses else []
        if apart:
            premises = least_evidence(
                step, model, (), apart, read, lambda k: self.fails(code, k.masks, k.peers)
            )
        else:
            blind = [0] * len(step.before)
            premises = fewest_premises(step, model, read, lambda m: self.fails(code, m, blind))
        with _in_case(say, self.cases, code, demands, premises):
            houses, total = premises.constraints, demands[0]
            if isinstance(total, Sum) and len(total.variables) > 2 > len(demands):
                known = Knowledge.of(premises, model)
                left = self._supposing(code, known.masks, known.peers)
                is_open = all(left[v] for v in read) and not all(is_single(left[v]) for v in read)
                if is_open and (bound := _out_of_reach(total, left, known.peers)):
                    alone = all(left[v] == known.masks[v] for v in total.variables)
                    (say.note if alone else say.so)(bound, *houses)
                    houses = []
            say.impossible(*houses)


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
    failing: dict[int, Demands] = {}
    sound = remembered(state, impossible_case)
    for code in bits(masks[selector]):
        for demands in _readings(state, cases, code):
            position = code, demands, tuple([masks[v] for d in demands for v in d.variables])
            if position in sound:
                continue
            state.budget.spent += 2 + len(demands[-1].variables) // 2
            if _under(cases, code, demands, masks) is None:
                failing[code] = demands
                break
            sound.add(position)
        state.budget.spent += 1
        if len(failing) == MOST_AT_ONCE:
            break
    return Step(CasesFail(cases, failing), ((selector, mask_of(failing)),)) if failing else None


@per_solve
def _tests_in_houses(state: State, cases: Cases) -> list[CasesFail]:
    """The demands on cells that see each other, and each two demands on one pair of cells."""
    found: list[CasesFail] = []
    for code, branch in cases.branches.items():
        by_scope: dict[int, list[Constraint]] = {}
        tests: list[Demands] = []
        for d in (d for d in branch if isinstance(d, Sum | Relation) and d.variables[1:]):
            scope = mask_of((cases.variables[0], *d.variables))
            tests += [(d,)] * any(state.peers[v] & scope for v in bits(scope))
            if len(d.variables) == 2:
                by_scope.setdefault(mask_of(d.variables), []).append(d)
        tests += (pair for stack in by_scope.values() for pair in combinations(stack, 2))
        found += (CasesFail(cases, {code: demands}, True) for demands in tests)
    return found


def is_general(cases: Cases) -> bool:
    """No technique of its own kind reads its ways already."""
    own = Stretch, Circles, EndedLine, FewDigits
    return not any(isinstance(record, own) for record in cases.clue.records)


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
    for test in _tests_in_houses(state, cases):
        for code in (code for code in test.failing if masks[selector] >> code & 1):
            state.budget.spent += 1
            if test.fails(code, masks, state.peers):
                return Step(test, ((selector, 1 << code),))
    return None


@dataclass(slots=True)
class CasesAgree(Reason):
    """By code of the selector, the demands of its branch that keep `variable` from some codes."""

    cases: Cases
    variable: int
    demands: dict[int, Demands]

    def argue(self, step: Step, say: Argument) -> None:
        say.given(self.cases.variables[:1], mask_of(self.demands))
        for code in self.demands:
            self._argue_case(code, step, say)
        say.conclude()

    def _argue_case(self, code: int, step: Step, say: Argument) -> None:
        model, cases, demands = say.model, self.cases, self.demands[code]
        v, gone = self.variable, concluded(step, model)[self.variable]

        def follows(masks: Sequence[int], peers: Sequence[int]) -> bool:
            left = _under(cases, code, demands, masks, peers)
            return left is None or not left[v] & gone

        peers = () if follows(step.before, ()) else model.peers
        read = _read_by(cases, demands)
        premises = fewest_premises(step, model, read, lambda m: follows(m, peers))
        houses = (model.why_sees(*d.variables) for d in demands if _apart(d, peers))
        with _in_case(say, cases, code, demands, premises):
            say.so(Among((v,), ~gone, Form.EXCLUDED), *houses)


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
    agreed: dict[int, tuple[int, dict[int, Demands]]] = {
        v: (masks[v], {}) for v in cases.variables[1:] if not is_single(masks[v])
    }
    for code in codes:
        best: dict[int, tuple[int, Demands]] = {}
        for demands in _readings(state, cases, code):
            state.budget.spent += 1 + len(demands[-1].variables) // 2
            left = _under(cases, code, demands, masks, state.peers) or masks
            for v in demands[-1].variables:
                gone = agreed[v][0] & ~left[v] if v in agreed else 0
                if gone.bit_count() > best.get(v, (0,))[0].bit_count():
                    best[v] = gone, demands
        agreed = {v: (gone, {**agreed[v][1], code: why}) for v, (gone, why) in best.items()}
        if not agreed:
            return None
    v, (gone, why) = next(iter(agreed.items()))
    return Step(CasesAgree(cases, v, why), ((v, gone),))
