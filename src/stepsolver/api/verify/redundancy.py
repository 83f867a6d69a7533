"""Clues and givens that a puzzle can do without."""

from contextlib import suppress

from stepsolver.api.verify.allowance import Allowance
from stepsolver.api.verify.deciding import NO_GUESS, Decision, decide
from stepsolver.api.verify.result import NamedRule, Redundant
from stepsolver.constraints import HOUSE_KINDS, Clue
from stepsolver.engine import Level
from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.explain.english.words import listing
from stepsolver.explain.steps import Placement
from stepsolver.proof import Effort, OutOfEffortError, answers
from stepsolver.puzzle import Board, Puzzle
from stepsolver.rules.registry import rule_of
from stepsolver.solving.running import run, start

_GLANCE = 0.3
"""Effort for a first look for a second answer."""


def redundant_clues(decision: Decision, allowance: Allowance, warnings: list[str]) -> Redundant:
    """Each declaration and each given may cost the allowance, on top of the puzzle's own solve."""
    puzzle, found = decision.puzzle, Redundant([], [])
    unsettled: list[str] = []

    def can_go(name: str, **less: object) -> bool:
        try:
            return _is_as_good(puzzle.model_copy(update=less), decision, allowance)
        except OutOfEffortError:
            unsettled.append(name)
        except (InvalidInputError, UnsupportedError):
            pass  # another rule needs this one
        return False

    houses = {
        c.declaration or c.label for c in decision.model.clues if is_plain_house(c, puzzle.board)
    }
    for declaration in (each for each in puzzle.declarations if each.label not in houses):
        name = rule_of(declaration, puzzle.board).name(puzzle.board)
        if can_go(name, declarations=tuple(d for d in puzzle.declarations if d is not declaration)):
            found.rules.append(NamedRule(declaration.label, name))
    for cell, digit in sorted(puzzle.givens.items()):
        if can_go(f"{cell}={digit}", givens={c: d for c, d in puzzle.givens.items() if c != cell}):
            found.givens.append(Placement(str(cell), digit))
    if unsettled:
        warnings.append(f"Work ran out before it was known whether {listing(unsettled)} can go.")
    return found


def is_plain_house(clue: Clue, board: Board) -> bool:
    """Rows, columns, boxes and jigsaw pieces are the game. An extra region is a setter's clue."""
    if clue.kind == "region":
        return set(clue.cells) in map(set, board.regions)
    return clue.kind in HOUSE_KINDS


def _is_as_good(reduced: Puzzle, decision: Decision, allowance: Allowance) -> bool:
    if _plainly_has_another_answer(reduced, decision):
        return False
    work = decision.solver.state.budget.spent + allowance.deducing
    other = decide(reduced, decision.max_level, allowance.counting, work)
    # Dropping a dot under a negative rule, say, changes the answer without freeing it.
    if other.answers != decision.answers:
        return False
    if decision.verdict == NO_GUESS != other.verdict and other.is_out_of_work:
        raise OutOfEffortError("the solve ran out of work")
    return other.verdict == decision.verdict


def _plainly_has_another_answer(reduced: Puzzle, decision: Decision) -> bool:
    """Most clues are needed, and a second answer shows that sooner than deductions that stall."""
    solver = start(reduced)
    state = run(solver, Level.BASIC).state
    if state.open:
        with suppress(OutOfEffortError):
            effort, known = Effort(_GLANCE), decision.answers[0]
            return bool(answers(state.model, state.masks, 1, effort, known))
    return False
