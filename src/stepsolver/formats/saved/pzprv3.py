"""puzz.link's saved games, in a file or a link: the givens, then a player's digits, by rows."""

import re
from urllib.parse import unquote

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import limits
from stepsolver.formats.classic import classic_puzzle
from stepsolver.formats.progress import with_progress
from stepsolver.formats.text import quoted
from stepsolver.puzzle import Cell, Position, Puzzle, standard_board

_HEAD = re.compile(
    r"pzprv3(?:\.[0-9])? *+[/\n]\s*+(\w++) *+[/\n]\s*+([0-9]{1,9}) *+[/\n](.*)", re.DOTALL
)
# A cell's small notes, in brackets, have no fixed meaning.
_CELL = re.compile(r"[-+=%.]?([0-9]{0,3})(?:\[[0-9,]*\])?")


def read_pzprv3(text: str) -> Puzzle:
    if not (match := _HEAD.search(unquote(text))):
        raise InvalidInputError("a puzz.link game starts with pzprv3, its type and its size")
    if match[1] != "sudoku":
        advice = "; use the puzzle's own link" * (match[1] == "bosanowa")
        raise UnsupportedError(f"puzz.link's saved {quoted(match[1])} games are not read{advice}")
    size = int(match[2])
    limits.check_board_size(size, size)
    count = size * size
    words = match[3].replace("/", " ").split()[: 2 * count]
    if len(words) not in (count, 2 * count):
        raise InvalidInputError("this puzz.link game is cut short: copy the whole of it again")
    givens, entries = (_digits(part, size) for part in (words[:count], words[count:]))
    return with_progress(classic_puzzle(givens, size), Position(entries=entries))


def _digits(words: list[str], size: int) -> dict[Cell, int]:
    digits = {}
    for cell, word in zip(standard_board(size).cells, words, strict=False):
        if not (match := _CELL.fullmatch(word)):
            raise InvalidInputError(f"cannot read {quoted(word)} at {cell}")
        if match[1]:
            digits[cell] = int(match[1])
    return digits
