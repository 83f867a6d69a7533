"""`stepsolver generate`."""

import re
import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import click

from stepsolver.engine import Level
from stepsolver.errors import InvalidInputError
from stepsolver.formats.chart import write_chart
from stepsolver.puzzle import Puzzle

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.group()
def generate() -> None:
    """Make new puzzles."""


def _size(ctx: click.Context, param: click.Parameter, text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"([0-9]{1,6})[x×]([0-9]{1,6})", text.strip().lower()):
        return int(match[1]), int(match[2])
    raise click.BadParameter(f"write rows x columns, as in 5x6, not {text!r}")


@generate.command()
@click.option(
    "--size",
    default="5x5",
    show_default=True,
    metavar="RxC",
    callback=_size,
    help="Rows and columns, holes included.",
)
@click.option(
    "--level",
    type=click.Choice(["basic", "medium", "hard"]),
    default="medium",
    show_default=True,
    help="The hardest steps that each chart needs.",
)
@click.option("--seed", default=1, show_default=True, help="The same seed makes the same charts.")
@click.option("--count", type=click.IntRange(1), default=1, show_default=True, help="How many.")
@click.option("--out", type=_FOLDER, help="Write a file for each chart in this folder.")
def bosanowa(size: tuple[int, int], level: str, seed: int, count: int, out: Path | None) -> None:
    """Make connected charts with tiles 1 to 9 and one answer."""
    from stepsolver.generate.charts import charts

    made = enumerate(islice(charts(*size, Level[level.upper()], seed), count), 1)
    named = ((f"{size[0]}x{size[1]}-{level}-{seed}-{number}", chart) for number, chart in made)
    _deliver(((name, c.model_copy(update={"title": name})) for name, c in named), count, out)


@generate.command()
@click.option("--out", type=_FOLDER, required=True, help="The folder for the 160 files.")
def atlas(out: Path) -> None:
    """Make the charts of the atlas again."""
    from stepsolver.generate import atlas

    _deliver(atlas.atlas(), len(atlas.SHELVES) * atlas.CHARTS_A_SHELF, out)


def _deliver(charts: Iterable[tuple[str, Puzzle]], count: int, out: Path | None) -> None:
    """Each chart goes out as soon as it is made, so a search that fails later loses nothing."""
    from rich.console import Console
    from rich.progress import Progress

    # On a terminal, rich prints the charts above the bar; a pipe must get them untouched.
    with Progress(
        console=Console(stderr=True),
        disable=not sys.stderr.isatty(),
        redirect_stdout=sys.stdout.isatty(),
        transient=True,
    ) as progress:
        for done, (name, chart) in enumerate(
            progress.track(charts, total=count, description="Making charts")
        ):
            if out is None:
                print("\n" * bool(done) + write_chart(chart), end="", flush=True)
            else:
                _write(out / f"{name}.txt", write_chart(chart))


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise InvalidInputError(f"cannot write: {error.strerror}", str(path)) from None
