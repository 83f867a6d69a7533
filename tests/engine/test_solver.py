"""The priority loop, with techniques made up for the purpose and with the real ones."""

import pytest

from bench.workload import WORKLOAD
from stepsolver import load, loads
from stepsolver.constraints import Count
from stepsolver.constraints.bits import bits
from stepsolver.engine import Granted, Level, Solver, Step, Technique, TechniqueInfo, supposition
from stepsolver.errors import OutOfTimeError
from stepsolver.rules import compile_puzzle
from stepsolver.solving.running import start
from stepsolver.techniques import all_techniques
from stepsolver.techniques.facts import required
from stepsolver.watching import watched
from tests import classics

EVERY_CELL = (1 << 81) - 1


def made_up(id, find, level=Level.BASIC, **options):
    return Technique(TechniqueInfo(id, id, level, 0, ""), find, **options)


def listener(heard, level=Level.BASIC, **options):
    """Notes what it is asked to look at, and finds nothing."""
    return made_up("listener", lambda state, place: heard.append(place), level, **options)


def remover(id, cell, digits, level, once_gone=None):
    """Takes digits from a cell, one a step; perhaps only once another (cell, digit) is gone."""

    def find(state, changed):
        if once_gone and state.masks[once_gone[0]] >> once_gone[1] & 1:
            return None
        steps = (state.removing(Granted(), digit, 1 << cell) for digit in digits)
        return next(filter(None, steps), None)

    return made_up(id, find, level)


def solver_with(*techniques, **options):
    return Solver(compile_puzzle(loads(classics.BASIC)), techniques, **options)


def removal(cell, digit):
    return Step(Granted(), ((cell, 1 << digit),))


def ids(trace):
    return [step.technique.id for step in trace.steps]


def test_the_loop_goes_back_to_the_easiest_technique_after_each_step():
    easy = remover("easy", 0, [1], Level.BASIC, once_gone=(1, 1))
    hard = remover("hard", 1, [1, 2], Level.HARD)
    assert ids(solver_with(easy, hard).run(Level.HARD)) == ["hard", "easy", "hard"]


def test_a_run_stops_at_its_level_and_can_go_on_from_there():
    solver = solver_with(remover("easy", 0, [1], Level.BASIC), remover("hard", 1, [1], Level.HARD))
    assert ids(solver.run(Level.MEDIUM)) == ["easy"]
    assert ids(solver.run(Level.HARD)) == ["easy", "hard"]


def test_a_technique_hears_once_of_each_change_however_long_it_waits():
    easy, hard = [], []
    solver = solver_with(listener(easy), listener(hard, Level.HARD))
    solver.find(Level.HARD)
    for cell in (3, 5):
        solver.take(removal(cell, 1))
        solver.find(Level.BASIC)
    solver.find(Level.HARD)
    solver.find(Level.HARD)
    assert easy == [EVERY_CELL, 1 << 3, 1 << 5]
    assert hard == [EVERY_CELL, 1 << 3 | 1 << 5]


def test_a_fact_is_looked_at_when_found_and_when_its_cells_change():
    heard, fact = [], required([0, 1], 5)
    solver = solver_with(listener(heard, on=(Count,)))
    for step, looks in (
        (Step(Granted(), facts=(fact,)), 1),
        (removal(2, 1), 1),
        (removal(1, 1), 2),
    ):
        solver.take(step)
        solver.find(Level.BASIC)
        assert heard == [fact] * looks


def test_a_fact_reaches_neither_a_forks_parent_nor_the_next_solve():
    heard = []
    technique = listener(heard, on=(Count,))
    parent = solver_with(technique)
    parent.fork().take(Step(Granted(), facts=(required([0, 1], 5),)))
    for solver in (parent, solver_with(technique)):
        solver.take(removal(0, 1))
        solver.find(Level.BASIC)
        assert (heard, solver.state.facts) == ([], ())


def test_a_fork_changes_nothing_but_the_work_spent():
    solver, untouched = (start(loads(classics.MEDIUM)) for _ in range(2))
    state = solver.state
    cell = bits(state.open)[0]
    for digit in bits(state.masks[cell]):
        fork = solver.fork()
        fork.take(supposition(state.model, cell, 1 << digit))
        assert ids(fork.run(Level.MEDIUM))[0] == "supposition"
        assert fork.state.masks != state.masks
    assert state.budget.spent > untouched.state.budget.spent
    ours, theirs = solver.run(Level.MEDIUM), untouched.run(Level.MEDIUM)
    assert ours.solved
    assert [step.before for step in ours.steps] == [step.before for step in theirs.steps]


def test_a_spent_budget_cuts_the_same_solve_short():
    whole = start(loads(classics.HARD)).run(Level.HARD)
    solver = start(loads(classics.HARD))
    solver.state.budget.limit = whole.state.budget.spent // 2
    part = solver.run(Level.HARD)
    assert solver.state.budget.exhausted
    assert 1 < len(part.steps) < len(whole.steps)
    assert ids(part) == ids(whole)[: len(part.steps)]


def test_a_deadline_that_has_passed_raises():
    with watched(1e-9), pytest.raises(OutOfTimeError):
        solver_with(listener([])).run(Level.BASIC)


def test_the_deadline_is_read_again_before_each_hard_technique():
    def outlast(state, changed):
        watch.deadline = 0

    heard = []
    solver = solver_with(made_up("slow", outlast, Level.HARD), listener(heard, Level.EXPERT))
    with watched(1000) as watch, pytest.raises(OutOfTimeError):
        solver.find(Level.EXPERT)
    assert heard == []


@pytest.mark.parametrize(
    "step",
    [
        Step(Granted(), ((0, 0b1111111110),)),
        Step(Granted(), placed=((0, 5), (1, 5))),
        Step(Granted(), ((1, 0b1111011110),), ((0, 5),)),
        Step(Granted(), broken=True),
    ],
    ids=["emptied", "repeated", "emptied by a peer", "said to be"],
)
def test_a_broken_position_ends_the_run(step):
    heard = []
    solver = solver_with(listener(heard))
    solver.take(step)
    assert not solver.run(Level.BASIC).solved
    assert (solver.state.broken, heard) == (True, [])


def test_techniques_come_by_level_and_then_by_cost():
    ranks = [(technique.info.level, technique.info.cost) for technique in all_techniques()]
    assert ranks == sorted(ranks)
    assert {level for level, _ in ranks} == set(Level)


@pytest.mark.parametrize("name", WORKLOAD)
def test_looking_only_at_changes_misses_no_easier_step(name):
    """Before each step above basic, a solver that looks everywhere finds none of a lower level."""
    trace = start(load(WORKLOAD[name])).run(Level.EXPERT)
    assert trace.solved
    for at, step in enumerate(trace.steps):
        if step.technique.level > Level.BASIC:
            fresh = Solver(trace.model, all_techniques())
            for earlier in trace.steps[:at]:
                fresh.take(earlier)
            assert fresh.find(min(Level(step.technique.level - 1), Level.MEDIUM)) is None, at
