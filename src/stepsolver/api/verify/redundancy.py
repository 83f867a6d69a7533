"""Clues and givens that a puzzle can do without."""

from stepsolver.api.verify.deciding import Decision, decide
from stepsolver.api.verify.result import NamedRule, Redundant
from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.explain.steps import Placement
from stepsolver.proof import Effort, OutOfEffortError
from stepsolver.rules.registry import rule_of

_COUNTING = 20.0


def redundant_clues(decision: Decision) -> Redundant:
    """Costs a whole solve for each declaration and each given."""
    puzzle = decision.puzzle
    rules = [
        NamedRule(declaration.label, rule_of(declaration, puzzle.board).name(puzzle.board))
        for declaration in puzzle.declarations
        if _can_do_with(
            decision, declarations=tuple(d for d in puzzle.declarations if d is not declaration)
        )
    ]
    givens = [
        Placement(str(cell), digit)
        for cell, digit in sorted(puzzle.givens.items())
        if _can_do_with(decision, givens={c: d for c, d in puzzle.givens.items() if c != cell})
    ]
    return Redundant(rules, givens)


def _can_do_with(decision: Decision, **less: object) -> bool:
    reduced = decision.puzzle.model_copy(update=less)
    try:
        other = decide(reduced, decision.max_level, decision.solver.deadline, Effort(_COUNTING))
    except (InvalidInputError, UnsupportedError, OutOfEffortError):
        # Another rule needs this one, or nothing could be shown.
        return False
    # Dropping a dot under a negative rule, say, changes the answer without freeing it.
    return (other.verdict, other.answers) == (decision.verdict, decision.answers)
