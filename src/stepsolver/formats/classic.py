"""A classic Sudoku as people paste it: on one line or in rows, perhaps with pencil marks."""

import re
from collections.abc import Iterator, Sequence
from math import isqrt
from typing import NamedTuple

from stepsolver.errors import InvalidInputError
from stepsolver.formats import limits
from stepsolver.formats.alphabets import Alphabet, alphabet_of
from stepsolver.formats.assembly import check_digits, checked, declare
from stepsolver.formats.coordinates import without_coordinates
from stepsolver.formats.grids import (
    AmbiguousGridError,
    Line,
    Row,
    check_grid_lines,
    fitting_rows,
    grid_rows,
    is_border,
    is_mark,
    is_row_like,
    words_of,
)
from stepsolver.formats.text import located, one_line, quoted
from stepsolver.puzzle import Board, Cell, Declaration, Puzzle, standard_board

SIZES = (9, 16, 6, 4, 12, 8, 25)
_COUNTS = {size * size: size for size in SIZES}
_WHOLE_GRID = re.compile(r"(?<![\w.*-])(?:[-0-9._*xX]{81}|[-0-9._*xXA-Pa-p]{256})(?![\w.*-])")
_NOTE = re.compile(r"#([ADCBSLUNHT])\s*+(.*)|#\s*+(.*)")
_SECTION = re.compile(r"\[([a-z]+)\]", re.IGNORECASE)
_SUDOKU = Declaration(label="sudoku", kind="sudoku")


class _Found(NamedTuple):
    marks: list[str]
    lines: list[Line]
    """The line of each mark."""


def read_classic(text: str) -> Puzzle:
    lines = content_lines(text)
    if len(lines) > limits.GRID_LINES and marks_on_one_line(lines[1].text):
        raise _several(len(lines))
    check_grid_lines(lines)
    found = _find(lines)
    puzzle = _puzzle(found)
    notes = _notes(text, lines, found)
    if len(answers := _WHOLE_GRID.findall(found.lines[0].text)) == 2 and answers[1].isdigit():
        cells = puzzle.board.cells
        notes["stored_solution"] = dict(zip(cells, map(int, answers[1]), strict=False))
    return puzzle.model_copy(update=notes) if notes else puzzle


def content_lines(text: str) -> list[Line]:
    """Without comments, and without the sections of an `.sdk` file that hold a player's state."""
    lines: list[Line] = []
    wanted = True
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip(" ") or line.lstrip().startswith("#"):
            continue
        section = _SECTION.fullmatch(line.strip())
        if section and (section[1].lower() == "puzzle" or lines):
            wanted = section[1].lower() == "puzzle"
        elif wanted:
            lines.append(Line(number, line))
    return lines


def marks_on_one_line(text: str) -> list[str] | None:
    """The cells of a whole grid. A name or a rating may stand beside a grid without spaces."""
    if len(text) > limits.GRID_CHARACTERS or (
        is_border(text) and not set(text.strip()) <= set(".,; \t")
    ):
        return None
    if whole := _WHOLE_GRID.search(text):
        return list(whole[0])
    words = words_of(text.partition("#")[0])
    if len(words) == 1 and re.fullmatch(r"[.0-9]{729}", words[0]):
        return [re.sub("[.0]", "", words[0][at : at + 9]) for at in range(0, 729, 9)]
    fields = [field.strip(' "') for field in re.split("[,;\t]", text.strip(" "))]
    side_by_side = list("".join(words)) if len(set(map(len, words))) == 1 else []
    for marks in (fields if len(fields) >= 81 else [], words, side_by_side):
        if (size := _COUNTS.get(len(marks))) and all(is_mark(mark, size) for mark in marks):
            return marks
    return None


def pasted_rows(lines: list[Line]) -> list[Row]:
    """The rows of the one grid that the lines hold, of any usual size. Empty if there is none."""
    for size in (size for size in SIZES if size <= len(lines)):
        is_ambiguous = False
        for reading in _readings(lines, size):
            try:
                return grid_rows(reading, size)
            except InvalidInputError as error:
                is_ambiguous |= isinstance(error, AmbiguousGridError)
        if is_ambiguous:
            break  # a smaller grid found among these rows would be an accident
    return []


def _readings(lines: list[Line], size: int) -> Iterator[list[Line]]:
    yield lines
    if (bare := without_coordinates(lines, size)) != lines:
        yield bare


def _find(lines: list[Line]) -> _Found:
    if rows := pasted_rows(lines):
        marks = [mark for row in rows for mark in row.marks]
        return _Found(marks, [row.line for row in rows for _ in row.marks])
    whole = [(line, found) for line in lines if (found := marks_on_one_line(line.text))]
    long_rows = [line for line in lines if is_row_like(line.text) and len(line.text) >= 16]
    if len(whole) == 1 and set(long_rows) <= {whole[0][0]}:
        return _Found(whole[0][1], [whole[0][0]] * len(whole[0][1]))
    if len(whole) > 1 and 2 * len(whole) > len(long_rows):
        raise _several(len(whole))
    return _wrapped(lines) or _explain_failure(lines)


def _several(count: int) -> InvalidInputError:
    cause = f"there are {count:,} puzzles here, one a line"
    return InvalidInputError(f"{cause}; give just one, or give the file to 'verify'")


def _wrapped(lines: list[Line]) -> _Found | None:
    """One long line that was broken to fit a page."""
    pieces = [line for line in lines if is_row_like(line.text) or set(line.text.strip()) == {"."}]
    widths = [len(line.text.strip()) for line in pieces]
    if len(set(widths[:-1])) != 1 or widths[0] < max(20, widths[-1]) or sum(widths) != 81:
        return None
    marks = marks_on_one_line("".join(line.text.strip() for line in pieces))
    homes = [line for line, width in zip(pieces, widths, strict=True) for _ in range(width)]
    return _Found(marks, homes[-len(marks) :]) if marks else None


def _explain_failure(lines: list[Line]) -> _Found:
    """Raises the error of the likeliest reading."""
    fits = {size: sum(not row.is_blank for row in fitting_rows(lines, size)) for size in SIZES}
    size = max(SIZES, key=fits.__getitem__)
    rows = [line for line in lines if is_row_like(line.text)]
    if len(rows) in SIZES and not fits[len(rows)] and any("  " in r.text.strip() for r in rows):
        cause = "the rows are not all filled, and a space is not a blank"
        raise InvalidInputError(f"{cause}; mark each blank with '.' or '0'", line=rows[0].number)
    if fits[size] > 1:
        grid_rows(lines, size)
    for line in lines:
        marks = "".join(words_of(line.text))
        odd = [mark for mark in marks if not is_mark(mark, 9)]
        if len(marks) >= 9 and len(odd) <= len(marks) // 10:
            cause = f"found {len(marks)} cells, but a classic has 16, 36, 81 or 256"
            if odd:
                cause = f"{quoted(odd[0])} is neither a digit nor a blank"
            elif len(marks) in _COUNTS or len(lines) > 1:
                cause = f"cannot tell which cells {quoted(line.text.strip())} fills"
            raise InvalidInputError(f"{cause}; mark each blank with '.' or '0'", line=line.number)
    raise InvalidInputError(
        "this is no puzzle that Stepsolver reads: expected Open Rules, a chart that starts with "
        "'bosanowa', a grid of digits, or a link"
    )


def _puzzle(found: _Found) -> Puzzle:
    size = isqrt(len(found.marks))
    alphabet = alphabet_of(found.marks, size)
    board = standard_board(size)
    if alphabet.lowest == 0:
        board = Board(rows=size, cols=size, symbols=tuple(range(size)), regions=board.regions)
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
    return Puzzle(board=board, declarations=declarations, givens=givens, warnings=warnings)


def _digits(mark: str, alphabet: Alphabet, size: int) -> list[int]:
    number = alphabet.number(mark)
    if number is None:
        return []
    return [int(digit) for digit in str(number)] if size <= 9 else [number]


def _check_not_mixed(found: _Found, size: int) -> None:
    """Among blanks, "53" is likelier to be two cells that ran together than two pencil marks."""
    marks = found.marks
    several = [at for at, mark in enumerate(marks) if len(mark.lstrip("0")) > 1 and mark.isdigit()]
    if size <= 9 and several and not all(mark.isdigit() and int(mark) for mark in marks):
        cause = f"{marks[several[0]]} is not one digit; in a pencil-mark grid no cell is blank"
        raise InvalidInputError(cause, line=found.lines[several[0]].number)


def _notes(text: str, lines: Sequence[Line], found: _Found) -> dict[str, object]:
    """The title, the setter and any other words around the grid."""
    first, last = found.lines[0].number, found.lines[-1].number
    around = [line for line in lines if not first <= line.number <= last]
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
