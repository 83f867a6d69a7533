"""Cells that a step found to be all different, such as a region just drawn, used as a house is."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import AllDifferent, Constraint, Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.sums.terms import all_see
from stepsolver.techniques.geometry import needs
from stepsolver.techniques.registry import technique


@dataclass(slots=True)
class TakenInGroup(Reason):
    """Some `cells` of the group use up `digits`: by their candidates, or as `source` demands."""

    group: AllDifferent
    cells: int
    digits: int
    source: Constraint | None = None

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Evidence([self.group])
        if self.source is None:
            for v in bits(self.cells):
                evidence.within(v, self.digits)
            return evidence
        for v in bits(mask_of(self.source.variables) & ~self.cells):
            evidence.lacks(v, self.digits)
        return evidence.cite(self.source)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.group.variables


def _may_find_groups(model: Model) -> bool:
    return any(variable.role in ("edge", "case") for variable in model.variables)


@technique(
    "found-group",
    "Digits taken in a found group",
    Level.MEDIUM,
    23,
    "Cells found to be all different work as a house: what some of them use up, the rest lose.",
    when=_may_find_groups,
)
def found_group(state: State, changed: int) -> Step | None:
    masks, model = state.masks, state.model
    for group in state.facts:
        if not isinstance(group, AllDifferent) or not model.on_cells(group):
            continue
        members = mask_of(group.variables) & state.open
        if all_see(bits(members), state.peers):
            continue
        state.budget.spent += 20
        reasons = [
            TakenInGroup(group, spots, 1 << digit, source)
            for source, digit, spots in needs(state)
            if not spots & ~members
        ]
        for size in (2, 3):
            for cells in combinations(
                [v for v in bits(members) if masks[v].bit_count() <= size], size
            ):
                digits = mask_of(digit for v in cells for digit in bits(masks[v]))
                if digits.bit_count() == size:
                    reasons.append(TakenInGroup(group, mask_of(cells), digits))
        for reason in reasons:
            rest = ((v, ~reason.digits) for v in bits(members & ~reason.cells))
            if step := state.narrowing(reason, rest):
                return step
    return None
