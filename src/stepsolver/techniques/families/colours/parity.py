"""The 45 rule for odd and even: totals whose parity is known settle the one cell left over."""

from stepsolver.constraints.bits import bits, is_single, lowest
from stepsolver.engine import Level, State, Step
from stepsolver.techniques.families.colours.links import parity, parity_sums, rule_links, undecided
from stepsolver.techniques.families.sums.parity import ParityBalance, ParitySum, open_part
from stepsolver.techniques.families.twins.bonds import is_variant
from stepsolver.techniques.registry import technique

_MOST_PARTS = 5


def _cancelled(
    left: int, parts: tuple[ParitySum, ...], others: list[ParitySum]
) -> tuple[int, tuple[ParitySum, ...]]:
    """Adds whichever part cancels the most, until one variable is left."""
    while not is_single(left) and len(parts) < _MOST_PARTS:
        best = min(others, key=lambda part: (left ^ part.variables).bit_count() or left.bit_count())
        if not 0 < (left ^ best.variables).bit_count() < left.bit_count():
            break
        left, parts = left ^ best.variables, (*parts, best)
    return left, parts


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
    sums = parity_sums(state)
    links = rule_links(state, split, undecided(state, split))
    others = [ParitySum(k.source, 1 << k.first | 1 << k.second, k.opposite) for k in links] + sums
    total = sum(bits(model.symbols))
    houses = (open_part(state, house, house.variables, total) for house in model.houses)
    found = []
    for start in (*sums, *houses) if others else ():
        near = [part for part in others if part.variables & start.variables and part is not start]
        state.budget.spent += 2 + len(near) // 2
        left, parts = _cancelled(start.variables, (start,), near) if near else (0, ())
        if is_single(left) and parts[1:] and lowest(left) < model.cell_count:
            found.append((parts, lowest(left)))
    if not found:
        return None
    parts, cell = min(found, key=lambda entry: len(entry[0]))
    return ParityBalance(parts).settling(state, cell)
