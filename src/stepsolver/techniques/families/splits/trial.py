"""Contradictions of any length, nested if they must be. These never count as no-guess."""

from collections import Counter

from stepsolver.constraints.bits import is_single
from stepsolver.engine import Level, Solver, Step
from stepsolver.techniques.families.splits.cases import Case, Fork
from stepsolver.techniques.families.splits.lessons import doubt
from stepsolver.techniques.families.splits.nesting import TRIAL, refutation, refute
from stepsolver.techniques.families.splits.probe import Reach
from stepsolver.techniques.families.splits.survey import Survey, contradiction
from stepsolver.techniques.registry import technique

_MOST_COMPARED = 8
_PATIENCE = 30_000
"""The work after which a search that has found any contradiction stops looking for better."""
_MOST_WORK = 100_000
"""The work after which one that has found none gives way to nested trials."""
_MOST_IN_ALL = 500_000
"""Plain trials that have not finished a puzzle in this much work are only nibbling at it."""
_FIRST_ALLOWANCE = 30_000


@technique(TRIAL.id, TRIAL.name, TRIAL.level, TRIAL.cost, TRIAL.idea, looks_ahead=True)
def trial(solver: Solver, changed: int) -> Step | None:
    """Of the contradictions found, the one that opens the most for its length."""
    survey = Survey.of(solver)
    lessons, spent = survey.lessons, survey.state.budget.spent
    # Expert steps between trials draw on a share of their own.
    own = spent + survey.state.budget.expert_left
    lessons.first_trial = lessons.first_trial or own
    if own > lessons.first_trial + _MOST_IN_ALL:
        return None
    until = spent + _MOST_WORK
    for reach in (Reach.LIGHT, Reach.MEDIUM):
        if failing := _failing(survey, reach, until):
            steps = (
                contradiction((case, refutation(survey.probe(case))) for case in cases)
                for cases in failing
            )
            return max(steps, key=lambda s: survey.opens(s, Reach.LIGHT) / (s.inferences + 10))
    return None


@technique(
    "nested-trial",
    "Nested trial",
    Level.TRIAL,
    20,
    "Try a candidate, and try others within it, until a clue breaks.",
    looks_ahead=True,
)
def nested_trial(solver: Solver, changed: int) -> Step | None:
    """A bad start can cost a hundred times a good one, so each gets a growing share of work."""
    survey = Survey.of(solver)
    lessons, budget = survey.lessons, survey.state.budget
    cell_count = survey.origin.model.cell_count
    attempts, allowance = Counter[Case](), _FIRST_ALLOWANCE
    while not budget.exhausted and (case := _next_attempt(survey, attempts)):
        probe = survey.fresh(case)
        probe.state.copy_caches()
        end = refute(probe, lessons.within(), min(budget.spent + allowance, budget.limit))
        if end.broken:
            step = contradiction([(case, refutation(end))])
            if not any(inner.branches for inner in step.branches[0].steps):
                step.technique = TRIAL
            return step
        if not end.state.open:
            lessons.fillings.append(end.state.masks)
            # Two different fillings: no contradiction will choose between them.
            if end.state.masks[:cell_count] != lessons.fillings[0][:cell_count]:
                return None
        attempts[case] += 1
        allowance += allowance // 4
    return None


def _next_attempt(survey: Survey, attempts: Counter[Case]) -> Case | None:
    """Of the fork with the fewest cases to refute, the one that leads furthest."""
    lessons = survey.lessons
    survey.state.budget.spent += len(survey.forks)
    ranked = []
    for fork in survey.forks:
        if cases := [case for case in fork.cases if not lessons.is_possible(case)]:
            case = min(cases, key=lambda case: (attempts[case], -lessons.gains.get(case, 0)))
            tried = sum(attempts[case] for case in cases)
            ranked.append((lessons.urgency(fork) * len(fork.cases) << tried, case))
    return min(ranked)[1] if ranked else None


def _failing(survey: Survey, reach: Reach, until: int) -> list[list[Case]]:
    """Suppositions that break, by variable. First come those that leave it fewest candidates."""
    budget, before = survey.state.budget, doubt(survey.origin.masks)
    lessons, began = survey.lessons, budget.spent
    found: list[tuple[int, list[Case]]] = []
    possible: set[Case] = set()

    def promise(fork: Fork) -> tuple[bool, int]:
        left = Fork(tuple(case for case in fork.cases if case not in lessons.failed))
        return left == fork, len(left.cases) if left != fork else lessons.urgency(fork)

    for fork in sorted((fork for fork in survey.forks if fork.cover is None), key=promise):
        if budget.spent > until:
            break
        broken = []
        for case in fork.cases:
            if case in possible or lessons.is_possible(case):
                continue
            probe = survey.probe(case).follow(reach)
            if probe.broken:
                broken.append(case)
                continue
            lessons.gains[case] = before - doubt(probe.state.masks)
            # What a probe settled without breaking cannot break by the same means.
            possible.update((v, m) for v, m in enumerate(probe.state.masks) if is_single(m))
        lessons.failed.difference_update(fork.cases)
        if broken:
            lessons.failed.update(broken)
            found.append((len(fork.cases) - len(broken), broken))
        if found and (budget.spent - began > _PATIENCE or len(found) >= 2 * _MOST_COMPARED):
            break
    found.sort(key=lambda entry: (entry[0], -len(entry[1])))
    return [cases for _, cases in found[:_MOST_COMPARED]]
