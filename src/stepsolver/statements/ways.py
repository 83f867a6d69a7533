"""The ways that some cells can be filled, and what those agree on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Self

from stepsolver.constraints import FINDING, Clue, Combinations, Constraint, Count, Model, any_of
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.statements.claims import Claim, Holds
from stepsolver.values import value

Way = tuple[tuple[int, ...], ...]
"""For each slot, the codes that its variables hold in some order, rising."""


@value
class Ways(Claim):
    """The slots hold one of these ways. With none, they cannot be filled.

    A slot is variables whose order does not matter: a cage, an arrow's shaft, or one cell.
    """

    slots: tuple[tuple[int, ...], ...]
    ways: tuple[Way, ...]
    demands: tuple[Constraint, ...] = ()
    """Whose ways they are. That gives them their name, and tells a sum from a set."""

    @classmethod
    def of(
        cls, slots: Iterable[Iterable[int]], ways: Iterable[Way], demands: Iterable[Constraint] = ()
    ) -> Self:
        fixed = tuple(map(tuple, slots))
        scope = tuple(v for slot in fixed for v in slot)
        return cls(scope, fixed, tuple(sorted(set(ways))), tuple(demands))

    @classmethod
    def of_sets(cls, claim: Claim) -> Self | None:
        """The same claim, if it is a finding that some cells hold one of a few sets."""
        match claim:
            case Holds(cells, (Combinations(sets=sets) as fact,)) if fact.clue.is_finding:
                return cls.of([cells], ((bits(each),) for each in sets)) if not fact.says else None
        return None

    @property
    def clues(self) -> set[Clue | Constraint]:
        """Each finding counts as a clue of its own."""
        return {c if c.clue.is_finding else c.clue for c in self.demands}

    @property
    def is_absurd(self) -> bool:
        return not self.ways

    def meaning(self, model: Model) -> list[Constraint]:
        def holding(way: Way) -> Iterable[Constraint]:
            for slot, codes in zip(self.slots, way, strict=True):
                for code in sorted(set(codes)):
                    times = codes.count(code)
                    yield Count(FINDING, slot, (1 << code,) * len(slot), times, times)

        return [any_of(FINDING, map(holding, self.ways))]

    def leaves(self) -> dict[int, int]:
        used = (
            mask_of(code for codes in each for code in codes)
            for each in zip(*self.ways, strict=True)
        )
        return {v: mask for slot, mask in zip(self.slots, used, strict=False) for v in slot}

    def within(self, masks: Sequence[int]) -> Self:
        options = [tuple([masks[v] for v in slot]) for slot in self.slots]
        return replace(self, ways=tuple(w for w in self.ways if all(map(can_be_dealt, options, w))))

    def is_possible(self, masks: Sequence[int]) -> bool:
        return bool(self.within(masks).ways)


def is_pairing(claim: Ways) -> bool:
    """It says which candidates of two cells add up to their total."""
    is_plain = [getattr(demand, "coefficients", ()) for demand in claim.demands] == [(1, 1)]
    return is_plain and len(claim.slots) == len(claim.variables) == 2


def has_own_name(clue: Clue, model: Model) -> bool:
    """It is drawn, and no piece of a rule of the whole board, which all share one name."""
    return bool(clue.cells) and model.derived(_namesakes)[clue.name] == 1


def _namesakes(model: Model) -> Counter[str]:
    return Counter(clue.name for clue in model.clues)


@lru_cache(maxsize=1 << 14)
def can_be_dealt(masks: tuple[int, ...], codes: tuple[int, ...]) -> bool:
    """Whether the codes can be dealt out, one to each mask."""
    return not codes or any(
        mask >> codes[0] & 1 and can_be_dealt(masks[:at] + masks[at + 1 :], codes[1:])
        for at, mask in enumerate(masks)
    )
