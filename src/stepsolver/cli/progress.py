"""A batch's progress bar, and the table that ends it."""

import os
import sys
from time import monotonic
from typing import TYPE_CHECKING

import click

from stepsolver.api.options import LEVELS
from stepsolver.api.verify import VERDICTS
from stepsolver.api.verify.deciding import NO_GUESS
from stepsolver.batch.verdict_counts import VerdictCounts
from stepsolver.formats import each_source

if TYPE_CHECKING:
    import rich.progress

SECONDS_BETWEEN_DRAWINGS = 0.1


class Progress:
    """Prints results, above a bar if standard error is a terminal. It starts no thread."""

    def __init__(self, sources: tuple[str, ...], counts: VerdictCounts, is_batch: bool) -> None:
        self._counts, self._drawn = counts, 0.0
        self._bar = None
        if is_batch and sys.stderr.isatty():
            self._bar = _new_bar()
            done = counts.verdicts.total()
            self._task = self._bar.add_task("", total=_total(sources), completed=done)
            self._bar.start()

    def print(self, out: list[str], err: list[str]) -> None:
        for lines, stream in ((out, sys.stdout), (err, sys.stderr)):
            if lines and self._bar and stream.isatty():
                self._bar.console.out("\n".join(lines), highlight=False)
            elif lines:
                click.echo("\n".join(lines), stream)
        if self._bar and monotonic() - self._drawn > SECONDS_BETWEEN_DRAWINGS:
            self._bar.update(self._task, completed=self._counts.verdicts.total(), refresh=True)
            self._drawn = monotonic()

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


def _new_bar() -> "rich.progress.Progress":
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )


def _total(sources: tuple[str, ...]) -> int | None:
    """None if an input is a pipe, which can be read only once."""
    for source in sources:
        is_stored = os.path.isfile(source) or os.path.isdir(source)
        if source == "-" or (os.path.exists(source) and not is_stored):
            return None
    return sum(1 for _ in each_source(sources))


def summary(counts: VerdictCounts, err: bool) -> None:
    total = counts.verdicts.total()
    rows: list[tuple[str, int]] = []
    for verdict in VERDICTS:
        rows.append((verdict, counts.verdicts[verdict]))
        if verdict == NO_GUESS:
            rows += [(f"  {level}", counts.levels[level]) for level in LEVELS]
    rows += [("all", total), ("not proved", counts.unproved)]
    lines = [f"{name:<12}{count:>9,}{count / total:>8.1%}" for name, count in rows if count]
    click.echo("\n".join(["", f"{'verdict':<12}{'puzzles':>9}{'share':>8}", *lines]), err=err)
