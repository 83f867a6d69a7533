"""Counts over many houses and clues: what they find, their limits, and that they are canonical."""

import random

import pytest

from stepsolver.engine import Level
from stepsolver.explain.ideas import count_words
from stepsolver.explain.pictures.marking import marking_of
from stepsolver.explain.telling import step_text
from stepsolver.proof import check_trace
from stepsolver.statements.areas import Colour
from stepsolver.techniques import linear
from stepsolver.techniques.families.area_counts import search, steps
from tests.techniques.families.clue_positions import alone, sudoku
from tests.techniques.families.random_clues import position, prove_steps

SINGLES = ("naked-single", "hidden-single")
CORNERS = (
    "r1c1-r1c2-r2c1-r2c2",
    "r1c8-r1c9-r2c8-r2c9",
    "r8c1-r8c2-r9c1-r9c2",
    "r8c8-r8c9-r9c8-r9c9",
)
RING = {v for v in range(81) if max(abs(v // 9 - 4), abs(v % 9 - 4)) == 2}


def counted(model, level=Level.EXPERT):
    solver = alone(("area-count", *SINGLES), model, {}, {})
    solver.take(solver.find(level))
    return solver.trace()


@pytest.fixture(scope="module")
def ring():
    return counted(sudoku(*(f"cage {cells} total 28" for cells in CORNERS)))


def test_corner_cages_keep_low_digits_out_of_the_ring(ring):
    assert dict(ring.steps[1].removed) == dict.fromkeys(RING, 0b1110)
    assert check_trace(ring) == []


def test_the_words_give_both_sets_what_is_left_and_the_squeeze(ring):
    text = step_text(ring, 1)
    assert text.startswith("Counting 1s, 2s and 3s: in blue, ")
    for words in ("n orange, ", "have none", "blue has as many as orange", "nothing to spare"):
        assert words in text
    assert count_words(text) <= steps.MOST_WORDS


def test_the_picture_has_both_colours_and_what_does_not_cancel(ring):
    marking = marking_of(ring, [1])
    assert marking.uncancelled == dict.fromkeys(RING, Colour.ORANGE)
    assert marking.laid[0] == {Colour.BLUE, Colour.ORANGE}


@pytest.mark.parametrize(("limit", "most"), [("MOST_PARTS", 1), ("MOST_WORDS", 30)])
def test_a_count_beyond_the_limits_is_a_trial(monkeypatch, limit, most):
    monkeypatch.setattr(steps, limit, most)
    monkeypatch.setattr(search, "_things_to_count", lambda symbols: [0b1110])
    model = sudoku(*(f"cage {cells} total 28" for cells in CORNERS))
    solver = alone(("area-count", "long-count", *SINGLES), model, {}, {})
    assert solver.find(Level.EXPERT) is None
    assert solver.find(Level.TRIAL).technique.id == "long-count"


def test_another_way_of_solving_the_program_finds_the_same_counts(monkeypatch):
    monkeypatch.setattr(search, "_things_to_count", lambda symbols: [0, 0b10, 0b110])
    monkeypatch.setattr(search, "_own_sets", lambda state: [])

    def found(seed):
        model, marks, _ = position(random.Random(seed), True, sums=5, lines=4)
        state = alone(SINGLES, model, {}, marks).state
        counts = [[(each.terms, n) for each, n in b.uses] for b in search.balances(state)]
        return counts, state.budget.spent

    usual = [found(seed) for seed in range(2)]
    monkeypatch.setattr(linear, "_MANNER", "use_dual_simplex:false random_seed:7")
    monkeypatch.setattr(linear, "_ADDED_AT_ONCE", 3)
    monkeypatch.setattr(linear, "_RIDER", 0.4)
    assert [found(seed) for seed in range(2)] == usual
    assert sum(len(counts) for counts, _ in usual) > 20


def test_without_the_library_there_is_no_count(monkeypatch):
    monkeypatch.setattr(steps, "_has_library", lambda: False)
    model = sudoku(*(f"cage {cells} total 27" for cells in CORNERS))
    assert alone(("area-count", *SINGLES), model, {}, {}).find(Level.EXPERT) is None


def test_random_counts_are_true_proved_and_told():
    assert prove_steps("area-count", 8, SINGLES, sums=5, lines=6) >= 8
