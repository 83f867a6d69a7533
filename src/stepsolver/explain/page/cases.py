"""The cases of a split, each with its own picture."""

from dataclasses import dataclass

from stepsolver.engine import Trace
from stepsolver.explain.english.clauses import clause
from stepsolver.explain.english.paragraph import case_letter
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.pictures import Picture, case_overlay
from stepsolver.statements import cases_of_split
from stepsolver.story.telling import statements_at


@dataclass(frozen=True)
class Case:
    label: str
    overlay: str


def cases(picture: Picture, trace: Trace, at: int) -> list[Case]:
    """None, unless the step at `at` is a split."""
    branches, found = cases_of_split(statements_at(trace, at)), []
    for n, branch in enumerate(branches):
        name = f"Case {case_letter(n)}:" if len(branches) > 1 else "If"
        supposed = clause(branch.claim, Voice(trace.model))
        found.append(Case(f"{name} {supposed}", case_overlay(picture, trace, at, n)))
    return found
