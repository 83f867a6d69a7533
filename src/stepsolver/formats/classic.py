"""A classic Sudoku as people paste it: on one line or in rows, perhaps with pencil marks."""

import re
from collections.abc import Sequence
from math import isqrt

from stepsolver.errors import InvalidInputError
from stepsolver.formats import limits
from stepsolver.formats.alphabets import Alphabet, alphabet_of
from stepsolver.formats.assembly import check_digits, checked, declare
from stepsolver.formats.companions import LABEL, givens_first, with_companions, with_sections
from stepsolver.formats.finding import (
    FIGURES,
    Grid,
    find_grids,
    marks_on_one_line,
    sections,
    several,
)
from stepsolver.formats.grids import Line, check_grid_lines, is_border, is_row_like
from stepsolver.formats.text import located, one_line
from stepsolver.puzzle import Board, Cell, Declaration, Puzzle, standard_board

_NOTE = re.compile(r"#([ADCBSLUNHT])\s*+(.*)|#\s*+(.*)")
_SUDOKU = Declaration.model_construct(label="sudoku", kind="sudoku")


def read_classic(text: str) -> Puzzle:
    parts = sections(text)
    lines = parts["puzzle"]
    if len(lines) > limits.GRID_LINES and marks_on_one_line(lines[1].text):
        raise several(len(lines))
    check_grid_lines(lines)
    first, *others = grids = givens_first(find_grids(lines), lines)
    puzzle = with_sections(with_companions(_puzzle(first), first, others, lines), parts)
    notes = _notes(text, lines, grids)
    return puzzle.model_copy(update=notes) if notes else puzzle


def classic_puzzle(givens: dict[Cell, int], size: int = 9) -> Puzzle:
    board = standard_board(size)
    check_digits(givens, board)
    return Puzzle.model_construct(board=board, declarations=(_SUDOKU,), givens=givens)


def _puzzle(found: Grid) -> Puzzle:
    size = isqrt(len(found.marks))
    alphabet = alphabet_of(found.marks, size)
    board = standard_board(size)
    if alphabet.lowest == 0:
        board = Board.model_construct(
            rows=size, cols=size, symbols=tuple(range(size)), regions=board.regions
        )
    givens: dict[Cell, int] = {}
    pencilled = []
    read = {mark: _digits(mark, alphabet, size) for mark in set(found.marks)}
    symbols = set(board.symbols)
    for cell, mark, line in zip(board.cells, found.marks, found.lines, strict=True):
        if not (digits := read[mark]):
            continue
        if not symbols.issuperset(digits):
            with located(line=line.number):
                check_digits({cell: max(digits) if min(digits) else int(mark)}, board)
        if len(digits) == 1:
            givens[cell] = digits[0]
        elif 1 < len(set(digits)) < size:
            pencilled.append(declare("allowed-digits", [cell], digits=sorted(set(digits))))
    _check_not_mixed(found, size)
    declarations = checked([_SUDOKU, *pencilled], board) if pencilled else (_SUDOKU,)
    warnings = alphabet.warnings(found.marks)
    return Puzzle.model_construct(
        board=board, declarations=declarations, givens=givens, warnings=warnings
    )


def _digits(mark: str, alphabet: Alphabet, size: int) -> list[int]:
    number = alphabet.number(mark)
    if number is None:
        return []
    return [int(digit) for digit in str(number)] if size <= 9 else [number]


def _check_not_mixed(found: Grid, size: int) -> None:
    """Among blanks, "53" is likelier to be two cells that ran together than two pencil marks."""
    marks = found.marks
    several = [at for at, mark in enumerate(marks) if len(mark.lstrip("0")) > 1 and mark.isdigit()]
    if size <= 9 and several and not all(mark.isdigit() and int(mark) for mark in marks):
        cause = f"{marks[several[0]]} is not one digit; in a pencil-mark grid no cell is blank"
        raise InvalidInputError(cause, line=found.lines[several[0]].number)


def _notes(text: str, lines: Sequence[Line], grids: list[Grid]) -> dict[str, object]:
    """The title, the setter and any other words around the grid."""
    spans = [(grid.lines[0].number, grid.lines[-1].number) for grid in grids]
    first = min(spans)[0]
    around = [line for line in lines if not any(a <= line.number <= b for a, b in spans)]
    around = [line for line in around if not LABEL.fullmatch(line.text)]
    around = [line for line in around if line.number < first or not FIGURES.fullmatch(line.text)]
    words = [one_line(line.text).strip(',;" ') for line in around if not is_border(line.text)]
    words = [each for each in words if not each.startswith("sep=")]
    words = [each for each in words if not (is_row_like(each) and each not in words[:1])]
    comments = [m for line in text.split("\n", 99)[:99] if (m := _NOTE.fullmatch(line.strip()))]
    tagged = {match[1]: one_line(match[2]) for match in comments if match[1]}
    plain = [one_line(match[0][1:]) for match in comments]
    is_sdk = len(tagged) > 1 or any(re.match(r"#[A-Z](?:[^a-z]|$)", m[0]) for m in comments)
    titles = words[:1] if around and around[0].number < first else []
    prose = "\n".join(words[len(titles) :])
    titles += [tagged.get("D", "")] if is_sdk else plain
    notes = {
        "title": re.sub(r"(?i)^title\s*:\s*", "", titles[0]) if titles else "",
        "setter": tagged.get("A", "") if is_sdk else "",
        "prose": prose,
        "may_lack_rules": bool(prose),
    }
    return {key: value for key, value in notes.items() if value}
