"""Dots in a row, and two rules on one pair of cells."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import Model, Relation
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.lines.ties import (
    Tie,
    from_relations,
    may_relate,
    own_relations,
    ties_by_cell,
)
from stepsolver.techniques.limits import support
from stepsolver.techniques.premises import concluded, fewest_premises
from stepsolver.techniques.registry import technique

MOST_RUNS = 12
_LONGEST = 5
_MOST_CHAINS = 400

Run = tuple[int, ...]


@dataclass(slots=True)
class DotChain(Reason):
    """Dots of one type in a row. Cells two apart see each other, so the digits never turn back."""

    cells: tuple[int, ...]
    dots: tuple[Relation, ...]
    runs: tuple[Run, ...]
    scope: int

    def left(self, masks: Sequence[int]) -> list[Run]:
        runs = list(self.runs)
        for at, v in enumerate(self.cells):
            mask = masks[v]
            runs = [run for run in runs if mask >> run[at] & 1]
        return runs

    def allows(self, run: Run, v: int, peers: int) -> int:
        """What a run leaves a cell: one of its own, or one that sees some of them."""
        if self.scope >> v & 1:
            return 1 << run[self.cells.index(v)]
        return ~mask_of(d for d, cell in zip(run, self.cells, strict=True) if peers >> cell & 1)

    def against(self, step: Step, model: Model, runs: Iterable[Run]) -> list[Run]:
        """The runs that would undo the step."""
        lost = concluded(step, model).items()
        return [r for r in runs if any(self.allows(r, v, model.peers[v]) & g for v, g in lost)]

    def evidence(self, step: Step, model: Model) -> Evidence:
        def follows(masks: list[int]) -> bool:
            return not self.against(step, model, self.left(masks))

        evidence = fewest_premises(step, model, self.cells, follows).cite(*self.dots)
        evidence.cite(
            *(model.why_sees(a, b) for a, b in zip(self.cells, self.cells[2:], strict=False))
        )
        for v in bits(mask_of(step.changed) & ~self.scope):
            evidence.cite(*(model.why_sees(v, cell) for cell in bits(model.peers[v] & self.scope)))
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (*self.cells, *step.changed)


def _chains(model: Model) -> list[DotChain]:
    """Shortest first."""
    dots = [r for r in own_relations(model) if r.op in ("difference", "ratio") and r.value]
    ties = ties_by_cell(dots)
    paths: list[tuple[tuple[int, ...], tuple[Relation, ...]]]
    paths = [((v, tie.other), (tie.relation,)) for v in sorted(ties) for tie in ties[v]]
    found: list[DotChain] = []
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
            DotChain(cells, path, tuple(_runs(model, path[0], len(cells))), mask_of(cells))
            for cells, path in paths
            if cells[0] < cells[-1]
        ]
    return found


def _runs(model: Model, dot: Relation, length: int) -> Iterator[Run]:
    runs: list[Run] = [(digit,) for digit in bits(model.symbols)]
    for _ in range(length - 1):
        runs = [(*r, d) for r in runs for d in bits(dot.forward[r[-1]]) if r[-2:-1] != (d,)]
    yield from sorted(runs, key=sorted)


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
    for chain in state.model.derived(_chains):
        if not chain.scope & changed or (chain.scope & state.open).bit_count() < 3:
            continue
        state.budget.spent += 2
        runs = chain.left(masks)
        if not runs or len(runs) > MOST_RUNS:
            continue
        kept = [(v, mask_of(run[at] for run in runs)) for at, v in enumerate(chain.cells)]
        if removed := tuple((v, masks[v] & ~mask) for v, mask in kept if masks[v] & ~mask):
            return Step(chain, removed)
        for digit in sorted(set(runs[0]).intersection(*runs)):
            seeing = -1
            for v, mask in kept:
                seeing &= peers[v] if mask >> digit & 1 else -1
            if step := state.removing(chain, digit, seeing & ~chain.scope):
                return step
    return None


@dataclass(slots=True)
class TwoRules(Reason):
    """By digit of `other`, what two relations together allow `cell`."""

    cell: int
    other: int
    relations: tuple[Relation, Relation]
    table: tuple[int, ...]

    def evidence(self, step: Step, model: Model) -> Evidence:
        gone = concluded(step, model)[self.cell]
        partners = mask_of(digit for digit, allows in enumerate(self.table) if allows & gone)
        return Evidence(list(self.relations)).lacks(self.other, partners)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (self.cell, self.other)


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
