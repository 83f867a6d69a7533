"""What every search takes and gives, whichever program runs it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol


@dataclass(slots=True)
class Effort:
    """Work that several searches draw on, in CP-SAT's deterministic units of about a second."""

    left: float


class Searching(Protocol):
    def find(self) -> dict[int, int] | None:
        """A code for every variable, or None if there is no such filling."""

    def exclude(self, variables: Sequence[int], codes: Mapping[int, int]) -> None:
        """From now on, find only fillings that differ from this one on the variables."""


Searcher = Callable[..., Searching]
"""Begins a search, from the arguments of `search.Search`."""


def cp_sat(*question: Any, **manner: Any) -> Searching:
    """OR-Tools takes longer to load than most solves do, so it waits until here."""
    from stepsolver.proof.search import Search

    return Search(*question, **manner)
