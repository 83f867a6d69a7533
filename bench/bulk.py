"""Measures `stepsolver verify` on large batches, as a command in processes of its own. POSIX only.

python -m bench.bulk speedup             two workers against one; needs an idle machine
python -m bench.bulk memory              the peak at 10,000 and at 100,000 puzzles in one file
python -m bench.bulk peak everyday rare  the peak and the slowest puzzles of real sets

Each exits 1 if its floor is missed.
"""

import json
import os
import random
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, NamedTuple

import click

from bench.puzzles import entries

LEAST_SPEEDUP = 1.7
MOST_GROWTH = 1.1
MOST_MEGABYTES = 500

_FULL_GRID = "1234341221434321"


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the largest process."""


@contextmanager
def scratch() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        yield Path(folder)


def run_verify(sources: Iterable[str | Path], output: Path, jobs: int) -> Run:
    command = [sys.executable, "-m", "stepsolver", "verify", *sources]
    command += ["--jobs", str(jobs), "--output", output]
    began = monotonic()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as batch:
        _, _, usage = os.wait4(batch.pid, 0)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(monotonic() - began, usage.ru_utime + usage.ru_stime, megabytes)


def results_in(output: Path) -> Iterator[dict[str, Any]]:
    with output.open() as file:
        yield from map(json.loads, file)


def run_lines(lines: Iterable[str], count: int, jobs: int) -> Run:
    """Verifies `count` of the lines in one file. All must come out no-guess."""
    with scratch() as folder:
        puzzles, output = folder / "puzzles.sdm", folder / "results.jsonl"
        with puzzles.open("w") as file:
            file.writelines(f"{line}\n" for line in islice(lines, count))
        run = run_verify([puzzles], output, jobs)
        passed = sum(result["verdict"] == "no-guess" for result in results_in(output))
    if passed != count:
        raise click.ClickException(f"only {passed} of {count} puzzles were no-guess")
    click.echo(
        f"{count:,} puzzles, --jobs {jobs}: {run.seconds:.1f} s, "
        f"{run.cpu_seconds:.1f} CPU s, peak {run.megabytes:.1f} MB"
    )
    return run


def easy_lines() -> Iterator[str]:
    """Varied 4×4 grids with three blanks, which is too few to allow a second answer."""
    chance = random.Random(0)
    while True:
        digits, blanks = chance.sample("1234", 4), chance.sample(range(16), 3)
        yield "".join(
            "." if at in blanks else digits[int(d) - 1] for at, d in enumerate(_FULL_GRID)
        )


@click.group(help=__doc__.splitlines()[0])
def main() -> None:
    pass


@main.command()
@click.option("--count", type=click.IntRange(2), default=3000, show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
def speedup(count: int, rounds: int) -> None:
    """Wall time of one worker over that of two, on classics rated below 5.

    A shared machine changes speed from minute to minute, so the two take turns.
    """
    lines, ratios = [entry.source for entry in entries("classic:0-4.9")], []
    for _ in range(rounds):
        one, two = (run_lines(cycle(lines), count, jobs) for jobs in (1, 2))
        ratios.append(one.seconds / two.seconds)
    each = ", ".join(f"{ratio:.2f}" for ratio in ratios)
    click.echo(f"two workers are {median(ratios):.2f} times as fast as one (median of {each})")
    sys.exit(median(ratios) < LEAST_SPEEDUP)


@main.command()
@click.option("--count", type=click.IntRange(20), default=100_000, show_default=True)
@click.option("--jobs", type=click.IntRange(1), default=2, show_default=True)
def memory(count: int, jobs: int) -> None:
    """The peak for COUNT puzzles in one file, over that for a tenth as many."""
    few, many = (run_lines(easy_lines(), size, jobs) for size in (count // 10, count))
    click.echo(f"ten times the puzzles take {many.megabytes / few.megabytes:.2f} times the memory")
    sys.exit(many.megabytes / few.megabytes > MOST_GROWTH)


@main.command()
@click.argument("sets", nargs=-1, required=True)
@click.option("--every", type=click.IntRange(1), default=1, help="Take every Nth puzzle.")
@click.option("--jobs", type=click.IntRange(1), default=1, show_default=True)
def peak(sets: tuple[str, ...], every: int, jobs: int) -> None:
    """The peak over all of SETS, with advice. No single puzzle takes more."""
    sources = [entry.source for name in sets for entry in list(entries(name))[::every]]
    with scratch() as folder:
        run = run_verify(sources, output := folder / "results.jsonl", jobs)
        times = sorted((result["seconds"], result["source"]) for result in results_in(output))
    if len(times) != len(sources):
        raise click.ClickException(f"only {len(times)} of {len(sources)} puzzles got a verdict")
    click.echo(f"{len(times)} puzzles: {run.cpu_seconds:.0f} CPU s, peak {run.megabytes:.0f} MB")
    for seconds, source in reversed(times[-5:]):
        click.echo(f"{seconds:8.1f} s  {Path(source).name}")
    sys.exit(run.megabytes > MOST_MEGABYTES)


if __name__ == "__main__":
    main()
