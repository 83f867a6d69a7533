"""A batch on a real Dask scheduler with two worker processes, all on loopback."""

import json
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from stepsolver.batch.jobs import Job, Settings
from stepsolver.batch.streaming import results
from stepsolver.errors import InvalidInputError, StepsolverError
from stepsolver.formats import Source
from tests.classics import BASIC
from tests.processes import ENVIRONMENT, STEPSOLVER

distributed = pytest.importorskip("distributed")

WORKER = "--nthreads 1 --no-nanny --no-dashboard --host 127.0.0.1 --dashboard-address 127.0.0.1:0"


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            distributed.LocalCluster(
                n_workers=0,
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            )
        )
        address = scheduler.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, *WORKER.split()]
        workers = []
        for _ in range(2):
            started = subprocess.Popen(
                command, env=ENVIRONMENT, cwd=tmp_path, stderr=subprocess.DEVNULL
            )
            workers.append(stack.enter_context(started))
            stack.callback(started.kill)
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield scheduler, workers


def test_a_batch_survives_a_killed_worker_but_not_a_lost_scheduler(cluster, tmp_path):
    scheduler, workers = cluster
    address = scheduler.scheduler_address
    # The workers cannot open these names, as they have another working folder.
    (home := tmp_path / "home").mkdir()
    (home / "many.sdm").write_text(f"{BASIC}\n" * 120)
    (home / "chart.txt").write_text("bosanowa\n- 4 -\n")
    command = [*STEPSOLVER, "verify", "many.sdm", "chart.txt", "--json", "--scheduler", address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=ENVIRONMENT, cwd=home) as batch:
        lines = [batch.stdout.readline()]
        workers[0].kill()
        lines += batch.stdout.readlines()
    sources = [json.loads(line)["source"] for line in lines]
    assert sources == [*(f"many.sdm:{number}" for number in range(1, 121)), "chart.txt"]
    assert batch.returncode == 0

    jobs = [Job(Source("classic", text=BASIC), Settings())] * 2000
    with closing(results(jobs, None, address)) as done:
        next(done)
        scheduler.close()
        with pytest.raises(StepsolverError, match="the batch is unfinished"):
            list(done)


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InvalidInputError, match=r"stepsolver\[cluster\]"):
        next(results([], None, "unused"))
