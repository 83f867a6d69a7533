"""Finds a square grid in pasted text, among titles, borders and separators.

The result is a mark for each cell, as it was written. What the marks mean is the caller's affair.
"""

import re
from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from stepsolver.errors import InvalidInputError
from stepsolver.formats import limits
from stepsolver.formats.text import quoted

BLANKS = frozenset([*".-_*xX?·•–", "", "null"])
_DASHES = frozenset("-–_")
_WORD = re.compile(r"""[^\s,;|!¦/\[\](){}"'─-╿]+""")
_NUMBER = re.compile(r"([0-9]{1,9})(?:\.0+)?")
_DRAWN = re.compile(r"""[-–—_=+*.:|!¦'`~,;"\s─-╿]*+""")
_ROW_LIKE = re.compile(r"""[-–0-9._*xX?·•,;|!¦"\s─-╿]++""")


class AmbiguousGridError(InvalidInputError):
    """The text has a grid of this size, but in more than one way."""


class Line(NamedTuple):
    number: int
    text: str


class Row(NamedTuple):
    line: Line
    marks: list[str]

    @property
    def is_blank(self) -> bool:
        return all(mark in BLANKS or mark == "0" for mark in self.marks)


def check_grid_lines(lines: Sequence[Line]) -> None:
    limits.check_limit(len(lines), limits.GRID_LINES, "the number of lines for one pasted grid")
    length = sum(len(line.text) for line in lines)
    limits.check_limit(length, limits.GRID_CHARACTERS, "the length of one pasted grid")


def words_of(text: str) -> list[str]:
    # Word processors turn three full stops into one character.
    return _WORD.findall(text.replace("…", "..."))


def spread_marks(text: str, size: int) -> list[str]:
    """Pencil marks written with a character for every digit of every cell."""
    return [re.sub("[^1-9]", "", text[at : at + size]) for at in range(0, len(text), size)]


def is_row_like(text: str) -> bool:
    """Whether it is made of what rows are made of, and so is no title."""
    return bool(_ROW_LIKE.fullmatch(text)) and not is_border(text)


def is_border(text: str) -> bool:
    return bool(_DRAWN.fullmatch(text))


def is_mark(word: str, size: int) -> bool:
    if word in BLANKS or _NUMBER.fullmatch(word):
        return True
    return size > 9 and len(word) == 1 and "a" <= word.lower() <= "p"


def fitting_rows(lines: Sequence[Line], size: int) -> list[Row]:
    """The lines that could be rows of a grid of this size."""
    sheet = _Sheet.of(lines, size)
    rows = ((line, _marks(line.text, size, sheet)) for line in lines)
    return [Row(line, marks) for line, marks in rows if marks]


def _marks(text: str, size: int, sheet: "_Sheet | None") -> list[str] | None:
    words = words_of(text)
    for marks in (words, sheet.fields(text) if sheet else [], list("".join(words))):
        if len(marks) == size and all(is_mark(mark, size) for mark in marks):
            return [_NUMBER.sub(r"\1", mark) for mark in marks]
    return None


class _Sheet(NamedTuple):
    """Rows whose blank cells are empty fields, as a spreadsheet or a Markdown table has them."""

    delimiter: str
    first: int
    size: int

    @classmethod
    def of(cls, lines: Sequence[Line], size: int) -> "_Sheet | None":
        for delimiter in ",;\t|":
            table = [_fields(line.text, delimiter) for line in lines]
            table = [row for row in table if len(row) >= size and _holds_digits(row, size)]
            if not table:
                continue
            used = [at for row in table for at, field in enumerate(row) if field]
            first = max(0, max(used) + 1 - size)
            # With spare columns on both sides, the grid could start in more than one of them.
            if first == min(min(used), max(map(len, table)) - size):
                return cls(delimiter, first, size)
        return None

    def fields(self, text: str) -> list[str]:
        fields = _fields(text, self.delimiter)
        if self.delimiter == "\t" and "\t" in text and any(fields):
            fields += [""] * self.size  # editors drop tabs from the end of a line
        cells = fields[self.first : self.first + self.size]
        spilt = any(fields[: self.first]) or any(fields[self.first + self.size :])
        # Where blanks are written out, an empty field is a missing cell.
        written_blanks = any(field in BLANKS or field == "0" for field in cells if field)
        return [] if spilt or written_blanks else cells


def _fields(text: str, delimiter: str) -> list[str]:
    text = text.strip(" " if delimiter == "\t" else " \t")
    fields = [field.strip(" \t\"'") for field in text.split(delimiter)]
    return fields[1:-1] if text[:1] == text[-1:] == delimiter == "|" else fields


def _holds_digits(fields: list[str], size: int) -> bool:
    return all(is_mark(each, size) for each in fields) and any(map(_NUMBER.fullmatch, fields))


def grid_rows(lines: Sequence[Line], size: int) -> list[Row]:
    """Exactly `size` rows, with nothing but borders between them."""
    fitting = fitting_rows(lines, size)
    if not fitting:
        raise InvalidInputError(f"no line here is a row of {size} cells")
    rows = _without_borders(fitting, size)
    fits = {row.line.number for row in fitting}
    others = [line for line in lines if line.number not in fits and not is_border(line.text)]
    first, last = rows[0].line.number, rows[-1].line.number
    strays = [line for line in others if first < line.number < last]
    beside = [line for line in others if is_row_like(line.text)]
    # One line of figures above a whole grid is a title, such as a date.
    if len(rows) != size or [line.number < first for line in beside] != [True]:
        strays += beside
    if len(rows) < size:
        strays += [line for line in others if _is_nearly_a_row(line.text, size)]
    if strays:
        stray = min(strays)
        raise InvalidInputError(_misfit(stray.text, size), line=stray.number)
    if len(rows) != size:
        raise _miscount(rows, size)
    _check_tabs(rows, size)
    return rows


def _is_nearly_a_row(text: str, size: int) -> bool:
    return sum(mark.isdigit() or mark in ".,;\t_*-" for mark in text) >= size - 1


def _check_tabs(rows: list[Row], size: int) -> None:
    """A short row lost tabs from its end, unless the other rows show that it was its start."""
    gapped = (row.line for row in rows if "" in row.marks)
    tabbed = [line for line in gapped if not set(line.text) & set(",;|")]
    short = [line for line in tabbed if line.text.count("\t") < size - 1 and line != rows[-1].line]
    texts = [line.text.strip(" ") for line in tabbed]
    keeps_ends = any(text.endswith("\t") for text in texts)
    if short and (keeps_ends or not any(text.startswith("\t") for text in texts)):
        number = [row.line for row in rows].index(short[0]) + 1
        cause = f"row {number} has lost some of its tabs, so its digits have no sure columns"
        raise AmbiguousGridError(f"{cause}; mark each blank with '.' or '0'", line=short[0].number)


def without_dashes(rows: list[Row]) -> list[Row]:
    """A line of dashes is a border, unless other rows use that dash for a blank."""
    used = {mark for row in rows if not row.is_blank for mark in row.marks}
    return [row for row in rows if not used or not set(row.marks) <= _DASHES - used]


def _without_borders(rows: list[Row], size: int) -> list[Row]:
    """A line of dashes or of empty fields may be a blank row, a border or a spacer."""
    filled = [row for row in rows if not row.is_blank]
    rows = without_dashes(rows)
    bands = _without_bands(rows, size)
    if len(rows) <= size or not filled or bands:
        return bands or rows
    readings = [filled] if len(filled) >= size else []
    readings += [rows[-size:]] if rows[-1] is filled[-1] else []
    readings += [rows[:size]] if rows[0] is filled[0] else []
    for reading in readings:
        if all(row in reading or set(row.marks) <= {"", *_DASHES} for row in rows):
            return reading
    return rows


def _without_bands(rows: list[Row], size: int) -> list[Row]:
    """Blank rows just where the lines between boxes go are those lines. Empty if they are not."""
    height = max(h for h in range(1, isqrt(size) + 1) if size % h == 0)
    for frame in (0, 1):
        borders = rows[(0 if frame else height) :: height + 1]
        is_count = len(rows) == size + size // height - 1 + 2 * frame
        if is_count and all(row.is_blank for row in borders):
            return [row for row in rows if row not in borders]
    return []


def _misfit(text: str, size: int) -> str:
    words = words_of(text)
    if odd := [mark for mark in "".join(words) if not is_mark(mark, size)]:
        return f"{quoted(odd[0])} is neither a digit nor a blank, in {quoted(text.strip())}"
    cause = f"{quoted(text.strip())} is not a row of {size} cells"
    return f"{cause}; mark each blank with '.' or '0'"


def _miscount(rows: list[Row], size: int) -> InvalidInputError:
    line = rows[0].line.number
    cause = f"found {len(rows)} {'row' if len(rows) == 1 else 'rows'} of {size} cells"
    if len(rows) > size and len(rows) % size == 0:
        return InvalidInputError(f"{cause}; keep one grid to a file", line=line)
    if len(rows) > size and any(row.is_blank for row in rows):
        cause += ", and cannot tell which of the empty ones belong to the grid"
        return AmbiguousGridError(cause, line=line)
    return InvalidInputError(f"{cause}, but a grid has as many rows as columns", line=line)
