"""A number for how hard a solve is, from about 1 to 10: its hardest step, and its break-in."""

from math import exp, log2

from stepsolver.engine import Level, Step, Trace

_BANDS = {
    Level.BASIC: (0.0, 2.0),
    Level.MEDIUM: (2.4, 3.8),
    Level.HARD: (3.8, 5.4),
    Level.EXPERT: (4.2, 6.0),
    Level.TRIAL: (6.2, 6.6),
}
"""What a step of one inference rates, by its technique's level, at the least and greatest cost."""
_PER_DOUBLED_LENGTH = {Level.EXPERT: 0.7, Level.TRIAL: 0.55}
_PER_DOUBLED_COUNT = 0.3
_PER_DOUBLED_BREAK_IN = 0.7
_BROKEN_INTO = 1 / 4
"""The share of the cells that must be filled. Most classics start with more."""
_CROWDED, _TOP = 8.0, 10.0


def step_difficulty(step: Step) -> float:
    level = step.technique.level
    low, high = _BANDS[level]
    rating = low + (high - low) * step.technique.cost / 100
    if level in _PER_DOUBLED_LENGTH:
        # A short argument counts as five inferences at least, which keeps it above `hard`.
        rating += _PER_DOUBLED_LENGTH[level] * log2(max(step.inferences, 5))
    return rating


def difficulty(shown: Trace) -> float | None:
    """A soft maximum over the steps, raised by the length of the break-in. None if unfinished."""
    if not shown.solved:
        return None
    weight = sum(2 ** (step_difficulty(step) / _PER_DOUBLED_COUNT) for step in shown.steps)
    rating = _PER_DOUBLED_COUNT * log2(weight) + _PER_DOUBLED_BREAK_IN * log2(1 + _break_in(shown))
    if rating > _CROWDED:
        # The order is kept, but no rating reaches the top.
        rating = _TOP - (_TOP - _CROWDED) * exp((_CROWDED - rating) / 3)
    return round(rating, 2)


def _break_in(shown: Trace) -> int:
    """The steps above `basic` that are taken while the grid is nearly empty."""
    filled = taken = 0
    for step in shown.steps:
        if filled >= shown.model.cell_count * _BROKEN_INTO:
            break
        filled, taken = filled + len(step.placed), taken + (step.technique.level > Level.BASIC)
    return taken


def hardest(trace: Trace) -> int:
    """The position of the hardest step after the opening; the first, among equals."""
    return max(range(1, len(trace.steps)), key=lambda at: step_difficulty(trace.steps[at]))
