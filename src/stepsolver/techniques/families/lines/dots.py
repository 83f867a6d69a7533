"""Dots in a row, and two rules on one pair of cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import Model, Relation
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Among, Argument
from stepsolver.techniques.families.lines.ties import (
    Tie,
    from_relations,
    may_relate,
    own_relations,
    ties_by_cell,
)
from stepsolver.techniques.fillings.agreement import RowsLeft
from stepsolver.techniques.limits import support
from stepsolver.techniques.premises import concluded
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES

_LONGEST = 5
_MOST_CHAINS = 400


def _chains(model: Model) -> list[tuple[int, RowsLeft]]:
    """Dots of one type in a row, where cells two apart see each other, so that the digits never
    turn back. Each with its cells as a mask, shortest first."""
    dots = [r for r in own_relations(model) if r.op in ("difference", "ratio") and r.value]
    ties = ties_by_cell(dots)
    paths: list[tuple[tuple[int, ...], tuple[Relation, ...]]]
    paths = [((v, tie.other), (tie.relation,)) for v in sorted(ties) for tie in ties[v]]
    found: list[tuple[int, RowsLeft]] = []
    while paths and len(paths[0][0]) < _LONGEST and len(found) < _MOST_CHAINS:
        paths = [
            ((*cells, tie.other), (*path, tie.relation))
            for cells, path in paths
            for tie in ties[cells[-1]]
            if (tie.relation.op, tie.relation.value) == (path[0].op, path[0].value)
            and tie.other not in cells
            and model.peers[tie.other] >> cells[-2] & 1
        ]
        found += [
            (mask_of(cells), _chain(model, cells, path))
            for cells, path in paths
            if cells[0] < cells[-1]
        ]
    return found


def _chain(model: Model, cells: Sequence[int], dots: Sequence[Relation]) -> RowsLeft:
    runs: list[tuple[int, ...]] = [(digit,) for digit in bits(model.symbols)]
    for dot in dots:
        runs = [(*r, d) for r in runs for d in bits(dot.forward[r[-1]]) if r[-2:-1] != (d,)]
    apart = map(model.why_sees, cells, cells[2:])
    return RowsLeft(tuple(cells), runs, tuple(dots), tuple(apart))


@technique(
    "dot-chain",
    "Dot chain",
    Level.MEDIUM,
    18,
    "Along a row of like dots the digits run one way, as turning back would repeat one.",
    when=lambda model: bool(model.derived(_chains)),
)
def dot_chain(state: State, changed: int) -> Step | None:
    masks, peers = state.masks, state.peers
    for scope, chain in state.model.derived(_chains):
        if not scope & changed or (scope & state.open).bit_count() < 3:
            continue
        state.budget.spent += 2
        runs = chain.left(masks)
        if not runs or len(runs) > MOST_CASES:
            continue
        kept = [(v, mask_of(run[at] for run in runs)) for at, v in enumerate(chain.variables)]
        if removed := tuple((v, masks[v] & ~mask) for v, mask in kept if masks[v] & ~mask):
            return Step(chain, removed)
        for digit in sorted(set(runs[0]).intersection(*runs)):
            seeing = -1
            for v, mask in kept:
                seeing &= peers[v] if mask >> digit & 1 else -1
            if step := state.removing(chain, digit, seeing & ~scope):
                return step
    return None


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
        by_cell: dict[int, list[Tie]] = {}
        for tie in ties:
            by_cell.setdefault(tie.other, []).append(tie)
        for cell, stack in by_cell.items():
            for first, second in combinations(stack, 2):
                table = tuple(a & b for a, b in zip(first.needs, second.needs, strict=True))
                if table not in (first.needs, second.needs):
                    found.append(TwoRules(cell, other, (first.relation, second.relation), table))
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
