"""A letter with few places in a house is not in any cell that sees them all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stepsolver.constraints.bits import bits, is_single, mask_of, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.statements import Argument
from stepsolver.statements.letters import Unlike
from stepsolver.techniques import facts
from stepsolver.techniques.families.twins.bonds import is_variant
from stepsolver.techniques.families.twins.copies import Copies, copies_of
from stepsolver.techniques.families.twins.letters import Sight, sights
from stepsolver.techniques.geometry import Geometry, holding
from stepsolver.techniques.registry import technique

_MOST_PLACES = 3
_MOST_ROUNDS = 3


@dataclass(slots=True)
class Pointing(Reason):
    """The `onlooker` sees all of the digit's places."""

    sight: Sight
    places: int
    onlooker: int

    def argue(self, step: Step, say: Argument) -> None:
        self.sight.state_unlike(say, step.before, self.places)
        self.sight.state(say, self.places)
        say.sees([self.onlooker], bits(self.places))
        say.so(Unlike((self.onlooker,), self.sight.cell))
        say.conclude(silent=True)


class _Search:
    """Most such findings lead nowhere, so a few rounds of them are followed before one is made."""

    def __init__(self, state: State, copies: Copies) -> None:
        self.state, self.copies = state, copies
        self.sights = list(sights(state, copies))
        self.alike = {
            mask: holding(state, mask) for mask in {state.masks[v] for v in bits(state.open)}
        }
        self.differing: Sequence[int] = copies.differing
        self.reasons: dict[int, Pointing] = {}
        """By the cells of two digits together, why they differ."""

    def first_step(self) -> Pointing | None:
        for _ in range(_MOST_ROUNDS):
            self.state.budget.spent += len(self.sights) // 8
            if not (found := list(self._pointings())):
                return None
            for each in found:
                pair = each.sight.cell, each.onlooker
                self.reasons.setdefault(self._pair(*pair), each)
                self.differing = self.copies.with_pair(self.differing, *pair)
            waits = (self._behind(each) for each in self._narrower() if self._is_news(each))
            if shortest := min(filter(None, waits), key=len, default=None):
                return shortest[0]
        return None

    def _narrower(self) -> Iterator[Sight]:
        for copies, v, house, unseen in self.sights:
            yield Sight(copies, v, house, unseen & ~(self.differing[v] & self._alike(v)))

    def _alike(self, v: int) -> int:
        return self.alike[self.state.masks[v]]

    def _pair(self, first: int, second: int) -> int:
        return self.copies.of(first) | self.copies.of(second)

    def _pointings(self) -> Iterator[Pointing]:
        seeing = self.state.model.derived(Geometry).seeing
        for sight in self._narrower():
            v, places = sight.cell, sight.unseen & self._alike(sight.cell)
            if 1 < places.bit_count() <= _MOST_PLACES:
                onlookers = seeing[places] & self._alike(v) & ~self.differing[v]
                onlookers &= ~self.copies.of(v)
                yield from (Pointing(sight, places, w) for w in bits(onlookers & self.state.open))

    def _is_news(self, sight: Sight) -> bool:
        """The digit has one place left, or none for one of its candidates."""
        masks, places = self.state.masks, sight.unseen & self._alike(sight.cell)
        if is_single(places) and places & self.state.open:
            return True
        return bool(places and masks[sight.cell] & ~union(masks[v] for v in bits(places)))

    def _behind(self, sight: Sight) -> list[Pointing]:
        """The findings that it waits for, each after those that it waits for in turn."""
        hidden = mask_of(sight.house.variables) & ~sight.unseen & ~self.copies.differing[sight.cell]
        reasons = (self.reasons[self._pair(sight.cell, v)] for v in bits(hidden))
        return [step for each in reasons for step in (*self._behind(each.sight), each)]


@technique(
    "pointing-letter",
    "Pointing letter",
    Level.HARD,
    85,
    "An unknown digit with two or three places in a house is in no cell that sees them all.",
    when=is_variant,
)
def pointing_letter(state: State, changed: int) -> Step | None:
    if (found := _Search(state, copies_of(state)).first_step()) is None:
        return None
    reason = Pointing(found.sight.from_its_best_cell(state.masks), found.places, found.onlooker)
    return Step(reason, facts=(facts.unequal(state.model, reason.onlooker, reason.sight.cell),))
