"""The links of sites for classic Sudoku, some of which carry a player's position."""

import re
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

from stepsolver.errors import InvalidInputError
from stepsolver.formats.added import with_rules
from stepsolver.formats.classic import classic_puzzle
from stepsolver.formats.progress import with_progress, written_in
from stepsolver.puzzle import Cell, Position, Puzzle, standard_board

_CELLS = standard_board(9).cells
_SUDOKU_WIKI = re.compile(
    r"sudokuwiki\.org/([\w.]*+)\?(?:[^&]{0,99}+&){0,9}?bd=([\w.]*+)", re.IGNORECASE
)
_DIGITS_ONLY = re.compile(
    r"sudokuexchange\.com/play/?\?(?:[^&]{0,99}+&){0,9}?s=([\w,]*+)"
    r"|sudoku\.coach/\w\w/(?:play|solver)/([._0-9]++)"
    r"|(?:sudokupad\.app|crackingthecryptic\.com)/(?:sudoku/|\?puzzleid=)?classic(\w{14,81})(?![^?&#])"
)
_RUNS = digits + ascii_uppercase + ascii_lowercase[:24]
_DIAGONALS = ('diagonal direction "main"', 'diagonal direction "anti"')


def read_classic_link(link: str) -> Puzzle | None:
    """None if it is not a link of these sites."""
    if match := _SUDOKU_WIKI.search(link):
        return _sudoku_wiki(match[1].partition(".")[0].lower(), match[2])
    if not (match := _DIGITS_ONLY.search(link)):
        return None
    marks = _from_runs(
        re.sub("[._]", "0", (match[1] or match[2] or match[3] or "").replace(",", ""))
    )
    if match[3] and len(marks) != len(_CELLS):
        return None  # a short link whose name starts with "classic"
    return _plain(marks)


def _from_runs(text: str) -> str:
    """A character stands for a digit and up to five blanks after it."""
    runs = (divmod(_RUNS.find(mark), 10) for mark in text)
    return (
        "".join(f"{digit}{'0' * blanks}" for blanks, digit in runs)
        if set(text) <= set(_RUNS)
        else ""
    )


def _plain(marks: str) -> Puzzle:
    if not re.fullmatch("[.0-9]{81}", marks):
        raise _damaged()
    return classic_puzzle({c: int(m) for c, m in zip(_CELLS, marks, strict=True) if m not in ".0"})


def _damaged() -> InvalidInputError:
    return InvalidInputError("the link is cut short or damaged: copy the whole of it again")


def _sudoku_wiki(page: str, board: str) -> Puzzle | None:
    """A board of the newest form starts with its variant: S9B for a classic, X9B for Sudoku X."""
    variant = board[0].upper() if board[1:3].upper() == "9B" and len(board) != 162 else ""
    if variant not in ("S", "X") and (variant or page not in ("sudoku", "sudokux")):
        return None
    rules = _DIAGONALS if variant == "X" or page == "sudokux" else ()
    if variant:
        givens, position = _base_36(_numbers(board[3:], 36))
        return with_progress(with_rules(classic_puzzle(givens), rules), position)
    if len(board) != 2 * len(_CELLS):
        return with_rules(_plain(board), rules)
    numbers = _numbers(board, 32)
    candidates = {cell: _digits(number >> 1) for cell, number in numbers.items()}
    clues = {cell: each for cell, each in candidates.items() if numbers[cell] & 1}
    if any(len(each) != 1 for each in clues.values()):
        raise _damaged()
    puzzle = with_rules(classic_puzzle({cell: min(each) for cell, each in clues.items()}), rules)
    return with_progress(puzzle, Position(entries=written_in(puzzle, candidates), marks=candidates))


def _numbers(text: str, base: int) -> dict[Cell, int]:
    if len(text) != 2 * len(_CELLS) or not set(text.lower()) <= set(
        (digits + ascii_letters)[:base]
    ):
        raise _damaged()
    return {cell: int(text[2 * at : 2 * at + 2], base) for at, cell in enumerate(_CELLS)}


def _base_36(numbers: dict[Cell, int]) -> tuple[dict[Cell, int], Position]:
    """1 to 9 is a given, 10 to 18 a player's digit, and the rest is 18 more than a set of bits."""
    givens = {cell: number for cell, number in numbers.items() if 0 < number <= 9}
    entries = {cell: number - 9 for cell, number in numbers.items() if 9 < number <= 18}
    marks = {cell: _digits(number - 18) for cell, number in numbers.items() if number > 18}
    return givens, Position(entries=entries, marks=marks)


def _digits(mask: int) -> frozenset[int]:
    return frozenset(at + 1 for at in range(mask.bit_length()) if mask >> at & 1)
