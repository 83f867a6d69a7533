"""Cells that a step found to be all different, such as a region just drawn, used as a house is."""

from dataclasses import dataclass

from stepsolver.constraints import AllDifferent, Constraint
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument, Form
from stepsolver.techniques.families.sums.terms import all_see
from stepsolver.techniques.families.twins.copies import naked_subsets
from stepsolver.techniques.geometry import needs
from stepsolver.techniques.registry import technique


@dataclass(slots=True)
class TakenInGroup(Reason):
    """Some `cells` of the group use up `digits`: by their candidates, or as `source` demands."""

    group: AllDifferent
    cells: int
    digits: int
    source: Constraint | None = None

    def argue(self, step: Step, say: Argument) -> None:
        say.rule(self.group)
        if self.source:
            say.places(self.source, self.digits, bits(self.cells))
        else:
            say.given(bits(self.cells), self.digits, Form.SHARED)
        say.conclude()


@technique(
    "found-group",
    "Digits taken in a found group",
    Level.MEDIUM,
    23,
    "Cells found to be all different work as a house: what some of them use up, the rest lose.",
    when=lambda model: any(variable.role in ("edge", "case") for variable in model.variables),
)
def found_group(state: State, changed: int) -> Step | None:
    for group in state.facts:
        if not isinstance(group, AllDifferent) or not state.model.on_cells(group):
            continue
        members = mask_of(group.variables) & state.open
        if all_see(bits(members), state.peers):
            continue
        state.budget.spent += 20
        inside = (need for need in needs(state) if not need[2] & ~members)
        reasons = [TakenInGroup(group, spots, 1 << d, source) for source, d, spots in inside]
        peers = [members * (members >> v & 1) & ~(1 << v) for v in range(state.model.cell_count)]
        reasons += (TakenInGroup(group, mask_of(c), ds) for c, ds in naked_subsets(state, peers))
        for reason in reasons:
            rest = ((v, ~reason.digits) for v in bits(members & ~reason.cells))
            if step := state.narrowing(reason, rest):
                return step
    return None
