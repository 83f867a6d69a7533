"""puzz.link's Sudoku and Bosanowa links: the size, a bit for each hole of a chart, the givens."""

import re
from itertools import groupby

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import limits
from stepsolver.formats.assembly import check_digits, check_symbols
from stepsolver.formats.chart import chart_puzzle
from stepsolver.formats.classic import classic_puzzle
from stepsolver.formats.text import quoted
from stepsolver.puzzle import Cell, Puzzle

_QUERY = re.compile(r"([a-z]+)(?:_edit|_play)?/(?:[a-z]+/)?([0-9]{1,9})/([0-9]{1,9})/([^/&#]*)")
_RANGE = re.compile(r"#range=([0-9]{1,9})-([0-9]{1,9})")
_GIVEN = re.compile(r"(?P<skip>[g-z])|(?P<number>[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3})|\.")
_BASE_32 = "0123456789abcdefghijklmnopqrstuv"
_LONGEST_SKIP = 20


def _wide_range(givens: dict[Cell, int]) -> range:
    """The site sets no highest number. Ours leaves room for four times the largest given."""
    return range(1, 100 if max(givens.values(), default=0) < 25 else limits.LARGEST_SYMBOL + 1)


def read_puzzlink(query: str) -> Puzzle:
    """`query` is what follows the question mark."""
    match = _QUERY.match(query)
    if match is None:
        raise InvalidInputError(
            "a puzz.link link ends like ?<sudoku or bosanowa>/<columns>/<rows>/<cells>"
        )
    if match[1] not in ("bosanowa", "sudoku"):
        raise UnsupportedError(f"puzz.link's {quoted(match[1])} puzzles are not supported")
    cols, rows, body = int(match[2]), int(match[3]), match[4]
    limits.check_board_size(rows, cols)
    cells = [Cell(row, col) for row in range(1, rows + 1) for col in range(1, cols + 1)]
    if match[1] == "sudoku":
        if rows != cols:
            raise UnsupportedError("puzz.link's Sudoku that are not square are not supported")
        return classic_puzzle(_givens(body, cells), rows)
    cut = -(-len(cells) // 5)
    holes, givens = _holes(body[:cut], cells), _givens(body[cut:], cells)
    symbols = _wide_range(givens)
    warning = f"puzz.link sets no highest number, so tiles are read as 1 to {symbols[-1]}."
    if stated := _RANGE.search(query):
        check_symbols([int(stated[2])])
        symbols = range(int(stated[1]), int(stated[2]) + 1)
        check_symbols(symbols)
    puzzle = chart_puzzle((rows, cols), holes, givens, symbols)
    check_digits(givens, puzzle.board)
    return puzzle if stated else puzzle.model_copy(update={"warnings": (warning,)})


def _damaged() -> InvalidInputError:
    return InvalidInputError("the link is cut short or damaged: copy the whole of it again")


def _holes(text: str, cells: list[Cell]) -> list[Cell]:
    if 5 * len(text) < len(cells) or not set(text) <= set(_BASE_32):
        raise _damaged()
    bits = "".join(f"{int(mark, 32):05b}" for mark in text)
    return [cell for cell, bit in zip(cells, bits, strict=False) if bit == "1"]


def _givens(text: str, cells: list[Cell]) -> dict[Cell, int]:
    """A given whose number is unknown is an empty tile."""
    givens, place, at = {}, 0, 0
    while place < len(cells):
        token = _GIVEN.match(text, at)
        if token is None:
            raise _damaged()
        if token["number"]:
            givens[cells[place]] = int(token["number"].lstrip("+-"), 16)
        place += ord(token["skip"]) - ord("f") if token["skip"] else 1
        at = token.end()
    if place > len(cells) or text[at:].strip(".,)>\"'"):
        raise _damaged()
    return givens


def write_puzzlink(puzzle: Puzzle) -> str:
    """A range of the chart's own goes after a `#`, which the site does not read."""
    board = puzzle.board
    cells = [Cell(r, c) for r in range(1, board.rows + 1) for c in range(1, board.cols + 1)]
    bits = "".join("0" if board.has(cell) else "1" for cell in cells)
    body = [_BASE_32[int(bits[at : at + 5].ljust(5, "0"), 2)] for at in range(0, len(bits), 5)]
    for is_given, run in groupby(cells, puzzle.givens.__contains__):
        if is_given:
            body += [_number(puzzle.givens[cell]) for cell in run]
        else:
            full, rest = divmod(len(list(run)), _LONGEST_SKIP)
            body.append("z" * full + (chr(ord("f") + rest) if rest else ""))
    link = f"https://puzz.link/p?bosanowa/{board.cols}/{board.rows}/{''.join(body)}"
    if board.symbols != tuple(_wide_range(puzzle.givens)):
        link += f"#range={board.symbols[0]}-{board.symbols[-1]}"
    return link + "\n"


def _number(given: int) -> str:
    return f"{given:x}" if given < 16 else f"-{given:02x}" if given < 256 else f"+{given:03x}"
