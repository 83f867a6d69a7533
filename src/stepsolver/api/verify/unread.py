"""The setter is not blamed for what was not read."""

from dataclasses import replace

from stepsolver.api.partial import AS_READ, is_partial
from stepsolver.api.verify.deciding import MULTIPLE, NO_GUESS, NO_SOLUTION, UNSUPPORTED
from stepsolver.api.verify.result import Verification
from stepsolver.formats.partial import quote, some
from stepsolver.puzzle import Puzzle


def without_blame(result: Verification, puzzle: Puzzle) -> Verification:
    """Several answers, or none, may be our doing. One answer stands, but needs no mending."""
    if puzzle.reading is None or not is_partial(puzzle) or result.level is None:
        return result
    unread = puzzle.reading.unread
    if any(each.why == "broken" for each in unread):
        result = replace(result, stored_solution_agrees=False)
    if result.verdict not in (MULTIPLE, NO_SOLUTION):
        hedge = "" if result.verdict == NO_GUESS else " What was not read may give a way on."
        message = f"{AS_READ} {result.message}{hedge}"
        return replace(result, message=message, add_givens=None, add_clues=None)
    sentences = [quote(each.sentence) for each in unread if each.sentence and each.why != "broken"]
    others = [
        name for each in unread for name in (each.rules if each.why == "broken" else each.shapes)
    ]
    found = "more than one answer" if result.verdict == MULTIPLE else "no answer"
    message = (
        f"No verdict, since not all of the puzzle was understood. The rules that were read have "
        f"{found}. Left over: {some(sentences, ' ') or some(others) + '.'} "
        "'stepsolver read' shows the reading, and --rules adds to it."
    )
    return Verification(source=result.source, verdict=UNSUPPORTED, message=message)
