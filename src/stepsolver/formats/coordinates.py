"""Takes the row and column names off a grid that was printed with them."""

import re
from string import ascii_lowercase

from stepsolver.formats.grids import Line, words_of

_ROW_NAME = re.compile(r'[\s|"]*+((?i:row ?)?\w{1,3})"?(?:[,;\t:|]| [ |]*+)(.*)')


def _namings(size: int) -> list[list[str]]:
    numbers = [str(number) for number in range(size + 1)]
    return [
        numbers[1:],
        numbers[:-1],
        list(ascii_lowercase[:size]),
        list(ascii_lowercase.replace("i", "")[:size]),
        *([axis + number for number in numbers[1:]] for axis in ("r", "c", "row", "row ")),
    ]


def without_coordinates(lines: list[Line], size: int) -> list[Line]:
    namings = _namings(size)
    headings = ["".join(naming) for naming in namings]
    for at, line in enumerate(lines[:4]):
        if "".join(words_of(line.text)).lower() in headings and len(lines) - at > size:
            lines = lines[:at] + lines[at + 1 :]
            break
    named = {line: match for line in lines if (match := _ROW_NAME.fullmatch(line.text))}
    rows = list(named)[-size:]
    if [named[line][1].lower() for line in rows] not in namings:
        return lines
    return [Line(line.number, named[line][2]) if line in rows else line for line in lines]
