"""The 45 rule for odd and even: totals whose parity is known settle the one cell left over."""

from collections.abc import Iterable
from dataclasses import dataclass

from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits, is_single, lowest
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.colours.links import (
    ParitySum,
    open_part,
    parity,
    parity_sums,
    rule_links,
    undecided,
)
from stepsolver.techniques.families.twins.bonds import is_variant
from stepsolver.techniques.registry import technique

_MOST_PARTS = 5


@dataclass(slots=True)
class OddOneOut(Reason):
    """Every cell of open parity is in an even number of the parts, but the one that is settled."""

    parts: tuple[ParitySum, ...]

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Evidence().cite(*(part.source for part in self.parts))
        # A known parity that occurs twice cancels like any other.
        premises: dict[int, int] = {}
        for v, mask in (premise for part in self.parts for premise in part.premises):
            if premises.pop(v, None) is None:
                premises[v] = mask
        for v, mask in premises.items():
            evidence.within(v, mask)
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return dict.fromkeys(v for part in self.parts for v in part.source.variables)


def _cancelled(
    left: int, parts: tuple[ParitySum, ...], others: list[ParitySum]
) -> tuple[ParitySum, ...] | None:
    """Adds whichever part cancels the most, until one variable is left."""
    while not is_single(left) and len(parts) < _MOST_PARTS:
        best = min(others, key=lambda part: (left ^ part.variables).bit_count() or left.bit_count())
        if not 0 < (left ^ best.variables).bit_count() < left.bit_count():
            return None
        left, parts = left ^ best.variables, (*parts, best)
    return parts if is_single(left) else None


@technique(
    "parity-total",
    "Odd and even totals",
    Level.HARD,
    18,
    "A white dot has an odd total, so clues in a house or a sum can show if the last cell is odd.",
    when=is_variant,
)
def parity_total(state: State, changed: int) -> Step | None:
    model, split = state.model, parity(state.model.symbols)
    if not split.inside or not split.outside:
        return None
    sums = list(parity_sums(state))
    links = rule_links(state, split, undecided(state, split))
    others = [ParitySum(k.source, 1 << k.first | 1 << k.second, k.opposite) for k in links] + sums
    total = sum(bits(model.symbols))
    houses = (open_part(state, house, house.variables, total) for house in model.houses)
    found = []
    for start in (*sums, *houses) if others else ():
        near = [part for part in others if part.variables & start.variables and part is not start]
        state.budget.spent += 2 + len(near) // 2
        if near and (parts := _cancelled(start.variables, (start,), near)) and parts[1:]:
            left = odd = 0
            for part in parts:
                left, odd = left ^ part.variables, odd ^ part.odd
            if (cell := lowest(left)) < model.cell_count:
                step = state.narrowing(OddOneOut(parts), [(cell, split.side(bool(odd)))])
                found.append((len(parts), step))
    return min(found, key=lambda entry: entry[0])[1] if found else None
