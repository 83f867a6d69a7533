"""Cells inside a vault and on its rim can all see each other, as the cells of a house do."""

from dataclasses import dataclass
from itertools import product

from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.families.cage_digits import Sealed
from stepsolver.statements import Argument, Form
from stepsolver.techniques.families.lines.ties import cliques, newly_required
from stepsolver.techniques.registry import technique

_MOST_PAIRS = 40


@dataclass(slots=True)
class VaultTakesAll(Reason):
    """The `cells` all see each other, and together they need all `digits`."""

    cells: tuple[int, ...]
    digits: int

    def argue(self, step: Step, say: Argument) -> None:
        say.sees(self.cells, self.cells)
        say.given(self.cells, self.digits, Form.SHARED)
        say.conclude()


def _sides(model: Model) -> dict[Sealed, list[tuple[int, int]]]:
    """By vault, cells inside that see each other with such cells of the rim, the most first."""
    found = {}
    for vault in model.records(Sealed):
        pairs = product(cliques(model, mask_of(vault.inside)), cliques(model, mask_of(vault.rim)))
        apart = (pair for pair in pairs if not model.group_around(sum(pair)))
        found[vault] = sorted(apart, key=lambda pair: -sum(pair).bit_count())[:_MOST_PAIRS]
    return found


@technique(
    "vault-digits",
    "A vault and its rim",
    Level.HARD,
    11,
    "Different digits inside a vault and different digits on its rim all differ from each other.",
    on=Sealed,
)
def vault_digits(state: State, vault: Sealed) -> Step | None:
    masks = state.masks
    for inside, rim in state.model.derived(_sides)[vault]:
        state.budget.spent += 1
        cells = digits = 0
        for v in sorted(bits((inside | rim) & state.open), key=lambda v: masks[v].bit_count()):
            cells, digits = cells | 1 << v, digits | masks[v]
            if digits.bit_count() <= cells.bit_count() and cells & inside and cells & rim:
                reason = VaultTakesAll(bits(cells), digits)
                if digits.bit_count() < cells.bit_count():
                    return Step(reason, broken=True)
                if facts := newly_required(state, cells, digits):
                    return Step(reason, facts=facts)
    return None
