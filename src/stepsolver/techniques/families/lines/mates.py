"""A house has a flat-mates digit once, so it and its mate lie in one of a few ways."""

from dataclasses import dataclass

from stepsolver.constraints import AllDifferent
from stepsolver.constraints.bits import bits
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.families.neighbourhoods import MatedDigit
from stepsolver.statements import Among, Argument, Either
from stepsolver.techniques.registry import technique

_MOST_WAYS = 6


@dataclass(slots=True)
class MatesAgree(Reason):
    """Wherever the house has the digit, it or its mate rules out what the step removes."""

    house: AllDifferent
    rule: MatedDigit

    def argue(self, step: Step, say: Argument) -> None:
        ((cell, gone),), digit, model = step.removed, self.rule.digit, say.model
        places = [v for v in self.house.variables if step.before[v] >> digit & 1]
        say.places(self.house, 1 << digit, places)
        for v in places:
            with say.suppose(Among((v,), 1 << digit)):
                taken, need = [v], self.rule.needs[v]
                if gone & ~_ruled_out(v, digit, cell, model.peers[cell]):
                    mates = [(near, 1 << mate) for near, mate in self.rule.mates[v]]
                    for near, bit in mates:
                        say.given([near] if not step.before[near] & bit else [], ~bit)
                    if not (left := [(w, bit) for w, bit in mates if step.before[w] & bit]):
                        say.impossible(need)
                        continue
                    say.so(Either.of(left), need)
                    taken += dict(left)
                seen = (w for w in taken if model.peers[cell] >> w & 1)
                say.so(Among((cell,), ~gone), *(model.why_sees(cell, w) for w in seen))
        say.conclude()


def _ruled_out(v: int, digit: int, cell: int, peers: int) -> int:
    """What a digit in `v` takes from a cell that has these peers."""
    return ~(1 << digit) if v == cell else (peers >> v & 1) << digit


@technique(
    "mate-places",
    "Places for a digit and its mate",
    Level.MEDIUM,
    48,
    "A digit that needs a mate lies in few ways in a house, and all of them may rule the same out.",
    on=MatedDigit,
)
def mate_places(state: State, rule: MatedDigit) -> Step | None:
    masks, peers, digit = state.masks, state.peers, rule.digit
    for house in state.model.houses:
        state.budget.spent += 2
        places = (v for v in house.variables if masks[v] >> digit & 1)
        ways = [(v, w, mate) for v in places for w, mate in rule.mates[v] if masks[w] >> mate & 1]
        if not 1 < len(ways) <= _MOST_WAYS:
            continue
        near = state.open
        for v, w, _ in ways:
            near &= peers[v] | peers[w] | 1 << v | 1 << w
        for cell in bits(near):
            gone, seen = masks[cell], peers[cell]
            for v, w, mate in ways:
                gone &= _ruled_out(v, digit, cell, seen) | _ruled_out(w, mate, cell, seen)
            if gone:
                return Step(MatesAgree(house, rule), ((cell, gone),))
    return None
