"""Cuts a solve down to the steps that are needed."""

from stepsolver.engine import Level, Trace
from stepsolver.story.chores import chores_first
from stepsolver.story.easier import eased, reading
from stepsolver.story.prune import prune
from stepsolver.story.retell import retell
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
    best = trimmed(trace)
    if not best.state.broken and any(step.found_at for step in best.steps):
        for shorten in (retell, prune, eased):
            other = trimmed(shorten(best))
            as_far = not other.state.broken and other.state.open == best.state.open
            if as_far and _length(other) < _length(best):
                best = other
    return told(best if best.state.broken else chores_first(best), goals)


def _all_on_the_board(trace: Trace) -> set[int]:
    """Where deductions stop short, the candidates that they leave are their result."""
    cells = trace.model.cell_count
    removing = (at for at, step in enumerate(trace.steps) if any(v < cells for v in step.changed))
    return {*goals(trace), *removing}


def _length(trace: Trace) -> tuple[Level, int]:
    return trace.level, reading(trace.steps)
