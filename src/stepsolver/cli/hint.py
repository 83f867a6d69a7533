"""`stepsolver hint`."""

import shutil
import sys
from textwrap import fill

import click

from stepsolver.api.hint import DETAILS, Hint, hint_at
from stepsolver.api.options import level_of
from stepsolver.cli import options
from stepsolver.explain.grid_text import grid_lines
from stepsolver.explain.words import printable
from stepsolver.formats import load, read_position
from stepsolver.puzzle import Position, Puzzle, parse_cell


@click.command()
@click.argument("source", metavar="PUZZLE")
@options.entries_option
@click.option("--marks", help='Your pencil marks: "r1c2=1,3,4 r1c3=2,9".')
@click.option("--detail", type=click.Choice(DETAILS), help="How much to tell.  [default: reason]")
@options.max_level_option("trial")
@options.assume_unique_option
@click.option(
    "--board/--no-board", default=None, help="Show the board.  [default: on a terminal only]"
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def hint(
    source: str,
    entries: str | None,
    marks: str | None,
    detail: str | None,
    max_level: str,
    assume_unique: bool,
    board: bool | None,
    as_json: bool,
) -> None:
    """Give the next hint from your position, or point out a mistake."""
    puzzle = load(source)
    position = read_position(puzzle, entries, marks)
    result = hint_at(puzzle, position, detail, level_of(max_level), assume_unique)
    options.warn(result.warnings)
    if as_json:
        options.print_json(result)
    else:
        if sys.stdout.isatty() if board is None else board:
            _print_board(puzzle, position, result)
        width = min(shutil.get_terminal_size().columns, 100)
        for line in result.text.split("\n"):
            indent = "   " if "\n" in result.text else ""
            click.echo(fill(printable(line), width, subsequent_indent=indent))
    sys.exit(0 if result.status in ("hint", "solved") else 1)


def _print_board(puzzle: Puzzle, position: Position, result: Hint) -> None:
    from rich.console import Console

    from stepsolver.explain.terminal import print_board

    marked = set(map(parse_cell, result.cells or result.look or ()))
    digits = {**position.entries, **puzzle.givens}
    print_board(Console(), grid_lines(puzzle.board, digits, givens=puzzle.givens, marked=marked))
