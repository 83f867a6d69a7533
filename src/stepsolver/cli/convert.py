"""`stepsolver convert`."""

import click

from stepsolver.cli.options import warn
from stepsolver.formats import FORMATS, dumps, load


@click.command()
@click.argument("puzzle")
@click.option(
    "--to",
    "format",
    type=click.Choice(FORMATS),
    default="open-rules",
    show_default=True,
    help="The format to write.",
)
def convert(puzzle: str, format: str) -> None:
    """Write PUZZLE in another format. A format that cannot hold one of its rules is refused."""
    loaded = load(puzzle)
    text = dumps(loaded, format)
    warn(loaded.warnings)
    if format == "puzzlink" and "#range=" in text:
        low, high = loaded.board.symbols[0], loaded.board.symbols[-1]
        warn(
            [f"puzz.link allows any positive number. Tell players that tiles are {low} to {high}."]
        )
    # As bytes, so that a title survives a console or a redirection in another encoding.
    click.echo(text.encode(), nl=False)
