"""A Bosanowa chart as text: a heading with the range, then a row a line."""

import re
from collections.abc import Iterable

from stepsolver.errors import InvalidInputError
from stepsolver.formats import limits
from stepsolver.formats.assembly import check_digits, check_symbols
from stepsolver.formats.text import integer, located, one_line, quoted
from stepsolver.puzzle import Board, Cell, Declaration, Puzzle

VERSION = 1
"""That of a chart which states none."""

_HEADING = re.compile(r"bosanowa(?:\s*+([0-9]+)\s*+[-–]\s*+([0-9]+))?[\s,;]*+", re.IGNORECASE)
_NOTE = re.compile(r"#\s*+(title|setter)\s*+:(.*)", re.IGNORECASE)
_VERSION = re.compile(r"#\s*+chart version\s*+:\s*+([0-9]{1,9})", re.IGNORECASE)
_HOLE, _EMPTY = ".", "-"


def chart_puzzle(
    size: tuple[int, int], holes: Iterable[Cell], givens: dict[Cell, int], symbols: range
) -> Puzzle:
    board = Board.model_construct(
        rows=size[0], cols=size[1], symbols=tuple(symbols), holes=frozenset(holes)
    )
    if not board.cells:
        raise InvalidInputError("the chart has no tiles")
    rule = Declaration.model_construct(label="bosanowa", kind="bosanowa")
    return Puzzle.model_construct(board=board, declarations=(rule,), givens=givens)


def read_chart(text: str) -> Puzzle:
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    for number, line in lines:
        if (stated := _VERSION.fullmatch(line)) and int(stated[1]) != VERSION:
            with located(line=number):
                raise InvalidInputError(
                    f"this chart is of version {stated[1]}; only version {VERSION} can be read"
                )
    notes = {m[1].lower(): one_line(m[2]) for _, line in lines if (m := _NOTE.fullmatch(line))}
    lines = [(n, line) for n, line in lines if not line.startswith("#")]
    start = next((at for at, (_, line) in enumerate(lines) if _HEADING.fullmatch(line)), 0)
    above = [one_line(line) for _, line in lines[:start]]
    if any(re.fullmatch(r"[-.0-9]++(?: [-.0-9]++)++", line) for line in above):
        raise InvalidInputError("the line 'bosanowa' goes above the rows", line=lines[start][0])
    if above:
        notes = {"title": above[0], "prose": "\n".join(above[1:])} | notes
    (number, heading), *rows = lines[start:]
    with located(line=number):
        symbols = _range(heading)
        if not rows:
            raise InvalidInputError("the chart has no rows")
        width = len(_words(rows[0][1]))
        limits.check_board_size(len(rows), width)
    rectangle = Board.model_construct(rows=len(rows), cols=width, symbols=tuple(symbols))
    holes: list[Cell] = []
    givens: dict[Cell, int] = {}
    for row, (number, line) in enumerate(rows, 1):
        with located(line=number):
            words = _row(line, row, width)
            holes += [cell for cell, word in words.items() if word == _HOLE]
            numbers = {cell: int(word) for cell, word in words.items() if word.isdigit()}
            _check_range(numbers, rectangle)
            givens |= numbers
    return chart_puzzle((len(rows), width), holes, givens, symbols).model_copy(update=notes)


def _range(heading: str) -> range:
    match = _HEADING.fullmatch(heading)
    if match is None:
        raise InvalidInputError("a chart starts with 'bosanowa', or with a range: 'bosanowa 1-99'")
    low, high = integer(match[1] or 1, "the range"), integer(match[2] or 9, "the range")
    if low > high:
        raise InvalidInputError(f"the range {low}-{high} runs backwards")
    check_symbols([high])
    return range(low, high + 1)


def _words(line: str) -> list[str]:
    return re.sub("[–−]", _EMPTY, line).replace(",", " ").replace(";", " ").split()


def _row(line: str, row: int, width: int) -> dict[Cell, str]:
    words = _words(line)
    for word in words:
        if not re.fullmatch(r"[.-]|[0-9]{1,9}", word):
            cause = "write '.' for a hole, '-' for an empty tile or a number, with spaces between"
            raise InvalidInputError(f"cannot read {quoted(word)}: {cause}")
    if len(words) != width:
        raise InvalidInputError(f"row {row} has {len(words)} cells, but the first row has {width}")
    return {Cell(row, col): word for col, word in enumerate(words, 1)}


def _check_range(givens: dict[Cell, int], board: Board) -> None:
    try:
        check_digits(givens, board)
    except InvalidInputError as error:
        advice = "the first line sets the range, as in 'bosanowa 1-99'"
        raise InvalidInputError(f"{error.cause}; {advice}") from None


def write_chart(puzzle: Puzzle) -> str:
    board = puzzle.board
    low, high = board.symbols[0], board.symbols[-1]
    notes = {"title": puzzle.title, "setter": puzzle.setter}
    lines = [f"# {key}: {one_line(value)}" for key, value in notes.items() if value]
    lines.append("bosanowa" if (low, high) == (1, 9) else f"bosanowa {low}-{high}")
    width = max((len(str(given)) for given in puzzle.givens.values()), default=1)
    for row in range(1, board.rows + 1):
        cells = (Cell(row, col) for col in range(1, board.cols + 1))
        words = (puzzle.givens.get(cell, _EMPTY) if board.has(cell) else _HOLE for cell in cells)
        lines.append(" ".join(f"{word:>{width}}" for word in words))
    return "\n".join(lines) + "\n"
