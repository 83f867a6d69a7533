"""A step is data: what it concludes, and a reason that can say what that rests on."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal, NamedTuple, Protocol, get_args

from stepsolver.constraints import ClueRecord, Constraint, Model
from stepsolver.statements import Argument, Effect, Evidence, Reader, Statement

Site = Constraint | ClueRecord
"""Where a technique looks."""

LevelName = Literal["basic", "medium", "hard", "expert", "trial"]
_LEVEL_NAMES: tuple[LevelName, ...] = get_args(LevelName)


class Level(IntEnum):
    BASIC = 0
    MEDIUM = 1
    HARD = 2
    EXPERT = 3
    TRIAL = 4

    @property
    def label(self) -> LevelName:
        return _LEVEL_NAMES[self]

    def __str__(self) -> str:
        return self.label


@dataclass(frozen=True, slots=True)
class TechniqueInfo:
    id: str
    name: str
    level: Level
    cost: int
    """Orders the techniques of a level, from 0 to 99: the lower is tried first."""
    idea: str
    """One sentence that gives the idea and spoils nothing."""


class Reason:
    """Why a step holds: a typed record of the bound, the combinations or the chain.

    Both methods are called only on demand, and read the position from `step.before`. Trimming may
    have dropped some removals or facts, and then less should be said. A subclass gives `argue`,
    and also `evidence` if it has to search for its premises or is asked for them in a hot loop.
    """

    __slots__ = ()

    def argue(self, step: "Step", say: Argument) -> None:
        """State the argument. Evidence that it leaves unsaid is put before its first inference."""
        say.conclude()

    def evidence(self, step: "Step", model: Model) -> Evidence:
        """What this step's conclusion needs: by default, what its argument cites."""
        say = Argument(model, step.before, step.effect, Evidence())
        self.argue(step, say)
        return say.cited

    def length(self) -> int:
        """The links of a chain."""
        return 1


class Branch(NamedTuple):
    """Suppose that `variable` is one of `mask`: these steps follow, in order."""

    variable: int
    mask: int
    steps: tuple["Step", ...]


class Finder(Protocol):
    """A technique, as far as a step needs to know it."""

    @property
    def info(self) -> TechniqueInfo: ...

    @property
    def find(self) -> "Callable[[Any, Any], Step | None]": ...


@dataclass(eq=False, slots=True)
class Step:
    """A technique gives the reason and the conclusion; the engine fills in the rest."""

    reason: Reason
    removed: tuple[tuple[int, int], ...] = ()
    """(variable, mask of candidates that it had and loses)."""
    placed: tuple[tuple[int, int], ...] = ()
    """(cell, digit). The cell loses its other candidates, and the cells it sees lose the digit."""
    facts: tuple[Constraint, ...] = ()
    """Findings that later steps may cite, as they cite a clue's constraints."""
    broken: bool = False
    """The evidence cannot hold together, so the position has no answer."""
    branches: tuple[Branch, ...] = ()
    """The cases of a split."""
    technique: TechniqueInfo = None  # type: ignore[assignment]
    """Set by the engine, unless the step names a more exact technique of the same level."""
    before: tuple[int, ...] = ()
    """Every variable's candidates when the step was found."""
    settled: Evidence | None = None
    covered: tuple[tuple[int, int], ...] = ()
    """If set, `removed` with candidates added that were gone already, but that this argument also
    rules out. Later steps then rest on this one, and trimming can drop weaker ones before it."""
    found_at: tuple[Finder, Site] | None = None
    """For a technique that is tied to a constraint or clue: which, to look there again."""
    moved: bool = False
    """It stands in another trace than it was found in, where only its evidence is known to hold."""
    reader: Reader | None = None
    """Once it has its place in a story: what the reader knows on coming to it."""
    argued: Evidence | None = None
    """Then also its evidence as it was found, without what is only recalled for the reader."""
    stated: tuple[Statement, ...] | None = None

    def statements(self, model: Model) -> tuple[Statement, ...]:
        """The argument. The words, the picture, the JSON and the proof are all read from it."""
        if self.stated is None:
            say = Argument(model, self.before, self.effect, self.evidence(model))
            self.reason.argue(self, say)
            self.stated = say.finished()
            if self.reader:
                self.stated, _ = self.reader.copy().hear(self.stated)
        return self.stated

    @property
    def effect(self) -> Effect:
        return Effect(self.removed, self.placed, self.facts, self.broken)

    def evidence(self, model: Model) -> Evidence:
        if self.settled is None:
            found = self.reason.evidence(self, model)
            absent, domains, before = {}, model.domains, self.before
            for v, mask in found.absent.items():
                if mask := mask & domains[v]:
                    # A filled cell is cited by its digit: that is what the reader sees there.
                    filled = v < model.cell_count and before[v].bit_count() == 1
                    absent[v] = mask | domains[v] & ~before[v] if filled else mask
            self.settled = Evidence(found.constraints, absent)
        return self.settled

    @property
    def changed(self) -> tuple[int, ...]:
        return tuple([v for v, _ in self.placed + self.removed])

    @property
    def inferences(self) -> int:
        """The links of a chain, or the inferences that a split shows."""
        shown = sum([step.inferences for branch in self.branches for step in branch.steps])
        return shown or self.reason.length()

    def narrowed(
        self, removed: tuple[tuple[int, int], ...], facts: tuple[Constraint, ...]
    ) -> "Step":
        """The same argument, for only part of its conclusion."""
        if removed == self.removed and facts == self.facts:
            return self
        return Step(
            self.reason,
            removed,
            self.placed,
            facts,
            self.broken,
            self.branches,
            self.technique,
            self.before,
            found_at=self.found_at,
            moved=self.moved,
        )
