"""What earlier suppositions teach about which to make next. It never decides what is true."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from math import log2

from stepsolver.constraints import Model
from stepsolver.techniques.families.splits.cases import Case, Fork
from stepsolver.techniques.families.splits.cutting import Proof

_SMALL_GAIN = 160
_ONE = 1 << 10
"""The blame for one contradiction. Ints keep the order the same on every machine."""


@cache
def _doubt(candidates: int) -> int:
    return round(10 * log2(candidates or 1))


def doubt(masks: Iterable[int]) -> int:
    """How much is still open, in tenths of a bit."""
    return sum(map(_doubt, map(int.bit_count, masks)))


@dataclass(slots=True)
class Lessons:
    failed: set[Case] = field(default_factory=set)
    """Suppositions that broke. They are tried first."""
    gains: dict[Case, int] = field(default_factory=dict)
    """The doubt that each supposition settled when it was last followed without breaking."""
    blamed: dict[int, int] = field(default_factory=dict)
    """By variable, its part in recent contradictions."""
    fillings: list[list[int]] = field(default_factory=list)
    """Where nested trials filled the grid without breaking anything."""
    first_trial: int | None = None
    """Where the count of work stood when trials began."""

    def within(self) -> "Lessons":
        """For use under a supposition, where gains are not what they are outside."""
        return Lessons(gains=dict(self.gains), blamed=self.blamed)

    def is_possible(self, case: Case) -> bool:
        """It led to a full grid, so there is no point in trying to refute it."""
        return any(masks[case[0]] & case[1] for masks in self.fillings)

    def blame(self, proof: Proof, model: Model) -> None:
        blamed = self.blamed
        for v, share in blamed.items():
            blamed[v] = share * 19 // 20
        for v in {v for step in proof.steps for v in step.evidence(model).absent}:
            blamed[v] = blamed.get(v, 0) + _ONE

    def outlook(self, fork: Fork) -> int:
        """A guess at the work of going through a fork's cases: the less they settle, the more."""
        return sum((1 << 60) // (_SMALL_GAIN + self.gains.get(c, 0)) ** 3 for c in fork.cases)

    def urgency(self, fork: Fork) -> int:
        """Least for a fork with a good outlook, where contradictions have been arising."""
        blame = sum(self.blamed.get(v, 0) for v, _ in fork.cases) // len(fork.cases)
        return self.outlook(fork) // (_ONE + blame)
