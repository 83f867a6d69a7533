"""Case splits that are short enough to check by eye."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, takewhile
from typing import TypeVar

from stepsolver.constraints.bits import bits
from stepsolver.engine import Branch, Level, Solver, Step, supposition
from stepsolver.engine.state import EXPERT_WORDS
from stepsolver.engine.trace import MOST_SPLITS
from stepsolver.techniques.families.splits.cases import MOST_CASES, Case, Fork, classes
from stepsolver.techniques.families.splits.cutting import Cutter, Proof
from stepsolver.techniques.families.splits.probe import Reach
from stepsolver.techniques.families.splits.reasons import Split, ruled_out
from stepsolver.techniques.families.splits.survey import (
    EVERYTHING,
    Survey,
    cases_in,
    contradiction,
)
from stepsolver.techniques.registry import technique, variant

T = TypeVar("T")

MOST_INFERENCES = 10
_MOST_TAKEN = MOST_SPLITS + 2
"""Trimming will not bring so many splits back within the limit, so trials take over."""
_MOST_WAVES = 8
_MOST_WAVES_TOGETHER = 5
_MOST_AGREEMENTS = 150
_MOST_WEIGHED = 48
_FINALISTS = 5
_STAGE_WORK = 80_000
"""No stage of the search goes on past this."""
_GOOD_OPENING = 30
"""The doubt that a split must settle to end the search early: that of three either-ors."""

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
    if survey.splits_taken >= _MOST_TAKEN or survey.is_trial:
        return None
    search = _Search(survey)
    # One more makes the solve a trial unless trimming drops another, so any split will do.
    if survey.splits_taken >= MOST_SPLITS:
        search.refute([case for case in cases_in(survey.forks) if case in survey.lessons.failed])
        return search.best()
    narrow = [fork for fork in survey.forks if len(fork.cases) <= MOST_CASES]
    either_or = cases_in(fork for fork in narrow if len(fork.cases) == 2)
    stages: tuple[Callable[[], None], ...] = (
        lambda: search.refute(either_or, Reach.BASIC),
        lambda: search.refute(either_or),
        lambda: search.refute(cases_in(narrow)),
        lambda: search.agree(narrow),
        lambda: search.refute(cases_in(survey.forks)),
        search.shorten,
        search.widen,
    )
    # Nothing can follow the last split that a solve is allowed, so that one is chosen with care.
    enough = EVERYTHING if survey.splits_taken == MOST_SPLITS - 1 else _GOOD_OPENING
    for stage in stages:
        stage()
        if (step := search.best()) and search.opens(step) >= enough:
            return step
    return search.best(Reach.EXPERT)


def _cost(step: Step) -> float:
    """Inferences for each candidate removed."""
    return step.inferences / sum(gone.bit_count() for _, gone in step.removed)


class _Search:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._cutters: dict[Case, Cutter] = {}
        self._proofs: dict[Case, Proof] = {}
        self._agreements: list[Step] = []
        self._opens: dict[tuple[tuple[int, int], ...], int] = {}

    def refute(self, cases: list[Case], reach: Reach = Reach.LIGHT) -> None:
        for case in self._rationed(cases):
            probe = self.survey.probe(case)
            if probe.broken and case in self._cutters:
                continue
            probe.follow(reach, _MOST_WAVES)
            cutter = self._cutters[case] = Cutter(probe)
            if probe.broken:
                self.survey.lessons.failed.add(case)
                if proof := cutter.refutation(MOST_INFERENCES):
                    self._proofs[case] = proof

    def shorten(self) -> None:
        """A medium step taken early can spare a long run of basic ones."""
        for case in self._rationed(self._cutters):
            cutter = self._cutters[case]
            if case in self._proofs or not cutter.probe.follow(Reach.MEDIUM, _MOST_WAVES).broken:
                continue
            self.survey.lessons.failed.add(case)
            probe = self.survey.fresh(case).follow(Reach.MEDIUM, _MOST_WAVES_TOGETHER, True)
            for tried in (cutter.probe, probe):
                if tried.broken and (proof := Cutter(tried).refutation(MOST_INFERENCES)):
                    self._proofs[case] = proof

    def widen(self) -> None:
        """Candidates that each fail may fail for one reason, such as being low or being odd."""
        failing: dict[int, int] = {}
        for v, mask in self._cutters.keys() & self.survey.lessons.failed:
            failing[v] = failing.get(v, 0) | mask
        masks = self.survey.origin.masks
        self.refute(
            [(v, part) for v in sorted(failing) for part in classes(failing[v]) if part != masks[v]]
        )

    def agree(self, forks: list[Fork]) -> None:
        forks = [fork for fork in forks if all(case in self._cutters for case in fork.cases)]
        leads = [lead for fork in forks for lead in self._common_losses(fork)]
        leads.sort(key=lambda lead: lead[0])
        done = set()
        for _, fork, v, gone in self._rationed(leads[:_MOST_AGREEMENTS]):
            if (v, gone) not in done and (step := self._agreement(fork, v, gone)):
                done.add((v, gone))
                self._agreements.append(step)

    def opens(self, step: Step) -> int:
        if step.removed not in self._opens:
            self._opens[step.removed] = self.survey.opens(step, Reach.LIGHT)
        return self._opens[step.removed]

    def best(self, reach: Reach = Reach.LIGHT) -> Step | None:
        steps = sorted((*self._contradictions(), *self._agreements), key=_cost)[:_MOST_WEIGHED]
        for step in steps:
            if self.opens(step) == EVERYTHING and self._is_brief(step):
                return step
        steps.sort(key=lambda step: -self.opens(step))
        steps = list(
            islice(filter(self._is_brief, steps), 1 if reach == Reach.LIGHT else _FINALISTS)
        )
        if len(steps) < 2:
            return steps[0] if steps else None
        weighed = []
        for step in self._rationed(steps):
            weighed.append(self.survey.opens(step, reach))
            if weighed[-1] == EVERYTHING:
                break
        return steps[weighed.index(max(weighed))]

    def _is_brief(self, step: Step) -> bool:
        return self.survey.state.words_for(step) <= EXPERT_WORDS

    def _rationed(self, tasks: Iterable[T]) -> Iterator[T]:
        budget = self.survey.state.budget
        until = budget.spent + _STAGE_WORK
        return takewhile(lambda _: budget.spent < until, tasks)

    def _contradictions(self) -> Iterator[Step]:
        """Each refuted case alone, and with others of its variable while they fit in one split."""
        by_variable: dict[int, list[tuple[Case, Proof]]] = {}
        for case, proof in sorted(
            self._proofs.items(), key=lambda pair: pair[1].length / pair[0][1].bit_count()
        ):
            yield contradiction([(case, proof)])
            together = by_variable.setdefault(case[0], [])
            if any(case[1] & other[1] for other, _ in together):
                continue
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
            proof = self._cutters[case].cut({v: gone}, spare)
            if proof is None:
                return None
            branches.append(Branch(*case, proof.steps))
            spare -= proof.length
        reason = Split((None,) * len(branches), fork)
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
