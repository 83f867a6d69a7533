"""Runs CP-SAT: one worker and a fixed seed, so that every run finds the same fillings."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from typing import Any

from ortools.sat.python import cp_model

from stepsolver.constraints import AnyOf, Cases, Constraint, Sum, WeightedSum
from stepsolver.errors import OutOfEffortError
from stepsolver.proof.encoding import encode
from stepsolver.proof.formula import Formula
from stepsolver.proof.limits import Effort
from stepsolver.watching import check_in

_SECONDS_BETWEEN_CHECKS = 0.02
_TO_WRITE = 2e-5
"""Effort for each variable and constraint of a call: the solver counts only its own work."""

_ALWAYS: dict[str, Any] = {"num_workers": 1, "catch_sigint_signal": False, "symmetry_level": 0}
_LINEAR = {"linearization_level": 1}
_FULLY_LINEAR = {"linearization_level": 2}
_LOGICAL = {"linearization_level": 0, "cp_model_probing_level": 0}
_HASTY = {**_LOGICAL, "cp_model_presolve": False, "use_sat_inprocessing": False}
_IN_ORDER = {**_HASTY, "search_branching": cp_model.FIXED_SEARCH}


class Search:
    """Looks for fillings within `masks` that meet all `constraints`, and one of `ways` if given."""

    def __init__(
        self,
        constraints: Sequence[Constraint],
        masks: Mapping[int, int],
        ways: Sequence[Constraint] = (),
        effort: Effort | None = None,
        hasty: bool = False,
        first: Sequence[int] = (),
    ) -> None:
        """`hasty` starts without presolving, which takes longer than most whole grids do.

        One attempt settles the variables of `first` in turn, each on its least code.
        """
        self.effort = effort
        self.formula = formula = Formula(masks, any(map(_adds_up, (*constraints, *ways))))
        self._attempts = _attempts(hasty, formula.arithmetic, bool(first))
        self._attempt = next(self._attempts)
        for constraint in constraints:
            check_in()
            encode(constraint, formula)
        if ways:
            taken = [formula.flag() for _ in ways]
            formula.clause(taken)
            for way, flag in zip(ways, taken, strict=True):
                encode(way, formula, (flag,))
        formula.try_first(first)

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
        """The solver with a filling, or None. Attempts go on until one settles the question."""
        while True:
            solver = self._solver()
            status = _interruptibly(solver, self.formula.cp)
            if self.effort is not None:
                written = self.formula.cp.proto
                size = len(written.variables) + len(written.constraints)
                self.effort.left -= solver.response_proto.deterministic_time + size * _TO_WRITE
            if status == cp_model.MODEL_INVALID:
                raise ValueError(f"CP-SAT refused the model: {self.formula.cp.validate()}")
            if status != cp_model.UNKNOWN:
                return None if status == cp_model.INFEASIBLE else solver
            self._attempt = next(self._attempts)

    def _solver(self) -> Any:
        solver = cp_model.CpSolver()
        parameters, (manner, work) = solver.parameters, self._attempt
        for name, value in (_ALWAYS | manner).items():
            setattr(parameters, name, value)
        if self.effort is not None:
            if self.effort.left <= 0:
                raise OutOfEffortError("the search ran out of work")
            work = min(work, self.effort.left)
        parameters.max_deterministic_time = work
        return solver


def _attempts(
    hasty: bool, arithmetic: bool, ordered: bool
) -> Iterator[tuple[dict[str, Any], float]]:
    """Manners and their work. Each has puzzles on which it is far the best, so they take turns."""
    if hasty:
        if ordered:
            yield _IN_ORDER, 0.3
        yield _HASTY, 0.3
    else:
        yield (_FULLY_LINEAR, 0.05) if arithmetic else (_HASTY, 0.01)
        yield from ((_LINEAR, 0.1), (_FULLY_LINEAR, 1.0))
    turns = ((_LOGICAL, 3.0), (_LINEAR, 1.0)) if hasty else ((_LINEAR, 1.0), (_LOGICAL, 1.0))
    for doubling in count(0, 2):
        for manner, work in turns:
            yield manner, work * 2**doubling


def _interruptibly(solver: Any, cp: Any) -> Any:
    """Ctrl-C, a time limit and a cancel are heard only while the solver runs in another thread."""
    with ThreadPoolExecutor(1) as thread:
        status = thread.submit(solver.solve, cp)
        try:
            while not wait([status], _SECONDS_BETWEEN_CHECKS).done:
                check_in()
            return status.result()
        finally:
            while not status.done():
                solver.stop_search()
                wait([status], _SECONDS_BETWEEN_CHECKS)


def _adds_up(constraint: Constraint) -> bool:
    if isinstance(constraint, Cases):
        return any(_adds_up(c) for branch in constraint.branches.values() for c in branch)
    if isinstance(constraint, AnyOf):
        return any(_adds_up(c) for option in constraint.options for c in option)
    return isinstance(constraint, Sum | WeightedSum)
