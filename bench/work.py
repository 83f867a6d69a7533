"""Counts the work on a fixed set of puzzles. A test holds it against the stored counts.

python -m bench.work            print the counts as JSON
python -m bench.work --store    rewrite the stored counts
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from types import FrameType

import click

import stepsolver
from bench.workload import WORKLOAD
from stepsolver.rules import kinds
from stepsolver.solving.running import solve
from stepsolver.techniques import all_techniques

STORED = Path(__file__).with_name("work.json")
VERSION = 1
MOST_GROWTH = 0.1

Counts = dict[str, dict[str, int]]

_PACKAGE = str(Path(stepsolver.__file__).parent)
_INLINED = frozenset({"<listcomp>", "<dictcomp>", "<setcomp>"})
"""These are calls in Python 3.11, and are not from 3.12 on."""


def calls_in(work: Callable[[], object]) -> int:
    """How often Stepsolver's own functions are entered. This also sees what no budget counts."""
    count = 0

    def notice(frame: FrameType, event: str, _: object) -> None:
        nonlocal count
        if event == "call" and frame.f_code.co_name not in _INLINED:
            count += frame.f_code.co_filename.startswith(_PACKAGE)

    sys.setprofile(notice)
    try:
        work()
    finally:
        sys.setprofile(None)
    return count


def counted(source: str) -> dict[str, int]:
    return {
        "walkthrough calls": calls_in(
            lambda: stepsolver.walkthrough(stepsolver.load(source)).to_json()
        ),
        "hint calls": calls_in(lambda: stepsolver.hint(stepsolver.load(source)).to_json()),
        "budget": solve(stepsolver.load(source)).state.budget.spent,
    }


def grown(stored: Counts, found: Counts) -> list[str]:
    """The counts that have grown by a tenth or more."""
    return [
        f"{name}, {measure}: {count:,} against {stored[name][measure]:,}"
        for name, counts in found.items()
        for measure, count in counts.items()
        if count - stored[name][measure] >= stored[name][measure] * MOST_GROWTH
    ]


@click.command()
@click.option("--store", is_flag=True, help=f"Rewrite {STORED.name}.")
def main(store: bool) -> None:
    """Count the work. Caches spare calls, so this needs a process of its own."""
    all_techniques()
    kinds()
    counts = {name: counted(source) for name, source in WORKLOAD.items()}
    text = json.dumps({"version": VERSION, "counts": counts}, indent=2)
    if store:
        STORED.write_text(f"{text}\n")
    click.echo(text)


if __name__ == "__main__":
    main()
