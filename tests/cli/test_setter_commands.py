"""`candidates`, and batches that are sorted or go to a spreadsheet."""

import csv
import json
import re
from io import StringIO
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from stepsolver.batch.table import row
from stepsolver.cli import main
from tests.classics import BASIC, HARD, MEDIUM, REPEATED, TWO_ANSWERS

BATCH = [TWO_ANSWERS, HARD, BASIC, MEDIUM]


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def table(result):
    return list(csv.DictReader(StringIO(result.stdout_bytes.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ([TWO_ANSWERS], 0, "2 answers."),
        ([HARD, "--max-level", "basic"], 0, "Left by deductions"),
        (["bosanowa 1-12\n- - -\n", "--limit", "2"], 0, "r1c1: "),
        ([REPEATED], 1, "No answer."),
        ([BASIC, "--limit", "0"], 2, "the limit must be"),
        ([TWO_ANSWERS, "--json"], 0, '"count": 2, "exact": true'),
    ],
)
def test_candidates(arguments, status, said):
    result = run("candidates", *arguments)
    assert result.exit_code == status
    assert said in result.output


def test_an_empty_grid_is_not_sent_a_list_of_givens():
    printed = run("verify", "." * 36).stdout
    assert "holds no given or drawn clue" in printed
    assert not re.search(r"r\dc\d=", printed)


def test_a_sorted_table_has_the_easiest_first_and_the_unrated_last():
    rows = table(run("verify", *BATCH, "--csv", "--sort", "difficulty"))
    assert [each["number"] for each in rows] == ["3", "4", "2", "1"]
    assert [each["level"] for each in rows[:3]] == ["basic", "medium", "hard"]
    assert (rows[3]["verdict"], rows[3]["difficulty"]) == ("multiple", "")


def test_sorting_covers_resumed_results_and_leaves_the_file_in_order(tmp_path):
    output = tmp_path / "results.jsonl"
    run("verify", *BATCH[:2], "--output", output)
    resumed = ["verify", *BATCH, "--output", output, "--resume"]
    printed = run(*resumed, "--sort", "difficulty").stdout.splitlines()
    assert [re.search(r"\((\w+)", line)[1] for line in printed[:3]] == ["basic", "medium", "hard"]
    assert json.loads(output.read_text().splitlines()[0])["verdict"] == "multiple"
    assert len(table(run(*resumed, "--csv"))) == 4


@pytest.mark.parametrize(
    "title", ["=1+1", "+x", "-x", "@SUM(A1)", " =A1", "3-4", "007", "1e5", "March 3", "TRUE", "50%"]
)
def test_a_title_stays_text(title):
    assert next(csv.reader([row(1, {"title": title, "warnings": []})]))[2] == f"'{title}"


@pytest.mark.parametrize("title", ["159 Sudoku", 'A "B", C; =D', "May", "Étude"])
def test_a_plain_title_is_unchanged(title):
    assert next(csv.reader([row(1, {"title": title, "warnings": []})]))[2] == title


def test_markdown_shows_pictures_that_are_there(tmp_path):
    folder = tmp_path / "my (own) pictures"
    result = run("walkthrough", "example/thermo", "--format", "markdown", "--pictures", folder)
    shown = [Path(unquote(each)) for each in re.findall(r"!\[.*?\]\((.*?)\)", result.stdout)]
    assert len(shown) > 2
    assert set(shown) == set(folder.iterdir())
    assert all(ElementTree.parse(path).getroot().tag.endswith("svg") for path in shown)
    assert "```" not in result.stdout
    refused = run("walkthrough", BASIC, "--format", "markdown", "--pictures", shown[0])
    assert (refused.exit_code, "it is a file" in refused.stderr) == (2, True)
    assert run("walkthrough", BASIC, "--pictures", folder).exit_code == 2
