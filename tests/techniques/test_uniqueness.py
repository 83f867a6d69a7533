"""Uniqueness techniques: only on request, and only where the swap keeps every rule."""

from dataclasses import replace

import pytest

from stepsolver.engine import Level
from stepsolver.formats import loads
from stepsolver.proof import answers, check_trace
from stepsolver.solving.running import start
from stepsolver.techniques import all_techniques
from tests.techniques.pencilled import deduce, losing, pencilled, puzzle_of, search

THREE_CORNERS = "r1c1=12 r1c4=12 r2c1=12"
FLOOR = "r1c1=12 r2c1=12"


@pytest.mark.parametrize(
    ("position", "removed"),
    [
        ({"marks": THREE_CORNERS}, "r2c4=12"),
        (
            {"marks": FLOOR + " r1c4=123 r2c4=123"},
            losing(3, "r1c5 r1c6 r2c5 r2c6 r3c4 r3c5 r3c6 r4c4 r5c4 r6c4 r7c4 r8c4 r9c4"),
        ),
        (
            {"marks": FLOOR + " r1c4=123 r2c4=124 r9c4=34"},
            losing(34, "r3c4 r4c4 r5c4 r6c4 r7c4 r8c4"),
        ),
        ({"marks": FLOOR, "places": "1 c4: r1c4 r2c4"}, losing(2, "r1c4 r2c4")),
        ({"marks": "r1c1=12", "places": "1 c4: r1c4 r2c4; 1 r2: r2c1 r2c4"}, "r2c4=2"),
    ],
)
def test_unique_rectangle(position, removed):
    assert deduce(pencilled(**position), "unique-rectangle")[1] == removed


@pytest.mark.parametrize(
    "position",
    [
        {"marks": "r1c1=12 r1c4=12 r4c1=12"},
        {"marks": THREE_CORNERS, "rules": 'diagonal direction "main"'},
        {"marks": THREE_CORNERS, "rules": "anti-knight"},
        {"marks": THREE_CORNERS, "rules": "kropki r2c4-r2c5 white"},
        {"marks": "r1c4=2 r2c1=2", "entries": "r1c1=1"},
    ],
)
def test_no_rectangle_where_the_swap_may_break_a_rule(position):
    assert search(pencilled(**position), "unique-rectangle") is None


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"marks": THREE_CORNERS, "rules": 'diagonal direction "main"'}, "may break"),
        ({"marks": THREE_CORNERS, "entries": "r1c1=1"}, "not free"),
    ],
)
def test_the_proof_refuses_a_swap_that_the_puzzle_does_not_allow(position, cause):
    step = search(pencilled(THREE_CORNERS), "unique-rectangle")
    solver = pencilled(**position)
    solver.take(replace(step))
    assert any(cause in failure.cause for failure in check_trace(solver.trace()))


def test_bug_plus_one():
    trace = start(
        loads("....4.1.6..31.5....5......7.....8....4..37...86....2.3789..4.......8.93..3..2...8"),
        assume_unique=True,
    ).run(Level.HARD)
    assert "bug-plus-one" in {step.technique.id for step in trace.steps}
    assert trace.solved
    assert check_trace(trace) == []


def test_they_are_off_unless_asked_for():
    assert not {"unique-rectangle", "bug-plus-one"} & {t.info.id for t in all_techniques()}


def keeps_the_answer(solver, work=15_000):
    state = solver.state
    (answer,) = answers(state.model, state.masks, limit=2)
    state.budget.limit = work
    solver.run(Level.EXPERT)
    assert len(solver.steps) > 5
    assert all(mask >> digit & 1 for mask, digit in zip(state.masks, answer, strict=True))
    return answer


def test_windoku_with_diagonals_keeps_its_4():
    line = ".......1.....2...3.........4....3.......5...6....1.........78......6........32..."
    windows = [
        "unique " + "-".join(f"r{top + r}c{left + c}" for r in range(3) for c in range(3))
        for top in (2, 6)
        for left in (2, 6)
    ]
    rules = "\n".join(['diagonal direction "main"', 'diagonal direction "anti"', *windows])
    puzzle = puzzle_of(rules).model_copy(update={"givens": loads(line).givens})
    assert keeps_the_answer(start(puzzle, assume_unique=True))[5] == 4


def test_a_classic_that_has_misled_uniqueness_techniques():
    line = "1549..........41...6.75...9.1...8...69...7.4...5....37.8.....1.....3..68......5.."
    solver = start(loads(line), assume_unique=True)
    keeps_the_answer(solver, work=200_000)
    assert solver.trace().solved
