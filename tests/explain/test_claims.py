from collections import Counter

import pytest

import stepsolver
from bench.claims import Reader, false_claims, positions
from bench.puzzles import entries
from stepsolver.formats import shipped_names
from tests.classics import BASIC, EXPERT, HARD
from tests.shared import needs_shared

EXAMPLES = [name for name in shipped_names() if name.startswith("example/")]


@pytest.mark.parametrize("source", [HARD, EXPERT, *EXAMPLES])
def test_what_the_sentences_state_is_so(source):
    checked = Counter()
    assert false_claims(stepsolver.walkthrough(stepsolver.load(source)), checked) == []
    assert checked.total()


@needs_shared
@pytest.mark.parametrize("folder", ["everyday", "rare", "newspaper", "bosanowa"])
def test_what_the_sentences_state_is_so_on_real_puzzles(folder):
    checked = Counter()
    for entry in [entry for entry in entries(folder) if entry.answer][::8]:
        result = stepsolver.walkthrough(entry.load(), max_level="medium")
        if result.status == "solved":
            assert false_claims(result, checked) == []
    assert checked["candidates"]


@pytest.mark.parametrize(
    "text",
    [
        "r1c1 is 3 or 4.",
        "As r1c1 and r1c2 are not 5, the cage is full.",
        "So r1c4 cannot be 1.",
        "They make 1+2+3 = 7.",
        "By step 1, r1c4+r1c7 = 9.",
        "Row 1 needs a 5, which can only go in r1c1.",
        "r1c1 sees 1, 3 and 7.",
        "The 5s at r1c4 and r3c6 see r1c1.",
        "The 7 cage at r1c1 has two different digits, so it is 1+6 or 2+4.",
        "r1c1 cannot be .",
        "r1c1 is None.",
    ],
)
def test_a_false_sentence_is_caught(text):
    result = stepsolver.walkthrough(stepsolver.load(BASIC))
    trace = result._story.trace
    answer = {f"r{r}c{c}": d for r, row in enumerate(result.grid, 1) for c, d in enumerate(row, 1)}
    assert list(Reader(trace.model, answer, positions(trace)[1], Counter()).faults(text))
