"""What a person pencils in."""

from dataclasses import dataclass
from fractions import Fraction

from stepsolver.puzzle import Cell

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
