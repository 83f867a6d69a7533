import json

import pytest
from click.testing import CliRunner

import stepsolver
from stepsolver.cli import main
from tests.classics import BASIC
from tests.explain.pictures.reading import layer, marked, parsed, writing

HIDDEN_SINGLE = ".......71..83......2.......41....6.....87....7........6.3.4.......5..82.........."
PUZZLES = [HIDDEN_SINGLE, BASIC, "example/cage", "example/arrow", "atlas/2-3"]


def hint(*arguments):
    return CliRunner().invoke(main, ["hint", *map(str, arguments)])


def drawing(*arguments):
    return parsed(hint(*arguments, "--svg", "-").stdout)


def test_the_picture_comes_with_the_usual_output(tmp_path):
    result = hint(BASIC, "--svg", tmp_path / "hint.svg", "--json")
    assert result.exit_code == 0
    root = parsed((tmp_path / "hint.svg").read_text(encoding="utf-8"))
    assert root.find("svg/desc").text == json.loads(result.stdout)["text"]


@pytest.mark.parametrize("source", PUZZLES)
def test_only_the_answer_shows_the_digit(source):
    placed = stepsolver.hint(stepsolver.load(source)).placed
    root = drawing(source, "--detail", "answer")
    assert (placed.cell, str(placed.digit)) in marked(root, "placed")
    for detail in ([], ["--detail", "reason"]):
        root = drawing(source, *detail)
        written = [each for name in ("overlay", "marks") for each in writing(layer(root, name))]
        assert {text for cell, text in written if cell == placed.cell} <= {"?"}


@pytest.mark.parametrize("detail", ["nudge", "technique"])
@pytest.mark.parametrize("source", PUZZLES)
def test_a_nudge_only_tints_where_to_look(source, detail):
    overlay = layer(drawing(source, "--detail", detail), "overlay")
    assert [node.get("class") for node in overlay] == ["look"]


def test_the_reason_for_a_hidden_single_leaves_the_cell_to_be_found():
    cell = stepsolver.hint(stepsolver.load(HIDDEN_SINGLE)).placed.cell
    assert hint(HIDDEN_SINGLE, "--svg", "-").stdout.count(cell) == 1, "only as its data-cell"
    assert not writing(layer(drawing(HIDDEN_SINGLE), "overlay"))


def test_mistakes_are_drawn_without_the_right_digits():
    position = ("--entries", "r1c1=1", "--marks", "r1c2=1,7")
    assert hint(BASIC, *position, "--svg", "-").exit_code == 1
    root = drawing(BASIC, *position)
    assert writing(layer(root, "overlay")) == [("r1c1", "!"), ("r1c2", "!")]
    assert writing(layer(root, "digits")) == [("r1c1", "1")]
    assert writing(layer(root, "marks")) == [("r1c2", "1"), ("r1c2", "7")]


@pytest.mark.parametrize("name", ["missing/hint.svg", "."])
def test_a_file_that_cannot_be_written_is_named(tmp_path, name):
    result = hint(BASIC, "--svg", tmp_path / name)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"{tmp_path / name}: cannot write the picture" in result.stderr


def test_the_puzzle_is_not_overwritten(tmp_path):
    puzzle = tmp_path / "puzzle.txt"
    puzzle.write_text(BASIC)
    assert hint(puzzle, "--svg", puzzle).exit_code == 2
    assert puzzle.read_text() == BASIC


def test_json_and_the_picture_cannot_share_standard_output():
    assert hint(BASIC, "--svg", "-", "--json").exit_code == 2


def test_the_terminal_board_shows_the_players_marks():
    assert "[1··]" in hint(BASIC, "--board", "--marks", "r1c2=1,7").stdout
