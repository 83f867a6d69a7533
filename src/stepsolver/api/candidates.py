"""The digits that a draft's answers have in each cell, beside those that deductions leave."""

from collections.abc import Sequence
from dataclasses import dataclass

from stepsolver.api.options import level_of
from stepsolver.api.partial import as_read
from stepsolver.api.results import Result
from stepsolver.api.working import working
from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits
from stepsolver.errors import InvalidInputError, OutOfEffortError, OutOfTimeError
from stepsolver.explain.english.words import counted
from stepsolver.formats import Rules, with_rules
from stepsolver.proof import Effort
from stepsolver.proof.census import Census
from stepsolver.puzzle import Puzzle
from stepsolver.solving.policy import Solve
from stepsolver.solving.running import start
from stepsolver.watching import Signal, stage

LIMIT = 1_000
MOST_LIMIT = 1_000_000
_EFFORT = 30.0
"""For each of counting and settling, unless there is a time limit."""

ByCell = dict[str, list[int]]


@dataclass(frozen=True, kw_only=True)
class Candidates(Result):
    text: str
    count: int
    exact: bool
    """False if there may be more answers than `count`."""
    candidates: ByCell
    """For every cell, the digits that some answer has there, counted or not."""
    deduced: ByCell
    """For every cell, the digits that deductions leave."""
    undecided: ByCell
    """Digits that may belong among the `candidates`. Empty unless the work or the time ran out."""


def candidates(
    puzzle: Puzzle,
    *,
    limit: int = LIMIT,
    max_level: str = "expert",
    rules: Rules = None,
    lift_fog: bool = False,
    timeout: float | None = None,
    cancel: Signal | None = None,
) -> Candidates:
    """Counts the answers up to `limit`, and finds each digit that any answer has in each cell.

    When `timeout` seconds have passed, it returns what it has.
    """
    if type(limit) is not int or not 1 <= limit <= MOST_LIMIT:
        cause = f"the limit must be a whole number from 1 to {MOST_LIMIT:,}, not {limit!r}"
        raise InvalidInputError(cause)
    puzzle, level = with_rules(puzzle, rules, lift_fog), level_of(max_level)
    solver = start(puzzle)
    solve, state, warnings = Solve(solver, puzzle.is_bosanowa), solver.state, []
    with working(timeout, cancel):
        try:
            solve.deduce(level)
        except OutOfTimeError:
            warnings.append("The time limit ran out in the deductions.")
        census = Census(state.model, state.masks[:])
        if solve.answers is not None and len(solve.answers) < 2:
            census.close(solve.answers)
        elif not warnings:
            warnings += _take(census, limit, _EFFORT if timeout is None else None)
    deduced = state.masks[: state.model.cell_count]
    result = Candidates(
        text=_summary(census, deduced),
        count=len(census.answers),
        exact=census.is_exact,
        candidates=_by_cell(state.model, census.seen),
        deduced=_by_cell(state.model, deduced),
        undecided={c: left for c, left in _by_cell(state.model, census.unsettled).items() if left},
        warnings=warnings,
    )
    return as_read(result, puzzle)


def _take(census: Census, limit: int, effort: float | None) -> list[str]:
    """Returns the warnings."""

    def allowed() -> Effort | None:
        return None if effort is None else Effort(effort)

    try:
        with stage(lambda: f"Counting the answers: {len(census.answers):,}"):
            census.count(limit, allowed())
        with stage(lambda: f"Trying candidates: {_total(census.unsettled):,} to go"):
            census.settle(allowed())
    except OutOfEffortError:
        return ["The search ran out of work. With a time limit, it goes on for that long."]
    except OutOfTimeError:
        return ["The time limit ran out in the search."]
    return []


def _summary(census: Census, deduced: Sequence[int]) -> str:
    count = len(census.answers)
    if not count:
        return "No answer." if census.is_exact else "It is not known whether there is an answer."
    said = f"{count:,} answers." if count > 1 else "One answer."
    if not census.is_exact:
        said = f"At least {said.lower()}"
    if left := _total(census.unsettled):
        return f"{said} It is undecided whether any has {counted(left, 'more candidate')}."
    if spare := _total(deduced) - _total(census.seen):
        return f"{said} Deductions leave {counted(spare, 'candidate')} that no answer has."
    return f"{said} Deductions rule out every other digit."


def _total(masks: Sequence[int]) -> int:
    return sum(mask.bit_count() for mask in masks)


def _by_cell(model: Model, masks: Sequence[int]) -> ByCell:
    return {model.variables[v].name: list(bits(mask)) for v, mask in enumerate(masks)}
