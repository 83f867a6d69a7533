"""From outside: whatever is still covered has no say in steps, words or pictures."""

import json
import re
from functools import cache

import pytest
from click.testing import CliRunner

import stepsolver
from stepsolver.cli import main
from stepsolver.puzzle import parse_cell
from tests.fog.covered import all_that_is_shown, begun_at, changed, emptied, light, positions

PUZZLE = stepsolver.load("example/fog")


@cache
def solved():
    return stepsolver.walkthrough(PUZZLE, max_level="medium", check=True)


def first_chapter(walkthrough):
    steps = walkthrough.to_json()["steps"]
    return steps[: next(at for at, step in enumerate(steps) if "revealed" in step)]


@pytest.mark.parametrize("reveals", [0, 1, 3, 5, 8, 11, 14])
def test_a_hint_stays_the_same_whatever_is_covered(reveals):
    puzzle = begun_at(PUZZLE, list(positions(solved()))[reveals])
    shown = all_that_is_shown(puzzle)
    assert shown
    for other in (emptied(puzzle), changed(puzzle, 1), changed(puzzle, 2)):
        assert other.declarations != puzzle.declarations
        assert all_that_is_shown(other) == shown


def test_the_same_tampering_shows_with_the_fog_lifted():
    first, other = (stepsolver.hint(each, lift_fog=True) for each in (PUZZLE, changed(PUZZLE)))
    assert first.text != other.text
    assert "fog, which is ignored" in first.warnings[0]
    assert "peeks" not in first.to_json()


def test_a_walkthrough_opens_the_same_whatever_is_covered():
    bare = stepsolver.walkthrough(emptied(PUZZLE), max_level="medium")
    assert first_chapter(bare) == first_chapter(solved())
    opening = solved().render().partition("1. ")[0]
    assert "arrow" in opening and "░" in opening
    assert "renban" not in opening and "renban holds" in solved().render().replace("\n    ", " ")


def test_each_step_is_proved_from_what_was_visible():
    result = solved()
    assert (result.status, result.unproved) == ("solved", [])
    assert {step.peeks for step in result.steps} == {False}
    assert result.grid == stepsolver.walkthrough(PUZZLE, lift_fog=True).grid


def test_reveals_follow_the_light_and_later_steps_rest_on_them():
    steps, lit, shown_by = solved().steps, set(PUZZLE.fog.lit), {}
    assert [step.id for step in steps] == list(range(1, len(steps) + 1))
    assert [n for idea in solved().ideas for n in idea.steps] == [step.id for step in steps[1:]]
    reveals = [step for step in steps if step.revealed]
    for step, entries in zip(reveals, list(positions(solved()))[1:], strict=True):
        lit |= set(map(parse_cell, step.revealed.cells))
        assert lit == light(PUZZLE, entries)
        shown_by |= {label: step.id for label in step.revealed.rules if "kropki" in label}
    users = [s for s in steps if not s.revealed and shown_by.keys() & set(s.rules)]
    assert users
    assert all(shown_by[label] in s.uses for s in users for label in shown_by.keys() & set(s.rules))


def test_no_clue_is_named_by_a_covered_cell():
    steps, lit = solved().steps, set(PUZZLE.fog.lit)
    for step in steps:
        lit |= set(map(parse_cell, step.revealed.cells if step.revealed else ()))
        places = re.findall(r"(?:arrow|thermo|whisper|renban|cage) \w+ (r\dc\d)", step.text)
        assert lit.issuperset(map(parse_cell, places))


@pytest.mark.parametrize(
    "command",
    [["read"], ["read", "--json"], ["hint", "--available"], ["hint", "--board", "--svg", "-"]],
)
def test_commands_print_the_same_whatever_is_covered(command, tmp_path):
    printed = set()
    for puzzle in (PUZZLE, emptied(PUZZLE)):
        (file := tmp_path / "puzzle.rules.md").write_text(stepsolver.dumps(puzzle))
        result = CliRunner().invoke(main, [command[0], str(file), *command[1:]])
        assert result.exit_code == 0
        printed.add(result.output)
    assert len(printed) == 1


def test_a_warning_does_not_place_a_covered_shape():
    grid = [[{} for _ in range(9)] for _ in range(9)]
    line = [{"lines": [["R8C1", "R8C2"]], "outlineC": "#123456", "width": 0.3}]
    puzzle = stepsolver.loads(
        json.dumps({"size": 9, "grid": grid, "line": line, "foglight": ["R1C1"]})
    )
    assert "r8c1" in str(stepsolver.read(puzzle, lift_fog=True).to_json())
    for result in (stepsolver.read(puzzle), stepsolver.check(puzzle)):
        assert "shapes" in result.warnings[0] and "r8c1" not in str(result.to_json())
