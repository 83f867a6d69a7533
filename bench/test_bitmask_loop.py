"""The engine's inner operations. Compare within one run: pytest bench"""

import pytest

from bench.workload import CLASSICS
from stepsolver import loads
from stepsolver.engine import Budget, Level, Solver, State
from stepsolver.solving.running import solve, start
from stepsolver.techniques import all_techniques, techniques_of

SCANS = ("naked-single", "hidden-single", "locked-candidates")
SCANS += ("naked-pair", "hidden-pair", "naked-triple", "hidden-triple")


@pytest.fixture(scope="module")
def easy():
    return solve(loads(CLASSICS["basic"]))


@pytest.fixture(scope="module")
def stalled():
    """A position in which every scan must look everywhere, and finds nothing."""
    solver = start(loads(CLASSICS["expert"]))
    solver.run(Level.MEDIUM)
    return solver


@pytest.mark.benchmark(group="filling a grid with singles")
def test_applying_known_steps(benchmark, easy):
    def replay():
        state = State(easy.model, Budget(0))
        for step in easy.steps:
            state.apply(step)
        return state

    assert benchmark(replay).masks == easy.state.masks


@pytest.mark.benchmark(group="filling a grid with singles")
@pytest.mark.parametrize("loaded", ["singles", "every technique"])
def test_finding_and_recording_steps(benchmark, easy, loaded):
    techniques = techniques_of("singles") if loaded == "singles" else all_techniques()

    def run():
        solver = Solver(easy.model, techniques)
        solver.take(easy.steps[0])
        return solver.run(Level.BASIC)

    assert benchmark(run).state.masks == easy.state.masks


@pytest.mark.benchmark(group="one position")
def test_forking(benchmark, stalled):
    assert benchmark(stalled.fork).state.masks == stalled.state.masks


@pytest.mark.benchmark(group="one position")
@pytest.mark.parametrize("id", SCANS)
def test_scanning_the_board(benchmark, stalled, id):
    technique = next(each for each in stalled.agenda.techniques if each.info.id == id)
    state = stalled.state.copy()

    def scan():
        state.caches = {}
        return technique.find(state, state.open)

    assert benchmark(scan) is None
