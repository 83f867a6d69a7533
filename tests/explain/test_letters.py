"""Letters for unknown digits and colours for classes, in the words, the JSON and the pictures."""

import re

import pytest

import stepsolver
from stepsolver.explain.ideas import count_words
from stepsolver.explain.pictures import Picture, step_overlay
from stepsolver.formats import loads
from tests.shared import SHARED, needs_shared
from tests.techniques.families.clue_positions import step_of, sudoku

CLONES = """sudoku 6x6
clone r5c1-r2c4
clone r2c1-r5c2
clone r6c6-r2c4
clone r3c6-r6c4
clone r3c1-r5c5
clone r2c3-r1c6
clone r5c4-r4c6
cage r3c5-r3c6-r4c6 total 11
cage r5c2-r5c3-r6c3 total 7
cage r4c2-r4c3-r5c3 total 12
cage r1c4-r1c5-r2c5 total 8"""
LINE = "modular r1c1-r2c2-r3c3-r4c4-r5c5-r6c6-r7c7-r8c8-r9c9"


@pytest.fixture(scope="module")
def walkthrough():
    puzzle = loads(f"---\nformat: open-rules\n---\n```rules\n{CLONES}\n```\n")
    return stepsolver.walkthrough(puzzle, max_level="hard", check=True)


def words(walkthrough):
    return " ".join(idea.text for idea in walkthrough.ideas)


def test_a_digit_is_named_once_followed_and_filled_in(walkthrough):
    text = words(walkthrough)
    assert walkthrough.status == "solved"
    assert walkthrough.unproved == []
    assert text.count("Call the digit in r2c1 and r5c2 A (clone).") == 1
    assert "column 6's A is in r3c6, and in its copy r6c4" in text
    assert len(re.findall(r"\bA=4", text)) == 1


def test_cells_with_one_letter_hold_one_digit(walkthrough):
    digits = {}
    for step in walkthrough.to_json()["steps"]:
        for cell, letter in step.get("letters", {}).items():
            digit = walkthrough.grid[int(cell[1]) - 1][int(cell[3]) - 1]
            digits.setdefault(letter, []).append(digit)
    assert digits["A"] == [4] * 5
    assert all(len(set(each)) == 1 for each in digits.values())


def test_the_picture_has_the_letters_so_far(walkthrough):
    story = walkthrough._story
    first = next(step for step in walkthrough.steps if step.letters)
    earlier, drawn = (
        step_overlay(Picture(story.puzzle), story.trace, [at]) for at in (first.at - 1, first.at)
    )
    assert ">A<" not in earlier
    assert drawn.count(">A<") == len(first.letters) == 4


def test_one_look_at_a_letters_places_serves_every_digit():
    model, low = sudoku("clone r1c1-r2c4"), "123"
    step = step_of("letter-places", model, r3c7=low, r3c8=low, r3c9=low)
    assert step.conclusion == "r1c1 lose 456789"
    assert "A is in r3c7, r3c8 or r3c9" in step.text
    assert step_of("letter-places", model, r3c7=low, r3c8=low) is None


def test_letters_that_meet_elsewhere_differ_in_a_sum():
    model = sudoku("little-killer r1c4-r2c3-r3c2-r4c1 sum 6", "clone r1c4-r8c8", "clone r4c1-r8c9")
    step = step_of("sum-in-letters", model)
    assert re.search(r"r2c3\+r3c2\+A\+B = 6", step.text)


def test_a_line_is_coloured_and_spoken_of_by_colour():
    step = step_of("class-pattern", sudoku(LINE), r2c2="25")
    assert "colour the modular line from r1c1 blue, orange and green" in step.text
    assert "orange is 2/5/8" in step.text
    assert "r5c5" not in step.text


def test_a_few_cells_are_listed_instead():
    step = step_of("class-pattern", sudoku("modular r1c1-r2c2-r3c3-r4c4"), r1c1="25")
    assert "colour" not in step.text
    assert "r4c4 is 2/5/8" in step.text


@needs_shared
def test_a_puzzle_of_clones_is_told_in_letters():
    puzzle = stepsolver.load(SHARED / "puzzles/rare/learning-to-color.rules.md")
    assert count_words(stepsolver.walkthrough(puzzle).render()) <= 1200
