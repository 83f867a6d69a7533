"""Every supposition of one position, each followed no further than has been asked."""

from collections.abc import Iterable

from stepsolver.engine import Branch, Level, Solver, Step, supposition
from stepsolver.techniques.families.splits.cases import Case, Fork, forks
from stepsolver.techniques.families.splits.cutting import Proof
from stepsolver.techniques.families.splits.lessons import Lessons, doubt
from stepsolver.techniques.families.splits.probe import Origin, Probe, Reach
from stepsolver.techniques.families.splits.reasons import Split


class Survey:
    def __init__(self, solver: Solver) -> None:
        self.origin = Origin(solver)
        self.state = self.origin.state
        self.forks = forks(self.state)
        self.splits_taken = sum(bool(step.branches) for step in solver.steps)
        self.is_trial = any(step.technique.level == Level.TRIAL for step in solver.steps)
        self.lessons = solver.state.cache(Lessons)
        self._probes: dict[Case, Probe] = {}

    @classmethod
    def of(cls, solver: Solver) -> "Survey":
        """Splits and trials of one position share their probes."""
        state = solver.state
        latest = state.cache(_Latest)
        last = latest.survey
        if last and (last.state.masks, last.state.facts) == (state.masks, state.facts):
            return last
        # The new survey copies the caches, and must not keep the old one alive through them.
        latest.survey = None
        latest.survey = cls(solver)
        return latest.survey

    def probe(self, case: Case) -> Probe:
        if case not in self._probes:
            self._probes[case] = self.fresh(case)
        return self._probes[case]

    def fresh(self, case: Case) -> Probe:
        return Probe(self.origin, supposition(self.origin.model, *case))

    def opens(self, step: Step, reach: Reach) -> int:
        """How much doubt goes if the step is taken, and then all steps within reach."""
        after = Probe(self.origin, step).follow(reach).state
        if after.broken or not after.open:
            return EVERYTHING
        return doubt(self.state.masks) - doubt(after.masks)


EVERYTHING = 1 << 20


def cases_in(chosen: Iterable[Fork]) -> list[Case]:
    return list(dict.fromkeys(case for fork in chosen for case in fork.cases))


def contradiction(refuted: Iterable[tuple[Case, Proof]]) -> Step:
    """The step that takes away some cases of one variable."""
    pairs = sorted(refuted, key=lambda pair: pair[0])
    branches = tuple(Branch(*case, proof.steps) for case, proof in pairs)
    removed = ((branches[0].variable, sum(branch.mask for branch in branches)),)
    return Step(Split(tuple(p.emptied for _, p in pairs)), removed, branches=branches)


class _Latest:
    survey: Survey | None = None
