"""`stepsolver read`."""

import shutil
from collections.abc import Iterator
from textwrap import fill

import click

from stepsolver.api import read as api
from stepsolver.cli import options
from stepsolver.explain.english.words import counted, printable
from stepsolver.formats import Loading
from stepsolver.formats.partial import quote
from stepsolver.formats.progress import givens_in_sight
from stepsolver.puzzle import Puzzle

_WITHOUT_SENTENCE = {
    "declared": "Declared in the file:",
    "guessed": "Guessed from the shapes alone:",
    "added": "Added with --rules:",
}
_WHY = {
    "not understood": "Not understood",
    "guessed": "Only guessed at",
    "nothing drawn": "Understood, but no shape fits",
    "unexplained": "Shapes that no rule explains",
    "broken": "Left out, since the stored answer does not bear them out",
    "noted": "Also noted",
}

Line = tuple[int, str]
"""Its depth and its text."""


@click.command()
@click.argument("source", metavar="PUZZLE")
@options.loading_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def read(source: str, loading: Loading, as_json: bool) -> None:
    """Show how a puzzle's drawing and prose were understood, and what is left over."""
    puzzle = loading.load(source)
    result = api.read(puzzle)
    if as_json:
        options.print_json(result)
        return
    width = min(shutil.get_terminal_size().columns, 100)
    for depth, text in (*_opening(puzzle), *_rules(result), *_left_over(result)):
        first, rest = "  " * depth, "  " * (depth + 2 * bool(depth))
        click.echo(
            fill(
                printable(text),
                width,
                initial_indent=first,
                subsequent_indent=rest,
                break_on_hyphens=False,
                break_long_words=False,
            )
        )


def _opening(puzzle: Puzzle) -> Iterator[Line]:
    board = puzzle.board
    if name := " by ".join(filter(None, (puzzle.title, puzzle.setter))):
        yield 0, name
    facts = [f"{board.rows}×{board.cols}", f"digits {board.symbols[0]} to {board.symbols[-1]}"]
    facts.append(counted(len(givens_in_sight(puzzle)), "given") + " in sight" * bool(puzzle.fog))
    facts += ["fog"] * bool(puzzle.fog) + ["a stored answer"] * bool(puzzle.stored_solution)
    yield 0, f"{', '.join(facts)}."
    if puzzle.fog:
        yield 0, api.ONLY_VISIBLE.replace("Lift the fog", "Add --lift-fog")


def _rules(result: api.Read) -> Iterator[Line]:
    groups: dict[str, list[api.RuleRead]] = {}
    for rule in result.rules:
        guess = " (a guess)" * (rule.basis == "guessed")
        heading = quote(rule.sentence) + guess if rule.sentence else _WITHOUT_SENTENCE[rule.basis]
        groups.setdefault(heading, []).append(rule)
    for heading, rules in groups.items():
        yield from ((0, ""), (0, heading))
        for rule in rules:
            yield 1, rule.declaration + (f"  ({', '.join(rule.shapes)})" if rule.shapes else "")


def _left_over(result: api.Read) -> Iterator[Line]:
    for why, heading in _WHY.items():
        if entries := [each for each in result.unread if each.why == why]:
            yield from ((0, ""), (0, f"{heading}:"))
        for each in entries:
            if why == "broken":
                yield 1, ", ".join(each.rules)
            elif each.sentence:
                changes = each.changes_clues and why != "guessed"
                yield 1, f'"{each.sentence}"' + " This may change what the clues mean." * changes
            else:
                yield 1, ", ".join(each.shapes) + "".join(f" ({rule})" for rule in each.rules)
    yield 0, ""
    if result.complete:
        yield 0, "The reading is complete: every sentence and every shape is accounted for."
    else:
        yield 0, "The reading is not complete. Add rules with --rules, or edit what convert writes."
