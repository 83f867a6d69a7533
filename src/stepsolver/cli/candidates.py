"""`stepsolver candidates`."""

import sys
from collections.abc import Collection

import click

from stepsolver.api import candidates as api
from stepsolver.cli import options
from stepsolver.cli.waiting import waiting
from stepsolver.constraints.bits import mask_of
from stepsolver.explain.grid_text import (
    WIDTH,
    as_text,
    grid_lines,
    has_room_for_marks,
    ranges,
    side_by_side,
)
from stepsolver.explain.wrapping import wrapped
from stepsolver.formats import Loading
from stepsolver.puzzle import Puzzle, parse_cell


@click.command()
@click.argument("source", metavar="PUZZLE")
@options.loading_options
@click.option(
    "--limit",
    type=int,
    metavar="N",
    default=api.LIMIT,
    show_default=True,
    help="Stop counting answers here. The candidates still cover them all.",
)
@options.max_level_option("expert")
@options.timeout_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def candidates(
    source: str, loading: Loading, limit: int, max_level: str, timeout: float | None, as_json: bool
) -> None:
    """Count a draft's answers, and show the digits that they have in each cell."""
    puzzle = loading.load(source)
    with waiting():
        result = api.candidates(puzzle, limit=limit, max_level=max_level, timeout=timeout)
    options.warn(result.warnings)
    if as_json:
        options.print_json(result)
    else:
        click.echo(wrapped(result.text, WIDTH))
        if result.count:
            shown = _boards if has_room_for_marks(puzzle.board) else _table
            click.echo("\n".join(["", *shown(puzzle, result)]))
    sys.exit(0 if result.count and not result.undecided else 1)


def _boards(puzzle: Puzzle, result: api.Candidates) -> list[str]:
    found = ["In some answer:", *_board(puzzle, result.candidates, bool(result.undecided))]
    gaps = [cell for cell, left in result.deduced.items() if left != result.candidates[cell]]
    if not gaps:
        return found
    deduced = ["Left by deductions, [with more]:", *_board(puzzle, result.deduced, False, gaps)]
    return side_by_side(found, deduced)


def _board(
    puzzle: Puzzle, by_cell: api.ByCell, may_grow: bool, marked: Collection[str] = ()
) -> list[str]:
    left = {parse_cell(cell): digits for cell, digits in by_cell.items()}
    settled = {cell: digits[0] for cell, digits in left.items() if len(digits) == 1}
    lines = grid_lines(
        puzzle.board,
        puzzle.givens if may_grow else settled,
        marked=set(map(parse_cell, marked)),
        candidates={cell: mask_of(digits) for cell, digits in left.items()},
    )
    return as_text(lines).split("\n")


def _table(puzzle: Puzzle, result: api.Candidates) -> list[str]:
    """For a board whose cells cannot hold their candidates in 80 columns."""
    lines = []
    for cell, found in result.candidates.items():
        if parse_cell(cell) not in puzzle.givens:
            more = ", ".join(ranges(sorted(set(result.deduced[cell]) - set(found))))
            line = (
                f"{cell}: {', '.join(ranges(found))}{more and f' (deductions also leave {more})'}"
            )
            lines.append(wrapped(line, WIDTH, hang=4))
    return lines
