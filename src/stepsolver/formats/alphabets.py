"""What the marks of a pasted grid stand for: numbers, letters or blanks."""

from collections.abc import Sequence
from typing import NamedTuple

from stepsolver.errors import InvalidInputError
from stepsolver.formats.grids import BLANKS


class Alphabet(NamedTuple):
    lowest: int
    """1, or 0 for a grid written from 0 to F."""
    letter_a: int

    def number(self, mark: str) -> int | None:
        if mark in BLANKS:
            return None
        if not mark.isdigit():
            return self.letter_a + ord(mark.lower()) - ord("a")
        return None if int(mark) < self.lowest else int(mark)

    def warnings(self, marks: Sequence[str]) -> tuple[str, ...]:
        if not any(mark.isalpha() and mark not in BLANKS for mark in set(marks)):
            return ()
        return (f"Letters are shown as numbers: A is {self.letter_a}, B is {self.letter_a + 1}.",)


def letter_a(marks: Sequence[str]) -> int:
    """Letters follow 9, unless the grid has no digits of its own."""
    return 10 if any(mark.isdigit() and int(mark) for mark in marks) else 1


def alphabet_of(marks: Sequence[str], size: int) -> Alphabet:
    from_one = Alphabet(1, letter_a(marks))
    zeros = marks.count("0")
    if not 0 < zeros <= size or size in map(from_one.number, marks):
        return from_one
    # There are few zeros and no highest digit, so the digits may run from 0.
    if size > 9:
        return Alphabet(0, 10)
    if any(mark in BLANKS for mark in marks):
        cause = f"cannot tell if 0 is a blank, or if the digits run from 0 to {size - 1}"
        raise InvalidInputError(f"{cause}: use one mark for all blanks, and digits from 1")
    return from_one
