"""Contradictions of any length, nested if they must be. These never count as no-guess."""

from stepsolver.constraints.bits import is_single
from stepsolver.engine import Level, Solver, Step, supposition
from stepsolver.techniques.families.splits.cases import Case, forks
from stepsolver.techniques.families.splits.cutting import Cutter, Proof
from stepsolver.techniques.families.splits.probe import Probe
from stepsolver.techniques.families.splits.survey import Survey, cases_in, contradiction
from stepsolver.techniques.registry import technique, variant

_ANY_LENGTH = 1 << 20
_ENOUGH = 24
"""Contradictions to compare before one is chosen."""
_MOST_HARD = 60
_MOST_NESTED = 24

TRIAL = variant(
    "trial",
    "Trial",
    Level.TRIAL,
    10,
    "Try a candidate and follow it until a clue breaks.",
    __name__,
)


@technique(TRIAL.id, TRIAL.name, TRIAL.level, TRIAL.cost, TRIAL.idea, looks_ahead=True)
def trial(solver: Solver, changed: int) -> Step | None:
    survey = Survey.of(solver)
    cases = sorted(cases_in(survey.forks), key=lambda case: case not in survey.failed)
    failing = _failing(survey, cases, Level.MEDIUM, _ENOUGH) or _failing(
        survey, _furthest(survey)[:_MOST_HARD], Level.HARD, 3
    )
    survey.failed.update(failing)
    steps = [contradiction([(case, _refutation(survey.probe(case)))]) for case in failing]
    if steps:
        return max(steps, key=lambda step: survey.opens(step, Level.MEDIUM) / (step.inferences + 1))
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
    survey = Survey.of(solver)
    possible: set[Case] = set()
    filled = 0
    for case in _furthest(survey)[:_MOST_NESTED]:
        if case in possible:
            continue
        probe = survey.probe(case).copy()
        while _deepen(probe):
            pass
        if probe.broken:
            return contradiction([(case, _refutation(probe))])
        possible.update(_settled(probe))
        # Two different fillings: no contradiction will choose between them.
        filled += not probe.state.open
        if filled > 1:
            break
    return None


def _failing(survey: Survey, cases: list[Case], level: Level, enough: int) -> list[Case]:
    found = []
    possible: set[Case] = set()
    for case in cases:
        if case in possible:
            continue
        probe = survey.probe(case).follow(level)
        if not probe.broken:
            possible.update(_settled(probe))
            continue
        found.append(case)
        if len(found) == enough:
            break
    return found


def _furthest(survey: Survey) -> list[Case]:
    """The suppositions, first those that lead furthest and have the fewest alternatives."""
    reach: dict[Case, float] = {}
    for fork in survey.forks:
        for case in fork.cases:
            reach.setdefault(case, len(survey.probe(case).steps) / len(fork.cases) ** 2)
    return sorted(reach, key=lambda case: -reach[case])


def _settled(probe: Probe) -> list[Case]:
    """What a probe settled without breaking cannot break by the same means."""
    return [(v, mask) for v, mask in enumerate(probe.state.masks) if is_single(mask)]


def _deepen(probe: Probe) -> bool:
    """Take every inner contradiction that one round finds. False when there is no more to do."""
    origin, progress = probe.origin, False
    possible: set[Case] = set()
    for case in cases_in(forks(probe.follow(Level.MEDIUM).state)):
        v, mask = case
        if probe.broken or not probe.state.open or probe.state.budget.exhausted:
            return False
        left = probe.state.masks[v]
        if case in possible or mask & ~left or mask == left:
            continue
        inner = probe.copy()
        inner.take([supposition(origin.model, v, mask)])
        if inner.follow(Level.MEDIUM).broken:
            step = contradiction([(case, _refutation(inner, len(probe.steps)))])
            step.technique = TRIAL
            probe.take([step])
            probe.follow(Level.MEDIUM)
            progress = True
        else:
            possible.update(_settled(inner))
    return progress and not probe.broken


def _refutation(probe: Probe, start: int = 0) -> Proof:
    proof = Cutter(probe, start).refutation(_ANY_LENGTH)
    assert proof is not None
    return proof
