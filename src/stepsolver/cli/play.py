"""`stepsolver play`."""

from contextlib import suppress
from math import isnan
from threading import Thread

import click

from stepsolver.play import limits


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    show_default=True,
    help="0 takes any free port. A browser keeps its saved times for each port apart.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 3600, min_open=True),
    default=limits.SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="The longest that one hint or walkthrough may take.",
)
def play(port: int, no_browser: bool, timeout: float) -> None:
    """Play the Bosanowa atlas, or any puzzle, with hints in your browser."""
    import webbrowser

    from stepsolver.play.server import Server, address, listen

    if isnan(timeout):
        raise click.BadParameter("it is not a number.", param_hint="'--timeout'")
    with listen(port) as listener, suppress(KeyboardInterrupt):
        click.echo(address(listener))
        click.echo("Stepsolver is ready to play at that address. Ctrl-C stops it.", err=True)
        if not no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(address(listener),), daemon=True).start()
        Server(timeout).run([listener])
