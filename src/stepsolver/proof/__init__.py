"""Counts answers and checks steps with CP-SAT, which is loaded on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

from stepsolver.errors import OutOfEffortError
from stepsolver.proof.cores import Core, smallest_core
from stepsolver.proof.limits import Effort, Searcher, cp_sat
from stepsolver.proof.questions import answers, satisfiable

if TYPE_CHECKING:
    from stepsolver.proof.checking import Failure, check_trace, spare_clues

__all__ = [
    "Core",
    "Effort",
    "Failure",
    "OutOfEffortError",
    "Searcher",
    "answers",
    "check_trace",
    "cp_sat",
    "satisfiable",
    "smallest_core",
    "spare_clues",
]


def __getattr__(name: str) -> object:
    """A hint proves nothing, so the checker is imported on first use."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.checking"), name)
