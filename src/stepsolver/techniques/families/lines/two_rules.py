"""Two rules on one pair of cells, such as a dot on a thermo."""

from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import Model, Relation
from stepsolver.constraints.bits import is_single, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Among, Argument
from stepsolver.techniques.families.lines.ties import from_relations, may_relate, ties_by_cell
from stepsolver.techniques.limits import support
from stepsolver.techniques.premises import concluded
from stepsolver.techniques.registry import technique


@dataclass(slots=True)
class TwoRules(Reason):
    """By digit of `other`, what two relations together allow `cell`."""

    cell: int
    other: int
    relations: tuple[Relation, Relation]
    table: tuple[int, ...]

    def argue(self, step: Step, say: Argument) -> None:
        gone = concluded(step, say.model)[self.cell]
        partners = mask_of(digit for digit, allows in enumerate(self.table) if allows & gone)
        allowed = support(self.table, say.model.domains[self.other] & ~partners)
        for relation in self.relations:
            say.rule(relation)
        if partners and not step.placed and not is_single(step.before[self.other]):
            with say.suppose(Among((self.cell,), gone)):
                say.so(Among((self.other,), partners))
                say.given([self.other], ~partners)
                say.impossible()
            say.conclude()
        else:
            say.given([self.other], ~partners)
            say.conclude(allowed={self.cell: allowed})


def _stacked(model: Model, relations: tuple[Relation, ...]) -> list[TwoRules]:
    found = []
    for other, ties in ties_by_cell(relations).items():
        for first, second in (p for p in combinations(ties, 2) if p[0].other == p[1].other):
            table = tuple(a & b for a, b in zip(first.needs, second.needs, strict=True))
            if table not in (first.needs, second.needs):
                found.append(TwoRules(first.other, other, (first.relation, second.relation), table))
    return found


@technique(
    "two-rules-one-pair",
    "Two rules on one pair",
    Level.MEDIUM,
    9,
    "When two rules tie the same two cells, a digit needs one partner that suits both.",
    when=may_relate(),
)
def two_rules_one_pair(state: State, changed: int) -> Step | None:
    masks = state.masks
    for pair in from_relations(state, _stacked):
        if changed >> pair.other & 1:
            allowed = support(pair.table, masks[pair.other])
            if masks[pair.cell] & ~allowed:
                return state.narrowing(pair, [(pair.cell, allowed)])
    return None
