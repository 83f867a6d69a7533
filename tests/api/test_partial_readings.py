"""What each call says of a puzzle that was read in part, or that its stored answer disputes."""

import json

import pytest
from click.testing import CliRunner

import stepsolver
from stepsolver.cli import main
from tests.formats.pads import ANSWER, GREEN, arrow, cage, drawing, drawn, line, ring
from tests.formats.samples import declares, fpuzzles, link

PRODUCT = "Digits on a green line multiply to 20."
SUMS = "Cages show their sums."
MARKS = (cage("r1c1", 1), line("r1c4 r1c5", GREEN))
PARTIAL = drawing(f"{SUMS} {PRODUCT}", *MARKS)


def run(*arguments):
    return CliRunner().invoke(main, [arguments[0], json.dumps(PARTIAL), *arguments[1:]])


def test_a_hint_names_the_rule_that_it_leaves_out():
    hint = stepsolver.hint(stepsolver.loads(json.dumps(PARTIAL)), assume_unique=True)
    assert (hint.placed.cell, hint.placed.digit) == ("r1c1", 1)
    assert PRODUCT in hint.warnings[0] and "may be wrong" not in hint.warnings[0]
    assert "not assumed" in hint.warnings[-1]


@pytest.mark.parametrize(
    "twist",
    [
        "Exactly one clue is a liar.",
        "One cell in each row is a doubler.",
        "A circle holds the average along its arrow, too.",
    ],
)
def test_a_sentence_that_may_change_the_clues_is_told_first(twist):
    puzzle = drawn(f"Arrows sum to their circles. {twist}", arrow("r1c1 r1c3"), ring("r1c1"))
    assert twist in puzzle.warnings[0] and "may be wrong" in puzzle.warnings[0]


def test_no_result_speaks_for_the_whole_puzzle():
    puzzle = drawn(PRODUCT, size=4)
    assert stepsolver.hint(puzzle).text.startswith("Going only by the rules that were read")
    assert "Going only by the rules" in stepsolver.walkthrough(puzzle).render("markdown")
    assert "Going only by the rules" in stepsolver.check(puzzle).text


def test_verify_blames_the_setter_only_for_a_complete_reading():
    assert stepsolver.verify(drawn("", size=4)).verdict == "multiple"
    result = stepsolver.verify(drawn(PRODUCT, size=4))
    assert (result.verdict, result.add_givens) == ("unsupported", None)
    assert PRODUCT in result.message
    assert stepsolver.verify(drawn(PRODUCT, givens=ANSWER[:-3])).solution


def test_the_stored_answer_drops_a_rule_by_name():
    cages = (cage("r1c1", 1), cage("r1c2", 2), cage("r1c3", 9))
    puzzle = drawn(SUMS, *cages, answer=ANSWER)
    assert declares(puzzle, "cage r1c1 total 1", "cage r1c2 total 2")
    assert not puzzle.reading.complete and "r1c3" in puzzle.warnings[0]
    assert declares(drawn(SUMS, cage("r1c1", 1), cage("r1c2", 8), cage("r1c3", 9), answer=ANSWER))


def test_the_stored_answer_chooses_between_two_readings():
    twice = cage("r1c4 r2c1", 8)
    assert declares(drawn(SUMS, twice), "cage r1c4-r2c1 total 8")
    assert declares(drawn(SUMS, twice, answer=ANSWER), "cage r1c4-r2c1 total 8 repeats true")


def test_a_declared_rule_is_dropped_for_a_player_and_judged_by_verify():
    cages = [{"cells": ["R1C1"], "value": "9"}, {"cells": ["R2C2"], "value": "5"}]
    puzzle = stepsolver.loads(link(fpuzzles(killercage=cages, solution=list(ANSWER))))
    hint = stepsolver.hint(puzzle)
    assert (hint.placed.cell, hint.placed.digit) == ("r2c2", 5) and "r1c1" in hint.warnings[0]
    assert stepsolver.verify(puzzle, max_level="basic").stored_solution_agrees is False


def test_read_shows_each_rule_and_what_is_left():
    found = json.loads(run("read", "--json").stdout)
    assert [(r["declaration"], r["sentence"]) for r in found["rules"]][1:] == [
        ("cage r1c1 total 1", SUMS)
    ]
    assert [(each["sentence"], each["shapes"]) for each in found["unread"]] == [
        (PRODUCT, []),
        (None, ["green line from r1c4 to r1c5"]),
    ]
    assert found["complete"] is False and "not complete" in run("read").stdout
    assert stepsolver.read(stepsolver.load("example/thermo")).complete


def test_added_rules_account_for_their_shapes():
    added = "product-cage r1c4-r1c5 product 20 distinct true"
    found = json.loads(run("read", "--json", "--rules", f"{added}; anti-king").stdout)
    assert [r["basis"] for r in found["rules"]][2:] == ["added", "added"]
    assert [each["sentence"] for each in found["unread"]] == [PRODUCT]


@pytest.mark.parametrize("command", ["hint", "walkthrough", "check", "verify", "convert", "read"])
def test_every_command_takes_rules(command):
    result = run(command, "--rules", "anti-kin")
    assert result.exit_code and "'anti-king'?" in result.output


def test_rules_are_a_keyword():
    puzzle = drawn("", size=4, givens="1")
    assert stepsolver.check(puzzle, rules='parity-cells r1c1 parity "even"').broken
    assert stepsolver.hint(puzzle, rules=["cage r4c4 total 3"]).placed.cell == "r4c4"


def test_convert_writes_the_reading_for_editing():
    written = run("convert").stdout
    assert f"# {SUMS}\ncage r1c1 total 1" in written and f"not understood: {PRODUCT}" in written
    again = stepsolver.loads(written)
    assert declares(again, "cage r1c1 total 1") and PRODUCT in again.warnings[0]
