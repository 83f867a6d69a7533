"""Corner marks, and positions that came with the puzzle."""

import pytest
from click.testing import CliRunner

from stepsolver import InvalidInputError, check, hint, load, loads, verify, walkthrough
from stepsolver.cli import main

LINE = "...4..1.21..4.2."
FOUR = loads(LINE)
EMPTY = loads("." * 16)


def test_the_sample():
    assert verify(FOUR).solution == [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]


def test_true_corner_marks_are_no_mistake_and_are_used():
    assert hint(FOUR, corner="r1c1=2,3 r1c2=2 r2c1=3").status == "hint"
    assert hint(EMPTY).status == "stuck"
    placed = hint(EMPTY, corner={"r1c2": [3]}).placed
    assert (placed.cell, placed.digit) == ("r1c2", 3)


@pytest.mark.parametrize(
    ("corner", "cells", "said"),
    [
        ("r1c1=2,3 r2c1=2,3", ["r1c1", "r2c1"], "marks for 2 in r1c1 and r2c1 are wrong"),
        ("r1c3=4", ["r1c3"], "the 4 of box 2 is elsewhere"),
    ],
)
def test_false_corner_marks_are_named_without_the_right_cell(corner, cells, said):
    result = hint(FOUR, corner=corner)
    assert (result.status, result.cells) == ("mistake", cells)
    assert said in result.text and "r1c2" not in result.text and "for 3" not in result.text


def test_marks_left_behind_by_an_entry_claim_nothing():
    assert hint(FOUR, entries="r1c2=2", corner="r1c1=2").status == "hint"


def test_corner_marks_that_no_one_answer_has_together():
    assert "corner marks" in hint(EMPTY, corner="r1c1=1 r1c2=1 r1c3=1 r1c4=1").text
    assert "corner marks" in hint(EMPTY, entries="r1c1=1", corner="r1c3=1").text


def test_centre_marks_that_would_be_true_in_the_corner():
    meant = hint(FOUR, marks="r1c1=2 r1c2=2")
    assert meant.status == "mistake"
    assert "the 2 of box 1 is in r1c1 or r1c2" in meant.text and "--corner" in meant.text
    assert "corner" not in hint(FOUR, marks="r1c1=2 r2c1=2").text


def test_corner_marks_need_a_box():
    with pytest.raises(InvalidInputError, match="in no box"):
        hint(loads("bosanowa\n- 4 -"), corner="r1c1=2")


def test_the_option():
    result = CliRunner().invoke(main, ["hint", LINE, "--corner", "r1c3=4"])
    assert result.exit_code == 1 and "corner mark" in result.stdout


def test_a_saved_position_is_used_unless_entries_are_passed():
    puzzle = load(f"[Puzzle]\n{LINE}\n[State]\n4{LINE[1:]}")
    assert hint(puzzle).cells == ["r1c1"]
    assert (walkthrough(puzzle).status, check(puzzle).status) == ("contradiction", "broken")
    assert hint(puzzle, entries="").status == "hint"
    assert walkthrough(puzzle, entries="r1c1=1").status == "solved"
    assert verify(puzzle).verdict == "no-guess"
