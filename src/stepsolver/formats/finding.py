"""Finds the grids in pasted text: on one line or in rows, alone or one under another."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stepsolver.errors import InvalidInputError
from stepsolver.formats import limits
from stepsolver.formats.coordinates import without_coordinates
from stepsolver.formats.grids import (
    AmbiguousGridError,
    Line,
    Row,
    fitting_rows,
    grid_rows,
    is_border,
    is_mark,
    is_row_like,
    spread_marks,
    without_dashes,
    words_of,
)
from stepsolver.formats.text import quoted

SIZES = (9, 16, 6, 4, 12, 8, 25)
MOST_GRIDS = 3
"""For one puzzle: its givens, and two of a player's digits, their marks and the answer."""
FIGURES = re.compile(
    r"\s*+(?:(?:ED=)?[0-9]{1,2}\.[0-9](?:/[0-9]{1,2}\.[0-9]){0,2}|[0-9]{1,2}(?::[0-9]{2}){1,2}"
    r"|[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}[./][0-9]{1,2}[./][0-9]{4})\s*+"
)
"""A rating, a time or a date."""

_COUNTS = {size * size: size for size in SIZES}
_WHOLE_GRID = re.compile(r"(?<![\w.*-])(?:[-0-9._*xX]{81}|[-0-9._*xXA-Pa-p]{256})(?![\w.*-])")
# Where blanks are written some other way, a full stop at the end closes a sentence.
_FULL_STOP = re.compile(r"(?<![\w.*-])((?=[1-9]*+[-0_*xX])[-0-9_*xX]{16,}+)\.(?!\S)")
_SECTION = re.compile(r"\[([a-z]+)\]", re.IGNORECASE)
_MARKUP = re.compile(r"\{[^{}]*?(?:[:=]|$)|</[A-Za-z]|<[A-Za-z][\w-]*+ ++[\w-]++=|/>")
_LONGEST_NAME = 200


class Grid(NamedTuple):
    marks: list[str]
    lines: list[Line]
    """The line of each mark."""

    @property
    def is_one_line(self) -> bool:
        return self.lines[0] == self.lines[-1]


def sections(text: str) -> dict[str, list[Line]]:
    """The lines without comments, by the sections of an `.sdk` file. The first is "puzzle"."""
    found: dict[str, list[Line]] = {"puzzle": []}
    name = "puzzle"
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip(" ") or line.lstrip().startswith("#"):
            continue
        section = _SECTION.fullmatch(line.strip())
        if section and (section[1].lower() == "puzzle" or found["puzzle"]):
            name = section[1].lower()
        else:
            found.setdefault(name, []).append(Line(number, line))
    return found


def content_lines(text: str) -> list[Line]:
    return sections(text)["puzzle"]


def marks_on_one_line(text: str) -> list[str] | None:
    """The cells of a whole grid. A name or a rating may stand beside a grid without spaces."""
    if len(text) > limits.GRID_CHARACTERS or (
        is_border(text) and not set(text.strip()) <= set(".,; \t")
    ):
        return None
    text = _FULL_STOP.sub(r"\1", text)
    if whole := _WHOLE_GRID.search(text):
        return list(whole[0])
    words = words_of(text.partition("#")[0])
    if len(words) == 1 and re.fullmatch(r"[.0-9]{729}", words[0]):
        return spread_marks(words[0], 9)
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
    if (bare := [line for line in lines if not FIGURES.fullmatch(line.text)]) != lines:
        yield bare


def find_grids(lines: list[Line]) -> list[Grid]:
    """At least one, in the order of the text."""
    runs = [line for line in lines if _WHOLE_GRID.search(line.text)]
    if len(lines) == 1 and _WHOLE_GRID.fullmatch(lines[0].text) and (grids := _on_line(lines[0])):
        return grids
    if grids := grids_in_rows([line for line in lines if line not in runs]):
        grids += [grid for line in runs for grid in _on_line(line)]
        return sorted(grids, key=lambda grid: grid.lines[0].number)
    whole = {line: found for line in lines if (found := _on_line(line))}
    rows = [line for line in lines if is_row_like(line.text) and not FIGURES.fullmatch(line.text)]
    long_rows = [line for line in rows if len(line.text) >= 16]
    if len(whole) > MOST_GRIDS and 2 * len(whole) > len(long_rows):
        raise several(len(whole))
    if whole and set(long_rows) <= set(whole) and len(rows) <= len(whole) + 2:
        if runs:
            _check_alone(lines, runs)
        return [grid for grids in whole.values() for grid in grids]
    if len(whole) > 1 and 2 * len(whole) > len(long_rows):
        raise several(len(whole))
    return [_wrapped(lines) or _explain_failure([e for e in lines if e not in runs] or lines)]


def _on_line(line: Line) -> list[Grid]:
    if not (first := marks_on_one_line(line.text)):
        return []
    others = map(list, _WHOLE_GRID.findall(line.text)[1:])
    return [Grid(marks, [line] * len(marks)) for marks in (first, *others)]


def _check_alone(lines: list[Line], runs: list[Line]) -> None:
    """Other formats hold a row of digits too, most often as their answer."""
    beside = (_WHOLE_GRID.sub("", line.text.partition("#")[0]) for line in runs)
    is_marked_up = any(_MARKUP.search(line.text.partition(" #")[0]) for line in lines)
    if is_marked_up or max(map(len, beside)) > _LONGEST_NAME:
        raise InvalidInputError(
            "the digits of a grid are part of some other format here, which may add rules or hold "
            "them as its answer. If they are a classic with no other rule, give them alone",
            line=runs[0].number,
        )


def grids_in_rows(lines: list[Line]) -> list[Grid]:
    """One grid, or a few of one size under each other."""
    if rows := pasted_rows(lines):
        return [_grid(rows)]
    for size in (size for size in SIZES if 2 * size <= len(lines)):
        rows = without_dashes(fitting_rows(lines, size))
        if len(rows) in range(2 * size, MOST_GRIDS * size + 1, size):
            starts = [0, *(lines.index(row.line) for row in rows[size::size])]
            ends = [*starts[1:], len(lines)]
            parts = [pasted_rows(lines[a:b]) for a, b in zip(starts, ends, strict=True)]
            if all(len(part) == size for part in parts):
                return list(map(_grid, parts))
    return []


def _grid(rows: list[Row]) -> Grid:
    marks = [mark for row in rows for mark in row.marks]
    return Grid(marks, [row.line for row in rows for _ in row.marks])


def several(count: int) -> InvalidInputError:
    cause = f"there are {count:,} puzzles here, one a line"
    return InvalidInputError(f"{cause}; give just one, or give the file to 'verify'")


def _wrapped(lines: list[Line]) -> Grid | None:
    """One long line that was broken to fit a page."""
    pieces = [line for line in lines if is_row_like(line.text) or set(line.text.strip()) == {"."}]
    widths = [len(line.text.strip()) for line in pieces]
    if len(set(widths[:-1])) != 1 or widths[0] < max(20, widths[-1]) or sum(widths) != 81:
        return None
    marks = marks_on_one_line("".join(line.text.strip() for line in pieces))
    homes = [line for line, width in zip(pieces, widths, strict=True) for _ in range(width)]
    return Grid(marks, homes[-len(marks) :]) if marks else None


def _explain_failure(lines: list[Line]) -> Grid:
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
        "'bosanowa', a grid of digits, an ISS string, or a link"
    )
