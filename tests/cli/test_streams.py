"""Commands whose output cannot be written as it is, or that are interrupted."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import stepsolver
from stepsolver.batch import workers
from stepsolver.cli import main
from tests.classics import BASIC


def command(*arguments, stdout=subprocess.PIPE, **variables):
    variables["PYTHONPATH"] = str(Path(stepsolver.__file__).parents[1])
    return subprocess.run(
        [sys.executable, "-m", "stepsolver", *arguments],
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | variables,
    )


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no device that is always full")
@pytest.mark.parametrize("arguments", [("hint", BASIC), ("walkthrough", BASIC), ("--help",)])
def test_a_full_disk(arguments):
    with open("/dev/full", "w") as full:
        result = command(*arguments, stdout=full)
    assert result.returncode == 2
    assert result.stderr == b"Error: cannot write the output: no space left on device\n"


def test_a_board_keeps_its_lines_in_a_narrow_encoding():
    printed = command("hint", BASIC, "--board", PYTHONIOENCODING="cp1252").stdout.decode("cp1252")
    assert "+---------+---------+---------+" in printed and "?" not in printed


@pytest.mark.parametrize("name", ["hint", "walkthrough", "check", "convert"])
def test_ctrl_c(name, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("stepsolver.formats.Loading.load", interrupt)
    assert CliRunner().invoke(main, [name, BASIC]).exit_code == 130


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    counts = []
    monkeypatch.setattr(workers, "ProcessPoolExecutor", lambda count, *_: counts.append(count))
    for platform in ("win32", "darwin"):
        monkeypatch.setattr(workers, "sys", SimpleNamespace(platform=platform))
        workers.Processes(128)
    assert counts == [61, 128]
