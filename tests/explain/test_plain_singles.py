import pytest

from stepsolver import load, walkthrough
from stepsolver.explain.singles import plain_single
from stepsolver.explain.telling import step_text
from stepsolver.story.telling import statements_at
from tests.classics import EXPERT, HARD

KINDS = ["killer", "mixed-lines", "anti-knight", "thermo", "palindrome", "arrow"]


@pytest.mark.parametrize("source", [HARD, EXPERT, *(f"example/{kind}" for kind in KINDS)])
def test_the_short_way_gives_the_words_of_the_statements(source):
    trace = walkthrough(load(source))._story.trace
    short = {at: plain_single(step, trace.model) for at, step in enumerate(trace.steps)}
    assert any(short.values())
    for at, text in short.items():
        assert text in (None, step_text(trace, at, None, statements_at(trace, at)))
