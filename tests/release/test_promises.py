"""Programs written against the release keep working, and what it stored still opens.

The files beside this one were written by the release. Its browser storage is opened by the tests
of the play page.
"""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import stepsolver
from stepsolver.catalogue.contents import pages
from stepsolver.cli import main
from tests.release import interface

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "interface.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("part", ["flags", "calls", "fields"])
def test_nothing_released_is_gone(part):
    now = getattr(interface, part)()
    for name, released in RELEASED[part].items():
        assert set(released) - set(now[name]) == set(), name


def test_every_technique_id_leads_to_a_lesson():
    entries = [entry for page in pages() for entry in page.entries]
    merged = {id: entry for entry in entries for id in entry.was}
    assert set(RELEASED["ids"]) - {entry.info.id for entry in entries} - set(merged) == set()
    for id, entry in list(merged.items())[::5]:
        result = CliRunner().invoke(main, ["techniques", id])
        assert result.exit_code == 0
        assert entry.info.name in result.output.splitlines()[0]


def test_a_chart_opens():
    result = stepsolver.verify(stepsolver.load(HERE / "chart.txt"))
    assert result.verdict == "no-guess"
    assert result.solution == [
        [8, 4, None, None, None],
        [4, 4, 3, None, None],
        [None, 7, 5, 6, 3],
        [None, 5, 5, 4, None],
        [4, 8, 9, 5, None],
    ]


def test_a_batch_is_resumed(tmp_path):
    results = Path(shutil.copy(HERE / "results.jsonl", tmp_path))
    stored = results.read_text(encoding="utf-8")
    names = ["example/arrow", "example/killer", "example/classic"]
    run = CliRunner().invoke(main, ["verify", *names, "--output", str(results), "--resume"])
    assert run.exit_code == 0
    now = results.read_text(encoding="utf-8")
    assert now.startswith(stored)
    assert [json.loads(line)["source"] for line in now.splitlines()] == names
