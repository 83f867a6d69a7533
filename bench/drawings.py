"""How well SudokuPad drawings are read.

    python -m bench.drawings                  the part that the phrases were written from
    python -m bench.drawings --part aside     the quarter that was set aside
    python -m bench.drawings --list wrong     each puzzle with that outcome

A puzzle is read twice. Without its stored answer, the reading is `exact` if its rules have that
answer and no other, `wrong` if they rule it out, and `open` if they allow more. With the answer
left in, every rule and given that remains must allow it: then no true deduction contradicts it.
"""

import json
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote

import click

import stepsolver
from bench.shared import SHARED
from stepsolver.errors import OutOfTimeError
from stepsolver.formats.links.lzstring import unpack
from stepsolver.formats.links.sudokupad.packing import drawing_data, unpacked
from stepsolver.formats.stored import for_player
from stepsolver.puzzle import Cell, Puzzle, parse_cell
from stepsolver.rules import compile_puzzle
from stepsolver.rules.evaluate import broken_rules
from stepsolver.watching import watched

CACHE = Path(tempfile.gettempdir()) / "stepsolver-drawings.json"
SECONDS = 60.0


def is_aside(name: str) -> bool:
    return sha256(name.encode()).digest()[0] % 4 == 0


def records(part: str) -> Iterator[dict]:
    with (SHARED / "puzzles" / "drawings.jsonl").open() as lines:
        for record in map(json.loads, lines):
            if part == "all" or is_aside(record["id"]) == (part == "aside"):
                yield record


def without_answer(payload: str) -> str:
    if payload.startswith("fpuz"):
        data = json.loads(unpack(re.sub("^fpuz(zles)?", "", unquote(payload).strip())))
    else:
        data = (
            unpacked(unquote(payload))
            if payload.startswith(("scl", "ctc"))
            else drawing_data(payload)
        )
    for holder in (data, data.get("metadata", {}), data.get("metaData", {})):
        holder.pop("solution", None)
    for key in {"cages", "cage"} & data.keys():
        data[key] = [c for c in data[key] if not str(c.get("value")).startswith("solution")]
    for cell in (cell for row in data.get("grid", ()) for cell in row if not cell.get("given")):
        cell.pop("value", None)
    return json.dumps(data)


def answer_of(record: dict, puzzle: Puzzle) -> dict[Cell, int]:
    """Where the drawing has margins, the reader tells which cells are the board."""
    if len(record["answer"]) != len(puzzle.board.cells):
        return puzzle.stored_solution or {}
    marks = zip(puzzle.board.cells, record["answer"], strict=True)
    return {cell: int(mark) for cell, mark in marks if mark.isdecimal()}


def allows(puzzle: Puzzle, answer: dict[Cell, int]) -> bool:
    if any(answer.get(cell) != digit for cell, digit in puzzle.givens.items()):
        return False
    digits = {cell: digit for cell, digit in answer.items() if digit in puzzle.board.symbols}
    try:
        return not broken_rules(puzzle, digits)
    except KeyError:
        return False


def count(puzzle: Puzzle, answer: dict[Cell, int], cache: dict[str, str], seconds: float) -> str:
    """`exact`, `open` or `undecided`, for rules that allow the answer."""
    from stepsolver.proof import answers

    rules = sorted(repr((each.kind, each.params)) for each in puzzle.declarations)
    key = sha256(
        repr((puzzle.board.regions, puzzle.board.symbols, rules, puzzle.givens)).encode()
    ).hexdigest()
    if key not in cache and seconds:
        model = compile_puzzle(puzzle)
        masks = [variable.domain for variable in model.variables]
        for cell, digit in puzzle.givens.items():
            masks[model.index[cell]] = 1 << digit
        known = [answer[cell] for cell in puzzle.board.cells]
        try:
            with watched(seconds):
                other = answers(model, masks, limit=1, other_than=known)
        except OutOfTimeError:
            return "undecided"
        cache[key] = "open" if other else "exact"
        CACHE.write_text(json.dumps(cache))
    return cache.get(key, "undecided")


def read_exactly() -> Iterator[tuple[dict, str, tuple[int, ...]]]:
    """Each `standard` record that is read to its answer, its data without that, and the answer."""
    cache = json.loads(CACHE.read_text()) if CACHE.exists() else {}
    for record in (each for each in records("all") if each["standard"]):
        with suppress(stepsolver.StepsolverError):
            source = without_answer(record["payload"])
            puzzle = stepsolver.loads(source)
            answer = answer_of(record, stepsolver.loads(record["payload"]))
            is_allowed = len(answer) == len(puzzle.board.cells) and allows(puzzle, answer)
            if is_allowed and count(puzzle, answer, cache, SECONDS) == "exact":
                yield record, source, tuple(answer[cell] for cell in puzzle.board.cells)


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.1%})"


def outcomes(record: dict, cache: dict[str, str], seconds: float) -> dict[str, str]:
    """By the name of each figure that the puzzle counts in."""
    stored = stepsolver.loads(record["payload"])
    puzzle = stepsolver.loads(without_answer(record["payload"]))
    answer, is_complete = answer_of(record, stored), puzzle.reading.complete
    is_allowed = len(answer) == len(puzzle.board.cells) and allows(puzzle, answer)
    outcome = "allowed" if is_allowed else "wrong"
    found = {"stored": "allowed" if allows(for_player(stored), answer) else "contradicted"}
    if not is_complete:
        is_warned = any("may be wrong" in warning for warning in puzzle.warnings)
        found["warned" if is_warned else "partial"] = outcome
    for name, counts in (("standard", record["standard"]), ("complete", is_complete)):
        if counts:
            found[name] = count(puzzle, answer, cache, seconds) if is_allowed else outcome
    return found


def first_hint(record: dict) -> str:
    puzzle = stepsolver.loads(record["payload"])
    if placed := stepsolver.hint(puzzle, max_level="hard").placed:
        digit = answer_of(record, puzzle).get(parse_cell(placed.cell))
        return "true" if digit == placed.digit else "false"
    return "none"


@click.command()
@click.option("--part", type=click.Choice(["seen", "aside", "all"]), default="seen")
@click.option(
    "--seconds", default=SECONDS, help="For each count of answers. 0 uses only the cache."
)
@click.option("--hints", default=0, help="Also ask every Nth puzzle for a hint, answer left in.")
@click.option("--list", "listed", multiple=True, help="An outcome whose puzzles to list.")
def main(part: str, seconds: float, hints: int, listed: tuple[str, ...]) -> None:
    cache = json.loads(CACHE.read_text()) if CACHE.exists() else {}
    tally = defaultdict[str, Counter[str]](Counter)
    for number, record in enumerate(records(part)):
        try:
            found = outcomes(record, cache, seconds)
            found |= {"hints": first_hint(record)} if hints and number % hints == 0 else {}
        except stepsolver.StepsolverError:
            found = dict.fromkeys(["stored", *["standard"] * record["standard"]], "refused")
        for name, outcome in found.items():
            tally[name][outcome] += 1
        if set(listed).intersection(found.values()):
            click.echo(f"{record['id']}: {found}")
    for name, counts in sorted(tally.items()):
        shares = (f"{key} {share(n, counts.total())}" for key, n in counts.most_common())
        click.echo(f"{name}: {', '.join(shares)}")


if __name__ == "__main__":
    main()
