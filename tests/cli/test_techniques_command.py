"""`stepsolver techniques`."""

import pytest
from click.testing import CliRunner

from stepsolver.catalogue.contents import registered
from stepsolver.cli import main


def run(*arguments):
    return CliRunner().invoke(main, ["techniques", *arguments])


def test_the_list_has_every_id_with_its_level():
    lines = run().output.splitlines()
    listed = dict(line.split()[:2] for line in lines if line.startswith("  "))
    assert listed == {id: str(info.level) for id, info in registered().items()}
    assert max(map(len, lines)) <= 80


def test_one_technique_comes_with_its_clues_its_board_and_its_step():
    output = run("cage-combinations").output
    assert output.startswith("Cage combinations (cage-combinations), level basic")
    assert "cage r4c4-r4c5-r5c5 total 23" in output
    assert "[·][·]" in output
    assert "6+8+9" in output
    assert max(map(len, output.splitlines())) <= 80


@pytest.mark.parametrize(
    ("name", "id"), [("Naked Pair", "naked-pair"), ("y-wing", "xy-wing"), ("45 rule", "rule-of-45")]
)
def test_a_name_will_do_for_an_id(name, id):
    assert f"({id})" in run(name).output.splitlines()[0]


@pytest.mark.parametrize("id", ["givens", "supposition"])
def test_the_steps_that_deduce_nothing_are_explained_too(id):
    assert "Not a deduction" in run(id).output


def test_an_unknown_id_gets_a_guess():
    result = run("swordfsh")
    assert result.exit_code == 2
    assert "there is no technique 'swordfsh' (did you mean 'swordfish'?)" in result.output
