"""What may end a search before it has an answer."""

from dataclasses import dataclass
from time import monotonic

from stepsolver.errors import OutOfTimeError


@dataclass(slots=True)
class Effort:
    """Work that several searches draw on, in CP-SAT's deterministic units of about a second."""

    left: float


def seconds_until(deadline: float) -> float:
    """What is left before a time on the monotonic clock. Raises when nothing is."""
    seconds = deadline - monotonic()
    if seconds <= 0:
        raise OutOfTimeError("the time limit ran out")
    return seconds
