"""Hints as ideas, and the questions that a player may ask instead."""

import re

import pytest

import stepsolver
from stepsolver import InvalidInputError
from tests.classics import BASIC, HARD, with_rules


def answer_of(puzzle):
    rows = stepsolver.walkthrough(puzzle).grid
    cells = ((r, c, d) for r, row in enumerate(rows, 1) for c, d in enumerate(row, 1))
    return {f"r{r}c{c}": d for r, c, d in cells if d is not None and (r, c) not in puzzle.givens}


@pytest.mark.parametrize("source", [HARD, "example/killer", "example/thermo", "example/bosanowa"])
def test_a_cell_is_reached_and_its_digit_withheld(source):
    puzzle = stepsolver.load(source)
    for cell, digit in list(answer_of(puzzle).items())[::9]:
        whole = stepsolver.hint(puzzle, cell=cell, detail="answer")
        assert (whole.placed.cell, whole.placed.digit) == (cell, digit)
        withheld = stepsolver.hint(puzzle, cell=cell, detail="reason")
        assert withheld.placed is None
        assert not re.search(rf"{cell}(=| is ){digit}\b(?! or| to|, \d)", withheld.text)


@pytest.mark.parametrize("source", [HARD, "example/thermo", "example/bosanowa"])
def test_why_not_rules_out_a_wrong_digit_and_never_the_right_one(source):
    puzzle = stepsolver.load(source)
    for cell, digit in list(answer_of(puzzle).items())[::11]:
        wrong = stepsolver.hint(puzzle, why_not=f"{cell}={digit % 6 + 1}")
        assert wrong.status == "hint"
        assert wrong.text
        assert stepsolver.hint(puzzle, why_not=f"{cell}={digit}").status == "stuck"


def test_available_cells_each_take_one_step():
    puzzle = stepsolver.load(BASIC)
    cells = stepsolver.hint(puzzle, available=True).look
    assert len(cells) > 1
    assert all(len(stepsolver.hint(puzzle, cell=cell).steps) == 1 for cell in cells)


def test_a_long_hint_comes_an_idea_at_a_time():
    puzzle = stepsolver.load("example/killer")
    ideas = stepsolver.hint(puzzle, cell="r1c1", detail="reason").ideas
    first = stepsolver.hint(puzzle, cell="r1c1", idea=1).text
    assert first.startswith(ideas[0].text)
    assert first.endswith("more ideas lead to a digit.")
    assert stepsolver.hint(puzzle, cell="r1c1", idea=len(ideas)).text == ideas[-1].text
    with pytest.raises(InvalidInputError, match=f"there is no idea {len(ideas) + 1}"):
        stepsolver.hint(puzzle, cell="r1c1", idea=len(ideas) + 1)


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"cell": "r1c4"}, "already filled"),
        ({"cell": "r10c1"}, "r10c1"),
        ({"why_not": "r1c1"}, "like r4c5=6"),
        ({"why_not": "r1c1=12"}, "not one of this puzzle's digits"),
        ({"cell": "r1c1", "available": True}, "one thing at a time"),
        ({"idea": 0}, "from 1"),
    ],
)
def test_a_bad_question_names_its_cause(question, cause):
    with pytest.raises(InvalidInputError, match=cause):
        stepsolver.hint(stepsolver.load(BASIC), **question)


def test_known_shading_is_used_or_called_wrong():
    puzzle = stepsolver.load("example/yin-yang")
    found = next(each for each in stepsolver.walkthrough(puzzle).structure if each.role == "shade")
    (cell,), other = found.cells, "unshaded" if found.value == "shaded" else "shaded"
    assert stepsolver.hint(puzzle, known=f"{cell}={found.value}").status == "hint"
    wrong = stepsolver.hint(puzzle, known=f"{cell}={other}")
    assert (wrong.status, wrong.cells) == ("mistake", [cell])


def test_the_ideas_of_a_walkthrough_share_out_its_steps():
    result = stepsolver.walkthrough(stepsolver.load(HARD))
    assert [n for idea in result.ideas for n in idea.steps] == [s.id for s in result.steps[1:]]
    assert result.ideas[result.break_in - 1].level == "hard"


@pytest.mark.parametrize(
    ("rule", "givens", "reason"),
    [
        ("thermo r4c1-r4c2", "r4c1=9", "r4c2 would have to be at least 10"),
        ("cage r2c2-r2c3 total 6", "r2c2=8", "The 6 cage at r2c2"),
        ("cage r2c2-r2c3 total 100000000000000000", "", "cage at r2c2"),
    ],
)
def test_a_hint_on_a_broken_puzzle_names_the_clue(rule, givens, reason):
    hint = stepsolver.hint(stepsolver.loads(with_rules(rule, givens=givens)))
    assert hint.status == "stuck"
    assert "has no answer" in hint.text
    assert reason in hint.text


def test_a_mistyped_given_is_not_hinted_past():
    puzzle = stepsolver.load(HARD)
    cell, digit = next(iter(answer_of(puzzle).items()))
    assert cell == "r1c1"
    unseen = (d for d in range(1, 10) if d != digit and str(d) not in HARD[:12] + HARD[::9])
    assert "has no answer" in stepsolver.hint(stepsolver.load(f"{next(unseen)}{HARD[1:]}")).text


def test_a_draft_with_many_answers_shows_its_eliminations():
    result = stepsolver.walkthrough(stepsolver.loads(with_rules("cage r1c1-r1c2 total 3")))
    assert result.status == "stuck"
    assert any(step.candidates.get("r1c1") == [1, 2] for step in result.steps)


def test_a_marked_cell_is_not_called_a_line():
    puzzle = stepsolver.loads(with_rules("allowed-digits r1c1 digits [3,4]", givens="r1c9=3"))
    text = stepsolver.hint(puzzle).text
    assert "3/4 mark" in text
    assert "line" not in text


def test_the_last_cell_of_a_house_is_the_first_hint():
    puzzle = stepsolver.load(BASIC)
    row = {cell: digit for cell, digit in answer_of(puzzle).items() if cell.startswith("r9")}
    last, _ = row.popitem()
    assert stepsolver.hint(puzzle, entries=row).placed.cell == last


def test_a_wide_open_draft_is_counted_before_any_expert_search():
    result = stepsolver.walkthrough(stepsolver.loads(with_rules("cage r1c1-r1c2 total 3")))
    assert "up to level hard" in result.message
    assert "more than one answer" in result.message
