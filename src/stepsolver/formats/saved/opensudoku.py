"""OpenSudoku's XML: a folder of games, each as 81 digits or with a player's position."""

import re
from xml.parsers import expat

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats.classic import classic_puzzle
from stepsolver.formats.progress import with_progress
from stepsolver.formats.text import integer, quoted
from stepsolver.puzzle import Cell, Position, Puzzle, standard_board

_VERSIONED = re.compile(r"version: *+([0-9]{1,4})\s++(.*)", re.DOTALL)
_FIELDS = {
    **dict.fromkeys((1, 2, 3), ("digit", "marks", "editable")),
    4: ("digit", "corner", "marks", "editable"),
    5: ("digit", "corner", "marks", "colour", "editable"),
}
"""What each version writes for a cell, between bars."""


def games_of(text: str) -> list[str]:
    """Each game as a document of its own."""
    return [f'<opensudoku><game data="{data}"/></opensudoku>' for data in _data(text)]


def read_opensudoku(text: str) -> Puzzle:
    games = _data(text)
    if len(games) > 1:
        cause = f"there are {len(games):,} puzzles here; add ':1' to the file's name for the first"
        raise InvalidInputError(f"{cause}, or give the file to 'verify'")
    return _game(games[0])


def _data(text: str) -> list[str]:
    found: list[str] = []

    def element(name: str, attributes: dict[str, str]) -> None:
        if (data := attributes.get("data", attributes.get("cells_data"))) is not None:
            found.append(re.sub('[<&"]', "?", " ".join(data.split())))

    def entity(*_: object) -> None:
        raise InvalidInputError("an OpenSudoku file declares no XML entities")

    parser = expat.ParserCreate("utf-8")
    parser.StartElementHandler, parser.EntityDeclHandler = element, entity
    try:
        parser.Parse(text.lstrip().encode(errors="replace"), True)
    except expat.ExpatError as error:
        cause = f"broken OpenSudoku XML: {expat.ErrorString(error.code)}"
        raise InvalidInputError(cause, line=error.lineno) from None
    if not found:
        raise InvalidInputError("this OpenSudoku file has no games")
    return found


def _game(data: str) -> Puzzle:
    cells = standard_board(9).cells
    if re.fullmatch("[.0-9]{81}", data):
        marks = zip(cells, data, strict=True)
        return classic_puzzle({cell: int(mark) for cell, mark in marks if mark not in ".0"})
    if not (match := _VERSIONED.fullmatch(data)):
        raise InvalidInputError(f"an OpenSudoku game has 81 digits, not {quoted(data)}")
    version, fields = int(match[1]), [field for field in match[2].split("|") if field]
    if version not in _FIELDS:
        raise UnsupportedError(f"OpenSudoku games of version {version} are not supported")
    names = _FIELDS[version]
    if len(fields) != len(cells) * len(names):
        raise InvalidInputError("this OpenSudoku game does not have 81 cells")
    held: dict[Cell, dict[str, str]] = {
        cell: dict(zip(names, fields[at * len(names) :], strict=False))
        for at, cell in enumerate(cells)
    }
    digits = {cell: d for cell in cells if (d := integer(held[cell]["digit"], "a cell's digit"))}
    givens = {cell: digit for cell, digit in digits.items() if held[cell]["editable"] == "0"}
    position = Position(
        entries=digits,
        marks={cell: _notes(held[cell]["marks"], version) for cell in cells},
        corner={cell: _notes(held[cell].get("corner", "0"), version) for cell in cells},
    )
    return with_progress(classic_puzzle(givens), position)


def _notes(field: str, version: int) -> frozenset[int]:
    """A list of digits at first, and later a bit for each digit."""
    if version == 1 and field != "0":
        return frozenset(integer(each, "a note") for each in field.split(",") if each not in "-")
    mask = integer(field, "a cell's notes")
    return frozenset(digit for digit in range(1, 10) if mask >> digit - 1 & 1)
