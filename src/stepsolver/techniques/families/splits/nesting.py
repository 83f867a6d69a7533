"""Refutes a supposition by making others within it, as few as can be foreseen."""

from stepsolver.engine import Level
from stepsolver.techniques.families.splits.cases import Case, forks
from stepsolver.techniques.families.splits.cutting import Cutter, Proof
from stepsolver.techniques.families.splits.lessons import Lessons, doubt
from stepsolver.techniques.families.splits.probe import Probe, Reach
from stepsolver.techniques.families.splits.survey import contradiction
from stepsolver.techniques.registry import variant

_ANY_LENGTH = 1 << 30
_DEEPEST = 40
_MOST_WEIGHED = 3
"""Forks whose cases are followed before one is chosen."""

TRIAL = variant(
    "trial",
    "Trial",
    Level.TRIAL,
    10,
    "Try a candidate and follow it until a clue breaks.",
    __name__,
)


def refutation(probe: Probe, start: int = 0) -> Proof:
    proof = Cutter(probe, start).refutation(_ANY_LENGTH)
    assert proof is not None
    return proof


def refute(probe: Probe, lessons: Lessons, until: int, depth: int = 0) -> Probe:
    """Takes inner contradictions until the probe breaks, and returns it.

    If it cannot be broken, returns the inner probe that filled the grid or worked `until` the end.
    """
    while not probe.follow(Reach.LIGHT).broken:
        if probe.state.budget.spent >= until or depth > _DEEPEST:
            break
        if (choice := _choose(probe, lessons)) is None:
            return probe.follow(Reach.MEDIUM)
        case, inner = choice
        at_once = inner.broken
        if not (end := refute(inner, lessons.within(), until, depth + 1)).broken:
            return end
        proof = refutation(inner, len(probe.steps))
        if at_once:
            lessons.blame(proof, probe.origin.model)
        step = contradiction([(case, proof)])
        step.technique = TRIAL
        probe.take([step])
    return probe


def _choose(probe: Probe, lessons: Lessons) -> tuple[Case, Probe] | None:
    """A case that breaks at once, or else the furthest-reaching case of the best fork."""
    before, gains = doubt(probe.state.masks), lessons.gains
    offered = forks(probe.state)
    probe.state.budget.spent += len(offered)
    likely = sorted(offered, key=lessons.urgency)[:_MOST_WEIGHED]
    inner: dict[Case, Probe] = {}
    for case in (case for fork in likely for case in fork.cases):
        if case not in inner:
            tried = inner[case] = probe.supposing(*case).follow(Reach.LIGHT)
            if tried.broken:
                return case, tried
            gains[case] = before - doubt(tried.state.masks)
    if not likely:
        return None
    case = max(min(likely, key=lessons.outlook).cases, key=gains.__getitem__)
    return case, inner[case]
