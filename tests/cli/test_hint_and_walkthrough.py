import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from stepsolver.cli import COMMANDS, main
from tests.classics import BASIC, HARD, REPEATED, with_rules


def run(*arguments, **options):
    return CliRunner().invoke(main, list(arguments), catch_exceptions=False, **options)


def test_help_lists_every_command():
    listed = run("--help").stdout
    assert all(f"  {command} " in listed for command in COMMANDS)


def test_a_hint_as_json():
    result = run("hint", BASIC, "--json")
    hint = json.loads(result.stdout)
    assert (result.exit_code, hint["version"], hint["status"]) == (0, 1, "hint")
    assert hint["steps"][-1]["placed"] == [hint["placed"]]


def test_a_puzzle_on_standard_input():
    result = run("walkthrough", "-", "--format", "json", input="bosanowa\n2 4 -\n")
    assert json.loads(result.stdout)["grid"] == [[2, 4, 2]]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["hint", BASIC, "--entries", "r1c1=7"], 1),
        (["walkthrough", BASIC, "--check"], 0),
        (["walkthrough", HARD, "--max-level", "basic"], 1),
        (["walkthrough", BASIC, "--format", "pdf"], 2),
    ],
)
def test_exit_statuses(arguments, status):
    assert run(*arguments).exit_code == status


def test_an_unproved_step_is_named(monkeypatch):
    from stepsolver.engine import Evidence
    from stepsolver.techniques.families.singles import HiddenSingle

    monkeypatch.setattr(HiddenSingle, "evidence", lambda reason, *_: Evidence([reason.house]))
    monkeypatch.setattr(HiddenSingle, "argue", lambda reason, step, say: say.conclude())
    result = run("walkthrough", HARD, "--check")
    steps = json.loads(run("walkthrough", HARD, "--format", "json").stdout)["steps"]
    first = next(step["id"] for step in steps if step["technique"] == "hidden-single")
    assert result.exit_code == 1
    assert f"Step {first} is not proved" in result.stderr


@pytest.mark.parametrize("command", ["hint", "walkthrough"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [(None, "no such file"), ("", "empty"), (with_rules("thermo r1c1 r1c12"), "r1c12")],
)
def test_unreadable_input_gets_one_message(tmp_path, command, text, cause):
    path = tmp_path / "puzzle.txt"
    if text is not None:
        path.write_text(text)
    result = run(command, str(path))
    assert (result.exit_code, result.stdout) == (2, "")
    (message,) = result.stderr.splitlines()
    assert "puzzle.txt" in message
    assert cause in message.lower()


@pytest.mark.parametrize("command", ["hint", "walkthrough"])
def test_equal_givens_are_an_answer_about_the_puzzle(command):
    result = run(command, REPEATED)
    assert result.exit_code == 1
    assert "r1c1 and r1c4 are both 1" in " ".join(result.stdout.split())


def test_a_hint_that_deductions_find_never_loads_the_proof_solver():
    program = (
        "import sys, stepsolver\n"
        f"hint = stepsolver.hint(stepsolver.load({HARD!r}))\n"
        "print(hint.status, 'ortools' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.split() == ["hint", "False"]
