"""How far to search in what is visible, which nearly always has many answers."""

from contextlib import suppress

from stepsolver.constraints.bits import bits
from stepsolver.engine import Solver
from stepsolver.errors import OutOfEffortError
from stepsolver.proof import Effort, Searcher, answers
from stepsolver.solving.policy import COUNT_BEFORE_TRIAL, Solve


class VisibleSolve(Solve):
    """A long search is worth it if some cell has the same digit in all of those answers."""

    def __init__(self, solver: Solver, search: Searcher, wanted: int = -1) -> None:
        super().__init__(solver, search=search)
        self._wanted = wanted
        """The cells that count, as a mask."""
        self._settled: dict[int, bool | None] = {}

    def _is_wide_open(self) -> bool:
        """That says nothing of a board in fog."""
        return False

    def settles_a_cell(self) -> bool | None:
        """None if that is too hard to tell."""
        cells = self.solver.state.open & self._wanted
        if cells not in self._settled:
            self._settled[cells] = None
            with suppress(OutOfEffortError):
                self._settled[cells] = self._settles(cells)
        return self._settled[cells]

    def _settles(self, cells: int) -> bool:
        """Each other answer that is found clears all the cells in which it differs."""
        state, effort = self.solver.state, Effort(COUNT_BEFORE_TRIAL)

        def answer(masks: list[int]) -> tuple[int, ...]:
            return next(iter(answers(state.model, masks, 1, effort, search=self.search)), ())

        first = answer(state.masks)
        doubtful = sorted(bits(cells), key=lambda v: -state.masks[v].bit_count())
        while first and doubtful:
            masks, v = state.masks[:], doubtful[-1]
            masks[v] &= ~(1 << first[v])
            if not (other := answer(masks)):
                break
            doubtful = [v for v in doubtful if other[v] == first[v]]
        return bool(doubtful)

    def _may_have_one_answer(self, effort: float) -> bool:
        return self.settles_a_cell() is not False
