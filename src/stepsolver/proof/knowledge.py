"""What the checker takes as known. It is kept apart from the engine's state and look-ups."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product

from stepsolver.constraints import AllDifferent, Constraint, Model, Relation
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.statements import Claim, Effect


def who_sees_whom(model: Model) -> list[int]:
    """By variable, the cells that one constraint keeps from holding its digit.

    Read from what the constraints accept, not from `model.peers` or a relation's name.
    """
    peers = [0] * len(model.variables)
    for c in model.constraints:
        if not all(v < model.cell_count for v in c.variables):
            continue
        only_differ = isinstance(c, Relation) and all(
            c.accepts(dict(zip(c.variables, pair, strict=True))) == (pair[0] != pair[1])
            for pair in product(bits(model.symbols), repeat=2)
        )
        if only_differ or isinstance(c, AllDifferent):
            for v in c.variables:
                peers[v] |= mask_of(c.variables) & ~(1 << v)
    return peers


@dataclass(slots=True)
class Known:
    model: Model
    peers: list[int]
    masks: list[int]
    findings: frozenset[Constraint | Claim] = field(default_factory=frozenset)

    @classmethod
    def at_first(cls, model: Model) -> "Known":
        return cls(model, model.derived(who_sees_whom), list(model.domains))

    def copy(self) -> "Known":
        return Known(self.model, self.peers, self.masks[:], self.findings)

    def narrow(self, leaves: Mapping[int, int]) -> None:
        """A cell that is said to be one digit also takes it from the cells that see it."""
        for v, mask in leaves.items():
            self.masks[v] &= mask
            if is_single(digit := mask & self.model.domains[v]):
                for peer in bits(self.peers[v]):
                    self.masks[peer] &= ~digit

    def take(self, effect: Effect) -> None:
        for v, gone in effect.removed:
            self.masks[v] &= ~gone
        self.narrow({v: 1 << digit for v, digit in effect.placed})
        self.findings |= set(effect.facts)
