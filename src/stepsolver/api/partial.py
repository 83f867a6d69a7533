"""Keeps results true when a puzzle was read only in part. Each is a decorator of a public call."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar

from stepsolver.formats.stored import for_player
from stepsolver.puzzle import Puzzle

P = ParamSpec("P")
R = TypeVar("R")

AS_READ = "Going only by the rules that were read:"
NO_UNIQUENESS = "One answer is not assumed, since the rules that were read may have several."


def is_partial(puzzle: Puzzle) -> bool:
    """An oddity in a field is no reason: the file's own program ignores it too."""
    return puzzle.reading is not None and any(e.why != "noted" for e in puzzle.reading.unread)


def helps_player(call: Callable[P, R]) -> Callable[P, R]:
    """Leaves out what the stored answer breaks, and limits any verdict to the rules that are left.

    A step needs no such words: it follows from more rules too.
    """

    @wraps(call)
    def helped(*args: P.args, **kwargs: P.kwargs) -> R:
        given = args[0] if args else kwargs.get("puzzle")
        if not isinstance(given, Puzzle) or given.reading is None:
            return call(*args, **kwargs)
        bound = signature(call).bind(*args, **kwargs)
        puzzle = bound.arguments["puzzle"] = for_player(given)
        if is_partial(puzzle) and bound.arguments.pop("assume_unique", False):
            warnings = (*puzzle.warnings, NO_UNIQUENESS)
            bound.arguments["puzzle"] = puzzle.model_copy(update={"warnings": warnings})
        result = call(*bound.args, **bound.kwargs)
        return _limited(result) if is_partial(puzzle) else result

    return helped


def _limited(result: Any) -> Any:
    if result.status == "hint":
        return result
    if hasattr(result, "text"):
        return replace(result, text=f"{AS_READ} {result.text}")
    message = f"{AS_READ} {result.message}"
    return replace(result, message=message, _story=replace(result._story, outcome=message))
