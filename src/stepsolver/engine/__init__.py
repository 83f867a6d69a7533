"""Candidates, the priority loop, steps and traces. Knows no rule kind and no technique."""

from stepsolver.engine.solver import Solver
from stepsolver.engine.start import GIVENS, Granted, opening, supposition
from stepsolver.engine.state import Budget, State
from stepsolver.engine.step import Branch, Level, LevelName, Reason, Step, TechniqueInfo
from stepsolver.engine.technique import Technique
from stepsolver.engine.trace import Trace
from stepsolver.statements import Evidence

__all__ = [
    "GIVENS",
    "Branch",
    "Budget",
    "Evidence",
    "Granted",
    "Level",
    "LevelName",
    "Reason",
    "Solver",
    "State",
    "Step",
    "Technique",
    "TechniqueInfo",
    "Trace",
    "opening",
    "supposition",
]
