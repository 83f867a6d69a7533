"""Holds an answer that came with the file against ours."""

from stepsolver.api.check import broken_rules
from stepsolver.api.verify.deciding import Decision
from stepsolver.explain.english.words import listing
from stepsolver.solving.policy import Digits

MOST_NAMED = 6


def disagreement(decision: Decision) -> str:
    """A sentence on what is wrong with the stored answer. Empty if nothing is."""
    puzzle, cells = decision.puzzle, decision.model.board.cells
    stored = puzzle.stored_solution or {}
    if len(decision.answers) == 1:
        ours = dict(zip(cells, decision.answers[0], strict=True))
        wrong = _some([str(c) for c in cells if stored.get(c, ours[c]) != ours[c]])
        return wrong and f"The stored answer differs from the puzzle's only answer at {wrong}."
    if wrong := _some(
        [str(c) for c, digit in puzzle.givens.items() if stored.get(c, digit) != digit]
    ):
        return f"The stored answer differs from the givens at {wrong}."
    if wrong := _some([str(c) for c, digit in stored.items() if digit not in puzzle.board.symbols]):
        return f"The stored answer has a digit that the board lacks at {wrong}."
    broken = broken_rules(decision.model, stored)
    wrong = _some([rule.name for rule in broken])
    return wrong and f"The stored answer breaks {wrong}."


def stored_digits(decision: Decision) -> Digits | None:
    """The stored answer, if it fills the board."""
    stored, cells = decision.puzzle.stored_solution or {}, decision.model.board.cells
    return tuple(stored[cell] for cell in cells) if all(cell in stored for cell in cells) else None


def _some(names: list[str]) -> str:
    if len(names) > MOST_NAMED:
        names = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} more"]
    return listing(names) if names else ""
