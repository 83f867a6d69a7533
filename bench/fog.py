"""How many real fog puzzles are finished from what can be seen.

    python -m bench.fog                  the three quarters that the work was done on
    python -m bench.fog --part aside     the quarter that was set aside
    python -m bench.fog --check          also prove each step, and tamper with what is covered

The puzzles are the Open Rules files with fog that have one answer, and the drawings tagged `Fog`
whose rules, as they are read, have the stored answer and no other. Those that are read in part
have a sentence or a shape left over, which the way through the fog may need.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from time import process_time

import click

import stepsolver
from bench import drawings
from bench.puzzles import entries
from stepsolver.formats.stored import for_player
from stepsolver.puzzle import Cell, Puzzle, parse_cell
from tests.fog.covered import all_that_is_shown, begun_at, changed, emptied, positions

Found = tuple[str, str, Puzzle, dict[Cell, int]]
FAIR = "no peek, no guess"


def files(part: str) -> Iterator[Found]:
    for entry in (each for folder in ("fog", "everyday", "rare") for each in entries(folder)):
        is_wanted = entry.verdict == "unique" and part in ("all", ("seen", "aside")[entry.held_out])
        if is_wanted and (puzzle := stepsolver.load(entry.source)).fog:
            yield (
                "files",
                entry.name,
                puzzle,
                dict(zip(puzzle.board.cells, entry.answer, strict=True)),
            )


def drawn(part: str) -> Iterator[Found]:
    cache = json.loads(drawings.CACHE.read_text()) if drawings.CACHE.exists() else {}
    for record in (each for each in drawings.records(part) if "Fog" in each["tags"]):
        with suppress(stepsolver.StepsolverError):
            puzzle = for_player(stepsolver.loads(record["payload"]))
            answer = drawings.answer_of(record, puzzle)
            fits = len(answer) == len(puzzle.board.cells) and drawings.allows(puzzle, answer)
            if puzzle.fog and fits and drawings.count(puzzle, answer, cache, 20) == "exact":
                is_whole = puzzle.reading.complete
                yield (
                    f"drawings read in {'full' if is_whole else 'part'}",
                    record["id"],
                    puzzle,
                    answer,
                )


def outcome(puzzle: Puzzle, result: stepsolver.Walkthrough, answer: dict[Cell, int]) -> str:
    placed = (each for step in result.steps for each in step.placed)
    if result.status == "contradiction" or any(
        answer[parse_cell(p.cell)] != p.digit for p in placed
    ):
        return "wrong"
    if any(step.peeks for step in result.steps):
        return "peeks"
    if result.status == "solved" and result.level != "trial":
        return FAIR
    lifted = stepsolver.walkthrough(puzzle, max_level="expert", lift_fog=True)
    is_fog = lifted.status == "solved" and lifted.level != "trial"
    return "needs a guess in fog" if is_fog else "needs a guess with the fog lifted too"


def tamperings(puzzle: Puzzle, result: stepsolver.Walkthrough) -> Iterator[bool]:
    """At every third reveal, whether the hint and its picture stay the same."""
    for digits in list(positions(result))[::3]:
        begun = begun_at(puzzle, digits)
        if shown := all_that_is_shown(begun):
            yield from (all_that_is_shown(e) == shown for e in (emptied(begun), changed(begun)))


@click.command()
@click.option("--part", type=click.Choice(["seen", "aside", "all"]), default="seen")
@click.option("--check", is_flag=True, help="Prove each step, and tamper with what is covered.")
@click.option("--list", "listed", is_flag=True, help="Print a line for each puzzle.")
def main(part: str, check: bool, listed: bool) -> None:
    tally, checks = defaultdict[str, Counter[str]](Counter), Counter[str]()
    for source, name, puzzle, answer in (*files(part), *drawn(part)):
        began = process_time()
        result = stepsolver.walkthrough(puzzle, max_level="expert", check=check)
        seconds, found = process_time() - began, outcome(puzzle, result, answer)
        tally[source][found] += 1
        tally["all"][found] += 1
        same = list(tamperings(puzzle, result)) if check else []
        checks.update(steps=len(result.steps), unproved=len(result.unproved or ()))
        checks.update(tamperings=len(same), noticed=same.count(False))
        if listed or not all(same) or result.unproved:
            faults = f" {result.unproved or ''} {same.count(False)} noticed" * check
            click.echo(f"{name}: {found}, {result.level}, {seconds:.1f} s{faults}")
    for source, counts in tally.items():
        shares = (f"{key} {drawings.share(n, counts.total())}" for key, n in counts.most_common())
        click.echo(f"{source}: {'; '.join(shares)}")
    if check:
        click.echo(", ".join(f"{name}: {count}" for name, count in checks.items()))


if __name__ == "__main__":
    main()
