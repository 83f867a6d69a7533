"""The clues that a step can name, and what each hands to techniques: constraints and records."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from stepsolver.puzzle import Cell

HOUSE_KINDS = frozenset({"row", "column", "box", "region"})
FACT = "fact"


class ClueName(NamedTuple):
    """A name in its parts, so that several can be said together: "the cages at r1c1 and r4c4"."""

    noun: str
    preposition: str
    """Empty for a numbered house."""
    place: str
    detail: str = ""

    @property
    def sort(self) -> str:
        """ "23 cage"."""
        return f"{self.detail} {self.noun}" if self.detail else self.noun

    def __str__(self) -> str:
        if not self.preposition:
            return f"{self.noun} {self.place}"
        return f"the {self.sort} {self.preposition} {self.place}"


@dataclass(eq=False, slots=True)
class Clue:
    """A house or a clue as the reader knows it, or a fact that a step found."""

    label: str
    kind: str
    """A rule kind; "row", "column", "box" or "region" for a house; "fact" for a finding."""
    name: str
    """As a setter says it: "the 23 cage at r4c4", "row 5"."""
    cells: tuple[Cell, ...] = ()
    declaration: str = ""
    """The label of the declaration that it came from."""
    rule: object = field(default=None, repr=False)
    """Its `Rule`, if that binds as written and on plain digits: not under `not`, a test or a value
    modifier. Only then may a kind's own tricks be used."""
    naming: ClueName | None = field(default=None, repr=False)
    constraints: "list[Constraint]" = field(default_factory=list, repr=False)
    records: "list[ClueRecord]" = field(default_factory=list, repr=False)
    variables: tuple[int, ...] = field(default=(), repr=False)

    @property
    def is_house(self) -> bool:
        return self.kind in HOUSE_KINDS

    @property
    def is_finding(self) -> bool:
        return self.kind == FACT


FINDING = Clue("", FACT, "")
"""The clue of every finding. Sentences state a finding instead of naming it."""

Codes = Sequence[int] | Mapping[int, int]


@dataclass(eq=False, slots=True)
class Constraint:
    clue: Clue
    variables: tuple[int, ...]
    says: str = field(default="", kw_only=True)
    """The demand as a clause, with {0}, {1}… for its variables: "{0} and {1} differ by 1"."""
    bookkeeping: bool = field(default=False, kw_only=True)
    """Bookkeeping that no person pencils in. Proofs read it; only its kind's own tricks cite it."""

    def accepts(self, codes: Codes) -> bool:
        raise NotImplementedError


@dataclass(eq=False, slots=True)
class ClueRecord:
    """What a kind tells its techniques about one clue: a ladder of rising cells, a span between
    crusts. A subclass holds the constraints that say it, under names of their own."""

    clue: Clue
    variables: tuple[int, ...]
    """A technique looks again when one of these changes."""
    says: str = field(default="", kw_only=True)
    """The rule as a clause, with {clue} for the clue's name: "digits rise along {clue}"."""
