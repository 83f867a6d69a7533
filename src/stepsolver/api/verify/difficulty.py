"""A number for how hard a puzzle is, from about 1 to 10: mostly that of its hardest step."""

from stepsolver.api.verify.deciding import Decision
from stepsolver.engine import Level, Step, Trace

_BANDS = {
    Level.BASIC: (1.5, 2.5),
    Level.MEDIUM: (2.5, 3.8),
    Level.HARD: (3.8, 6.0),
    Level.EXPERT: (6.0, 8.5),
    Level.TRIAL: (8.5, 10.0),
}


def step_difficulty(step: Step) -> float:
    low, high = _BANDS[step.technique.level]
    return low + (high - low) * step.technique.cost / 100


def difficulty(decision: Decision) -> float | None:
    if not decision.shown.solved:
        return None
    return round(max(map(step_difficulty, decision.shown.steps)), 2)


def hardest(trace: Trace) -> int:
    """The position of the hardest step after the opening; the first, among equals."""
    return max(range(1, len(trace.steps)), key=lambda at: step_difficulty(trace.steps[at]))
