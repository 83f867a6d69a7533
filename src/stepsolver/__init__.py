"""Solves Bosanowa and variant Sudoku as a person does, and explains every step."""

from importlib import import_module
from typing import TYPE_CHECKING

from stepsolver.errors import InvalidInputError, StepsolverError, UnsupportedError

if TYPE_CHECKING:
    from stepsolver.api.check import check
    from stepsolver.api.hint import hint
    from stepsolver.api.read import read
    from stepsolver.api.verify import verify
    from stepsolver.api.walkthrough import walkthrough
    from stepsolver.formats import dumps, load, loads
    from stepsolver.formats.openrules.functions import define_rule
    from stepsolver.puzzle import Puzzle

__all__ = [
    "InvalidInputError",
    "Puzzle",
    "StepsolverError",
    "UnsupportedError",
    "check",
    "define_rule",
    "dumps",
    "hint",
    "load",
    "loads",
    "read",
    "verify",
    "walkthrough",
]

# Imported on first use, so that each command pays only for what it needs.
_HOMES = {
    "Puzzle": "puzzle",
    "check": "api.check",
    "define_rule": "formats.openrules.functions",
    "dumps": "formats",
    "hint": "api.hint",
    "load": "formats",
    "loads": "formats",
    "read": "api.read",
    "verify": "api.verify",
    "walkthrough": "api.walkthrough",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return found


def __dir__() -> list[str]:
    return __all__
