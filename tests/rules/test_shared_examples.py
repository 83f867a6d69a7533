"""The published examples of every kind, by `holds()` and by the primitives."""

import json
from random import Random

import pytest

from stepsolver.formats import parse_declarations
from stepsolver.proof import satisfiable
from stepsolver.puzzle import Board, Puzzle, parse_cell, standard_board
from stepsolver.rules import Grid, compile_puzzle, rule_of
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


@pytest.mark.parametrize("example", _examples())
def test_example(example):
    puzzle = _puzzle(example)
    model, board = compile_puzzle(puzzle), puzzle.board
    if example.get("partial"):
        masks = {model.index[cell]: 1 << digit for cell, digit in _known(example).items()}
        assert satisfiable(model, model.constraints, masks)
        return
    for digit in _fillings(example, board):
        assert accepts(model, digit) == example["holds"]
        assert (
            all(
                rule_of(d, board).holds(Grid(board, digit)) != d.negated
                for d in puzzle.declarations
            )
            == example["holds"]
        )
