"""Of the balances that a position has, takes the one that does most for its length."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.util import find_spec
from itertools import islice

from stepsolver.constraints import Constraint, Model
from stepsolver.engine import Level, Solver, State, Step
from stepsolver.techniques.families.area_counts.balance import Balance
from stepsolver.techniques.families.area_counts.search import MOST_TIMES, balances
from stepsolver.techniques.families.splits.lessons import doubt
from stepsolver.techniques.families.splits.probe import Reach
from stepsolver.techniques.families.splits.survey import Survey
from stepsolver.techniques.families.twins.bonds import is_variant
from stepsolver.techniques.registry import technique

MOST_PARTS = 16
MOST_WORDS = 150
_MOST_CELLS = 144
_MOST_WORK = 1_000_000
"""Counts that have not opened a puzzle in this much work are only nibbling at it."""
_LEAST_WORK = 80_000
_FINALISTS = 6
_BREAK_IN = 40
"""The doubt that a count must settle to go before the dearer chains: that of four either-ors."""
_NEW_POSITION, _CHANGED_POSITION = 200, 12
"""The doubt that must go before another search for a break-in, and for any count."""


@cache
def _has_library() -> bool:
    return find_spec("ortools") is not None


def _is_worth_trying(model: Model) -> bool:
    is_small = model.cell_count <= _MOST_CELLS
    return bool(model.houses) and is_small and is_variant(model) and _has_library()


@dataclass
class _Found:
    """The balances of the position last searched. Further on they hold, and may still bite."""

    masks: list[int] = field(default_factory=list)
    facts: tuple[Constraint, ...] = ()
    balances: list[Balance] = field(default_factory=list)
    work: int = 0

    def hold_in(self, state: State) -> bool:
        pairs = zip(state.masks, self.masks, strict=False)
        is_narrower = bool(self.masks) and not any(now & ~then for now, then in pairs)
        return is_narrower and state.facts[: len(self.facts)] == self.facts

    def renew(self, state: State, progress: int) -> bool:
        """Searches if there has been so much progress, and tells whether it did."""
        if self.hold_in(state):
            findings = _CHANGED_POSITION * (state.facts != self.facts)
            if doubt(self.masks) - doubt(state.masks) + findings < progress:
                return False
        if self.work > _MOST_WORK:
            return False
        began = state.budget.spent
        if began + _LEAST_WORK > state.budget.limit:
            # It would be cut short, so the work is written off without being done.
            state.budget.spent += _LEAST_WORK
            return False
        self.masks, self.facts, self.balances = state.masks[:], state.facts, list(balances(state))
        self.work += state.budget.spent - began
        return True

    def steps(self, state: State) -> list[Step]:
        """What each gives now. Those that do most for their size come first."""
        masks, known, ranked = state.masks, set(map(_outline, state.facts)), []
        for balance in (each.tightened(masks) for each in self.balances * self.hold_in(state)):
            state.budget.spent += 20
            if balance.spare(masks) < 0:
                continue
            allowed = balance.allowed(masks, state.model)
            step = state.narrowing(balance, allowed.items()) or Step(balance)
            step.facts = tuple(f for f in balance.met_exactly(masks) if _outline(f) not in known)
            step.before = tuple(masks)
            gain = doubt(masks[v] for v in allowed) - doubt(masks[v] & allowed[v] for v in allowed)
            size = sum(times for _, times in balance.uses)
            if allowed or step.facts:
                ranked.append(((gain + 2 * len(step.facts)) / (size + 4), step))
        return [step for _, step in sorted(ranked, key=lambda pair: -pair[0])]


def _outline(fact: Constraint) -> object:
    names = ("variables", "coefficients", "masks", "low", "high")
    return tuple(getattr(fact, name, None) for name in names)


def _shortened(state: State, step: Step) -> Step | None:
    """With as much of its conclusion as fits. None if it is beyond the limits of an expert step."""
    balance = step.reason
    assert isinstance(balance, Balance)
    if balance.parts > MOST_PARTS or any(times > MOST_TIMES for _, times in balance.uses):
        return None
    state.budget.spent += 60 * len(balance.uses)
    while state.words_for(step) > MOST_WORDS:
        facts, removed = step.facts, step.removed
        if len(facts) + len(removed) <= 1:
            return None
        if facts:
            step = step.narrowed(removed, facts[: len(facts) // 2])
        else:
            step = step.narrowed(removed[: len(removed) // 2], facts)
    return step


def _best(solver: Solver, steps: Iterable[Step], least: int = 0) -> Step | None:
    """Of the first few, if any of them opens so much."""
    weighed = []
    for step in islice(steps, _FINALISTS):
        if (opened := Survey.of(solver).opens(step, Reach.LIGHT)) >= least:
            weighed.append((opened / solver.state.words_for(step), step))
    return max(weighed, key=lambda pair: pair[0])[1] if weighed else None


def _count(solver: Solver, least: int, progress: int) -> Step | None:
    state, found = solver.state, solver.state.cache(_Found)
    while True:
        brief = filter(None, (_shortened(state, step) for step in found.steps(state)))
        if step := _best(solver, brief, least):
            return step
        # Once a solve has had a trial, no search for a count can redeem it.
        if solver.trace().level == Level.TRIAL or not found.renew(state, progress):
            return None


_AREA_COUNT = partial(
    technique,
    "area-count",
    "Counting an area twice",
    Level.EXPERT,
    idea="Lay houses and clues over others: once shared cells cancel, the rest may have no room.",
    when=_is_worth_trying,
    looks_ahead=True,
)


@_AREA_COUNT(35)
def break_in(solver: Solver, changed: int) -> Step | None:
    return _count(solver, _BREAK_IN, _NEW_POSITION)


@_AREA_COUNT(85)
def any_count(solver: Solver, changed: int) -> Step | None:
    return _count(solver, 0, _CHANGED_POSITION)


@technique(
    "long-count",
    "Long count",
    Level.TRIAL,
    5,
    "A count of an area in two ways that takes too many houses and clues to see at a glance.",
    when=_is_worth_trying,
    looks_ahead=True,
)
def long_count(solver: Solver, changed: int) -> Step | None:
    state, found = solver.state, solver.state.cache(_Found)
    if not found.masks:
        found.renew(state, 0)
    long = (step for step in found.steps(state) if _shortened(state, step) is None)
    return _best(solver, long, _BREAK_IN)
