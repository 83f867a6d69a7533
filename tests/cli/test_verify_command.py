import json

import pytest
from click.testing import CliRunner

from stepsolver.cli import main
from tests.classics import BASIC, HARD, MEDIUM, REPEATED, TWO_ANSWERS, with_rules


def run(*arguments, **options):
    return CliRunner().invoke(main, ["verify", *map(str, arguments)], **options)


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ([MEDIUM], 0, "The hardest step"),
        ([BASIC, "--check"], 0, "Every step is proved"),
        (["12343412214343..", "--redundant"], 0, "Any one of these can go"),
        ([HARD, "--max-level", "medium"], 1, "would make it no-guess"),
        ([TWO_ANSWERS], 1, "differ in four marked cells"),
        ([REPEATED], 1, "row 1, r1c1=1 and r1c4=1"),
        (["--", with_rules("teleport r1c1")], 1, "teleport"),
        ([HARD, "--timeout", "1e-9"], 1, "undecided"),
        ([BASIC, MEDIUM, "--advice", "quick"], 0, "The hardest step"),
    ],
)
def test_a_report(arguments, status, said):
    result = run(*arguments)
    assert result.exit_code == status
    assert said in " ".join(result.stdout.split())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.txt"], "no such file"),
        ([BASIC, "--timeout", "-1"], "time limit"),
        ([BASIC, "--resume"], "needs --output"),
        ([BASIC, "--jobs", "2", "--scheduler", "x"], "cannot be used together"),
    ],
)
def test_bad_input_is_named_on_standard_error(arguments, cause):
    result = run(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_bad_puzzle_does_not_stop_a_batch():
    result = run("-", "--json", input=f"{BASIC}\n{BASIC[:-1]}\n{MEDIUM}\n{BASIC}\n")
    verdicts = [line["verdict"] for line in lines_of(result.stdout)]
    assert verdicts == ["no-guess", "invalid", "no-guess", "no-guess"]
    assert result.exit_code == 2
    assert "stdin:2" in result.stderr


def test_a_batch_as_text_is_a_line_each_and_a_table(tmp_path):
    for name, text in (("a.txt", BASIC), ("b.txt", TWO_ANSWERS)):
        (tmp_path / name).write_text(text)
    first, second, _, *table = run(tmp_path).stdout.splitlines()
    assert first.startswith(f"{tmp_path / 'a.txt'}: no-guess (basic")
    assert second.startswith(f"{tmp_path / 'b.txt'}: multiple")
    assert [row.split()[:2] for row in table[1:]] == [
        ["no-guess", "1"],
        ["basic", "1"],
        ["multiple", "1"],
        ["all", "2"],
    ]


def test_a_crash_costs_one_verdict(monkeypatch):
    monkeypatch.setattr("stepsolver.batch.jobs.verify", lambda *a, **k: 1 / 0)
    (line,) = lines_of(run(BASIC, "--json").stdout)
    assert line["verdict"] == "undecided"
    assert "ZeroDivisionError" in line["message"]


class TestResume:
    @pytest.fixture
    def files(self, tmp_path):
        puzzles, output = tmp_path / "puzzles.sdm", tmp_path / "results.jsonl"
        puzzles.write_text("\n".join([MEDIUM, BASIC, BASIC, BASIC]))
        assert run(puzzles, "--output", output).exit_code == 0
        return puzzles, output

    @pytest.mark.parametrize(("whole", "part"), [(0, 0), (0, 5), (2, 0), (2, 40), (3, -1), (4, 0)])
    def test_nothing_is_lost_or_doubled(self, files, whole, part):
        puzzles, output = files
        lines = [*output.read_text().splitlines(keepends=True), ""]
        output.write_text("".join(lines[:whole]) + lines[whole][:part])
        result = run(puzzles, "--output", output, "--resume")
        assert output.read_text().startswith("".join(lines[:whole]))
        sources = [line["source"] for line in lines_of(output.read_text())]
        assert sources == [f"{puzzles}:{number}" for number in (1, 2, 3, 4)]
        assert result.stdout.splitlines()[-1].split()[:2] == ["all", "4"]

    def test_earlier_verdicts_count_in_the_exit_status(self, files):
        puzzles, output = files
        for more in ((), ("--resume",)):
            assert run(puzzles, "--max-level", "basic", "--output", output, *more).exit_code == 1

    @pytest.mark.parametrize(
        ("change", "cause"),
        [
            (lambda p, o: p.write_text(p.read_text().replace(MEDIUM, HARD)), "have changed"),
            (lambda p, o: p.write_text(f"{MEDIUM}\n{BASIC}\n"), "more results than puzzles"),
            (lambda p, o: o.write_text('{"version": 2}\n'), "format 2"),
            (lambda p, o: o.write_text("notes"), "not a result"),
        ],
    )
    def test_another_run_is_refused_and_left_alone(self, files, change, cause):
        puzzles, output = files
        change(puzzles, output)
        before = output.read_text()
        result = run(puzzles, "--output", output, "--resume")
        assert (result.exit_code, output.read_text()) == (2, before)
        assert cause in result.stderr

    def test_other_options_are_refused(self, files):
        puzzles, output = files
        assert "options" in run(puzzles, "--check", "--output", output, "--resume").stderr

    def test_an_input_is_never_overwritten(self, files):
        puzzles, _ = files
        before = puzzles.read_text()
        assert run(puzzles, "--output", puzzles).exit_code == 2
        assert run(puzzles.parent, "--output", puzzles).exit_code == 2
        assert puzzles.read_text() == before

    @pytest.mark.parametrize("content", [BASIC, '{"version": 1, "cells": []}'])
    def test_only_earlier_results_are_replaced(self, files, content):
        puzzles, output = files
        assert run(puzzles, "--output", output).exit_code == 0
        output.write_text(content)
        result = run("--output", output, puzzles)
        assert (result.exit_code, output.read_text()) == (2, content)
        assert "does not hold earlier results" in result.stderr


def test_a_folder_run_says_what_it_skipped(tmp_path):
    (tmp_path / "a.txt").write_text(BASIC)
    assert "Skipped" not in run(tmp_path).stderr
    for name in ("b.docx", "README.md"):
        (tmp_path / name).write_text(BASIC)
    assert "Skipped 2 files not named like a puzzle: README.md, b.docx" in run(tmp_path).stderr
