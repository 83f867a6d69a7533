"""A house has a flat-mates digit once, so it and its mate lie in one of a few ways."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from stepsolver.constraints import AllDifferent, Clue, Count, Model
from stepsolver.constraints.bits import bits, lowest
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.families.neighbourhoods import FlatMates
from stepsolver.techniques.fillings.knowledge import Knowledge, least_evidence
from stepsolver.techniques.registry import technique

MOST_WAYS = 6

Way = tuple[tuple[int, int], tuple[int, int]]
"""The digit and its mate, each as (cell, digit)."""


@dataclass(slots=True)
class MatesAgree(Reason):
    """Every way for the house's digit to have a mate rules out what the step removes."""

    house: AllDifferent
    digit: int
    needs: dict[int, Count]
    """By cell of the house: it is another digit, or one of its mates is in place."""

    def ways(self, masks: Sequence[int]) -> list[Way]:
        return [
            ((v, self.digit), (near, lowest(mate)))
            for v, count in self.needs.items()
            if masks[v] >> self.digit & 1
            for near, mate in zip(count.variables[:-1], count.masks, strict=False)
            if masks[near] & mate
        ]

    def evidence(self, step: Step, model: Model) -> Evidence:
        ((cell, gone),), most = step.removed, len(self.ways(step.before))

        def follows(sight: Knowledge) -> bool:
            ways = self.ways(sight.masks)
            return len(ways) <= most and not gone & ~_ruled_out(ways, cell, sight.peers)

        places = [v for v in self.needs if step.before[v] >> self.digit & 1]
        counts = [self.needs[v] for v in places]
        taken = (v for way in self.ways(step.before) for v, _ in way)
        seeing = [model.why_sees(v, cell) for v in taken if model.peers[v] >> cell & 1]
        mates = (v for count in counts for v in count.variables if v not in self.needs)
        variables = [*mates, *self.needs]
        evidence = least_evidence(step, model, [self.house, *counts], seeing, variables, follows)
        for v in (v for v in self.needs if v not in places):
            evidence.lacks(v, 1 << self.digit)
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (*(v for way in self.ways(step.before) for v, _ in way), *step.changed)


def _ruled_out(ways: list[Way], cell: int, peers: Sequence[int]) -> int:
    gone = -1
    for way in ways:
        lost = 0
        for v, digit in way:
            lost |= ~(1 << digit) if v == cell else (peers[v] >> cell & 1) << digit
        gone &= lost
    return gone


def _houses(model: Model) -> dict[Clue, list[MatesAgree]]:
    found = {}
    for clue in model.clues:
        if isinstance(clue.rule, FlatMates):
            needs = {c.variables[-1]: c for c in clue.constraints if isinstance(c, Count)}
            found[clue] = [
                MatesAgree(house, clue.rule.digit, {v: needs[v] for v in house.variables})
                for house in model.houses
            ]
    return found


@technique(
    "mate-places",
    "Places for a digit and its mate",
    Level.MEDIUM,
    48,
    "A digit that needs a mate lies in few ways in a house, and all of them may rule the same out.",
    on="flat-mates",
)
def mate_places(state: State, clue: Clue) -> Step | None:
    for reason in state.model.derived(_houses)[clue]:
        state.budget.spent += 2
        if not 1 < len(ways := reason.ways(state.masks)) <= MOST_WAYS:
            continue
        near = state.open
        for (v, _), (mate, _) in ways:
            near &= state.peers[v] | state.peers[mate] | 1 << v | 1 << mate
        for cell in bits(near):
            if gone := state.masks[cell] & _ruled_out(ways, cell, state.peers):
                return Step(reason, ((cell, gone),))
    return None
