"""What can be known of a puzzle's answer, to judge a player's entries by. No step rests on it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from stepsolver.constraints import Model
from stepsolver.constraints.bits import lowest
from stepsolver.engine import Level, Solver, State, Trace
from stepsolver.errors import OutOfEffortError
from stepsolver.proof import Effort, Searcher, answers, cp_sat
from stepsolver.puzzle import Cell, Position, Puzzle
from stepsolver.solving.policy import QUICK_COUNT
from stepsolver.solving.running import is_first_look, noted, run, start, widened

GLANCE = 6_000
"""The work with which a hint looks past its digit for a clash in the puzzle itself."""


class Foresight:
    """Deduces from the givens only as far as each question needs, and keeps its place."""

    def __init__(self, puzzle: Puzzle, model: Model, search: Searcher = cp_sat) -> None:
        self.puzzle, self.model, self.search = puzzle, model, search
        self.has_none = False
        self._kept = _kept(model, frozenset(puzzle.givens.items()))
        self._solver: Solver | None = None

    @property
    def answer(self) -> tuple[int, ...]:
        """One answer, if one has been found."""
        return self._kept.answer

    def deduced(self, until: Callable[[State], bool] = lambda state: False) -> Trace:
        """From the givens, as far as steps below `expert` go, or `until` a goal is reached."""
        # A solver that is interrupted in a search is not fit to go on, so it is not put back.
        solver, self._solver = self._solver, None
        solver = solver or start(self.puzzle, model=self.model, first_look=True)
        self._solver = solver = self._ahead(solver, until)
        self.has_none |= solver.state.broken
        return solver.trace()

    def allows(self, kept: dict[int, int]) -> bool:
        """Whether some variables are right to be within masks. If no answer exists, they may be."""
        unproved = list(kept)

        def are_proved(state: State) -> bool:
            while unproved and not state.masks[unproved[-1]] & ~kept[unproved[-1]]:
                unproved.pop()
            return not unproved

        if not kept or self._fits(kept) or are_proved(self.deduced(are_proved).state):
            return True
        return bool(self.answer_with(kept))

    def answer_with(self, kept: dict[int, int], effort: float | None = None) -> tuple[int, ...]:
        """An answer that keeps some variables within masks. Empty if there is none."""
        masks = [] if self._fits(kept) else self.deduced().state.masks
        if self._fits(kept):
            return self.answer
        masks = [mask & kept.get(v, -1) for v, mask in enumerate(masks)]
        if self.has_none or not all(masks):
            return ()
        limit = None if effort is None else Effort(effort)
        found = next(iter(answers(self.model, masks, 1, limit, search=self.search)), ())
        self._kept.answer, self.has_none = found or self.answer, not (found or kept)
        return found

    def glance(self, solver: Solver, from_givens: bool) -> None:
        """Takes over a solver at a right position, and looks on for an answer or a clash."""
        if self.answer or self.has_none:
            return
        stop = solver.state.budget.spent + GLANCE
        solver = self._ahead(solver, lambda state: state.budget.spent > stop)
        if from_givens:
            self._solver = solver
        if solver.state.broken or solver.state.budget.spent <= stop:
            with suppress(OutOfEffortError):
                self.answer_with({}, QUICK_COUNT)

    def _fits(self, kept: dict[int, int]) -> bool:
        answer = self.answer
        return bool(answer) and all(mask >> answer[v] & 1 for v, mask in kept.items())

    def _ahead(self, solver: Solver, until: Callable[[State], bool]) -> Solver:
        while (state := solver.state).open and not state.broken:
            if until(state) or state.budget.exhausted:
                return solver
            if step := solver.find(Level.HARD):
                solver.take(step)
            elif is_first_look(solver, self.puzzle):
                solver = widened(solver)
            else:
                return solver
        if not state.broken and not self.answer:
            if is_first_look(solver, self.puzzle) and self.model.has_structure:
                solver = widened(solver)
            if run(solver, Level.HARD, self.search).solved:
                self._kept.answer = tuple(map(lowest, solver.state.masks))
        return solver


@dataclass
class _Kept:
    answer: tuple[int, ...] = ()


@lru_cache(maxsize=4)
def _kept(model: Model, givens: frozenset[tuple[Cell, int]]) -> _Kept:
    """A player asks about one puzzle many times, with or without a session."""
    return _Kept()


@dataclass(frozen=True)
class Review:
    wrong: tuple[Cell, ...] = ()
    """Cells whose entry, or all of whose marks, no answer has."""
    misread: tuple[Cell, ...] = ()
    """Cells whose shading, doubling or border is wrong."""
    clashing: tuple[Cell, ...] = ()
    """Cells that each fit some answer, but fit none together."""
    answer_with: Callable[[dict[int, int]], tuple[int, ...]] = field(
        default=lambda kept: (), compare=False
    )
    """With something wrong: as `Foresight.answer_with`. Which answer it gives must not matter."""


def review(position: Position, known: Foresight) -> Review:
    """Afterwards `known.has_none` may have come to light."""
    model = known.model
    claims = noted(position, model)
    claims |= {model.index[cell]: 1 << digit for cell, digit in position.entries.items()}
    if known.allows(claims) or not (answer := known.answer_with({})):
        return Review()

    def cells(variables: list[int]) -> tuple[Cell, ...]:
        return tuple(sorted({cell for v in variables for cell in model.variables[v].cells}))

    doubtful = [v for v, mask in claims.items() if not mask >> answer[v] & 1]
    if wrong := [v for v in doubtful if not known.answer_with({v: claims[v]})]:
        hidden = [v for v in wrong if v >= model.cell_count]
        return Review(
            cells([v for v in wrong if v not in hidden]),
            cells(hidden),
            answer_with=known.answer_with,
        )
    for v in list(claims):
        rest = {other: mask for other, mask in claims.items() if other != v}
        if not known.answer_with(rest):
            claims = rest
    return Review(clashing=cells(list(claims)))
