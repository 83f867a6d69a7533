"""Counting a set of digits in houses, in small positions."""

from tests.techniques.families.clue_positions import step_of, sudoku

COUNT = "house-count"


def test_two_cages_use_up_a_pair():
    model = sudoku("cage r1c1-r1c2 total 5", "cage r1c5-r1c6 total 5")
    assert step_of(COUNT, model, 1).conclusion == "r1c1 or r1c2 is 1 or 2"
    assert step_of(COUNT, model, 2).conclusion == "r1c5 or r1c6 is 1 or 2"
    assert step_of(COUNT, model, 3).conclusion == "r1c3 r1c4 r1c7 r1c8 r1c9 lose 12"


def test_one_cage_alone_uses_nothing_up():
    assert step_of(COUNT, sudoku("cage r1c1-r1c2 total 5")) is None


def test_white_dots_use_up_the_even_digits():
    pairs = "r1c1-r1c2", "r1c3-r1c4", "r1c5-r1c6", "r1c7-r1c8"
    step = step_of(COUNT, sudoku(*(f"kropki {pair} white" for pair in pairs)), 5)
    assert step.conclusion == "r1c9 lose 2468"


def test_two_rows_have_only_two_ones():
    step = step_of("houses-count", sudoku("cage r1c1-r2c1 total 3", "cage r1c5-r2c5 total 4"), 3)
    assert step.conclusion.endswith("r2c8 r2c9 lose 1")
    assert step.text.startswith("Rows 1 and 2 have exactly two 1s")
