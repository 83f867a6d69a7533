"""Cuts a solve down to the steps that are needed."""

from stepsolver.engine import Level, Trace
from stepsolver.story.chores import chores_first
from stepsolver.story.easier import eased, reading
from stepsolver.story.prune import prune
from stepsolver.story.retell import retell
from stepsolver.story.shortcuts import with_shortcuts
from stepsolver.story.telling import told


def trimmed(trace: Trace) -> Trace:
    """Only the steps and removals that the goals rest on."""
    return trace.replayed(trace.needed(goals(trace)))


def goals(trace: Trace) -> set[int]:
    """The clash, if there is one; else the placements and the hidden structure."""
    steps, variables = trace.steps, trace.model.variables
    if trace.state.broken:
        return {0, len(steps) - 1}
    return {
        at
        for at, step in enumerate(steps)
        if at == 0 or step.placed or any(variables[v].structure for v in step.changed)
    }


def shortened(trace: Trace, to_digits: bool = False) -> Trace:
    """The trimmed trace as it is told. Each step is put off until it is needed, or dropped.

    With `to_digits`, one that stops short keeps only what its digits rest on.
    """
    if not trace.solved and not trace.state.broken and not to_digits:
        return told(chores_first(trace), _all_on_the_board)
    return _as_told(_cut_down(trace))


def for_a_verdict(trace: Trace) -> Trace:
    """A finished solve, cut down only as far as its level depends on that.

    A step is taken only when no easier one is left, so retelling finds no easier solve. But it may
    do without some of the case splits, of which only so many are allowed.
    """
    needed = trimmed(trace) if _uses_clues(trace) else None
    return needed if needed and needed.level < Level.TRIAL else shortened(trace)


def shortest(trace: Trace, max_level: Level) -> tuple[Trace, Level]:
    """As `shortened`, but with a harder step wherever there is less to read by it. Also returns
    the least level that the solve needs.

    Shortcuts at `hard` take many times as long to look for, and spare about 3% more.
    """
    if not trace.solved or not trace.model.houses or not _uses_clues(trace):
        return (short := shortened(trace)), short.level
    least = _cut_down(trace)
    other = with_shortcuts(least, min(max_level, Level.MEDIUM))
    if other.steps != least.steps:
        other = trimmed(prune(trimmed(other)))
        if other.solved and reading(other.steps) < reading(least.steps):
            return _as_told(other), least.level
    return (short := _as_told(least)), short.level


def _cut_down(trace: Trace) -> Trace:
    best = trimmed(trace)
    for shorten in (retell, prune, eased) if not best.state.broken and _uses_clues(best) else ():
        other = trimmed(shorten(best))
        as_far = not other.state.broken and other.state.open == best.state.open
        if as_far and _length(other) < _length(best):
            best = other
    return best


def _as_told(trace: Trace) -> Trace:
    return told(trace if trace.state.broken else chores_first(trace), goals)


def _uses_clues(trace: Trace) -> bool:
    """Only a step at a clue can be looked at again."""
    return any(step.found_at for step in trace.steps)


def _all_on_the_board(trace: Trace) -> set[int]:
    """Where deductions stop short, the candidates that they leave are their result."""
    cells = trace.model.cell_count
    removing = (at for at, step in enumerate(trace.steps) if any(v < cells for v in step.changed))
    return {*goals(trace), *removing}


def _length(trace: Trace) -> tuple[Level, int]:
    return trace.level, reading(trace.steps)
