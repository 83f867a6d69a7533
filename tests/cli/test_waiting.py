import io
import sys
from threading import Event

from click.testing import CliRunner

from stepsolver.cli import main, waiting
from stepsolver.watching import stage, watched


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.has_stage = Event()

    def isatty(self):
        return True

    def flush(self):
        if "Counting" in self.getvalue():
            self.has_stage.set()


def test_long_work_says_what_it_does_and_rubs_that_out(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(waiting, "QUIET_SECONDS", 0)
    with waiting.waiting(), watched(600), stage("Counting the answers"):
        assert terminal.has_stage.wait(60)
    *_, shown, blank, rest = terminal.getvalue().split("\r")
    assert (blank, rest) == (" " * len(shown), "")


def test_quick_work_says_nothing(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(waiting, "QUIET_SECONDS", 600)
    with waiting.waiting():
        pass
    assert terminal.getvalue() == ""


def test_a_time_limit_is_told_without_a_traceback():
    for command in ("hint", "walkthrough"):
        result = CliRunner().invoke(main, [command, "example/killer", "--timeout", "1e-9"])
        assert (result.exit_code, result.stdout) == (1, "")
        assert result.stderr == "Error: the time limit of 1e-09 s ran out\n"
