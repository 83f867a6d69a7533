"""How much of the Interactive Sudoku Solver's real strings is read, and whether it is read right.

python -m bench.iss featured examples --count 10
"""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator

import click

from bench.corpus import tally
from bench.puzzles import SHARED
from stepsolver import StepsolverError, UnsupportedError, loads
from stepsolver.errors import OutOfTimeError
from stepsolver.proof import answers
from stepsolver.puzzle import Puzzle
from stepsolver.rules import compile_puzzle
from stepsolver.rules.evaluate import broken_rules
from stepsolver.watching import watched


def strings(name: str) -> Iterator[tuple[str, str, str, list[str]]]:
    """The group, title, text and listed answer of each puzzle of a set."""
    if name == "featured":
        with (SHARED / "puzzles/featured.tsv").open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                group = "featured, " + ("invented" if row["invented"] == "yes" else "named types")
                yield group, row["title"], row["iss"], row["answer"].replace("/", " ").split()
    else:
        for line in (SHARED / "formats/iss-examples.jsonl").read_text("utf-8").splitlines():
            row = json.loads(line)
            yield name, row["name"], row["text"], list(row["solution"])


def digits_of(puzzle: Puzzle, answer: list[str]) -> list[int]:
    """Where there are letters, A is the lowest digit."""
    low = puzzle.board.symbols[0]
    return [int(mark) if mark.isdigit() else low + ord(mark) - ord("A") for mark in answer]


def accepts(puzzle: Puzzle, answer: list[str]) -> bool:
    filled = dict(zip(puzzle.board.cells, digits_of(puzzle, answer), strict=True))
    return puzzle.givens.items() <= filled.items() and not broken_rules(puzzle, filled)


def has_another(puzzle: Puzzle, answer: list[str], seconds: float) -> bool:
    model = compile_puzzle(puzzle)
    masks = list(model.domains)
    for cell, digit in puzzle.givens.items():
        masks[model.index[cell]] &= 1 << digit
    known = digits_of(puzzle, answer)
    with watched(seconds):
        return bool(answers(model, masks, 1, other_than=known))


def outcome(text: str, answer: list[str], seconds: float) -> tuple[str, str]:
    try:
        puzzle = loads(text)
        if not accepts(puzzle, answer):
            return "WRONG: rejects the answer", ""
        if not seconds:
            return "accepts the answer", ""
        return "several answers" if has_another(puzzle, answer, seconds) else "only the answer", ""
    except OutOfTimeError:
        return "accepts the answer, not counted in time", ""
    except StepsolverError as error:
        return "unsupported" if isinstance(error, UnsupportedError) else "INVALID", error.cause


@click.command()
@click.argument("sets", nargs=-1, required=True, type=click.Choice(["featured", "examples"]))
@click.option("--count", default=0.0, metavar="SECONDS", help="Also look for a second answer.")
@click.option("--each", is_flag=True, help="Print a line for each puzzle.")
def main(sets: tuple[str, ...], count: float, each: bool) -> None:
    """Report on SETS."""
    groups: dict[str, Counter[str]] = {}
    missing: Counter[str] = Counter()
    for group, title, text, answer in (row for name in sets for row in strings(name)):
        result, cause = outcome(text, answer, count)
        groups.setdefault(group, Counter())[result] += 1
        missing.update(set(re.findall(r"(?:rules?|,) ([A-Z]\w+)", cause)))
        if each:
            click.echo(f"{title}: {result} {cause}")
    for group, results in groups.items():
        click.echo(f"{group}, {results.total()}: {tally(results)}")
    click.echo(f"puzzles refused, by type: {tally(missing)}")


if __name__ == "__main__":
    main()
