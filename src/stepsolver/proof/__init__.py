"""Counts answers and checks steps with CP-SAT, which is loaded on first use."""

from stepsolver.errors import OutOfEffortError
from stepsolver.proof.checking import Failure, check_trace, spare_clues
from stepsolver.proof.cores import Core, smallest_core
from stepsolver.proof.limits import Effort, Searcher, cp_sat
from stepsolver.proof.questions import answers, satisfiable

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
