"""Batches on real processes, with their deaths and interruptions."""

import json
import os
import signal
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from itertools import count, islice

import psutil
import pytest

from stepsolver.batch import streaming
from stepsolver.batch.jobs import Job, Settings
from stepsolver.batch.streaming import results
from stepsolver.formats import Source
from tests.classics import BASIC, EXPERT
from tests.processes import ENVIRONMENT, STEPSOLVER

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses fork and POSIX signals")

SMALL = "12343412214343.."


class Fatal(Source):
    def load(self):
        os._exit(1)


def job(number, text=SMALL, kind=Source):
    return Job(kind(str(number), text=text), Settings())


def test_results_keep_the_order_of_the_input():
    jobs = [job(0, EXPERT), *map(job, range(1, 20))]
    found = [(result.source, result.verdict) for _, result in results(jobs, 2, None)]
    assert found == [(str(number), "no-guess") for number in range(20)]


def test_a_puzzle_that_kills_its_worker_alone_loses_its_verdict():
    jobs = [job(n, kind=Fatal if n in (3, 4, 11) else Source) for n in range(12)]
    found = {int(result.source): result.verdict for _, result in results(jobs, 2, None)}
    assert list(found) == list(range(12))
    assert [n for n, verdict in found.items() if verdict != "no-guess"] == [3, 4, 11]


def test_a_death_among_jobs_that_travel_together_costs_one_verdict():
    jobs = [job(n, kind=Fatal if n == 500 else Source) for n in range(600)]
    found = {int(result.source): result.verdict for _, result in results(jobs, 2, None)}
    assert list(found) == list(range(600))
    assert [n for n, verdict in found.items() if verdict != "no-guess"] == [500]


def test_only_a_window_of_the_input_is_read(monkeypatch):
    monkeypatch.setattr(streaming, "AHEAD", 3)
    numbers = count()
    with closing(results(map(job, numbers), 2, None)) as done:
        assert len(list(islice(done, 10))) == 10
    assert next(numbers) <= 10 + 2 * 3


@contextmanager
def running(tmp_path, puzzles, *options):
    """A batch that has printed its first result, and its two workers."""
    path = tmp_path / "many.sdm"
    path.write_text(f"{BASIC}\n" * puzzles)
    with subprocess.Popen(
        [*STEPSOLVER, "verify", str(path), "--json", "--jobs", "2", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=ENVIRONMENT,
        bufsize=0,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as batch:
        try:
            assert json.loads(batch.stdout.readline())["verdict"] == "no-guess"
            workers = psutil.Process(batch.pid).children()
            assert len(workers) == 2
            yield batch, workers
        finally:
            with suppress(ProcessLookupError):
                os.killpg(batch.pid, signal.SIGKILL)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def test_a_killed_worker_loses_nothing(tmp_path):
    with running(tmp_path, 100) as (batch, workers):
        workers[0].kill()
        out, _ = batch.communicate(timeout=120)
    numbers = [int(json.loads(line)["source"].rpartition(":")[2]) for line in out.splitlines()]
    assert (numbers, batch.returncode) == (list(range(2, 101)), 0)


def test_ctrl_c_ends_quietly_and_leaves_whole_lines(tmp_path):
    output = tmp_path / "results.jsonl"
    with running(tmp_path, 20_000, "--output", str(output)) as (batch, workers):
        os.killpg(batch.pid, signal.SIGINT)
        _, err = batch.communicate(timeout=120)
        assert not any(map(is_alive, workers))
    assert batch.returncode == 130
    assert err.decode().startswith("Interrupted")
    assert err.count(b"\n") == 1
    assert 0 < len([json.loads(line) for line in output.read_text().splitlines()]) < 20_000


def test_a_closed_pipe_ends_quietly(tmp_path):
    with running(tmp_path, 20_000) as (batch, workers):
        batch.stdout.close()
        batch.wait(timeout=120)
        assert not any(map(is_alive, workers))
        assert batch.stderr.read() == b""


def test_workers_do_not_outlive_a_killed_batch(tmp_path):
    with running(tmp_path, 20_000) as (batch, _):
        batch.kill()
        # The pipes end only when every process that holds them has.
        _, err = batch.communicate(timeout=120)
    assert err == b""


def test_a_terminal_gets_a_progress_bar():
    import pty

    ours, theirs = pty.openpty()
    with open(ours, "rb", buffering=0) as terminal:
        done = subprocess.run(
            [*STEPSOLVER, "verify", SMALL, SMALL, SMALL, "--json"],
            stdout=subprocess.PIPE,
            stderr=theirs,
            env={**ENVIRONMENT, "TERM": "xterm", "NO_COLOR": "1"},
            check=True,
        )
        os.close(theirs)
        assert b"1/3" in terminal.read(4096)
    assert len([json.loads(line) for line in done.stdout.splitlines()]) == 3
