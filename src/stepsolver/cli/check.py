"""`stepsolver check`."""

import sys

import click

from stepsolver.api import session as api
from stepsolver.cli import options
from stepsolver.explain.english.words import printable
from stepsolver.formats import Loading


@click.command()
@click.argument("source", metavar="PUZZLE")
@options.loading_options
@options.entries_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def check(source: str, loading: Loading, entries: str | None, as_json: bool) -> None:
    """Say which rules your entries break."""
    result = api.check(loading.load(source), entries=entries)
    options.warn(result.warnings)
    if as_json:
        options.print_json(result)
    else:
        for line in result.text.split("\n"):
            click.echo(printable(line))
    sys.exit(1 if result.broken else 0)
