"""The rows of the comparison. `python -m bench.peers` runs this where the peers are installed."""

import json
import os
import platform
import resource
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, nullcontext, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from statistics import median
from typing import Literal

import click

import stepsolver
from bench.peers import runners
from bench.peers.lanes import Lane, Lap, Side
from bench.peers.release import RELEASE, checked_out
from bench.peers.runners import Runner
from bench.puzzles import SHARED, Entry, entries
from bench.workload import CLASSICS
from stepsolver.formats.links.lzstring import pack, unpack

BANDS = ("1.2-2.5", "2.6-4.9", "5.0-6.9", "7.0-8.4", "8.5-9.3")
TURN = 10
"""Puzzles that one side runs before the next has its turn, so that all meet the same load."""
LAUNCHES = 21
DRAFT_CHARTS = {
    "10×10 chart with one given": "bosanowa\n4" + " -" * 9 + "\n" + ("- " * 10 + "\n") * 9,
    "4×4 chart to 999": "bosanowa 1-999\n30 - - -\n" + "- - - -\n" * 3,
}
DRAFT_CHART_SECONDS = 60
IMPORTS = "import click, rich.console, pydantic"


@dataclass(frozen=True)
class Row:
    """The ratio is their time over ours. With `as_share`, it is ours over theirs."""

    puzzles: str
    ours: Runner
    theirs: Runner | None
    """None for the same runner on the release."""
    floor: float | None = None
    aim: float | None = None
    as_share: bool = False
    by: Literal["medians", "each ratio", "totals"] = "medians"
    counted: tuple[str, ...] = ("finished",)
    """A puzzle counts if both sides have one of these outcomes."""

    @property
    def name(self) -> str:
        theirs = self.theirs.__name__ if self.theirs else "the release"
        return f"{self.puzzles}: {self.ours.__name__} against {theirs}"

    def sides(self, release: Path | None) -> tuple[Side, Side]:
        return Side(self.ours), Side(self.theirs) if self.theirs else Side(self.ours, release)


def rows() -> Iterator[Row]:
    classics, ended = [f"classic:{band}" for band in BANDS], ("finished", "stuck")
    for name in classics[:3]:
        yield Row(name, runners.trace, runners.dedoku, 1.5, 5)
        yield Row(name, runners.trace, runners.hodoku)
    for name in classics[:2]:
        yield Row(name, runners.trace, runners.rustoku, aim=3, as_share=True)
    for name in classics:
        yield Row(name, runners.sentences, runners.pencilmark, 5, 30)
        yield Row(name, runners.whole_json, runners.pencilmark)
    yield Row("everyday links", runners.sentences, runners.pencilmark, 7, 20)
    yield Row("killer links", runners.sentences, runners.pencilmark, 2, 10)
    yield Row("everyday", runners.hint, runners.sentences, 1, 0.2, as_share=True, by="each ratio")
    yield Row("everyday", runners.hint, runners.trace, as_share=True, by="each ratio")
    yield Row("everyday", runners.later_rung, runners.first_rung, 10, 100, by="each ratio")
    yield Row("everyday", runners.next_hint, runners.first_rung, by="each ratio")
    for runner in (runners.sentences, runners.whole_json):
        yield Row("everyday with drafts", runner, None, 1.5, 4, by="totals", counted=ended)
    yield Row("everyday and rare", runners.verify, None, 1.5, 5, by="totals")
    for name in DRAFT_CHARTS:
        yield Row(name, runners.hint, None, 4, 20, counted=ended)


def link(puzzle: stepsolver.Puzzle) -> str:
    """Without the drawings that repeat whispers, renbans and the like: pencilmark refuses them."""
    address, _, packed = stepsolver.dumps(puzzle, "fpuzzles").strip().partition("=")
    data = json.loads(unpack(packed))
    data.pop("line", None)
    return f"{address}={pack(json.dumps(data))}"


def texts(name: str) -> list[tuple[str, Entry]]:
    """Those with one answer, unless drafts are named. As links, those that f-puzzles can hold."""
    if name in DRAFT_CHARTS:
        return [(DRAFT_CHARTS[name], Entry(name, name, "", ()))]
    if name.startswith("classic"):
        return [(entry.source, entry) for entry in entries(name)]
    killers = (entry for entry in entries("newspaper") if entry.name.startswith("killer"))
    variants = chain(entries("everyday"), entries("rare") if name.endswith("rare") else ())
    found = []
    for entry in killers if name.startswith("killer") else variants:
        if entry.answer and name.endswith("links"):
            with suppress(stepsolver.UnsupportedError):
                found.append((link(entry.load().model_copy(update={"fog": None})), entry))
        elif entry.answer or name.endswith("drafts"):
            found.append((Path(entry.source).read_text(encoding="utf-8"), entry))
    return found


def warm_up(name: str) -> tuple[str, ...]:
    """Puzzles of our own, none of which is timed. An empty grid loads CP-SAT."""
    if name.startswith("classic"):
        return tuple(CLASSICS.values())
    examples = (stepsolver.load(f"example/{kind}") for kind in ("cage", "arrow", "thermo"))
    return (*CLASSICS.values(), *map(link, examples), *["." * 16] * (not name.endswith("links")))


def laps(name: str, sides: list[Side], every: int, limit: float) -> dict[Side, list[Lap]]:
    chosen, found = texts(name)[::every], {side: list[Lap]() for side in sides}
    limit = max(limit, DRAFT_CHART_SECONDS) if name in DRAFT_CHARTS else limit
    with ExitStack() as stack:
        lanes = [stack.enter_context(closing(Lane(side, warm_up(name), limit))) for side in sides]
        for first in range(0, len(chosen), TURN):
            for lane in lanes:
                for text, entry in chosen[first : first + TURN]:
                    found[lane.side].append(lap := lane.run(text, entry.answer))
                    if lap.outcome == "wrong":
                        click.echo(f"WRONG: {lane.side.runner.__name__} on {entry.name}", err=True)
    return found


def finished(run: list[Lap]) -> str:
    outcomes = Counter(lap.outcome for lap in run)
    share = f"{outcomes.pop('finished', 0)}/{len(run)}"
    others = ", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items()))
    return f"{share} ({others})" if others else share


def standing(ratio: float, floor: float | None, aim: float | None, as_share: bool) -> list[str]:
    def mark(target: float | None, missed: str) -> str:
        if target is None:
            return ""
        return (
            f"{target:g} {'met' if (ratio <= target if as_share else ratio >= target) else missed}"
        )

    told = f"{ratio:.2f}× the time" if as_share else f"{ratio:.1f}× faster"
    return [told, mark(floor, "MISSED"), mark(aim, "not met")]


def compared(row: Row, ours: list[Lap], theirs: list[Lap]) -> list[str]:
    both = [
        (mine.seconds, other.seconds)
        for mine, other in zip(ours, theirs, strict=True)
        if mine.outcome in row.counted and other.outcome in row.counted
    ]
    shares = [row.name, finished(ours), finished(theirs)]
    if not both:
        return [*shares, "", "", "none that both finish", "MISSED" if row.floor else "", ""]
    mine, other = (
        sum(each) if row.by == "totals" else median(each) for each in zip(*both, strict=True)
    )
    share = median(a / b for a, b in both) if row.by == "each ratio" else mine / other
    ratio = share if row.as_share else 1 / share
    times = [f"{mine * 1000:,.2f}", f"{other * 1000:,.2f}"]
    return [*shares, *times, *standing(ratio, row.floor, row.aim, row.as_share)]


def launch(command: list[str]) -> float:
    """CPU time of a whole process, with cached bytecode."""
    settings = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=settings)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def start_up(name: str, puzzle: str) -> list[str]:
    script = str(Path(sys.executable).with_name("stepsolver"))
    commands = [script, "hint", puzzle], [sys.executable, "-c", IMPORTS]
    _, *turns = [list(map(launch, commands)) for _ in range(LAUNCHES + 1)]
    ours, theirs = map(median, zip(*turns, strict=True))
    times = [f"{ours * 1000:.0f}", f"{theirs * 1000:.0f}"]
    return [name, "", "", *times, *standing(ours / theirs, 2.2, 1.3, as_share=True)]


@click.command()
@click.option("--every", type=click.IntRange(1), default=1)
@click.option("--only", multiple=True)
@click.option("--limit", type=click.FloatRange(0, min_open=True), default=30)
@click.option("--release", default=RELEASE)
def main(every: int, only: tuple[str, ...], limit: float, release: str) -> None:
    def wanted(name: str) -> bool:
        return not only or any(word in name for word in only)

    printed = []

    def show(cells: list[str]) -> None:
        printed.extend(cells)
        click.echo(f"| {' | '.join(cells)} |")

    chosen = [row for row in rows() if wanted(row.name)]
    easy = {"classic": CLASSICS["basic"], "chart": "atlas/1-1"}
    commands = {f"easy {kind}: command against imports": each for kind, each in easy.items()}
    if not chosen and not any(map(wanted, commands)):
        raise click.UsageError(f"no row has {' or '.join(map(repr, only))} in its name")
    if chosen and not SHARED.is_dir():
        raise click.UsageError(f"there are no puzzles at {SHARED}; set STEPSOLVER_SHARED")
    click.echo(f"Python {platform.python_version()}, {platform.machine()}; CPU time\n")
    show(["Row", "We finish", "They finish", "Our ms", "Their ms", "Ratio", "Floor", "Aim"])
    show(["---"] * 8)
    wrong = False
    with checked_out(release) if any(not r.theirs for r in chosen) else nullcontext() as tree:
        for name in dict.fromkeys(row.puzzles for row in chosen):
            here = {row: row.sides(tree) for row in chosen if row.puzzles == name}
            found = laps(name, list(dict.fromkeys(chain(*here.values()))), every, limit)
            for row, (ours, theirs) in here.items():
                show(compared(row, found[ours], found[theirs]))
                wrong |= any(lap.outcome in ("wrong", "failed") for lap in found[ours])
    for name in filter(wanted, commands):
        show(start_up(name, commands[name]))
    sys.exit(int(wrong or any("MISSED" in cell for cell in printed)))


if __name__ == "__main__":
    main()
