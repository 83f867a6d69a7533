"""`stepsolver site`."""

from pathlib import Path

import click

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("folder", type=_FOLDER)
@click.option(
    "--cache",
    type=_FOLDER,
    help="Where the fetched files are kept for next time.  [default: ~/.cache/stepsolver]",
)
def site(folder: Path, cache: Path | None) -> None:
    """Write the play page to FOLDER, as static files that need no server.

    The solver runs in the browser, under Pyodide. The first run fetches that with npm, and some
    wheels with pip.
    """
    from stepsolver.play.site import runtime, write_site

    size = write_site(
        folder, cache or runtime.default_cache(), lambda news: click.echo(news, err=True)
    )
    click.echo(f"Wrote {size / 1e6:.0f} MB to {folder}. Any static host can serve it.")
