"""The stages of a solve, a group for each puzzle. Compare within one run: pytest bench

A puzzle is solved many times here, so its model and tables are warm. `bench.peers` times cold ones.
"""

import pytest

from bench.workload import WORKLOAD
from stepsolver import hint, load, verify, walkthrough
from stepsolver.solving.running import solve


@pytest.fixture(params=WORKLOAD)
def source(request, benchmark):
    benchmark.group = request.param
    return WORKLOAD[request.param]


def test_reading(benchmark, source):
    assert benchmark(load, source).declarations


def test_hint(benchmark, source):
    assert benchmark(hint, load(source)).status == "hint"


def test_trace(benchmark, source):
    assert benchmark(solve, load(source)).solved


def test_verdict(benchmark, source):
    assert benchmark(verify, load(source)).verdict == "no-guess"


def test_walkthrough(benchmark, source):
    assert benchmark(walkthrough, load(source)).status == "solved"
