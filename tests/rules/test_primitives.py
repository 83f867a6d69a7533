"""Each kind's primitives accept exactly what its `holds()` accepts."""

from random import Random

import pytest

from stepsolver.formats import load_shipped
from stepsolver.puzzle import Puzzle
from stepsolver.rules import Grid, compile_puzzle, rule_of, statements
from stepsolver.solving.running import solve, written
from tests.rules.accepting import accepts
from tests.rules.trials import KINDS, SEEDS, Trial, settings_for

CLUES = 2
GRIDS = 8
SEARCHED = ("constructed-regions", "yin-yang")
"""Kinds whose primitives take a call to CP-SAT for every grid."""


def _nearby_grids(trial, declaration):
    """The trial's grid, then a walk that changes the clue's cells and stays near where it holds."""
    cells = rule_of(declaration, trial.board).drawn_cells() or trial.board.cells
    digit = trial.digit
    yield digit
    for _ in range(1 if trial.kind in SEARCHED else GRIDS):
        pool = cells if trial.rng.random() < 0.8 else trial.board.cells
        changes = trial.rng.choices(pool, k=trial.rng.choice([1, 1, 2, len(cells)]))
        near = digit | {cell: trial.rng.choice(trial.board.symbols) for cell in changes}
        yield near
        if trial.holds(declaration, near):
            digit = near


@pytest.mark.parametrize("kind", KINDS)
def test_primitives_accept_what_holds_accepts(kind):
    outcomes = set()
    for trial in (Trial(kind, setting, seed) for setting in settings_for(kind) for seed in SEEDS):
        if kind in SEARCHED and trial.board.rows == 9 and len(SEEDS) == 1:
            continue
        for number in range(CLUES):
            declaration = trial.clue()
            if number == CLUES - 1:
                declaration = declaration.model_copy(update={"negated": not declaration.negated})
            declarations = (*trial.modifier(pinned=True), declaration)
            puzzle = Puzzle(board=trial.board, declarations=declarations)
            model = compile_puzzle(puzzle)
            assert all(statement.endswith(".") for statement in statements(puzzle))
            for digit in _nearby_grids(trial, declaration):
                holds = trial.holds(declaration, digit)
                assert accepts(model, digit) == holds, (str(trial), declaration, digit)
                outcomes.add(holds)
    # Whatever the digits, some shading meets the yin-yang rule and some other breaks it.
    assert outcomes == ({True} if kind == "yin-yang" else {True, False})


@pytest.mark.parametrize("negated", [False, True])
def test_the_primitives_of_a_chart_accept_what_holds_accepts(negated):
    """Hardly any random grid meets the rule, so the grids are answers with a few tiles changed."""
    rng, outcomes = Random(1), set()
    for number in rng.sample(range(1, 41), 5):
        chart = load_shipped(f"atlas/1-{number}")
        board, answer = chart.board, written(solve(chart))
        declaration = chart.declarations[0].model_copy(update={"negated": negated})
        model = compile_puzzle(Puzzle(board=board, declarations=(declaration,)))
        for changes in (0, 1, 1, 2, len(answer)):
            digit = answer | {
                c: rng.choice(board.symbols) for c in rng.sample(board.cells, changes)
            }
            holds = rule_of(declaration, board).holds(Grid(board, digit))
            assert accepts(model, digit) == (holds != negated), (number, digit)
            outcomes.add(holds)
    assert outcomes == {True, False}
