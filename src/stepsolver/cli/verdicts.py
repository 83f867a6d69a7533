"""A verification as text: one line, or a report to send back to the setter."""

import re
from collections.abc import Collection, Iterator
from textwrap import wrap

from stepsolver.api.results import Rows
from stepsolver.api.verify import Verification
from stepsolver.api.verify.deciding import INVALID, MULTIPLE, NO_GUESS
from stepsolver.api.verify.result import (
    Clash,
    Fairness,
    KeyStep,
    NamedRule,
    Offer,
    Redundant,
    Stall,
)
from stepsolver.batch.ledger import Record
from stepsolver.constraints.bits import mask_of
from stepsolver.explain.english.words import counted, listing, printable
from stepsolver.explain.grid_text import FOG, WIDTH, as_text, grid_lines, side_by_side
from stepsolver.explain.steps import Placement
from stepsolver.puzzle import Cell, Puzzle, parse_cell

Block = list[str]

MOST_GIVENS_LISTED = 6


def line(record: Record) -> str:
    source, verdict = record["source"], record["verdict"]
    said = record["message"].removeprefix(source).lstrip(",: ")
    if verdict == NO_GUESS:
        said = f"{record['level']}, difficulty {record['difficulty']}"
    known = record.get("fog", {})
    fog = "; the fog is fair" * known.get("finished", 0) + "; the fog is not fair" * (
        "first_peek" in known
    )
    return printable(f"{source}: {verdict} ({said.rstrip('.')}{fog})")


def report(result: Verification) -> list[str]:
    """The cause of an invalid puzzle is left to standard error."""
    lines = [printable(f"{result.source}: {result.verdict}")]
    if result.verdict != INVALID:
        lines += _paragraph(result.message)
    for block in _blocks(result, result._puzzle) if result._puzzle else ():
        lines += ["", *block]
    return [*lines, ""]


def _blocks(result: Verification, puzzle: Puzzle) -> Iterator[Block]:
    if result.techniques is not None:
        yield _measures(result, result.techniques)
    if result.hardest_step:
        yield _step("The hardest step", result.hardest_step)
    if result.stall and (result.verdict != MULTIPLE or _has_progress(puzzle, result.stall)):
        yield ["Deductions stop here:", *_stall(puzzle, result.stall, result.verdict != MULTIPLE)]
    if result.next_step:
        yield _step("What goes on", result.next_step)
    if result.solutions and result.differing:
        marked = set(map(parse_cell, result.differing))
        boards = (_board(puzzle, rows, marked) for rows in result.solutions)
        differ = f"Two answers, which differ in {counted(len(marked), 'marked cell')}:"
        yield [differ, *side_by_side(*boards)]
    if result.loose_area:
        yield _paragraph(result.loose_area.text)
    if result.add_clues:
        yield _offers(result.add_clues)
    if result.add_givens is not None:
        yield _paragraph(_remedy(result.verdict, result.add_givens))
    if result.clash:
        yield from _clash(result.clash)
    if result.fog:
        yield from _fairness(puzzle, result.fog)
    if result.redundant:
        yield _paragraph(_redundant(result.redundant))
    if result.proved:
        yield ["Every step is proved from what it cites."]


def _fairness(puzzle: Puzzle, fog: Fairness) -> Iterator[Block]:
    yield _paragraph(fog.message)
    if peek := fog.first_peek:
        masks = {parse_cell(name): mask_of(digits) for name, digits in peek.candidates.items()}
        fogged = set(map(parse_cell, peek.fogged))
        yield [f"That position, with {FOG} for fog:", *_board(puzzle, peek.grid, (), masks, fogged)]
        yield _step("The step that peeks", peek.step)


def _has_progress(puzzle: Puzzle, stall: Stall) -> bool:
    return len(stall.candidates) < len(puzzle.board.cells) - len(puzzle.givens)


def _measures(result: Verification, techniques: dict[str, int]) -> Block:
    steps, splits = counted(result.steps or 0, "step"), counted(result.splits or 0, "case split")
    lines = [f"Difficulty {result.difficulty}: {steps}, {splits}."]
    if used := ", ".join(f"{technique} ×{count}" for technique, count in techniques.items()):
        lines += _paragraph(f"Techniques: {used}.")
    return lines


def _step(heading: str, step: KeyStep) -> Block:
    return [f"{heading}: {step.name} ({step.level}).", *_paragraph(step.text, "  ")]


def _offers(offers: list[Offer]) -> Block:
    lines: Block = []
    for offer in offers:
        effect = "make it no-guess" if offer.effect == NO_GUESS else "leave one answer"
        added = listing([re.sub("^the ", _article, name) for name in offer.names])
        lines += _paragraph(f"{'Or add' if lines else 'Add'} {added}, to {effect}.")
        lines.append(f'  --rules "{offer.rules}"')
    return lines


def _article(the: re.Match[str]) -> str:
    """A clue that is not there yet is "a white dot", or "an X"."""
    return "an " if re.match(r"X|8|1[18]\b", the.string[the.end() :]) else "a "


def _remedy(verdict: str, givens: list[Placement]) -> str:
    if not givens:
        return "No single given makes it no-guess."
    if len(givens) > MOST_GIVENS_LISTED:
        return (
            f"It needs more clues: {len(givens)} givens, which --json lists, would do their work."
        )
    effect = "leave one answer" if verdict == MULTIPLE else "make it no-guess"
    return f"Giving {_named([], givens)} would {effect}."


def _clash(clash: Clash) -> Iterator[Block]:
    needed = "and none can be left out" if clash.minimal else "though fewer may do"
    alone = len(clash.rules) + len(clash.givens) == 1
    opening = "This cannot hold, even alone" if alone else f"These clash, {needed}"
    yield _paragraph(f"{opening}: {_named(clash.rules, clash.givens)}.")
    if clash.steps:
        told = [f"{step.id}. {step.text}" for step in clash.steps]
        yield _paragraph("\n".join([*told, clash.conclusion]))


def _redundant(spare: Redundant) -> str:
    if not spare.rules and not spare.givens:
        return "No clue or given can go."
    return f"Any one of these can go: {_named(spare.rules, spare.givens)}."


def _named(rules: list[NamedRule], givens: list[Placement]) -> str:
    return listing([*(rule.name for rule in rules), *(f"{g.cell}={g.digit}" for g in givens)])


def _paragraph(text: str, indent: str = "") -> Block:
    lines = []
    for part in text.split("\n"):
        first = indent + " " * (len(part) - len(part.lstrip()))
        rest = first + "   " * ("\n" in text)
        words = printable(part.strip())
        lines += wrap(
            words, WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
        )
    return lines


def _stall(puzzle: Puzzle, stall: Stall, with_candidates: bool) -> Block:
    masks = {parse_cell(name): mask_of(digits) for name, digits in stall.candidates.items()}
    return _board(puzzle, stall.grid, (), masks if with_candidates else None)


def _board(
    puzzle: Puzzle,
    rows: Rows,
    marked: Collection[Cell],
    candidates: dict[Cell, int] | None = None,
    fogged: Collection[Cell] = (),
) -> Block:
    board = puzzle.board
    digits = {c: d for c in board.cells if (d := rows[c.row - 1][c.col - 1]) is not None}
    lines = grid_lines(board, digits, marked=marked, fogged=fogged, candidates=candidates)
    return as_text(lines).split("\n")
