import re

import pytest

import stepsolver
from bench.puzzles import entries
from tests.classics import BASIC, EXPERT, HARD, MEDIUM, REPEATED, TWO_ANSWERS
from tests.shared import needs_shared


def answer_of(puzzle):
    rows = stepsolver.walkthrough(puzzle).grid
    return {
        f"r{r}c{c}": digit
        for r, row in enumerate(rows, 1)
        for c, digit in enumerate(row, 1)
        if digit is not None
    }


def followed(puzzle):
    """Each hint, taking its placement and asking again; and the reply that ends them."""
    placed, hints = {}, []
    while (hint := stepsolver.hint(puzzle, entries=placed)).status == "hint":
        hints.append((dict(placed), hint))
        placed[hint.placed.cell] = hint.placed.digit
    return hints, hint


@pytest.mark.parametrize(
    "source", [HARD, "example/thermo", "example/cage", "example/arrow", "example/bosanowa"]
)
def test_hints_alone_finish_a_puzzle_and_hold_no_idle_step(source):
    puzzle = stepsolver.load(source)
    answer = answer_of(puzzle)
    hints, last = followed(puzzle)
    assert last.status == "solved"
    for _, hint in hints:
        assert answer[hint.placed.cell] == hint.placed.digit
        assert [bool(step.placed) for step in hint.steps] == [False] * (len(hint.steps) - 1) + [
            True
        ]
        used = {each for step in hint.steps for each in step.uses}
        assert used == {step.id for step in hint.steps[:-1]}


@needs_shared
def test_hints_alone_finish_real_charts():
    for entry in list(entries("bosanowa"))[::8]:
        assert followed(entry.load())[1].status == "solved"


def test_where_there_is_a_single_the_hint_is_one():
    line = ".......71..83......2.......41....6.....87....7........6.3.4.......5..82.........."
    (step,) = stepsolver.hint(stepsolver.load(line)).steps
    assert step.technique in ("naked-single", "hidden-single")


def test_the_worked_line():
    hint = stepsolver.hint(stepsolver.loads("bosanowa\n2 4 -\n"), detail="answer")
    assert (hint.placed.cell, hint.placed.digit) == ("r1c3", 2)
    assert len(hint.steps) <= 2


@pytest.mark.parametrize("source", [MEDIUM, "example/killer", "example/mixed-lines"])
def test_no_detail_short_of_the_answer_gives_the_placement(source):
    puzzle = stepsolver.load(source)
    for placed, hint in followed(puzzle)[0][::6]:
        cell, digit = hint.placed.cell, hint.placed.digit
        spoiler = re.compile(rf"{cell}( is |=){digit}(?!\d|,? or|, \d| to \d)")
        told = {
            detail: stepsolver.hint(puzzle, entries=placed, detail=detail)
            for detail in ("nudge", "technique", "reason", "answer")
        }
        assert spoiler.search(told.pop("answer").text)
        for each in told.values():
            assert not spoiler.search(each.text)
            assert "placed" not in each.to_json()
        assert "steps" not in told["nudge"].to_json() | told["technique"].to_json()
        assert told["technique"].text.startswith(told["nudge"].text)
        assert told["reason"].text == hint.text


def test_what_the_marks_show_is_not_explained_again():
    puzzle = stepsolver.load(HARD)
    placed, hint = next(each for each in followed(puzzle)[0] if len(each[1].steps) > 1)
    digits = set(range(1, 10))
    marks = {gone.cell: digits - set(gone.digits) for gone in hint.steps[0].removed}
    shorter = stepsolver.hint(puzzle, entries=placed, marks=marks)
    assert shorter.status == "hint"
    assert len(shorter.steps) < len(hint.steps)


def test_an_entry_that_breaks_no_rule_yet_is_still_a_mistake():
    puzzle = stepsolver.load(EXPERT)
    answer = answer_of(puzzle)
    quiet = (d for d in range(1, 10) if not stepsolver.check(puzzle, entries={"r1c1": d}).broken)
    wrong = next(digit for digit in quiet if digit != answer["r1c1"])
    hint = stepsolver.hint(puzzle, entries={"r1c1": wrong, "r1c2": answer["r1c2"]})
    assert (hint.status, hint.cells) == ("mistake", ["r1c1"])
    assert not re.search(rf"r1c1 is {answer['r1c1']}\b", hint.text)


def test_a_visible_mistake_comes_with_its_reason():
    hint = stepsolver.hint(stepsolver.load(BASIC), entries="r1c1=7")
    assert hint.status == "mistake"
    assert "r1c1 and r1c7 are both 7" in hint.text


def test_marks_without_the_true_digit_are_a_mistake():
    puzzle = stepsolver.load(BASIC)
    others = set(range(1, 10)) - {answer_of(puzzle)["r1c1"]}
    hint = stepsolver.hint(puzzle, marks={"r1c1": others})
    assert (hint.status, hint.cells) == ("mistake", ["r1c1"])


def test_with_several_answers_an_entry_is_wrong_only_if_none_has_it():
    puzzle = stepsolver.load(TWO_ANSWERS)
    first, second = stepsolver.verify(puzzle).solutions
    row, col = next((r, c) for r in range(4) for c in range(4) if first[r][c] != second[r][c])
    cell = f"r{row + 1}c{col + 1}"
    for digit in (first[row][col], second[row][col]):
        assert stepsolver.hint(puzzle, entries={cell: digit}).status != "mistake"
    assert stepsolver.hint(puzzle, entries="r1c2=1").status == "mistake"


def test_stuck_says_what_was_tried_and_what_would_go_on():
    puzzle = stepsolver.load(HARD)
    placed = next(placed for placed, hint in followed(puzzle)[0] if hint.level == "hard")
    hint = stepsolver.hint(puzzle, entries=placed, max_level="medium")
    assert hint.status == "stuck"
    assert "up to level medium" in hint.text
    assert "Level hard would go on" in hint.text


def test_equal_givens_are_named():
    hint = stepsolver.hint(stepsolver.load(REPEATED))
    assert hint.status == "stuck"
    assert "r1c1 and r1c4 are both 1" in hint.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"detail": "all"}, "nudge"),
        ({"max_level": "easy"}, "basic"),
        ({"entries": "r10c1=3"}, "r10c1"),
        ({"entries": "r1c1=0"}, "0"),
    ],
)
def test_bad_options_name_the_cause(options, cause):
    with pytest.raises(stepsolver.InvalidInputError, match=cause):
        stepsolver.hint(stepsolver.load(BASIC), **options)
