"""What a person pencils in, and the clues that a step can name."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from stepsolver.puzzle import Cell

if TYPE_CHECKING:
    from stepsolver.constraints.primitives import Constraint

Number = int | Fraction


@dataclass(frozen=True, slots=True)
class Variable:
    """A cell's digit, a gap, a line's total, a cell's shading.

    Its candidates are codes: ints from 0 up, held as the bits of `domain`. A code is its own
    number unless `numbers` says otherwise, and is spoken as that number unless `labels` does.
    """

    name: str
    """Reads as the subject of "is": "r1c1", "the gap between r1c1 and r1c2"."""
    domain: int
    role: str
    """ "digit" for a cell's own digit; else "gap", "total", "value", "shade", "case" and so on."""
    cells: tuple[Cell, ...] = ()
    """Where to look for it."""
    labels: tuple[str, ...] | None = None
    """By code, words that follow "is" and "is not": ("unshaded", "shaded")."""
    numbers: tuple[Number, ...] | None = None
    structure: bool = False
    """Part of the hidden structure that a walkthrough ends by showing."""

    def number(self, code: int) -> Number:
        return code if self.numbers is None else self.numbers[code]

    def label(self, code: int) -> str:
        return str(self.number(code)) if self.labels is None else self.labels[code]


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
    constraints: "list[Constraint]" = field(default_factory=list, repr=False)
    variables: tuple[int, ...] = field(default=(), repr=False)


HOUSE_KINDS = frozenset({"row", "column", "box", "region"})
FACT = "fact"
