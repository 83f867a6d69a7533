"""What a player asks a hint for, if not simply the next digit."""

import re
from dataclasses import dataclass

from stepsolver.errors import InvalidInputError
from stepsolver.formats.assembly import check_cell
from stepsolver.formats.text import located, quoted
from stepsolver.puzzle import Cell, Position, Puzzle, parse_cell

_CELL = re.compile(r"\s*+(r[0-9]{1,4}c[0-9]{1,4})\s*+(?:[=:]\s*+([0-9]{1,4})\s*+)?", re.IGNORECASE)


@dataclass(frozen=True)
class Question:
    idea: int | None = None
    """The one idea to tell, from 1."""
    cell: Cell | None = None
    digit: int | None = None
    """With `cell`: why it is not this digit. Without: how to fill that cell."""
    available: bool = False

    @property
    def is_next_digit(self) -> bool:
        return self.cell is None and not self.available

    @property
    def about(self) -> "Question":
        """The same for every idea of one argument."""
        return Question(None, self.cell, self.digit, self.available)


NEXT_DIGIT = Question()


def read_question(
    puzzle: Puzzle,
    position: Position,
    idea: int | str,
    cell: str | None,
    why_not: str | None,
    available: bool,
) -> Question:
    if sum([cell is not None, why_not is not None, available]) > 1:
        raise InvalidInputError("ask one thing at a time: a cell, why not, or what is available")
    if idea != "all" and not re.fullmatch("[1-9][0-9]{0,5}", str(idea)):
        raise InvalidInputError(f"the idea must be a number from 1, or 'all', not {idea!r}")
    number = None if idea == "all" else int(idea)
    if (asked := why_not if cell is None else cell) is None:
        return Question(number, available=available)
    with located("cell" if why_not is None else "why not"):
        match = _CELL.fullmatch(str(asked))
        if not match or (match[2] is None) != (why_not is None):
            example = "r4c5" if why_not is None else "r4c5=6"
            raise InvalidInputError(f"{quoted(str(asked))} should be like {example}")
        target, digit = parse_cell(match[1].lower()), match[2] and int(match[2])
        check_cell(target, puzzle.board)
        if (target in puzzle.givens and not puzzle.fog) or target in position.entries:
            raise InvalidInputError(f"{target} is already filled")
        if isinstance(digit, int) and digit not in puzzle.board.symbols:
            raise InvalidInputError(f"{digit} is not one of this puzzle's digits")
    return Question(number, target, digit if isinstance(digit, int) else None)
