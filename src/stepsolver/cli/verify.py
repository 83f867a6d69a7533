"""`stepsolver verify`."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import chain, islice
from pathlib import Path

import click

from stepsolver.api.verify import ADVICE, Verification
from stepsolver.api.verify.deciding import INVALID
from stepsolver.batch.jobs import Job, Settings, sources_of
from stepsolver.batch.ledger import Ledger, Record, would_be_read
from stepsolver.batch.streaming import results
from stepsolver.batch.verdict_counts import VerdictCounts
from stepsolver.cli import INTERRUPTED, options, verdicts
from stepsolver.cli.progress import Progress, summary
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
    processes: int | None,
    scheduler: str | None,
    output: Path | None,
    resume: bool,
) -> None:
    """Tell whether puzzles have one answer that needs no guess.

    PUZZLE may also be a folder, or a file with a puzzle on each line.
    """
    _refuse_conflicts(sources, processes, scheduler, output, resume)
    if timeout is not None:
        checked_timeout(timeout)
    counts, skipped = VerdictCounts(), Skipped()
    try:
        found = sources_of(sources, skipped)
        first = list(islice(found, 2))
        is_batch = len(first) > 1
        is_brief = is_batch and advice in (None, "none") and not redundant
        layout = "json" if as_json else "none" if output else "line" if is_brief else "report"
        advice = advice or ("none" if layout == "line" else "quick")
        keep = layout == "report"
        settings = Settings(max_level, timeout, check, redundant, advice, keep, loading)
        jobs = (Job(source, settings) for source in chain(first, found))
        with ExitStack() as stack:
            ledger = stack.enter_context(closing(Ledger(output, resume))) if output else None
            for record in ledger.earlier(jobs) if ledger and resume else ():
                counts.add(record)
            done = stack.enter_context(closing(results(jobs, processes, scheduler)))
            progress = stack.enter_context(closing(Progress(sources, counts, is_batch)))
            for job, result in done if is_batch else _awaited(done):
                counts.add(record := result.to_json())
                if ledger:
                    ledger.add(job, record)
                progress.print(_out(result, record, layout), list(_err(result, layout, is_batch)))
    except KeyboardInterrupt:
        go_on = " Add --resume to go on." if output else ""
        click.echo(f"Interrupted, with {counts.verdicts.total()} done.{go_on}", err=True)
        sys.exit(INTERRUPTED)
    if is_batch or output:
        summary(counts, err=as_json)
    if skipped.count:
        click.echo(_skipped(skipped), err=True)
    sys.exit(counts.exit_status)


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


def _out(result: Verification, record: Record, layout: str) -> list[str]:
    if layout == "json":
        return [json.dumps(record)]
    if layout == "line":
        return [verdicts.line(result)]
    return verdicts.report(result) if layout == "report" else []


def _err(result: Verification, layout: str, is_batch: bool) -> Iterator[str]:
    source = f"{result.source}: " if is_batch else ""
    for warning in result.warnings:
        yield printable(f"Warning: {source}{warning}")
    for failure in result.unproved or ():
        yield printable(f"{source}Step {failure.step} is not proved: {failure.cause}")
    if result.verdict == INVALID and layout != "line":
        yield printable(f"Error: {result.message}")
