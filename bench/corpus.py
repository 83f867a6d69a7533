"""Runs real puzzles, holds the results against their listed answers, and prints the figures.

python -m bench.corpus everyday rare newspaper bosanowa classic:0-6.9 classic:7-8.4
python -m bench.corpus everyday --max-level trial --check --jobs 2 --rows everyday.jsonl
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from statistics import correlation, median
from typing import TextIO

import click

from bench.measuring import Row, measure
from bench.puzzles import Entry, entries
from stepsolver.api.options import LEVELS, level_of
from stepsolver.engine import Level


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})" if whole else "0/0"


def spread(values: list[float], digits: int = 0) -> str:
    ordered = sorted(values) or [0]
    figures = median(ordered), ordered[len(ordered) * 9 // 10], ordered[-1]
    return "median {:.{n}f}, 90th centile {:.{n}f}, most {:.{n}f}".format(*figures, n=digits)


def tally(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.most_common())


def ranks(values: list[float]) -> list[float]:
    """Equal values share their mean rank."""
    return [sum(v < value for v in values) + values.count(value) / 2 for value in values]


def finished(rows: list[Row], max_level: Level) -> str:
    """Of the puzzles with one answer, how many are finished at each level or below."""
    levels = [level_of(row.level) for row in rows if row.finished]
    unique = sum(row.listed == "unique" for row in rows)
    reached = ((top, sum(level <= top for level in levels)) for top in Level if top <= max_level)
    return ", ".join(f"{top} {share(count, unique)}" for top, count in reached)


def faults(rows: list[Row]) -> Iterator[str]:
    return (f"{row.name}: {fault}" for row in rows for fault in row.faults)


def report(rows: list[Row], max_level: Level, check: bool) -> Iterator[str]:
    def total(field: str) -> int:
        return sum(getattr(row, field) for row in rows)

    solved = [row for row in rows if row.finished]
    yield f"verdicts: {tally(Counter(row.verdict for row in rows))}"
    yield f"disagreements: {total('disagrees')}; wrong steps: {total('wrong_step')}"
    yield f"finished: {finished(rows, max_level)}"
    yield f"held out: {finished([row for row in rows if row.held_out], max_level)}"
    yield f"out of work: {total('out_of_work')}"
    yield f"steps: {tally(sum((Counter(row.techniques) for row in solved), Counter()))}"
    enumerated = share(total("enumerated"), total("on_clues"))
    yield f"list ways for several clues, of steps citing a clue: {enumerated}"
    unique = [row.seconds for row in rows if row.listed == "unique"]
    yield f"CPU seconds, one answer: {spread(unique, 3)}; under 1: {sum(s < 1 for s in unique)}"
    every = [row.seconds for row in rows]
    yield f"CPU seconds, all: {spread(every, 3)}; {sum(every):.0f} in all"
    rated = [(row.rating, row.difficulty) for row in rows if row.rating and row.difficulty]
    if len({ours for _, ours in rated}) > 1 < len({theirs for theirs, _ in rated}):
        rho = correlation(*(ranks(list(column)) for column in zip(*rated, strict=True)))
        yield f"rank correlation of difficulty with the rating: {rho:.3f} on {len(rated)}"
    if check:
        yield f"steps proved: {share(total('checked') - total('unproved'), total('checked'))}"
        proofs = [row.proof_seconds for row in rows]
        yield f"CPU seconds, proofs: {spread(proofs, 2)}; {sum(proofs):.0f} in all"
        spare = sum((Counter(row.spare) for row in rows), Counter())
        yield f"spare clues: {share(spare.total(), total('cited'))}; {tally(spare)}"
    yield from (f"FAULT {fault}" for fault in faults(rows))


def measured(chosen: list[Entry], jobs: int, **options: object) -> Iterable[Row]:
    work = partial(measure, **options)
    if jobs == 1:
        yield from map(work, chosen)
    else:
        with ProcessPoolExecutor(jobs) as pool:
            yield from pool.map(work, chosen)


@click.command()
@click.argument("sets", nargs=-1, required=True)
@click.option("--max-level", type=click.Choice(LEVELS), default="expert", show_default=True)
@click.option("--check", is_flag=True, help="Prove every step, and count spare clues.")
@click.option("--jobs", type=click.IntRange(1), default=1, help="Processes to use.")
@click.option("--every", type=click.IntRange(1), default=1, help="Take every Nth puzzle.")
@click.option("--only", multiple=True, help="Puzzles whose name has this in it.")
@click.option("--timeout", type=float, default=300, show_default=True, help="Seconds a puzzle.")
@click.option("--rows", "saved", type=click.File("w"), help="Save a JSON line a puzzle here.")
def main(
    sets: tuple[str, ...],
    max_level: str,
    check: bool,
    jobs: int,
    every: int,
    only: tuple[str, ...],
    timeout: float,
    saved: TextIO | None,
) -> None:
    """Report on SETS: folders with an answers.tsv, classic, classic:LOW-HIGH, featured or invented.

    Exits 1 on a disagreement, a wrong or unproved step, or a crash.
    """
    level, faulty = level_of(max_level), False
    for name in sets:
        chosen = [e for e in entries(name) if not only or any(word in e.name for word in only)]
        rows = []
        for row in measured(chosen[::every], jobs, max_level=level, check=check, timeout=timeout):
            rows.append(row)
            if saved:
                print(json.dumps({"set": name, **asdict(row)}), file=saved, flush=True)
        click.echo(f"{name}: {len(rows)} puzzles")
        for line in report(rows, level, check):
            click.echo(f"  {line}")
        faulty |= any(faults(rows))
    raise SystemExit(int(faulty))


if __name__ == "__main__":
    main()
