"""Runs CP-SAT: one worker and a fixed seed, so that every run finds the same fillings."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ortools.sat.python import cp_model

from stepsolver.constraints import Cases, Constraint, Sum, WeightedSum
from stepsolver.errors import OutOfTimeError
from stepsolver.proof.encoding import encode
from stepsolver.proof.formula import Formula
from stepsolver.proof.limits import Effort, OutOfEffortError, seconds_until

_EFFORT_TO_WRITE = 2e-5
"""Charged for each variable and constraint of a call, as the solver counts only its own work."""


class Search:
    """Looks for fillings within `masks` that meet all `constraints`, and one of `ways` if given."""

    def __init__(
        self,
        constraints: Sequence[Constraint],
        masks: Mapping[int, int],
        ways: Sequence[Constraint] = (),
        deadline: float | None = None,
        effort: Effort | None = None,
    ) -> None:
        self.deadline, self.effort = deadline, effort
        self.formula = formula = Formula(masks, any(map(_adds_up, (*constraints, *ways))))
        for constraint in constraints:
            if deadline is not None:
                seconds_until(deadline)
            encode(constraint, formula)
        if ways:
            taken = [formula.flag() for _ in ways]
            formula.clause(taken)
            for way, flag in zip(ways, taken, strict=True):
                encode(way, formula, (flag,))

    def find(self) -> dict[int, int] | None:
        """A code for every variable, or None if there is no such filling."""
        formula = self.formula
        while (solver := self._solve()) is not None:
            codes = formula.filling(solver)
            failed = [
                (test, when)
                for test, when in formula.unseen
                if all(map(solver.boolean_value, when)) and not test.accepts(codes)
            ]
            if not failed:
                return codes
            for test, when in failed:
                formula.exclude(test.variables, codes, when)
        return None

    def exclude(self, variables: Sequence[int], codes: Mapping[int, int]) -> None:
        """From now on, find only fillings that differ from this one on the variables."""
        self.formula.exclude(variables, codes)

    def _solve(self) -> Any:
        solver = self._solver()
        status = _interruptibly(solver, self.formula.cp)
        if self.effort is not None:
            written = self.formula.cp.proto
            size = len(written.variables) + len(written.constraints)
            self.effort.left -= solver.response_proto.deterministic_time + size * _EFFORT_TO_WRITE
        if status == cp_model.INFEASIBLE:
            return None
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return solver
        if status == cp_model.MODEL_INVALID:
            raise ValueError(f"CP-SAT refused the model: {self.formula.cp.validate()}")
        if self.deadline is None or (self.effort is not None and self.effort.left <= 0):
            raise OutOfEffortError("the search ran out of work")
        raise OutOfTimeError("the time limit ran out")

    def _solver(self) -> Any:
        solver = cp_model.CpSolver()
        parameters = solver.parameters
        parameters.num_workers = 1
        parameters.catch_sigint_signal = False
        parameters.symmetry_level = 0
        if self.deadline is not None:
            parameters.max_time_in_seconds = seconds_until(self.deadline)
        if self.effort is not None:
            if self.effort.left <= 0:
                raise OutOfEffortError("the search ran out of work")
            parameters.max_deterministic_time = self.effort.left
        return solver


def _interruptibly(solver: Any, cp: Any) -> Any:
    """Python hears Ctrl-C only while the solver runs in another thread."""
    with ThreadPoolExecutor(1) as thread:
        status = thread.submit(solver.solve, cp)
        try:
            return status.result()
        finally:
            while not status.done():
                solver.stop_search()


def _adds_up(constraint: Constraint) -> bool:
    if isinstance(constraint, Cases):
        return any(_adds_up(c) for branch in constraint.branches.values() for c in branch)
    return isinstance(constraint, Sum | WeightedSum)
