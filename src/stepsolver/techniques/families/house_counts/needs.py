"""Why a clue needs so many digits of a set."""

from itertools import pairwise

from stepsolver.constraints import Count
from stepsolver.engine import Level, State, Step
from stepsolver.techniques.families.clue_ways.narrowing import Narrowed
from stepsolver.techniques.fillings import CluePart, Knowledge, has_parts
from stepsolver.techniques.registry import technique, variant

_NEEDS = (
    "clue-needs",
    "What a clue needs",
    Level.HARD,
    0,
    "Before its digits are known, a clue may need so many of a set: low digits, say, or odd ones.",
)
_NEED = variant(*_NEEDS, __name__)

Need = tuple[CluePart, Count]


def proof_of(state: State, need: Need) -> Step | None:
    """A step that concludes a fact which all the piece's fillings meet, if one is short enough."""
    piece, fact = need
    reason = Narrowed(piece)
    step = Step(reason, facts=(fact,), technique=_NEED)
    return step if reason.cases(step, Knowledge(state.model, state.masks)) else None


def in_turn(state: State, needs: list[Need]) -> Step | None:
    """The first of the steps that one count rests on. Once each is taken, the next is due."""
    for (_, fact), following in pairwise(needs):
        state.memo[in_turn, (fact,)] = following
    return proof_of(state, needs[0])


@technique(*_NEEDS, when=has_parts)
def next_need(state: State, changed: int) -> Step | None:
    due = state.memo.get((in_turn, state.facts[-1:]))
    return proof_of(state, due) if due else None
