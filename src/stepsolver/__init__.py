"""Solves Bosanowa and variant Sudoku as a person does, and explains every step."""

from importlib import import_module
from typing import TYPE_CHECKING

from stepsolver.errors import (
    CancelledError,
    InvalidInputError,
    OutOfTimeError,
    StepsolverError,
    UnsupportedError,
)

if TYPE_CHECKING:
    from stepsolver.api.candidates import Candidates, candidates
    from stepsolver.api.check import Check, CheckStatus
    from stepsolver.api.hint import Detail, Hint, HintStatus
    from stepsolver.api.read import Read, read
    from stepsolver.api.session import Session, check, hint, walkthrough
    from stepsolver.api.verify import Verdict, Verification, verify
    from stepsolver.api.walkthrough import Walkthrough, WalkthroughStatus
    from stepsolver.engine import LevelName
    from stepsolver.explain.ideas import Idea
    from stepsolver.explain.steps import ExplainedStep, Placement
    from stepsolver.formats import dumps, load, loads
    from stepsolver.formats.openrules.functions import define_rule
    from stepsolver.puzzle import Puzzle

__all__ = [
    "CancelledError",
    "Candidates",
    "Check",
    "CheckStatus",
    "Detail",
    "ExplainedStep",
    "Hint",
    "HintStatus",
    "Idea",
    "InvalidInputError",
    "LevelName",
    "OutOfTimeError",
    "Placement",
    "Puzzle",
    "Read",
    "Session",
    "StepsolverError",
    "UnsupportedError",
    "Verdict",
    "Verification",
    "Walkthrough",
    "WalkthroughStatus",
    "candidates",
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
_NAMES = {
    "api.candidates": ("Candidates", "candidates"),
    "api.check": ("Check", "CheckStatus"),
    "api.hint": ("Detail", "Hint", "HintStatus"),
    "api.read": ("Read", "read"),
    "api.session": ("Session", "check", "hint", "walkthrough"),
    "api.verify": ("Verdict", "Verification", "verify"),
    "api.walkthrough": ("Walkthrough", "WalkthroughStatus"),
    "engine": ("LevelName",),
    "explain.ideas": ("Idea",),
    "explain.steps": ("ExplainedStep", "Placement"),
    "formats": ("dumps", "load", "loads"),
    "formats.openrules.functions": ("define_rule",),
    "puzzle": ("Puzzle",),
}
_HOMES = {name: home for home, names in _NAMES.items() for name in names}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return found


def __dir__() -> list[str]:
    return __all__
