import json

import pytest
from click.testing import CliRunner

from stepsolver import check, loads
from stepsolver.api.check import broken_rules
from stepsolver.cli import main
from stepsolver.formats.openrules.declarations import parse_declarations
from stepsolver.puzzle import Puzzle, parse_cell, standard_board
from stepsolver.rules import compile_puzzle
from tests.classics import TWO_ANSWERS, with_rules
from tests.shared import SHARED, needs_shared


def names(text, entries):
    return [rule.name for rule in check(loads(text), entries=entries).broken]


def test_a_repeat_names_both_cells_and_the_house():
    (rule,) = check(loads("1" + "." * 15), entries="r1c4=1").broken
    assert (rule.name, rule.cells) == ("row 1", ["r1c1", "r1c4"])
    assert rule.text == "Row 1 is broken: r1c1 and r1c4 are both 1."


def test_a_clue_is_broken_once_it_cannot_be_completed():
    text = with_rules("cage r1c1-r1c2-r1c3 total 8")
    assert names(text, "r1c1=5") == []
    assert names(text, "r1c1=6") == ["the 8 cage at r1c1"]


def test_a_wrong_entry_may_break_nothing_yet():
    assert check(loads(TWO_ANSWERS), entries="r1c2=3").status == "unbroken"


def test_a_full_grid_is_solved():
    assert check(loads(TWO_ANSWERS), entries="1234341221434321").status == "solved"


def test_a_tile_is_judged_with_its_gaps():
    assert names("bosanowa\n- 4 -", "r1c1=2 r1c3=2") == []
    assert names("bosanowa\n- 4 -", "r1c1=3") == ["the equation of r1c1"]


@pytest.mark.parametrize(("entries", "status"), [("r1c2=2", 0), ("r1c2=1", 1), ("r9c9=1", 2)])
def test_the_command(entries, status):
    result = CliRunner().invoke(main, ["check", TWO_ANSWERS, "--entries", entries, "--json"])
    assert result.exit_code == status
    if status < 2:
        assert bool(json.loads(result.stdout)["broken"]) == bool(status)


@needs_shared
def test_published_examples_of_full_grids():
    lines = (SHARED / "open-rules" / "examples.jsonl").read_text(encoding="utf-8").splitlines()
    board, judged = standard_board(), 0
    for example in map(json.loads, lines):
        if len(example["digits"]) == 81 and not {"board", "shaded"} & example.keys():
            puzzle = Puzzle(board=board, declarations=parse_declarations(example["rules"], board))
            digits = {parse_cell(name): digit for name, digit in example["digits"].items()}
            assert (not broken_rules(compile_puzzle(puzzle), digits)) == example["holds"]
            judged += 1
    assert judged
