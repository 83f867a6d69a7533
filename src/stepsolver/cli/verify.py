"""`stepsolver verify`."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import chain, islice
from pathlib import Path

import click

from stepsolver.api.verify import ADVICE, Verification
from stepsolver.api.verify.deciding import INVALID
from stepsolver.batch.jobs import Job, Settings, sources_of
from stepsolver.batch.ledger import Ledger, would_be_read
from stepsolver.batch.streaming import results
from stepsolver.batch.verdict_counts import VerdictCounts
from stepsolver.cli import INTERRUPTED, options
from stepsolver.cli.listing import Layout, Listing
from stepsolver.cli.progress import Progress, summary
from stepsolver.cli.streams import write_utf8
from stepsolver.cli.waiting import waiting
from stepsolver.errors import InvalidInputError
from stepsolver.explain.english.words import printable
from stepsolver.formats import Loading, Skipped
from stepsolver.watching import checked_timeout


@click.command()
@click.argument("sources", metavar="PUZZLE...", nargs=-1, required=True)
@options.loading_options
@options.max_level_option("expert")
@click.option("--timeout", type=float, metavar="SECONDS", help="The limit for each puzzle.")
@click.option("--check", is_flag=True, help="Prove every step from what it cites.")
@click.option("--redundant", is_flag=True, help="List the clues and givens that can go.")
@click.option(
    "--advice",
    type=click.Choice(ADVICE),
    help="How hard to look for what to mend.  [default: quick, or none for a batch as text]",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each puzzle.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a table for a spreadsheet.")
@click.option(
    "--sort", type=click.Choice(["difficulty"]), help="Print the easiest first, once all are done."
)
@click.option(
    "--jobs",
    "processes",
    type=click.IntRange(1, 1024),
    help="Processes to use.  [default: every core, for a large batch]",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
@click.option(
    "--output", type=click.Path(path_type=Path), help="Write the lines of JSON to this file."
)
@click.option("--resume", is_flag=True, help="Go on from what --output already holds.")
def verify(
    sources: tuple[str, ...],
    loading: Loading,
    max_level: str,
    timeout: float | None,
    check: bool,
    redundant: bool,
    advice: str | None,
    as_json: bool,
    as_csv: bool,
    sort: str | None,
    processes: int | None,
    scheduler: str | None,
    output: Path | None,
    resume: bool,
) -> None:
    """Tell whether puzzles have one answer that needs no guess.

    PUZZLE may also be a folder, or a file with a puzzle on each line.
    """
    _refuse_conflicts(sources, processes, scheduler, output, resume)
    if as_json and as_csv:
        raise InvalidInputError("--json and --csv cannot be used together")
    if as_csv:
        write_utf8()
    if timeout is not None:
        checked_timeout(timeout)
    counts, skipped = VerdictCounts(), Skipped()
    listing = Listing("none", is_sorted=False)
    try:
        found = sources_of(sources, skipped)
        first = list(islice(found, 2))
        is_batch = len(first) > 1
        is_brief = is_batch and advice in (None, "none") and not redundant
        layout: Layout = "line" if is_brief or output else "report"
        layout = (
            "json" if as_json else "csv" if as_csv else "none" if output and not sort else layout
        )
        # What --output holds does not depend on what is printed, so any run can resume it.
        advice = advice or ("none" if layout in ("line", "csv") and not output else "quick")
        listing = Listing(layout, is_sorted=bool(sort))
        keep = layout == "report"
        settings = Settings(max_level, timeout, check, redundant, advice, keep, loading)
        jobs = (Job(source, settings) for source in chain(first, found))
        with ExitStack() as stack:
            ledger = stack.enter_context(closing(Ledger(output, resume))) if output else None
            _print(listing.opening())
            for record in ledger.earlier(jobs) if ledger and resume else ():
                counts.add(record)
                _print(listing.add(record))
            done = stack.enter_context(closing(results(jobs, processes, scheduler)))
            progress = stack.enter_context(closing(Progress(sources, counts, is_batch)))
            for job, result in done if is_batch else _awaited(done):
                counts.add(record := result.to_json())
                if ledger:
                    ledger.add(job, record)
                progress.print(listing.add(record, result), list(_err(result, layout, is_batch)))
    except KeyboardInterrupt:
        _print(listing.closing())
        go_on = " Add --resume to go on." if output else ""
        click.echo(f"Interrupted, with {counts.verdicts.total()} done.{go_on}", err=True)
        sys.exit(INTERRUPTED)
    _print(listing.closing())
    if is_batch or output:
        summary(counts, err=as_json or as_csv)
    if skipped.count:
        click.echo(_skipped(skipped), err=True)
    sys.exit(counts.exit_status)


def _print(lines: list[str]) -> None:
    for line in lines:
        click.echo(line)


def _awaited(done: Iterator[tuple[Job, Verification]]) -> list[tuple[Job, Verification]]:
    with waiting():
        return list(done)


def _skipped(skipped: Skipped) -> str:
    files = f"{skipped.count:,} file{'s' * (skipped.count > 1)}"
    named = ", ".join(skipped.examples) + ", ..." * (skipped.count > len(skipped.examples))
    return printable(f"Skipped {files} not named like a puzzle: {named}")


def _refuse_conflicts(
    sources: tuple[str, ...],
    processes: int | None,
    scheduler: str | None,
    output: Path | None,
    resume: bool,
) -> None:
    if resume and output is None:
        raise InvalidInputError("--resume needs --output, the file to go on from")
    if processes and scheduler:
        raise InvalidInputError("--jobs and --scheduler cannot be used together")
    if output and would_be_read(output, sources):
        raise InvalidInputError("--output would also be read as a puzzle", str(output))


def _err(result: Verification, layout: str, is_batch: bool) -> Iterator[str]:
    source = f"{result.source}: " if is_batch else ""
    for warning in result.warnings:
        yield printable(f"Warning: {source}{warning}")
    for failure in result.unproved or ():
        yield printable(f"{source}Step {failure.step} is not proved: {failure.cause}")
    if result.verdict == INVALID and layout not in ("line", "csv"):
        yield printable(f"Error: {result.message}")
