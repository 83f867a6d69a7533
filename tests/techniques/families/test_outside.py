"""The tricks of outside clues, each on row 1."""

import random
from itertools import accumulate, permutations

import pytest

from stepsolver.constraints.bits import bits
from stepsolver.engine import Level
from stepsolver.statements.outside import Seen
from tests.techniques.families.stepping import ROW, found, step_of, taken
from tests.techniques.pencilled import pencilled

MODULAR = f'hidden-modular {ROW} extent "between-ends"'


def _lengths_left(solver):
    """How many cells can still lie between the two ends."""
    variable, mask = solver.state.model.variables[-1], solver.state.masks[-1]
    ends = (variable.label(code).split("–") for code in bits(mask))
    return {abs(int(first[-1]) - int(last[-1])) - 1 for first, last in ends}


@pytest.mark.parametrize(
    ("id", "rules", "lengths", "words"),
    [
        ("sandwich-length", f"sandwich {ROW} sum 35", {7}, "3+4+5+6+7+8 = 33"),
        ("sandwich-length", f"sandwich {ROW} sum 8", {1, 2}, "at least 2+3+4 = 9"),
        ("doll-length", f"doll-sum {ROW} sums [5]", {1, 2}, "at least 1+2+3 = 6"),
        ("modular-length", MODULAR, {0, 1, 3, 4, 6, 7}, "9 (remainder 0)"),
    ],
)
def test_lengths(id, rules, lengths, words):
    solver = pencilled(rules=rules)
    assert words in taken(solver, id)[1]
    assert _lengths_left(solver) == lengths


def test_a_sandwich_and_a_modular_line_must_both_be_met():
    """A filling of one cell would be the 7, which has the remainder of the 1 beside it."""
    solver = pencilled(rules=f"sandwich {ROW} sum 9\n{MODULAR}")
    solver.run(Level.MEDIUM)
    assert _lengths_left(solver) == {3}
    solver = pencilled(rules=f"sandwich {ROW} sum 7\n{MODULAR}")
    assert solver.run(Level.HARD).state.broken


def test_a_crust_fixes_one_end():
    solver = pencilled("r1c1=19", rules=f"sandwich {ROW} sum 10")
    taken(solver, "crust-positions")
    span = solver.state.model.variables[-1]
    assert {span.label(code)[:4] for code in bits(solver.state.masks[-1])} == {"r1c1"}


@pytest.mark.parametrize(
    ("id", "rules", "marks", "conclusion", "words"),
    [
        ("x-sum-length", f"x-sum {ROW} sum 10", "", "r1c1≠1/5/6/7/8/9", "5+1+2+3+4 = 15"),
        ("x-sum-filling", f"x-sum {ROW} sum 10", "r1c1=23 r1c2=1256", "r1c1≠2", "it is 2+8"),
        ("x-sum-digits", f"x-sum {ROW} sum 10", "r1c1=34", "r1c2≠4/7/8/9", "3+2+5 or 4+1+2+3"),
        ("skyscraper-room", f"skyscraper {ROW} visible 3", "", "r1c1≠8/9; r1c2≠9", "at most 7"),
        ("skyscraper-count", f"skyscraper {ROW} visible 2", "r1c1=12 r1c3=9", "r1c1≠1", "three"),
        ("run-digits", f"run-sum {ROW} sum 7", "r1c1=89", "r1c1≠in a run of row 1", "3+4"),
    ],
)
def test_step(id, rules, marks, conclusion, words):
    concluded, text = found(id, rules, marks)
    assert concluded == conclusion
    assert words in text


def test_a_line_that_is_no_house_may_repeat_digits():
    assert step_of(pencilled(rules="x-sum r1c1-r2c4-r3c7-r4c2-r5c5 sum 9"), "x-sum-length") is None


def test_a_count_names_what_can_still_be_seen():
    concluded, text = found("skyscraper-count", f"skyscraper {ROW} visible 5", "r1c1=16 r1c9=7")
    assert concluded == "r1c1≠6"
    assert "can show only" in text
    assert "at most four buildings" in text


def test_a_count_names_what_must_be_seen():
    concluded, text = found("skyscraper-count", f"skyscraper {ROW} visible 2", "r1c1=67 r1c2=18")
    assert concluded == "r1c2≠8"
    assert "r1c1, r1c2, and one of r1c3 to r1c9" in text
    assert "at least three buildings" in text


def test_seen_counts_the_buildings_that_rise():
    model, rng = pencilled(size=6).state.model, random.Random(0)
    line, orders = tuple(range(6)), list(permutations(range(1, 7)))
    for _ in range(30):
        start, heights, count = rng.randrange(6), rng.randrange(128), rng.randrange(3)
        cells = line[start : rng.randint(start + 1, 6)]
        (meaning,) = Seen(line, ((cells, heights),), count, count).meaning(model)
        for order in rng.sample(orders, 20):
            tallest = list(accumulate(order, max))
            seen = sum(order[v] == tallest[v] and heights >> order[v] & 1 for v in cells)
            assert meaning.accepts(order) == (seen == count)
