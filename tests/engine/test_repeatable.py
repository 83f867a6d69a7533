"""Steps, sentences and counted work depend on the puzzle alone, and shared caches stay bounded."""

import gc
import json
import sys
import weakref
from random import Random

from bench.workload import WORKLOAD
from stepsolver import load, loads, walkthrough
from stepsolver.engine import Level
from stepsolver.rules import compile_puzzle
from stepsolver.solving.running import solve, start, written
from stepsolver.techniques import geometry
from tests import classics
from tests.engine.fresh import output_of


def record(puzzle):
    trace = solve(puzzle)
    steps = [(step.technique.id, step.removed, step.placed) for step in trace.steps]
    return {"steps": steps, "work": trace.state.budget.spent, **walkthrough(puzzle).to_json()}


def records(after_others):
    """`after_others`: in the other order, and each after another position on the same model."""
    found = {}
    for name in reversed(WORKLOAD) if after_others else WORKLOAD:
        puzzle = load(WORKLOAD[name])
        if after_others:
            fewer = dict(list(puzzle.givens.items())[1:])
            solver = start(puzzle.model_copy(update={"givens": fewer}))
            solver.state.budget.limit = 2000
            solver.run(Level.EXPERT)
        found[name] = record(puzzle)
    return found


def test_neither_the_hash_seed_nor_earlier_solves_change_anything():
    first = json.loads(output_of(__file__, hash_seed=1))
    second = json.loads(output_of(__file__, "after others", hash_seed=2))
    for name in WORKLOAD:
        assert first[name]["status"] == "solved"
        assert first[name] == second[name], name


def test_models_are_shared_by_rules_and_let_go():
    model = compile_puzzle(loads(classics.BASIC))
    assert compile_puzzle(loads(classics.HARD)) is model
    caged = loads(classics.with_rules("cage r1c1-r1c2 total 3"))
    solve(caged, Level.MEDIUM)
    kept = weakref.ref(compile_puzzle(caged))
    assert kept() is not model
    for total in range(4, 17):
        compile_puzzle(loads(classics.with_rules(f"cage r1c1-r1c2 total {total}")))
    gc.collect()
    assert kept() is None


def test_forgetting_who_sees_what_changes_nothing(monkeypatch):
    puzzle = loads(classics.HARD)
    expected, rng = record(puzzle), Random(1)
    monkeypatch.setattr(geometry, "_MOST_REMEMBERED", 20)
    seeing = compile_puzzle(puzzle).derived(geometry.Geometry).seeing
    seeing.clear()
    assert record(puzzle) == expected
    answer = written(solve(puzzle))
    for _ in range(5):
        givens = dict(rng.sample(sorted(answer.items()), 28))
        solve(puzzle.model_copy(update={"givens": givens}), Level.MEDIUM)
        assert 0 < len(seeing) <= 21


if __name__ == "__main__":
    print(json.dumps(records(after_others=len(sys.argv) > 1)))
