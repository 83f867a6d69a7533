"""From a puzzle to its verdict, with the advice and the checks that were asked for."""

from dataclasses import replace
from time import monotonic

from stepsolver.api.options import level_of, one_of
from stepsolver.api.results import rows_of
from stepsolver.api.verify.advice import Fields, advice_on, if_affordable
from stepsolver.api.verify.allowance import ALLOWANCES, QUICK, Allowance
from stepsolver.api.verify.deciding import (
    INVALID,
    UNDECIDED,
    UNSUPPORTED,
    Decision,
    Verdict,
    decide,
)
from stepsolver.api.verify.difficulty import difficulty
from stepsolver.api.verify.messages import message
from stepsolver.api.verify.redundancy import redundant_clues
from stepsolver.api.verify.result import Verification
from stepsolver.api.verify.stored import disagreement, stored_digits
from stepsolver.api.verify.unread import without_blame
from stepsolver.api.walkthrough import Unproved
from stepsolver.api.working import working
from stepsolver.engine import Level
from stepsolver.errors import InvalidInputError, OutOfTimeError, StepsolverError, UnsupportedError
from stepsolver.explain.english.words import capitalised
from stepsolver.formats import Rules, with_rules
from stepsolver.proof import check_trace
from stepsolver.puzzle import Puzzle
from stepsolver.watching import Signal, stage

ADVICE = tuple(ALLOWANCES)


def verify(
    puzzle: Puzzle,
    *,
    max_level: str = "expert",
    timeout: float | None = None,
    check: bool = False,
    redundant: bool = False,
    advice: str = "quick",
    rules: Rules = None,
    lift_fog: bool = False,
    cancel: Signal | None = None,
) -> Verification:
    """Whether the puzzle has one answer that deductions reach, and if not, what to mend.

    `timeout` is in seconds. `check` proves every step. `redundant` lists the clues that can go.
    `advice` is `none`, `quick` or `full`: how much work may go into what the setter is told.
    Raises CancelledError once `cancel` is set.
    """
    puzzle = with_rules(puzzle, rules, lift_fog)
    level, allowance = level_of(max_level), ALLOWANCES[one_of("depth of advice", advice, ADVICE)]
    began = monotonic()
    with working(timeout, cancel):
        try:
            result = _report(decide(puzzle, level), allowance, check, redundant)
            result = _with_fairness(without_blame(result, puzzle), puzzle, level)
        except OutOfTimeError as error:
            said = f"{capitalised(error.cause)} before there was a verdict."
            result = Verification(source=puzzle.source, verdict=UNDECIDED, message=said)
        except (InvalidInputError, UnsupportedError) as error:
            result = refusal(puzzle.source, error)
    seconds, warnings = round(monotonic() - began, 4), [*puzzle.warnings, *result.warnings]
    title, setter = puzzle.title or None, puzzle.setter or None
    result = replace(result, title=title, setter=setter, _puzzle=puzzle)
    return replace(result, seconds=seconds, warnings=warnings)


def refusal(source: str, error: StepsolverError) -> Verification:
    """The verdict on a puzzle that could not be read or has an unknown rule."""
    verdict: Verdict = UNSUPPORTED if isinstance(error, UnsupportedError) else INVALID
    located = StepsolverError(error.cause, error.source or source, error.line)
    return Verification(source=source, verdict=verdict, message=str(located))


def _report(
    decision: Decision, allowance: Allowance | None, check: bool, redundant: bool
) -> Verification:
    warnings: list[str] = []
    found = _plain_facts(decision)
    if check:
        found |= _proof(decision, warnings)
    if decision.puzzle.stored_solution:
        with if_affordable("a fault in the stored answer", warnings):
            fault = disagreement(decision)
            found["stored_solution_agrees"] = not fault
            warnings += [fault] if fault else []
    if allowance:
        intended = stored_digits(decision) if found.get("stored_solution_agrees") else None
        found |= advice_on(decision, allowance, intended, warnings)
    if redundant and len(decision.answers) == 1:
        with if_affordable("redundant clues", warnings):
            found["redundant"] = redundant_clues(decision, allowance or QUICK, warnings)
    return Verification(warnings=warnings, **found)


def _with_fairness(result: Verification, puzzle: Puzzle, level: Level) -> Verification:
    if not puzzle.fog or not (result.solution or result.solutions):
        return result
    from stepsolver.api.verify.fairness import fairness

    with if_affordable("a way through the fog", result.warnings):
        return replace(result, fog=fairness(puzzle, level))
    return result


def _plain_facts(decision: Decision) -> Fields:
    board, shown = decision.puzzle.board, decision.shown
    grids = [rows_of(board, dict(zip(board.cells, a, strict=True))) for a in decision.answers]
    found: Fields = {
        "source": decision.puzzle.source,
        "verdict": decision.verdict,
        "level": str(shown.level),
        "steps": len(shown.steps) - (not shown.steps[0].changed),
        "splits": shown.splits,
        "message": message(decision),
        "out_of_work": decision.is_out_of_work or None,
    }
    if len(grids) == 1:
        found |= {"solution": grids[0], "difficulty": difficulty(shown)}
    elif grids:
        triples = zip(board.cells, *decision.answers, strict=True)
        differing = [str(cell) for cell, first, second in triples if first != second]
        found |= {"solutions": grids, "differing": differing}
    return found


def _proof(decision: Decision, warnings: list[str]) -> Fields:
    """A count of answers starts from every removal, so then the untrimmed steps are proved."""
    shown = decision.shown
    trace = shown if shown.solved or shown.state.broken else decision.solver.trace()
    try:
        with stage("Proving the steps"):
            failures = check_trace(trace)
    except OutOfTimeError:
        warnings.append("The time limit ran out before every step was proved.")
        return {"proved": False}
    first_id = bool(trace.steps[0].changed)
    unproved = [Unproved(f.at + first_id, f"{f.technique}: {f.cause}") for f in failures]
    return {"proved": not unproved, "unproved": unproved}
