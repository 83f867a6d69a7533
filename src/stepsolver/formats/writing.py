"""A puzzle as text in a chosen format. A format that cannot hold one of its rules is refused."""

from collections.abc import Callable

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats.chart import write_chart
from stepsolver.formats.finding import SIZES
from stepsolver.formats.houses import is_plain, lines_of, split_houses
from stepsolver.formats.text import located, quoted
from stepsolver.puzzle import Puzzle, standard_board
from stepsolver.rules.registry import did_you_mean

_ADVICE = "open-rules holds every puzzle"


def dumps(puzzle: Puzzle, format: str = "open-rules") -> str:
    """Text that `loads` reads as the same puzzle. It ends with a line break."""
    if format not in _WRITERS:
        cause = f"there is no format {quoted(format)}{did_you_mean(format, list(FORMATS))}"
        raise InvalidInputError(f"{cause}; the formats are {', '.join(FORMATS)}")
    with located(puzzle.source):
        return _WRITERS[format](puzzle)


def _refuse(what: str, why: str) -> UnsupportedError:
    return UnsupportedError(f"{what} {why}; {_ADVICE}")


def _check_chart(puzzle: Puzzle, what: str) -> None:
    board = puzzle.board
    if not puzzle.is_bosanowa:
        raise _refuse(what, "holds only Bosanowa charts")
    for declaration in puzzle.declarations:
        if declaration.kind != "bosanowa" or not is_plain(declaration):
            raise _refuse(what, f"would drop the rule {declaration.label!r}")
    if board.houses:
        raise _refuse(what, "would drop the board's houses")
    if board.symbols != tuple(range(board.symbols[0], board.symbols[-1] + 1)):
        raise _refuse(what, "needs numbers that run without a gap")


def _open_rules(puzzle: Puzzle) -> str:
    from stepsolver.formats.openrules.writer import write_open_rules

    return write_open_rules(puzzle)


def _chart(puzzle: Puzzle) -> str:
    _check_chart(puzzle, "chart text")
    return write_chart(puzzle)


def _line(puzzle: Puzzle) -> str:
    what, board = "a line of digits", puzzle.board
    houses, others = split_houses(puzzle)
    if others:
        raise _refuse(what, f"would drop the rule {others[0].label!r}")
    standard = standard_board(board.rows)
    if board.rows not in SIZES or (board.cells, board.symbols) != (
        standard.cells,
        standard.symbols,
    ):
        raise _refuse(what, "needs a square board of a usual size, with digits from 1")
    if houses != {*lines_of(standard), *map(frozenset, standard.regions)}:
        raise _refuse(what, "holds only rows, columns and the usual boxes, and these houses differ")
    marks = [str(puzzle.givens.get(cell, ".")) for cell in board.cells]
    return ("" if board.rows <= 9 else ",").join(marks) + "\n"


def _puzzlink(puzzle: Puzzle) -> str:
    from stepsolver.formats.links.puzzlink import write_puzzlink

    _check_chart(puzzle, "a puzz.link link")
    if puzzle.board.symbols[0] < 1:
        raise _refuse("a puzz.link link", "has no tiles of 0")
    return write_puzzlink(puzzle)


def _fpuzzles(puzzle: Puzzle) -> str:
    from stepsolver.formats.links.fpuzzles.writer import write_fpuzzles

    try:
        return write_fpuzzles(puzzle)
    except UnsupportedError as error:
        raise UnsupportedError(f"{error.cause}; {_ADVICE}") from None


_WRITERS: dict[str, Callable[[Puzzle], str]] = {
    "open-rules": _open_rules,
    "chart": _chart,
    "line": _line,
    "puzzlink": _puzzlink,
    "fpuzzles": _fpuzzles,
}
FORMATS = tuple(_WRITERS)
