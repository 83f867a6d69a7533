"""`stepsolver walkthrough`."""

import sys

import click

from stepsolver.api import session as api
from stepsolver.api.walkthrough import LAYOUTS
from stepsolver.cli import options
from stepsolver.cli.waiting import waiting
from stepsolver.formats import Loading


@click.command()
@click.argument("source", metavar="PUZZLE")
@options.loading_options
@options.entries_option
@click.option(
    "--format",
    "layout",
    type=click.Choice((*LAYOUTS, "json")),
    default="text",
    show_default=True,
)
@click.option("--full", is_flag=True, help="Keep the steps that no placement rests on.")
@click.option("--boards", is_flag=True, help="In text, show the candidates before every step.")
@click.option("--pictures", metavar="FOLDER", help="For Markdown, draw the boards as files there.")
@options.max_level_option("trial")
@options.assume_unique_option
@click.option("--check", is_flag=True, help="Prove every step from what it cites.")
@options.timeout_option
def walkthrough(
    source: str,
    loading: Loading,
    entries: str | None,
    layout: str,
    full: bool,
    boards: bool,
    pictures: str | None,
    max_level: str,
    assume_unique: bool,
    check: bool,
    timeout: float | None,
) -> None:
    """Explain a whole solve."""
    if pictures is not None and layout != "markdown":
        raise click.UsageError("--pictures needs --format markdown.")
    puzzle = loading.load(source)
    with waiting():
        result = api.walkthrough(
            puzzle,
            entries=entries,
            full=full,
            max_level=max_level,
            check=check,
            assume_unique=assume_unique,
            timeout=timeout,
        )
    options.warn(result.warnings)
    if layout == "json":
        options.print_json(result)
    elif layout == "text":
        from rich.console import Console

        from stepsolver.explain.terminal import print_story

        print_story(Console(), result._story, boards)
    else:
        click.echo(result.render(layout, pictures=pictures).encode(), nl=False)
    for failure in result.unproved or ():
        click.echo(f"Step {failure.step} is not proved: {failure.cause}", err=True)
    if result.unproved == []:
        click.echo("Every step is proved from what it cites.", err=True)
    sys.exit(0 if result.status == "solved" and not result.unproved else 1)
