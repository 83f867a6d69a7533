"""A cell whose dots or lines push a sum's cells up or down until the total is out of reach."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from stepsolver.constraints import Constraint, Model, Relation, Sum
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.lines.ties import Tie, from_relations, may_relate, ties_by_cell
from stepsolver.techniques.families.sums.bounds import BEYOND, least_share, limits, loosened
from stepsolver.techniques.families.sums.grouping import Part, partitions
from stepsolver.techniques.families.sums.terms import ordinary, terms_of, why_differ
from stepsolver.techniques.registry import technique


@dataclass(slots=True)
class Pushed(Reason):
    """Were `cell` a digit that it loses, its ties would put sign × the sum above `limit`."""

    total: Sum
    sign: int
    limit: int
    parts: tuple[Part, ...]
    cell: int
    ties: tuple[Tie, ...]

    def narrowed(self, digits: int, masks: Sequence[int]) -> dict[int, int]:
        left = {v: digits if v == self.cell else masks[v] for v in self.total.variables}
        for other, needs, _ in self.ties:
            left[other] &= mask_of(e for digit in bits(digits) for e in bits(needs[digit]))
        return left

    def overshoots(self, digits: int, masks: Sequence[int]) -> bool:
        left = self.narrowed(digits, masks)
        shares = (least_share(k * self.sign, tuple([left[v] for v in vs])) for k, vs in self.parts)
        return self.limit < sum(shares) < BEYOND // 2

    def least(self, step: Step) -> "Pushed":
        """With only the ties, and the differences within parts, that the conclusion needs."""
        digits, found = step.removed[0][1], self
        for tie in self.ties:
            fewer = replace(found, ties=tuple(t for t in found.ties if t is not tie))
            found = fewer if fewer.overshoots(digits, step.before) else found
        for part in self.parts:
            loose = (Part(part.k, (v,)) for v in part.cells)
            fewer = replace(found, parts=(*(p for p in found.parts if p is not part), *loose))
            found = fewer if fewer.overshoots(digits, step.before) else found
        return found

    def evidence(self, step: Step, model: Model) -> Evidence:
        least, digits = self.least(step), step.removed[0][1]
        terms = [(v, k) for v, k in terms_of(self.total) if v != self.cell]
        classes = [((v,), k * self.sign > 0) for v, k in terms]
        masks = loosened(classes, step.before, model, lambda m: least.overshoots(digits, m))
        cited: list[Constraint] = [self.total, *(tie.relation for tie in least.ties)]
        cited += (c for part in least.parts for c in why_differ(model, part.cells, self.total))
        return Evidence().cite(*cited).candidates_of((v for v, _ in terms), masks)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return dict.fromkeys([self.cell, *self.total.variables])


class _Hubs:
    def __init__(self, model: Model, relations: tuple[Relation, ...]) -> None:
        self._ties = ties_by_cell(relations)
        self._known: dict[Sum, list[tuple[int, tuple[Tie, ...]]]] = {}

    def of(self, total: Sum) -> list[tuple[int, tuple[Tie, ...]]]:
        """Each cell that has a say in two terms or more, with its ties to them."""
        if total not in self._known:
            scope, found = mask_of(total.variables), []
            near = mask_of(tie.other for v in total.variables for tie in self._ties.get(v, ()))
            for cell in bits(near):
                ties = tuple(tie for tie in self._ties[cell] if scope >> tie.other & 1)
                if (mask_of(tie.other for tie in ties) | scope & 1 << cell).bit_count() > 1:
                    found.append((cell, ties))
            self._known[total] = found
        return self._known[total]


def _pushes(state: State, total: Sum) -> Iterator[Pushed]:
    for cell, ties in from_relations(state, _Hubs).of(total):
        if state.open >> cell & 1:
            parts = partitions(state, tuple(terms_of(total)))[0]
            yield from (Pushed(total, *side, parts, cell, ties) for side in limits(total))


@technique(
    "tied-sum",
    "Cell tied to a sum",
    Level.HARD,
    10,
    "Through its dots or lines, a digit can push a sum's cells so far that the total is missed.",
    when=may_relate(),
)
def tied_sum(state: State, changed: int) -> Step | None:
    masks = state.masks
    for total in (*state.model.derived(_sums), *_among(state.facts)):
        for push in _pushes(state, total) if mask_of(total.variables) & changed else ():
            state.budget.spent += 2 * masks[push.cell].bit_count()
            gone = 0
            for digit in bits(masks[push.cell]):
                gone |= push.overshoots(gone | 1 << digit, masks) << digit
            if gone:
                return Step(push, ((push.cell, gone),))
    return None


def _sums(model: Model) -> list[Sum]:
    return _among(model.constraints)


def _among(constraints: Iterable[Constraint]) -> list[Sum]:
    return [c for c in constraints if isinstance(c, Sum) and ordinary(c) and not c.bookkeeping]
