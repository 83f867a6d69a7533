"""What `verify` returns."""

from dataclasses import dataclass, field
from typing import Literal

from stepsolver.api.results import NOT_JSON, OMIT_NONE, Result, Rows
from stepsolver.api.verify.deciding import Verdict
from stepsolver.api.walkthrough import Unproved
from stepsolver.engine import LevelName, Trace
from stepsolver.explain.steps import ExplainedStep, Placement, cells_at
from stepsolver.explain.telling import step_text
from stepsolver.puzzle import Puzzle


@dataclass(frozen=True)
class KeyStep:
    """One step, told apart from its walkthrough."""

    technique: str
    name: str
    level: LevelName
    cells: list[str]
    inferences: int
    text: str


def key_step(trace: Trace, at: int) -> KeyStep:
    step = trace.steps[at]
    cells, info, text = cells_at(trace, at), step.technique, step_text(trace, at)
    return KeyStep(info.id, info.name, info.level.label, cells, step.inferences, text)


@dataclass(frozen=True)
class NamedRule:
    label: str
    name: str


@dataclass(frozen=True)
class Clash:
    """Rules and givens that no grid meets together."""

    rules: list[NamedRule]
    givens: list[Placement]
    minimal: bool
    steps: list[ExplainedStep] | None
    """The deductions that show it, when they are short."""
    conclusion: str


@dataclass(frozen=True)
class Stall:
    """The position in which short arguments stop."""

    grid: Rows
    candidates: dict[str, list[int]]


@dataclass(frozen=True)
class Offer:
    """Clues to add together. The puzzle has been tried with them."""

    rules: str
    """As `--rules` takes them."""
    names: list[str]
    cells: list[str]
    effect: Literal["unique", "no-guess"]


@dataclass(frozen=True)
class LooseArea:
    cells: list[str]
    text: str


@dataclass(frozen=True)
class Redundant:
    """Each of these can go, alone, and leave the verdict and the answer as they are."""

    rules: list[NamedRule]
    givens: list[Placement]


@dataclass(frozen=True, kw_only=True)
class FirstPeek:
    """The position in which nothing visible leads on, and the covered clues that do."""

    grid: Rows
    candidates: dict[str, list[int]]
    fogged: list[str]
    needs: list[NamedRule]
    step: KeyStep
    proved: bool
    """A search has shown that no digit follows from what is visible, by any argument."""


@dataclass(frozen=True, kw_only=True)
class Fairness:
    fair: bool
    """No step peeks."""
    finished: bool
    """What is visible leads all the way to a full grid."""
    level: str
    """Of the steps that go by what is visible."""
    message: str
    first_peek: FirstPeek | None = field(default=None, metadata=OMIT_NONE)


@dataclass(frozen=True, kw_only=True)
class Verification(Result):
    """The fields after `message` are None, and absent from the JSON, where they do not apply."""

    source: str
    verdict: Verdict
    level: LevelName | None = None
    steps: int | None = None
    splits: int | None = None
    solution: Rows | None = None
    seconds: float = 0.0
    message: str

    title: str | None = field(default=None, metadata=OMIT_NONE)
    setter: str | None = field(default=None, metadata=OMIT_NONE)
    solutions: list[Rows] | None = field(default=None, metadata=OMIT_NONE)
    differing: list[str] | None = field(default=None, metadata=OMIT_NONE)
    stall: Stall | None = field(default=None, metadata=OMIT_NONE)
    next_step: KeyStep | None = field(default=None, metadata=OMIT_NONE)
    add_givens: list[Placement] | None = field(default=None, metadata=OMIT_NONE)
    add_clues: list[Offer] | None = field(default=None, metadata=OMIT_NONE)
    loose_area: LooseArea | None = field(default=None, metadata=OMIT_NONE)
    clash: Clash | None = field(default=None, metadata=OMIT_NONE)
    difficulty: float | None = field(default=None, metadata=OMIT_NONE)
    hardest_step: KeyStep | None = field(default=None, metadata=OMIT_NONE)
    techniques: dict[str, int] | None = field(default=None, metadata=OMIT_NONE)
    redundant: Redundant | None = field(default=None, metadata=OMIT_NONE)
    stored_solution_agrees: bool | None = field(default=None, metadata=OMIT_NONE)
    out_of_work: bool | None = field(default=None, metadata=OMIT_NONE)
    proved: bool | None = field(default=None, metadata=OMIT_NONE)
    unproved: list[Unproved] | None = field(default=None, metadata=OMIT_NONE)
    fog: Fairness | None = field(default=None, metadata=OMIT_NONE)
    _puzzle: Puzzle | None = field(default=None, metadata=NOT_JSON, repr=False, compare=False)
