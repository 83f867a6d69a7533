"""`stepsolver convert`."""

import click

from stepsolver.cli.options import loading_options, warn
from stepsolver.formats import FORMATS, Loading, dumps


@click.command()
@click.argument("puzzle")
@loading_options
@click.option(
    "--to",
    "format",
    type=click.Choice(FORMATS),
    default="open-rules",
    show_default=True,
    help="The format to write.",
)
def convert(puzzle: str, loading: Loading, format: str) -> None:
    """Write PUZZLE in another format. A format that cannot hold one of its rules is refused."""
    loaded = loading.load(puzzle)
    text = dumps(loaded, format)
    warn(loaded.warnings)
    if loaded.fog and format not in ("open-rules", "fpuzzles"):
        warn(["This format cannot hold the fog, so it is left out."])
    if format == "puzzlink" and "#range=" in text:
        low, high = loaded.board.symbols[0], loaded.board.symbols[-1]
        warn(
            [f"puzz.link allows any positive number. Tell players that tiles are {low} to {high}."]
        )
    # As bytes, so that a title survives a console or a redirection in another encoding.
    click.echo(text.encode(), nl=False)
