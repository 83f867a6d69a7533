"""A player's position that was saved with its puzzle."""

from collections.abc import Iterable, Mapping

from stepsolver.errors import InvalidInputError
from stepsolver.formats.assembly import check_digits
from stepsolver.formats.houses import split_houses
from stepsolver.puzzle import Cell, Position, Puzzle

Marked = Mapping[Cell, frozenset[int]]


def with_progress(puzzle: Puzzle, position: Position) -> Puzzle:
    """Programs keep a cell's marks under its digit. Those are left out, as are the givens."""
    check_entries(puzzle, position.entries)
    for marked in (position.marks, position.corner):
        check_marks(puzzle, marked)
    position = on_empty_cells(puzzle, position)
    marked_cells = position.marks.keys() | position.corner.keys()
    parts = [_counted(len(position.entries), "digit")] * bool(position.entries)
    parts += [f"marks in {_counted(len(marked_cells), 'cell')}"] * bool(marked_cells)
    if not parts:
        return puzzle
    warning = (
        f"A player's position came with the puzzle: {', and '.join(parts)}. "
        "Hints start from it, unless you give entries of your own."
    )
    return puzzle.model_copy(update={"position": position, "warnings": (*puzzle.warnings, warning)})


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def givens_in_sight(puzzle: Puzzle) -> Mapping[Cell, int]:
    """At the start. A complaint about any other would give it away."""
    fog = puzzle.fog
    return {c: d for c, d in puzzle.givens.items() if c in fog.lit} if fog else puzzle.givens


def on_empty_cells(puzzle: Puzzle, position: Position) -> Position:
    """In fog, a digit that is typed over a given stays: it is known, and it brings light."""
    filled = position.entries.keys() | givens_in_sight(puzzle).keys()
    return Position.model_construct(
        entries={
            cell: d
            for cell, d in position.entries.items()
            if puzzle.fog or cell not in puzzle.givens
        },
        marks={cell: each for cell, each in position.marks.items() if each and cell not in filled},
        corner={c: each for c, each in position.corner.items() if each and c not in filled},
    )


def check_entries(puzzle: Puzzle, entries: Mapping[Cell, int]) -> None:
    check_digits(entries, puzzle.board)
    for cell, digit in entries.items():
        check_given(puzzle, cell, [digit])


def check_marks(puzzle: Puzzle, marks: Marked) -> None:
    for cell, digits in marks.items():
        for digit in sorted(digits):
            check_digits({cell: digit}, puzzle.board)


def check_given(puzzle: Puzzle, cell: Cell, digits: Iterable[int]) -> None:
    if cell in givens_in_sight(puzzle) and puzzle.givens[cell] not in digits:
        typed = " or ".join(map(str, sorted(digits)))
        raise InvalidInputError(
            f"{cell} is given as {puzzle.givens[cell]}, so it cannot be {typed}"
        )


def written_in(puzzle: Puzzle, candidates: Marked) -> dict[Cell, int]:
    """In a grid of candidates, the lone ones that are digits and not marks.

    The two look alike, but writing a digit in takes it out of the cells that see it.
    """
    lone = {cell: min(digits) for cell, digits in candidates.items() if len(digits) == 1}
    for house in split_houses(puzzle)[0]:
        for cell in house & lone.keys():
            if any(lone[cell] in candidates.get(other, ()) for other in house - {cell}):
                del lone[cell]
    return lone
