"""A verdict in a sentence or two."""

from stepsolver.api.verify.deciding import MULTIPLE, NO_GUESS, NO_SOLUTION, Decision
from stepsolver.api.verify.stalling import before_guessing, first_guess
from stepsolver.constraints import Model
from stepsolver.engine import Level
from stepsolver.engine.trace import MOST_SPLITS
from stepsolver.explain.clash import repeated_digit
from stepsolver.explain.english.words import number_word

MAY_LACK_RULES = (
    "Its prose or drawing may hold a rule that is not declared, which is the usual cause."
)


def message(decision: Decision) -> str:
    verdict, shown = decision.verdict, decision.shown
    if verdict == NO_GUESS:
        return f"One answer, and deductions up to level {shown.level} reach it."
    if verdict == NO_SOLUTION:
        repeated = repeated_digit(shown.replayed(shown.steps[:1]))
        cause = repeated or _overfull(decision.model) or "no grid meets all the rules and givens."
        return f"No answer: {cause}"
    lacks = f" {MAY_LACK_RULES}" if decision.puzzle.may_lack_rules else ""
    if verdict == MULTIPLE:
        return f"More than one answer. Deductions fill {_progress(decision)}.{lacks}"
    return f"One answer, but {_why_stopped(decision)}."


def _overfull(model: Model) -> str:
    for group in model.groups:
        if (cells := len(group.variables)) > (digits := len(model.board.symbols)):
            return f"{group.clue.name} needs {cells} different digits, and there are only {digits}."
    return ""


def _why_stopped(decision: Decision) -> str:
    filled = _progress(decision)
    if (at := first_guess(decision.trimmed)) is not None:
        if decision.trimmed.steps[at].technique.level == Level.TRIAL:
            return f"it takes a long trial after deductions fill {filled}"
        most = number_word(MOST_SPLITS)
        return f"it takes more than {most} case splits; with {most}, deductions fill {filled}"
    if decision.is_out_of_work:
        return f"the work budget ran out after deductions filled {filled}"
    return f"deductions up to level {decision.max_level} fill only {filled}"


def _progress(decision: Decision) -> str:
    empty = decision.model.cell_count - len(decision.puzzle.givens)
    left = before_guessing(decision).state.open.bit_count()
    return f"{empty - left} of {empty} empty cell{'s' * (empty != 1)}"
