"""Keeps results true when a puzzle was read only in part."""

from dataclasses import replace
from typing import Any, TypeVar

from stepsolver.api.results import Result
from stepsolver.puzzle import Puzzle

R = TypeVar("R", bound=Result)

AS_READ = "Going only by the rules that were read:"
NO_UNIQUENESS = "One answer is not assumed, since the rules that were read may have several."


def is_partial(puzzle: Puzzle) -> bool:
    """An oddity in a field is no reason: the file's own program ignores it too."""
    return puzzle.reading is not None and any(e.why != "noted" for e in puzzle.reading.unread)


def as_read(result: R, puzzle: Puzzle, assume_unique: bool = False) -> R:
    """With the puzzle's warnings, and any verdict limited to the rules that were read.

    A step needs no such words: it follows from more rules too.
    """
    found: Any = result
    changes: dict[str, Any] = {"warnings": [*puzzle.warnings, *result.warnings]}
    if is_partial(puzzle):
        changes["warnings"] += [NO_UNIQUENESS] * assume_unique
        if hasattr(found, "message"):
            message = f"{AS_READ} {found.message}"
            changes |= {"message": message, "_story": replace(found._story, outcome=message)}
        elif getattr(found, "status", "") != "hint":
            changes["text"] = f"{AS_READ} {found.text}"
    return replace(result, **changes)
