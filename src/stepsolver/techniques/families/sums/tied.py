"""A cell whose dots or lines push a sum's cells up or down until the total is out of reach."""

from itertools import product

from stepsolver.constraints import Model, Relation, Sum
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, State, Step
from stepsolver.techniques.families.lines.ties import Tie, from_relations, may_relate, ties_by_cell
from stepsolver.techniques.families.sums.bounds import Overshoot, limits
from stepsolver.techniques.families.sums.grouping import partitions
from stepsolver.techniques.families.sums.terms import sums_of, terms_of
from stepsolver.techniques.registry import technique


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


@technique(
    "tied-sum",
    "Cell tied to a sum",
    Level.HARD,
    10,
    "Through its dots or lines, a digit can push a sum's cells so far that the total is missed.",
    when=may_relate(),
)
def tied_sum(state: State, changed: int) -> Step | None:
    masks, hubs = state.masks, from_relations(state, _Hubs)
    for total in sums_of(state):
        near = hubs.of(total) if mask_of(total.variables) & changed else ()
        if pushing := [hub for hub in near if state.open >> hub[0] & 1]:
            sides = limits(total, partitions(state, tuple(terms_of(total)))[0])
            for (cell, ties), limit in product(pushing, sides):
                state.budget.spent += 2 * masks[cell].bit_count()
                reason, gone = Overshoot(limit, ties), 0
                for digit in bits(masks[cell]):
                    gone |= reason.holds(cell, gone | 1 << digit, masks) << digit
                if gone:
                    return Step(reason, ((cell, gone),))
    return None
