"""Runs CP-SAT: one worker and a fixed seed, so that every run finds the same fillings."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import chain, count
from typing import Any

from ortools.sat.python import cp_model

from stepsolver.constraints import AnyOf, Cases, Constraint, Sum, WeightedSum
from stepsolver.errors import OutOfEffortError
from stepsolver.proof.encoding import encode
from stepsolver.proof.formula import Formula, When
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
_GREEDY = _IN_ORDER, 0.1
_MOST_REPEATS = 30
"""Fillings in a row that differ only in what is hidden, after which a listing starts afresh."""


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
        self._attempt = self._opening = next(self._attempts)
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
        while True:
            solver = self._solver()
            status = self._run(solver)
            if status == cp_model.INFEASIBLE:
                return None
            if status == cp_model.UNKNOWN:
                self._attempt = next(self._attempts)
                continue
            codes = self.formula.filling(solver)
            if not (failed := self.formula.failed(solver, codes)):
                return codes
            for test, when in failed:
                self.formula.exclude(test.variables, codes, when)

    def each(self, variables: Sequence[int], most: int) -> Iterator[dict[int, int]]:
        """Up to so many fillings that differ on the variables. One run lists many of them."""
        while most:
            solver, lister = self._solver(), _Lister(self.formula, variables, most)
            solver.parameters.enumerate_all_solutions = True
            try:
                status = self._run(solver, lister)
            finally:
                yield from lister.found.values()
            if status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and not lister.has_stopped:
                return
            if not lister.has_stopped:
                self._attempt = next(self._attempts)
            most -= len(lister.found)
            for codes in lister.found.values() if most else ():
                self.exclude(variables, codes)
            for refused in lister.refused:
                self.formula.exclude(*refused)

    def want(self, masks: Mapping[int, int]) -> None:
        """From now on, find only fillings with some variable within its mask; many, if it can."""
        wanted = [flag for v, mask in masks.items() for flag in self.formula.options(v, mask)]
        self.formula.clause(wanted)
        if self._attempt is self._opening:
            self._attempts = chain([self._attempt], self._attempts)
            self._attempt = _GREEDY
        self.formula.prefer(wanted)

    def exclude(self, variables: Sequence[int], codes: Mapping[int, int]) -> None:
        """From now on, find only fillings that differ from this one on the variables."""
        self.formula.exclude(variables, codes)

    def _run(self, solver: Any, lister: "_Lister | None" = None) -> Any:
        status = _interruptibly(solver, self.formula.cp, lister)
        if self.effort is not None:
            written = self.formula.cp.proto
            size = len(written.variables) + len(written.constraints)
            self.effort.left -= solver.response_proto.deterministic_time + size * _TO_WRITE
        if status == cp_model.MODEL_INVALID:
            raise ValueError(f"CP-SAT refused the model: {self.formula.cp.validate()}")
        return status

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


class _Lister(cp_model.CpSolverSolutionCallback):
    def __init__(self, formula: Formula, variables: Sequence[int], most: int) -> None:
        super().__init__()
        self._formula, self._variables, self._most, self._repeats = formula, variables, most, 0
        self.found: dict[tuple[int, ...], dict[int, int]] = {}
        self.refused: list[tuple[Sequence[int], dict[int, int], When]] = []
        self.has_stopped = False

    def on_solution_callback(self) -> None:
        if self.has_stopped:
            return
        codes = self._formula.filling(self)
        failed = self._formula.failed(self, codes)
        self.refused += [(test.variables, codes, when) for test, when in failed]
        key = tuple(map(codes.__getitem__, self._variables))
        self._repeats = self._repeats + 1 if failed or key in self.found else 0
        if not self._repeats:
            self.found[key] = codes
        if len(self.found) >= self._most or self._repeats > _MOST_REPEATS:
            self.has_stopped = True
            self.stop_search()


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


def _interruptibly(solver: Any, cp: Any, lister: _Lister | None) -> Any:
    """Ctrl-C, a time limit and a cancel are heard only while the solver runs in another thread."""
    with ThreadPoolExecutor(1) as thread:
        status = thread.submit(solver.solve, cp, lister)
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
