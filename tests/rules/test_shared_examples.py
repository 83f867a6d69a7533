"""The published examples of every kind, by `holds()` and by the primitives."""

import json
from random import Random

import pytest

from stepsolver.formats.openrules.declarations import parse_declarations
from stepsolver.proof import answers, satisfiable
from stepsolver.puzzle import Board, Puzzle, parse_cell, standard_board
from stepsolver.rules import compile_puzzle
from stepsolver.rules.evaluate import broken_rules
from tests.rules.accepting import accepts
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared

FILLINGS = 3


def _examples():
    path = SHARED / "open-rules" / "examples.jsonl"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    examples = map(json.loads, lines)
    return [pytest.param(each, id=f"{n}-{each['kind']}") for n, each in enumerate(examples, 1)]


def _puzzle(example):
    board = standard_board()
    if own := example.get("board"):
        regions = tuple(tuple(map(parse_cell, region)) for region in own.get("regions", ()))
        board = Board(**{**own, "regions": regions})
    return Puzzle(board=board, declarations=parse_declarations(example["rules"], board))


def _known(example):
    return {parse_cell(name): digit for name, digit in example["digits"].items()}


def _fillings(example, board):
    """The example's digits, with the unknown cells filled at random."""
    rng = Random(0)
    for _ in range(FILLINGS):
        yield {cell: rng.choice(board.symbols) for cell in board.cells} | _known(example)


def _accepted(model, digit, shaded):
    if shaded is None:
        return accepts(model, digit)
    masks = {model.index[cell]: 1 << d for cell, d in digit.items()}
    shades = [(v, each.cells[0]) for v, each in enumerate(model.variables) if each.role == "shade"]
    # The two colours are interchangeable, and the model may have fixed which is which.
    return any(
        satisfiable(
            model,
            model.constraints,
            masks | {v: model.domains[v] & 1 << ((cell in shaded) != swap) for v, cell in shades},
        )
        for swap in (False, True)
    )


@pytest.mark.parametrize("example", _examples())
def test_example(example):
    puzzle = _puzzle(example)
    model, board = compile_puzzle(puzzle), puzzle.board
    if example.get("partial"):
        masks = {model.index[cell]: 1 << digit for cell, digit in _known(example).items()}
        (codes,) = answers(model, [masks.get(v, whole) for v, whole in enumerate(model.domains)], 1)
        assert not broken_rules(puzzle, dict(zip(board.cells, codes, strict=False)))
        return
    shaded = [parse_cell(name) for name in example["shaded"]] if "shaded" in example else None
    for digit in _fillings(example, board):
        assert (not broken_rules(puzzle, digit, shaded)) == example["holds"]
        assert _accepted(model, digit, shaded) == example["holds"]
