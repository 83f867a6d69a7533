"""Expert steps keep to their share of the work, and to a length."""

import pytest

from stepsolver.engine import Level
from stepsolver.explain.ideas import count_words
from stepsolver.explain.telling import step_text
from stepsolver.formats import load
from stepsolver.solving.running import start
from stepsolver.statements.length import reading_length
from stepsolver.story.telling import statements_at
from tests.api.test_verify import EXPERT


@pytest.fixture
def stalled():
    solver = start(load(EXPERT))
    assert not solver.run(Level.HARD).solved
    return solver


def test_trials_go_on_when_the_expert_share_is_spent(stalled):
    budget = stalled.state.budget
    budget.expert_left = 1
    stalled.take(stalled.find(Level.EXPERT))
    assert budget.fell_short
    taken = len(stalled.steps)
    assert stalled.run(Level.TRIAL).solved
    assert all(step.technique.level != Level.EXPERT for step in stalled.steps[taken:])


def test_a_step_that_is_too_long_to_read_is_not_expert(stalled, monkeypatch):
    monkeypatch.setattr("stepsolver.engine.solver.EXPERT_WORDS", 10)
    assert stalled.find(Level.EXPERT) is None


def test_the_measure_is_near_the_words(stalled):
    trace = stalled.run(Level.EXPERT)
    expert = [at for at, step in enumerate(trace.steps) if step.technique.level == Level.EXPERT]
    assert expert
    for at in expert:
        words = count_words(step_text(trace, at, 0))
        assert 0.9 * words <= reading_length(statements_at(trace, at), trace.model) <= 2 * words
