"""Case splits that are short enough to check by eye."""

from collections.abc import Callable, Iterator

from stepsolver.constraints.bits import bits
from stepsolver.engine import Branch, Level, Solver, Step, supposition
from stepsolver.engine.trace import MOST_SPLITS
from stepsolver.techniques.families.splits.cases import MOST_CASES, Case, Fork
from stepsolver.techniques.families.splits.cutting import Cutter, Proof
from stepsolver.techniques.families.splits.reasons import Agreement, ruled_out
from stepsolver.techniques.families.splits.survey import (
    EVERYTHING,
    Survey,
    cases_in,
    contradiction,
)
from stepsolver.techniques.registry import technique, variant

MOST_INFERENCES = 10
_MOST_WAVES = 8
_MOST_WAVES_TOGETHER = 5
_MOST_AGREEMENTS = 150
_MOST_WEIGHED = 48
_FINALISTS = 5

CASE_SPLIT = variant(
    "case-split",
    "Case split",
    Level.EXPERT,
    90,
    "When there are only two or three possibilities, whatever follows from each of them is true.",
    __name__,
)


@technique(
    "short-contradiction",
    "Short contradiction",
    Level.EXPERT,
    90,
    "A candidate that would break a clue within a few steps can be ruled out.",
    looks_ahead=True,
)
def short_split(solver: Solver, changed: int) -> Step | None:
    """Of the short splits, the one that opens the most; of those, the shortest."""
    survey = Survey.of(solver)
    search = _Search(survey)
    # One more than this makes the solve a trial, and then any short split will do.
    thorough = survey.splits_taken < MOST_SPLITS
    if not thorough:
        search.refute([case for case in cases_in(survey.forks) if case in survey.failed])
        if step := search.best(Level.MEDIUM):
            return step
    narrow = [fork for fork in survey.forks if len(fork.cases) <= MOST_CASES]
    stages: tuple[Callable[[], None], ...] = (
        lambda: search.refute(cases_in(fork for fork in narrow if len(fork.cases) == 2)),
        lambda: search.refute(cases_in(narrow)),
        lambda: search.agree(narrow),
        lambda: search.refute(cases_in(survey.forks)),
        search.shorten,
    )
    for widen in stages:
        widen()
        step = search.best(Level.MEDIUM)
        if step and (search.finishes or not thorough):
            return step
    return search.best(Level.EXPERT)


class _Search:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.finishes = False
        self._cutters: dict[Case, Cutter] = {}
        self._proofs: dict[Case, Proof] = {}
        self._agreements: list[Step] = []
        self._opens: dict[tuple[tuple[int, int], ...], int] = {}

    def refute(self, cases: list[Case]) -> None:
        for case in cases:
            if case in self._cutters:
                continue
            probe = self.survey.probe(case).follow(Level.MEDIUM, _MOST_WAVES)
            cutter = self._cutters[case] = Cutter(probe)
            if probe.broken:
                self.survey.failed.add(case)
                if proof := cutter.refutation(MOST_INFERENCES):
                    self._proofs[case] = proof

    def shorten(self) -> None:
        """A medium step taken early can spare a long run of basic ones."""
        for case, cutter in self._cutters.items():
            if case in self._proofs or cutter.probe.spent_at is not None:
                continue
            probe = self.survey.fresh(case).follow(Level.MEDIUM, _MOST_WAVES_TOGETHER, True)
            if probe.broken and (proof := Cutter(probe).refutation(MOST_INFERENCES)):
                self._proofs[case] = proof

    def agree(self, forks: list[Fork]) -> None:
        leads = sorted(
            (lead for fork in forks for lead in self._common_losses(fork)), key=lambda x: x[0]
        )
        done = set()
        for _, fork, v, gone in leads[:_MOST_AGREEMENTS]:
            if (v, gone) not in done and (step := self._agreement(fork, v, gone)):
                done.add((v, gone))
                self._agreements.append(step)

    def best(self, level: Level) -> Step | None:
        steps = sorted((*self._contradictions(), *self._agreements), key=lambda s: s.inferences)
        steps = steps[:_MOST_WEIGHED]
        for step in steps:
            if step.removed not in self._opens:
                self._opens[step.removed] = self.survey.opens(step, Level.MEDIUM)
            if self._opens[step.removed] == EVERYTHING:
                self.finishes = True
                return step
        steps.sort(key=lambda step: -self._opens[step.removed])
        if level > Level.MEDIUM and len(steps) > 1:
            return max(steps[:_FINALISTS], key=lambda step: self.survey.opens(step, level))
        return steps[0] if steps else None

    def _contradictions(self) -> Iterator[Step]:
        """Each refuted case alone, and with others of its variable while they fit in one split."""
        by_variable: dict[int, list[tuple[Case, Proof]]] = {}
        for case, proof in sorted(self._proofs.items(), key=lambda pair: pair[1].length):
            yield contradiction([(case, proof)])
            together = by_variable.setdefault(case[0], [])
            together.append((case, proof))
            length = sum(proof.length for _, proof in together)
            if 1 < len(together) <= MOST_CASES and length <= MOST_INFERENCES:
                yield contradiction(together)

    def _common_losses(self, fork: Fork) -> Iterator[tuple[int, Fork, int, int]]:
        """What goes in every case: (how deep it lies, the fork, variable, mask)."""
        cutters = [self._cutters[case] for case in fork.cases]
        masks = self.survey.origin.masks
        self.survey.state.budget.spent += 4
        for v, left in enumerate(zip(*(c.probe.state.masks for c in cutters), strict=True)):
            if gone := masks[v] & ~(left[0] | left[1] | left[-1]):
                for part in dict.fromkeys((gone, *(1 << code for code in bits(gone)[:4]))):
                    yield sum(cutter.depth(v, part) for cutter in cutters), fork, v, part

    def _agreement(self, fork: Fork, v: int, gone: int) -> Step | None:
        branches, spare = [], MOST_INFERENCES
        if any(w == v and mask & gone for w, mask in fork.cases):
            return None  # That case would refute itself, which is a contradiction.
        for case in fork.cases:
            proof = self._cutters[case].removal(v, gone, spare)
            if proof is None:
                return None
            branches.append(Branch(*case, proof.steps))
            spare -= proof.length
        reason = Agreement((None,) * len(branches), fork.cover)
        removed = self._agreed(branches, v, gone)
        return Step(reason, removed, branches=tuple(branches), technique=CASE_SPLIT)

    def _agreed(self, branches: list[Branch], v: int, gone: int) -> tuple[tuple[int, int], ...]:
        """What the branches were cut for, and whatever else all their last steps rule out."""
        model = self.survey.origin.model
        agreed = {w: mask for w, mask in enumerate(self.survey.origin.masks) if mask & (mask - 1)}
        for variable, mask, steps in branches:
            last = steps[-1] if steps else supposition(model, variable, mask)
            agreed = {w: both for w in agreed if (both := agreed[w] & ruled_out(model, last, w))}
        agreed[v] = agreed.get(v, 0) | gone
        return tuple(sorted(agreed.items()))
