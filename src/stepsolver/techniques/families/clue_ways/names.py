"""One argument goes by many names, after what cuts a clue's ways down and what they agree on."""

from collections.abc import Callable

from stepsolver.engine import Level
from stepsolver.techniques.fillings import has_parts
from stepsolver.techniques.registry import Find, technique

_MEDIUM = {
    "required-digit": (
        "Required digit",
        "A digit that a clue cannot do without leaves every cell that sees all its places there.",
    ),
    "remaining-combinations": (
        "Remaining combinations",
        "What was found earlier about a clue's cells strikes off some of its combinations.",
    ),
    "confined-digit": (
        "Digit confined to a clue",
        "When a house can only have a digit inside a clue, the clue's combination must include it.",
    ),
    "emptied-cell": (
        "Combination that empties a cell",
        "A clue cannot take all the candidates of a cell that sees it.",
    ),
}
_HARD = {
    "starved-house": (
        "Combination that starves a house",
        "A clue cannot be filled in a way that leaves a house nearby with no place for some digit.",
    ),
    "dead-combination": (
        "Dead combination",
        "Strike off a combination that would break something nearby, even if no candidate goes.",
    ),
    "overlapping-clues": (
        "Two overlapping clues",
        "Two clues that share cells must agree, so one rules out some combinations of the other.",
    ),
    "clashing-clues": (
        "Two clues that see each other",
        "A clue cannot take digits that would leave a clue nearby with no combination.",
    ),
}


def entry(id: str, cost: int) -> tuple[str, str, Level, int, str]:
    name, idea = (_MEDIUM | _HARD)[id]
    return id, name, Level.MEDIUM if id in _MEDIUM else Level.HARD, cost, idea


def named(id: str, cost: int) -> Callable[[Find], Find]:
    return technique(*entry(id, cost), when=has_parts)
