"""A step is data: what it concludes, and a reason that can say what that rests on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from stepsolver.constraints import Clue, Constraint, Model

if TYPE_CHECKING:
    from stepsolver.engine.technique import Technique


class Level(IntEnum):
    BASIC = 0
    MEDIUM = 1
    HARD = 2
    EXPERT = 3
    TRIAL = 4

    def __str__(self) -> str:
        return self._name_.lower()


@dataclass(frozen=True, slots=True)
class TechniqueInfo:
    id: str
    name: str
    level: Level
    cost: int
    """Orders the techniques of a level, from 0 to 99: the lower is tried first."""
    idea: str
    """One sentence that gives the idea and spoils nothing."""


@dataclass(slots=True)
class Evidence:
    """All that a step rests on. These alone must force its conclusion."""

    constraints: list[Constraint] = field(default_factory=list)
    """Clues' constraints, and facts that earlier steps concluded."""
    absent: dict[int, int] = field(default_factory=dict)
    """By variable, the candidates that the argument needs to be gone already."""
    swap: dict[int, int] = field(default_factory=dict)
    """An appeal to uniqueness: were each of these cells one of its two digits, swapping them all
    would give a second answer."""

    def cite(self, *constraints: Constraint) -> "Evidence":
        self.constraints.extend(c for c in dict.fromkeys(constraints) if c not in self.constraints)
        return self

    def lacks(self, variable: int, mask: int) -> "Evidence":
        """The variable is known not to be any of `mask`. Bits outside its domain are ignored."""
        if mask:
            self.absent[variable] = self.absent.get(variable, 0) | mask
        return self

    def within(self, variable: int, mask: int) -> "Evidence":
        """The variable is known to be one of `mask`."""
        return self.lacks(variable, ~mask)

    def candidates_of(self, variables: Iterable[int], masks: Sequence[int]) -> "Evidence":
        """The variables are known to have just the candidates in `masks`."""
        for variable in variables:
            self.lacks(variable, ~masks[variable])
        return self

    def covers(self, other: "Evidence") -> bool:
        """The other evidence needs nothing that this does not."""
        return all(c in self.constraints for c in other.constraints) and not any(
            absent & ~self.absent.get(v, 0) for v, absent in other.absent.items()
        )

    def known(self, model: Model, variable: int) -> int:
        """The candidates that the argument allows for. Sentences state these and no others."""
        return model.domains[variable] & ~self.absent.get(variable, 0)


class Reason:
    """Why a step holds: a typed record of the bound, the combinations or the chain."""

    __slots__ = ()

    def evidence(self, step: "Step", model: Model) -> Evidence:
        """What this step's conclusion needs, given `step.before`.

        Called only on demand. Trimming may have dropped some removals or facts, and then less
        should be cited.
        """
        raise NotImplementedError

    def focus(self, step: "Step", model: Model) -> Iterable[int]:
        """The variables to look at. By default, those that the step needs or changes."""
        return (*step.evidence(model).absent, *step.changed)

    def links(self) -> Sequence["Link"]:
        """For a chain, its links in order, to be counted and drawn."""
        return ()


class Link(NamedTuple):
    """Joins two statements, each "one of these variables takes this code"."""

    start: tuple[tuple[int, ...], int]
    end: tuple[tuple[int, ...], int]
    strong: bool
    masks: tuple[int, int] = (0, 0)
    """If not 0, all the codes of each statement: a clue can leave a cell "4 or 6"."""


class Branch(NamedTuple):
    """Suppose that `variable` is one of `mask`: these steps follow, in order."""

    variable: int
    mask: int
    steps: tuple["Step", ...]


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
    found_at: "tuple[Technique, Constraint | Clue] | None" = None
    """For a technique that is tied to a constraint or clue: which, to look there again."""
    moved: bool = False
    """It stands in another trace than it was found in, where only its evidence is known to hold."""

    def evidence(self, model: Model) -> Evidence:
        if self.settled is None:
            found = self.reason.evidence(self, model)
            absent, domains, before = {}, model.domains, self.before
            for v, mask in found.absent.items():
                if mask := mask & domains[v]:
                    # A filled cell is cited by its digit: that is what the reader sees there.
                    filled = v < model.cell_count and before[v].bit_count() == 1
                    absent[v] = mask | domains[v] & ~before[v] if filled else mask
            self.settled = Evidence(found.constraints, absent, found.swap)
        return self.settled

    @property
    def changed(self) -> tuple[int, ...]:
        return tuple([v for v, _ in self.placed + self.removed])

    @property
    def inferences(self) -> int:
        """The links of a chain, or the inferences that a split shows."""
        shown = sum([step.inferences for branch in self.branches for step in branch.steps])
        return shown or len(self.reason.links()) or 1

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
