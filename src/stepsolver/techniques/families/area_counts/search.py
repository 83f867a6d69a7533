"""Looks for squeezes under each thing worth counting, and takes the one that does most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec

from stepsolver.constraints import Constraint, Model
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, Solver, State, Step
from stepsolver.statements.length import reading_length
from stepsolver.techniques.families.area_counts.balance import Balance
from stepsolver.techniques.families.area_counts.limits import (
    TOTALS,
    Limit,
    Limits,
    Stretch,
    stretches_of,
)
from stepsolver.techniques.families.house_counts.vectors import classes
from stepsolver.techniques.families.splits.lessons import doubt
from stepsolver.techniques.families.splits.probe import Reach
from stepsolver.techniques.families.splits.survey import Survey
from stepsolver.techniques.families.twins.bonds import is_variant
from stepsolver.techniques.registry import technique

MOST_PARTS = 16
MOST_TIMES = 3
MOST_WORDS = 150
_PRICE = 1 / 40
"""Of a house or a clue, in units of the count. A squeeze that costs a whole unit is not found."""
_MOST_CELLS = 144
_MOST_WORK = 1_500_000
"""Counts that have not opened a puzzle in this much work are only nibbling at it."""
_FINALISTS = 6


@cache
def _has_library() -> bool:
    return find_spec("ortools") is not None


def _is_worth_trying(model: Model) -> bool:
    is_small = model.cell_count <= _MOST_CELLS
    return bool(model.houses) and is_small and is_variant(model) and _has_library()


def _things_to_count(symbols: int) -> list[int]:
    """The total, each digit, the sets that solvers colour, and the digits at both ends."""
    digits = bits(symbols)
    ends = (mask_of(digits[:n] + digits[-n:]) for n in (1, 2))
    sets = [*(1 << d for d in digits), *classes(symbols), *ends]
    fewer = (min(each, symbols & ~each, key=int.bit_count) for each in sets)
    return [TOTALS, *dict.fromkeys(filter(None, fewer))]


def _price(limit: Limit, digits: int) -> float:
    """About what it adds to the telling."""
    if not limit.by:
        return _PRICE / (16 if digits and not limit.most else 4)
    return _PRICE * (1 + (limit.part is not None) / 2)


def _balances(state: State, digits: int, stretches: list[Stretch]) -> Iterator[Balance]:
    """For each cell that a count narrows, and each limit that one makes exact: the cheapest."""
    from stepsolver.techniques.linear import Program

    limits = Limits(state, digits, stretches)
    sums, every = list(limits.by_terms), list(limits.by_terms.values())
    state.budget.spent += len(stretches) + (20 if digits else 300) * state.open.bit_count()
    plays = {
        at: 1 if limit.by else limits.play(sums[at])
        for at, limit in enumerate(every)
        if (digits or not limit.is_of_group) and limits.play(sums[at]) > 0
    }
    if not plays:
        return
    eager = [at for at, limit in enumerate(every) if limit.is_exact or not limit.by]
    prices = [_price(limit, digits) for limit in every]
    program = Program(sums, [limit.most for limit in every], prices, eager)
    for target, multipliers in program.squeezed(plays):
        multipliers[target] = multipliers.get(target, 0) + 1
        used = {every[at]: times for at, times in sorted(multipliers.items()) if every[at].by}
        for scale in range(1, MOST_TIMES + 1):
            if all(abs(n * scale - round(n * scale)) < 1e-4 for n in used.values()):
                uses = tuple((limit, round(n * scale)) for limit, n in used.items())
                yield from [Balance(digits, uses)] if len(uses) > 1 else ()
                break


@dataclass
class _Found:
    """The squeezes of one position. They still hold, and may still bite, further on."""

    masks: Sequence[int] = ()
    facts: tuple[Constraint, ...] = ()
    balances: list[Balance] = field(default_factory=list)
    work: int = 0

    def hold_in(self, state: State) -> bool:
        is_narrower = not any(now & ~then for now, then in zip(state.masks, self.masks, strict=False))
        return is_narrower and state.facts[: len(self.facts)] == self.facts

    def renew(self, state: State) -> bool:
        """Whether it searched: the position is new, and there was work to spend."""
        budget, began = state.budget, state.budget.spent
        if (self.masks, self.facts) == (state.masks, state.facts) or self.work > _MOST_WORK:
            return False
        stretches, found = stretches_of(state), {}
        for digits in _things_to_count(state.model.symbols):
            if budget.exhausted:
                return False
            found |= {(digits, each.uses): each for each in _balances(state, digits, stretches)}
        self.masks, self.facts, self.balances = state.masks[:], state.facts, list(found.values())
        self.work += budget.spent - began
        return True


def _outline(fact: Constraint) -> object:
    names = ("variables", "coefficients", "masks", "low", "high")
    return tuple(getattr(fact, name, None) for name in names)


def _steps(state: State, balances: list[Balance]) -> list[Step]:
    """What each balance gives now. Those that do most for their size come first."""
    masks, known, ranked = state.masks, set(map(_outline, state.facts)), []
    for balance in (each.tightened(masks) for each in balances):
        state.budget.spent += 30
        if balance.spare(masks) < 0:
            continue
        allowed = balance.allowed(masks, state.model)
        step = state.narrowing(balance, allowed.items()) or Step(balance)
        step.facts = tuple(f for f in balance.met_exactly(masks) if _outline(f) not in known)
        step.before = tuple(masks)
        gain = doubt([masks[v] for v in allowed]) - doubt([masks[v] & m for v, m in allowed.items()])
        size = sum(times for _, times in balance.uses)
        if allowed or step.facts:
            ranked.append(((gain + 2 * len(step.facts)) / (size + 4), step))
    return [step for _, step in sorted(ranked, key=lambda pair: -pair[0])]


def _within_limits(step: Step, state: State) -> Step | None:
    """The step, with as much of its conclusion as can be told briefly."""
    balance = step.reason
    assert isinstance(balance, Balance)
    if balance.parts > MOST_PARTS or any(times > MOST_TIMES for _, times in balance.uses):
        return None
    state.budget.spent += 100 * len(balance.uses)
    while reading_length(step.statements(state.model)) > MOST_WORDS:
        facts, removed = step.facts, step.removed
        if len(facts) + len(removed) <= 1:
            return None
        if facts and (removed or facts[1:]):
            facts = facts[: len(facts) // 2]
        else:
            removed = removed[: len(removed) // 2]
        step = step.narrowed(removed, facts)
    return step


def _best(solver: Solver, steps: Iterator[Step]) -> Step | None:
    finalists = [step for _, step in zip(range(_FINALISTS), steps, strict=False)]
    if len(finalists) < 2:
        return finalists[0] if finalists else None
    survey = Survey.of(solver)

    def worth(step: Step) -> float:
        return survey.opens(step, Reach.LIGHT) / reading_length(step.statements(solver.state.model))

    return max(finalists, key=worth)


@technique(
    "area-count",
    "Counting an area twice",
    Level.EXPERT,
    85,
    "Lay houses and clues over others: once shared cells cancel, what is left may have no room.",
    when=_is_worth_trying,
    looks_ahead=True,
)
def area_count(solver: Solver, changed: int) -> Step | None:
    state = solver.state
    found = state.cache(_Found)
    while True:
        steps = _steps(state, found.balances) if found.hold_in(state) else []
        brief = filter(None, (_within_limits(step, state) for step in steps))
        if (step := _best(solver, brief)) or not found.renew(state):
            return step
