"""`stepsolver hint`."""

import shutil
import sys
from collections.abc import Iterable
from os.path import exists, samefile
from pathlib import Path

import click

from stepsolver.api.hint import DETAILS, Hint
from stepsolver.api.questions import read_question
from stepsolver.api.session import Session
from stepsolver.cli import options
from stepsolver.cli.waiting import waiting
from stepsolver.constraints.bits import mask_of
from stepsolver.errors import InvalidInputError
from stepsolver.explain.grid_text import grid_lines
from stepsolver.explain.wrapping import wrapped
from stepsolver.formats import Loading, read_position
from stepsolver.puzzle import Position, Puzzle, parse_cell


@click.command()
@click.argument("source", metavar="PUZZLE")
@options.loading_options
@options.entries_option
@click.option("--marks", help='Your pencil marks: "r1c2=1,3,4 r1c3=2,9", a grid, or a file of one.')
@click.option(
    "--corner", help='Your corner marks: "r1c8=1 r1c9=1" puts their box\'s 1 in one of those cells.'
)
@click.option(
    "--known", help='What else you have found: "r1c1=shaded r2c2=doubled r3c3-r3c4=border".'
)
@click.option(
    "--idea",
    metavar="N|all",
    help="The idea to tell.  [default: the first; with --json or --detail answer, all]",
)
@click.option("--cell", metavar="CELL", help="Ask how to get this cell.")
@click.option("--why-not", metavar="CELL=DIGIT", help="Ask why a digit cannot go in a cell.")
@click.option("--available", is_flag=True, help="List the cells that can be filled now.")
@click.option("--detail", type=click.Choice(DETAILS), help="How much to tell.  [default: reason]")
@options.max_level_option("trial")
@options.assume_unique_option
@options.timeout_option
@click.option(
    "--board/--no-board", default=None, help="Show the board.  [default: on a terminal only]"
)
@click.option("--svg", metavar="FILE", help="Also draw the hint in FILE. With -, print only that.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def hint(
    source: str,
    loading: Loading,
    entries: str | None,
    marks: str | None,
    corner: str | None,
    known: str | None,
    idea: str | None,
    cell: str | None,
    why_not: str | None,
    available: bool,
    detail: str | None,
    max_level: str,
    assume_unique: bool,
    timeout: float | None,
    board: bool | None,
    svg: str | None,
    as_json: bool,
) -> None:
    """Give the next hint from your position, or point out a mistake."""
    if svg == "-" and as_json:
        raise click.UsageError("--svg - and --json cannot both go to standard output.")
    puzzle = loading.load(source)
    position = read_position(puzzle, entries, marks, corner, known)
    asked = idea or ("all" if as_json or detail == "answer" else 1)
    question = read_question(puzzle, position, asked, cell, why_not, available)
    with waiting(timeout):
        result = Session(puzzle)._hint_at(position, question, detail, max_level, assume_unique)
    options.warn(result.warnings)
    puzzle = result._sight or puzzle
    if svg is not None:
        _write(
            svg, _drawing(puzzle, position, result, detail), inputs=(source, entries, marks, corner)
        )
    if as_json:
        options.print_json(result)
    elif svg != "-":
        if sys.stdout.isatty() if board is None else board:
            _print_board(puzzle, position, result)
        width = min(shutil.get_terminal_size().columns, 100)
        click.echo(wrapped(result.text, width, hang=3 if "\n" in result.text else 0))
        if question.idea and question.idea < len(result.ideas or ()):
            click.echo(f"Go on with --idea {question.idea + 1}, or --idea all.")
    sys.exit(0 if result.status in ("hint", "solved") else 1)


def _print_board(puzzle: Puzzle, position: Position, result: Hint) -> None:
    from rich.console import Console

    from stepsolver.explain.terminal import print_board

    marked = set(map(parse_cell, result.cells or result.look or ()))
    digits = {**position.entries, **puzzle.givens}
    marks = {cell: mask_of(listed) for cell, listed in position.marks.items()}
    lines = grid_lines(
        puzzle.board,
        digits,
        givens=puzzle.givens,
        fogged=puzzle.fogged,
        marked=marked,
        candidates=marks,
    )
    print_board(Console(), lines)


def _drawing(puzzle: Puzzle, position: Position, result: Hint, detail: str | None) -> str:
    """Shows the player's own marks and no others: a full set would give other cells away."""
    from stepsolver.explain.pictures import Picture, hint_overlay, overlay_key
    from stepsolver.explain.pictures.findings import findings, findings_legend

    picture, trace = Picture(puzzle), result._trace
    overlay = hint_overlay(
        picture, look=result.look, wrong=result.cells, trace=trace, answer=detail == "answer"
    )
    found = findings(trace.model, trace.replayed(trace.steps[:-1]).state.masks) if trace else {}
    filled = result.placed.cell if result.placed and detail == "answer" else None
    return picture.svg(
        entries=position.entries,
        marks={cell: marks for cell, marks in position.marks.items() if str(cell) != filled},
        findings="".join(found.values()),
        overlay=overlay,
        legend=True,
        key=[*(findings_legend(trace.model) if trace and found else ()), *overlay_key(overlay)],
        caption=result.text,
    )


def _write(name: str, drawing: str, inputs: Iterable[str | None]) -> None:
    content = f"{drawing}\n".encode()
    if name == "-":
        click.echo(content, nl=False)
        return
    try:
        if exists(name) and any(read and exists(read) and samefile(name, read) for read in inputs):
            raise InvalidInputError("the picture would overwrite this input", name)
        Path(name).write_bytes(content)
    except OSError as error:
        raise InvalidInputError(f"cannot write the picture: {error.strerror}", name) from None
