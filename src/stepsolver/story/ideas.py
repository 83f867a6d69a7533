"""Groups steps into ideas: what a person would call one insight, with the digits that it gives."""

from collections.abc import Callable, Sequence

from stepsolver.constraints import Sum
from stepsolver.constraints.bits import is_single, lowest
from stepsolver.engine import Level, Trace
from stepsolver.statements import Among, Holds, Role, Somewhere, Total
from stepsolver.statements.bosanowa import Leaves
from stepsolver.story.letters import is_carried
from stepsolver.story.telling import statements_at
from stepsolver.techniques.families.singles import SINGLES, NakedSingle

MOST_WORDS = 84
_SLIGHT = 30
"""An idea of fewer words is not worth a title, if what comes next leads to the same digit."""
_MOST_TRAILING = 4
"""The fillings that an idea takes along. A longer run is an idea of its own."""


def is_filling(trace: Trace, at: int) -> bool:
    """It writes a digit that a house, or one clue with its digits, gives at a glance."""
    step = trace.steps[at]
    if step.technique.id in SINGLES:
        return bool(step.placed)
    gives_a_digit = (step.placed and not step.removed) or is_last_doubt(trace, at)
    if step.technique.level > Level.BASIC or not gives_a_digit or step.facts:
        return False
    if last_gap(trace, at):
        return True
    evidence, model = step.evidence(trace.model), trace.model
    sources = {
        c if c.clue.is_finding else c.clue for c in evidence.constraints if not c.clue.is_house
    }
    is_plain = all(
        each.silent or isinstance(each.claim, Among | Holds | Total | Somewhere)
        for each in statements_at(trace, at)
        if each.role is not Role.SUPPOSED
    ) and not any(each.body for each in statements_at(trace, at))
    is_read_off = all(
        trace.written_at(v, at) is not None
        or (model.variables[v].role == "total" and is_single(step.before[v]))
        for v in {*evidence.absent} - {*step.changed}
    )
    is_stated = [isinstance(s, Sum) or getattr(s, "rule", None) is not None for s in sources] == [
        True
    ]
    return is_plain and is_read_off and is_stated


def last_gap(trace: Trace, at: int) -> Leaves | None:
    """On a chart, all that the step says: a filled tile's other neighbours are filled too."""
    if trace.model.houses:
        return None
    said = [
        s.claim for s in statements_at(trace, at) if not s.silent and s.role is not Role.CONCLUDED
    ]
    if len(said) != 1 or type(claim := said[0]) is not Leaves or len(claim.cases) != 1:
        return None
    (own, gaps), (*spent, last) = claim.cases[0], claim.sides
    tiles = (claim.tile, *(side.near for side in spent))
    is_read_off = all(trace.written_at(v, at) is not None for v in tiles)
    is_exact = all(map(is_single, (own, *gaps))) and sum(map(lowest, gaps)) == lowest(own)
    recalls_a_gap = any(last.gap in each.variables for each in claim.known)
    return claim if spent and is_read_off and is_exact and not recalls_a_gap else None


def is_last_doubt(trace: Trace, at: int) -> bool:
    """All that it does is to leave one candidate to the cell that is written in next."""
    step, after = trace.steps[at], trace.steps[at + 1 : at + 2]
    if not after or not isinstance(after[0].reason, NakedSingle) or step.placed:
        return False
    return step.changed == after[0].changed and bool(after[0].placed)


def group(trace: Trace, first: int, words: Callable[[Sequence[int]], int]) -> list[list[int]]:
    """The steps from `first` on. `words` tells how long some steps are when told together."""
    steps = trace.steps
    fills = [at >= first and is_filling(trace, at) for at in range(len(steps))]
    ideas: list[list[int]] = []

    def belongs(at: int, idea: list[int]) -> bool:
        is_routine = all(steps[each].technique.level == Level.BASIC for each in idea)
        has_digit = any(steps[each].placed for each in idea)
        if fills[at]:
            run = next((n for n, fill in enumerate(fills[at:]) if not fill), len(steps) - at)
            is_short = run + sum(fills[each] for each in idea) <= _MOST_TRAILING
            return is_routine or not has_digit or is_short
        if has_digit:
            return is_routine and steps[at].technique.level == Level.BASIC
        if words(idea) < _SLIGHT or not set(idea).isdisjoint(trace.uses(at)):
            return True
        # More of the same, which is said in the same breath.
        return 2 * (words([*idea, at]) - words(idea)) < words([at])

    for at in range(first, len(steps)):
        is_payoff = bool(ideas) and fills[at] and not steps[at - 1].placed
        if (
            (ideas and is_carried(trace, at))
            or is_payoff
            or (ideas and belongs(at, ideas[-1]) and words([*ideas[-1], at]) <= MOST_WORDS)
        ):
            ideas[-1].append(at)
        else:
            ideas.append([*_loose_end(trace, ideas[-1] if ideas else [], at), at])
    return ideas


def _loose_end(trace: Trace, idea: list[int], at: int) -> list[int]:
    """Takes from an idea the steps after its last digit, if they lead on to the next step."""
    digits = [n for n, each in enumerate(idea, 1) if trace.steps[each].placed]
    tail = idea[digits[-1] :] if digits else []
    if set(tail).isdisjoint(trace.uses(at)) or is_carried(trace, tail[0]):
        return []
    del idea[digits[-1] :]
    return tail


def key_step(trace: Trace, idea: Sequence[int]) -> int:
    """The hardest, or else the one that does most."""

    def effort(at: int) -> tuple[Level, int, int]:
        step = trace.steps[at]
        return step.technique.level, step.inferences, step.technique.cost

    return max(idea, key=effort)


def break_in(trace: Trace, ideas: Sequence[Sequence[int]]) -> int | None:
    """The hardest idea of the longest wait for a digit. An easy puzzle has none."""
    waits: list[list[int]] = [[]]
    for at in (at for idea in ideas for at in idea):
        waits[-1].append(at)
        if trace.steps[at].placed:
            waits.append([])

    def weight(wait: list[int]) -> int:
        return sum(trace.steps[at].technique.level ** 2 * trace.steps[at].inferences for at in wait)

    longest = max(waits, key=weight)
    if weight(longest) < Level.HARD**2:
        return None
    key = key_step(trace, longest)
    return next(number for number, idea in enumerate(ideas) if key in idea)
