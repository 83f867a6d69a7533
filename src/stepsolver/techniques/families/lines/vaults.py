"""Cells inside a vault and on its rim can all see each other, as the cells of a house do."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from stepsolver.constraints import Clue, Count, Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.families.cage_digits import Vault
from stepsolver.techniques.facts import required
from stepsolver.techniques.families.lines.ties import cliques
from stepsolver.techniques.geometry import Geometry, needs
from stepsolver.techniques.registry import technique

_MOST_PAIRS = 40


@dataclass(slots=True)
class VaultTakesAll(Reason):
    """The cells `inside` differ, so do those on the `rim`, and together they need all `digits`."""

    clue: Clue
    inside: int
    rim: int
    digits: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        cells, geometry = self.inside | self.rim, model.derived(Geometry)
        across = (c for c in self.clue.constraints if c in model.swept)
        evidence = Evidence([c for c in across if not mask_of(c.variables) & ~cells])
        for side in (side for side in (self.inside, self.rim) if side & (side - 1)):
            evidence.cite(*geometry.model.separating(side, side))
        for v in bits(cells):
            evidence.within(v, self.digits)
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return bits(self.inside | self.rim)


def _sides(model: Model) -> dict[Clue, list[tuple[int, int]]]:
    """By vault, cells inside that see each other with such cells of the rim, the most first."""
    found = {}
    for clue in model.clues:
        if isinstance(rule := clue.rule, Vault) and not set(rule.cells) & set(rule.neighbours):
            inside, rim = (
                mask_of(map(model.index.__getitem__, s)) for s in (rule.cells, rule.neighbours)
            )
            pairs = product(cliques(model, inside), cliques(model, rim))
            apart = (p for p in pairs if not model.group_around(p[0] | p[1]))
            found[clue] = sorted(apart, key=lambda pair: -sum(pair).bit_count())[:_MOST_PAIRS]
    return found


@technique(
    "vault-digits",
    "A vault and its rim",
    Level.HARD,
    11,
    "Different digits inside a vault and different digits on its rim all differ from each other.",
    on="vault",
)
def vault_digits(state: State, clue: Clue) -> Step | None:
    masks = state.masks
    for inside, rim in state.model.derived(_sides).get(clue, ()):
        state.budget.spent += 1
        cells = digits = 0
        for v in sorted(bits((inside | rim) & state.open), key=lambda v: masks[v].bit_count()):
            cells, digits = cells | 1 << v, digits | masks[v]
            if digits.bit_count() <= cells.bit_count() and cells & inside and cells & rim:
                reason = VaultTakesAll(clue, cells & inside, cells & rim, digits)
                if digits.bit_count() < cells.bit_count():
                    return Step(reason, broken=True)
                if facts := _news(state, cells, digits):
                    return Step(reason, facts=facts)
    return None


def _news(state: State, cells: int, digits: int) -> tuple[Count, ...]:
    known = mask_of(digit for _, digit, spots in needs(state) if not spots & ~cells)
    return tuple(required(bits(cells), digit) for digit in bits(digits & ~known))
