"""Case splits and trials, proved inference by inference."""

from dataclasses import replace

import pytest

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, Solver
from stepsolver.errors import OutOfTimeError
from stepsolver.explain.telling import step_text
from stepsolver.formats import loads
from stepsolver.proof import check_trace
from stepsolver.solving.running import solve, start
from stepsolver.story.shortening import trimmed
from stepsolver.techniques import all_techniques
from stepsolver.techniques.families.splits.cases import classes
from stepsolver.watching import watched
from tests.techniques.pencilled import deduce, losing, pencilled, search

TWO_SPLITS = ".1...86.36.....12....5....9.3.8.5.42...2..3...4......7....19.....23.4.........7.."


def limited(solver, *ids):
    """The same position, with singles and these techniques alone."""
    ids += ("naked-single", "hidden-single")
    twin = Solver(solver.state.model, tuple(t for t in all_techniques() if t.info.id in ids))
    twin.take(solver.steps[0])
    return twin


@pytest.fixture(scope="module")
def with_splits():
    return trimmed(solve(loads(TWO_SPLITS)))


def test_a_solve_with_few_short_splits_is_expert(with_splits):
    splits = [step for step in with_splits.steps if step.branches]
    assert with_splits.solved
    assert with_splits.level == Level.EXPERT
    assert splits
    assert all(step.inferences <= 10 for step in splits)
    assert check_trace(with_splits) == []


def test_a_split_needs_every_inference_that_it_shows(with_splits):
    at, step = next((at, s) for at, s in enumerate(with_splits.steps) if s.branches)
    for number, branch in enumerate(step.branches):
        for dropped in range(len(branch.steps)):
            branches = list(step.branches)
            kept = branch.steps[:dropped] + branch.steps[dropped + 1 :]
            branches[number] = branch._replace(steps=kept)
            damaged = replace(step, branches=tuple(branches), stated=None)
            steps = [*with_splits.steps[:at], damaged]
            assert {failure.at for failure in check_trace(with_splits.replayed(steps))} == {at}


def test_each_inference_is_told(with_splits):
    for at, step in enumerate(with_splits.steps):
        text = step_text(with_splits, at)
        assert text.count("Suppose") == len(step.branches)
        assert text.count("\n  - ") >= sum(len(branch.steps) for branch in step.branches)


def test_a_contradiction_names_its_witnesses():
    solver = limited(pencilled("r1c1=19 r1c5=12 r5c1=13 r5c5=23"), "short-contradiction")
    assert deduce(solver, "short-contradiction")[2] == (
        "Suppose that r1c1 is 1.\n"
        "  - r1c5 is 1 or 2, and it sees the 1 in r1c1, so it is 2.\n"
        "  - r5c1 is 1 or 3, and it sees the 1 in r1c1, so it is 3.\n"
        "  - r5c5 is 2 or 3, and it sees 2 and 3, which leaves it nothing.\n"
        "So r1c1 is not 1."
    )


def test_cases_that_agree():
    solver = limited(pencilled("r1c1=12 r1c5=13 r2c2=23"), "short-contradiction")
    id, removed, text = deduce(solver, "short-contradiction")
    assert (id, removed) == ("case-split", losing(3, "r1c2 r1c3 r2c4 r2c5 r2c6"))
    assert text.startswith("r1c1 is 1 or 2.\nCase A: suppose that r1c1 is 1.")
    assert "\nCase B: suppose that r1c1 is 2." in text
    assert text.endswith("\nEither way, r1c2, r1c3, r2c4, r2c5 and r2c6 are not 3.")


def test_a_long_contradiction_is_a_trial():
    trace = trimmed(limited(start(loads(TWO_SPLITS)), "trial").run(Level.TRIAL))
    assert trace.solved
    assert trace.level == Level.TRIAL
    assert max(step.inferences for step in trace.steps) > 10
    assert check_trace(trace) == []


def test_a_trial_nests_when_one_supposition_is_not_enough():
    marks = "r1c1=14 r4c4=123 r5c8=123 r7c7=123"
    solver = pencilled(marks, rules="unique r1c1-r4c4-r5c8-r7c7")
    solver = limited(solver, "trial", "nested-trial")
    assert search(solver, "trial") is None
    id, removed, text = deduce(solver, "nested-trial")
    assert (id, removed) == ("nested-trial", "r1c1=1")
    assert "\n  - Suppose that" in text


def test_probing_heeds_the_deadline_and_the_budget():
    solver = start(loads(TWO_SPLITS))
    solver.run(Level.HARD)
    with watched(1e-9), pytest.raises(OutOfTimeError):
        search(solver, "short-contradiction")
    solver.state.budget.limit = 0
    assert search(solver, "short-contradiction") is None


def test_a_class_of_candidates_is_low_high_odd_or_even():
    found = {bits(part) for part in classes(mask_of((1, 2, 3, 8)))}
    assert found == {(1, 2), (1, 2, 3), (1, 2, 3, 8), (2, 3, 8), (3, 8), (1, 3), (2, 8)}


def test_trials_take_over_from_a_run_of_short_splits():
    trace = limited(start(loads(TWO_SPLITS)), "short-contradiction", "trial").run(Level.TRIAL)
    levels = [step.technique.level for step in trace.steps if step.branches]
    assert trace.solved
    assert Level.TRIAL in levels
    assert levels == sorted(levels)
    assert 0 < levels.count(Level.EXPERT) <= 5


def test_nested_trials_alone_finish_a_puzzle():
    trace = trimmed(limited(start(loads(TWO_SPLITS)), "nested-trial").run(Level.TRIAL))
    assert trace.solved
    assert check_trace(trace) == []


def test_trials_give_up_on_a_puzzle_with_several_answers():
    solver = limited(start(loads("." * 9 + TWO_SPLITS[9:])), "nested-trial")
    trace = solver.run(Level.TRIAL)
    assert not trace.solved
    assert not trace.state.broken
    assert solver.state.budget.spent < 200_000
