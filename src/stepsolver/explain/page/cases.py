"""The cases of a split, each with its own picture."""

from dataclasses import dataclass

from stepsolver.engine import Trace
from stepsolver.explain.pictures import Picture, case_overlay
from stepsolver.explain.pictures.marking import case_letter
from stepsolver.explain.scene import Scene


@dataclass(frozen=True)
class Case:
    label: str
    overlay: str


def cases(picture: Picture, trace: Trace, at: int) -> list[Case]:
    """None, unless the step at `at` is a split."""
    branches, found = trace.steps[at].branches, []
    for n, branch in enumerate(branches):
        name = f"Case {case_letter(n)}:" if len(branches) > 1 else "If"
        supposed = Scene(trace, at).being(branch.variable, branch.mask)
        found.append(Case(f"{name} {supposed}", case_overlay(picture, trace, at, n)))
    return found
