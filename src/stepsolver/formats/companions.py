"""The grids that come with a puzzle's own: a player's digits, their marks, and the answer."""

import re

from stepsolver.errors import InvalidInputError
from stepsolver.formats.alphabets import alphabet_of
from stepsolver.formats.filling import candidates_of, digits_of, grid_marks
from stepsolver.formats.finding import Grid, several
from stepsolver.formats.grids import BLANKS, Line
from stepsolver.formats.progress import with_progress, written_in
from stepsolver.formats.text import located
from stepsolver.puzzle import Position, Puzzle

_ANSWER_WORDS = "solution|answer|solved"
LABEL = re.compile(
    rf"\W*+(?:{_ANSWER_WORDS}|puzzle|givens|state|progress|candidates|pencil ?marks)\W*+",
    re.IGNORECASE,
)
ANSWER_LABEL = re.compile(rf"\W*+(?:the )?(?:{_ANSWER_WORDS})\b(?![,;\t]\D)", re.IGNORECASE)


def givens_first(grids: list[Grid], lines: list[Line]) -> list[Grid]:
    """An answer may stand before its puzzle. One that stands alone is no puzzle."""
    if not _is_full(grids[0]):
        return grids
    if len(grids) == 1 and _is_called_answer(grids[0], lines) and len(lines) > _span(grids[0]) + 1:
        cause = "the only grid here is an answer, and the puzzle is in no form that is read"
        raise InvalidInputError(cause, line=grids[0].lines[0].number)
    return sorted(grids, key=_is_full)


def _span(grid: Grid) -> int:
    return grid.lines[-1].number - grid.lines[0].number + 1


def _is_full(grid: Grid) -> bool:
    if any(mark in BLANKS for mark in grid.marks) or _is_pencilled(grid):
        return False
    size = round(len(grid.marks) ** 0.5)
    return None not in map(alphabet_of(grid.marks, size).number, grid.marks)


def _is_pencilled(grid: Grid) -> bool:
    return len(grid.marks) <= 81 and any(m.isdigit() and int(m) > 9 for m in grid.marks)


def _is_called_answer(grid: Grid, lines: list[Line]) -> bool:
    at = lines.index(grid.lines[0])
    above = [line for line in lines[max(0, at - 2) : at] if LABEL.fullmatch(line.text)]
    return any(ANSWER_LABEL.match(line.text) for line in (*above[-1:], lines[at]))


def with_companions(puzzle: Puzzle, first: Grid, others: list[Grid], lines: list[Line]) -> Puzzle:
    """A further grid belongs to the puzzle if it keeps the givens, or is called its answer."""
    if not others:
        return puzzle
    board, position = puzzle.board, Position.model_construct()
    for grid in others:
        is_beside = grid.lines[0] == first.lines[0]
        if len(grid.marks) != len(first.marks):
            raise _another_puzzle(first, others, grid)
        candidates = (
            candidates_of(grid.marks, board)
            if _is_pencilled(grid)
            else {cell: frozenset([d]) for cell, d in digits_of(grid.marks, board).items()}
        )
        keeps_givens = all(d in candidates.get(cell, ()) for cell, d in puzzle.givens.items())
        is_twin = grid.marks == first.marks and grid.is_one_line == first.is_one_line
        if _is_full(grid) and (is_beside or _is_called_answer(grid, lines)):
            puzzle = _with_answer(puzzle, grid.marks)
        elif not keeps_givens or (is_twin and not any(map(_is_pencilled, others))):
            if not is_beside:  # beside a puzzle, lists often give it in a standard orientation
                raise _another_puzzle(first, others, grid)
        elif _is_full(grid):
            puzzle = _with_answer(puzzle, grid.marks)
        elif not _is_pencilled(grid):
            position = position.model_copy(update={"entries": digits_of(grid.marks, board)})
        else:
            entries = position.entries or written_in(puzzle, candidates)
            position = Position(entries=entries, marks=candidates)
    return with_progress(puzzle, position)


def _with_answer(puzzle: Puzzle, marks: list[str]) -> Puzzle:
    return puzzle.model_copy(update={"stored_solution": digits_of(marks, puzzle.board)})


def _another_puzzle(first: Grid, others: list[Grid], grid: Grid) -> InvalidInputError:
    if first.is_one_line and grid.is_one_line:
        return several(len({each.lines[0] for each in (first, *others)}))
    cause = "a second grid starts here, which is neither an answer nor progress in the first"
    return InvalidInputError(f"{cause}; keep one grid to a file", line=grid.lines[0].number)


def with_sections(puzzle: Puzzle, sections: dict[str, list[Line]]) -> Puzzle:
    """What an `.sdk` file holds under [State], [PencilMarks] and [Solution]."""
    grids = {}
    for name in sections.keys() & {"state", "pencilmarks", "solution"}:
        if any(re.search("[1-9]", line.text) for line in sections[name]):
            with located(line=sections[name][0].number):
                grids[name] = grid_marks(sections[name], puzzle.board)
    if "solution" in grids:
        puzzle = _with_answer(puzzle, grids.pop("solution"))
    if not grids:
        return puzzle
    entries = digits_of(grids["state"], puzzle.board) if "state" in grids else {}
    marks = candidates_of(grids["pencilmarks"], puzzle.board) if "pencilmarks" in grids else {}
    return with_progress(puzzle, Position(entries=entries, marks=marks))
