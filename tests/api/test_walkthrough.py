import pytest

import stepsolver
from stepsolver.proof import check_trace
from stepsolver.solving.running import solve
from stepsolver.story.shortening import shortened, trimmed
from tests.classics import BASIC, EXPERT, HARD, REPEATED, TWO_ANSWERS

SOURCES = [EXPERT, "example/killer", "example/mixed-lines", "example/bosanowa"]
STEP_FIELDS = "id technique name level rules uses cells placed removed inferences split text"


@pytest.fixture(scope="module", params=SOURCES)
def puzzle(request):
    return stepsolver.load(request.param)


def test_a_trimmed_walkthrough_is_proved_step_by_step(puzzle):
    result = stepsolver.walkthrough(puzzle, check=True)
    assert (result.status, result.unproved) == ("solved", [])
    assert result.grid == stepsolver.verify(puzzle).solution


def test_every_step_that_is_kept_is_used(puzzle):
    steps = stepsolver.walkthrough(puzzle).steps
    used = {each for step in steps for each in step.uses}
    assert [s.id for s in steps if not (s.placed or s.id in used or s.technique == "givens")] == []
    assert all(each < step.id for step in steps for each in step.uses)


def test_the_json_has_the_promised_fields(puzzle):
    written = stepsolver.walkthrough(puzzle).to_json()
    assert written["version"] == 1
    assert {"warnings", "status", "level", "steps", "grid"} <= set(written)
    assert all(set(step) >= set(STEP_FIELDS.split()) for step in written["steps"])


def test_the_printed_passages_hold_every_step_once(puzzle):
    result = stepsolver.walkthrough(puzzle)
    deduced = [step for step in result.steps if step.technique != "givens"]
    assert [step for each in result._story.passages for step in each.steps] == deduced
    assert len(result._story.passages) < len(result.steps)
    assert max(map(len, result.render().splitlines())) <= 80


def test_a_full_walkthrough_accounts_for_every_candidate():
    result = stepsolver.walkthrough(stepsolver.load(HARD), full=True)
    left = {f"r{r}c{c}": set(range(1, 10)) for r in range(1, 10) for c in range(1, 10)}
    for at, given in enumerate(HARD):
        if given != ".":
            left[f"r{at // 9 + 1}c{at % 9 + 1}"] = {int(given)}
    for step in result.steps:
        for gone in step.removed:
            assert left[gone.cell] >= set(gone.digits)
            left[gone.cell] -= set(gone.digits)
        for placed in step.placed:
            if step.technique == "naked-single":
                assert left[placed.cell] == {placed.digit}
            left[placed.cell] = {placed.digit}
    assert list(left.values()) == [{digit} for row in result.grid for digit in row]


def test_shortening_drops_steps_and_keeps_the_proof():
    trace = solve(stepsolver.load("example/killer"))
    short = shortened(trace)
    assert short.solved
    assert len(short.steps) < len(trimmed(trace).steps) < len(trace.steps)
    assert not check_trace(short)


def test_it_starts_from_the_entries():
    puzzle = stepsolver.load(BASIC)
    whole = stepsolver.walkthrough(puzzle)
    first = next(step for step in whole.steps if step.placed).placed[0]
    rest = stepsolver.walkthrough(puzzle, entries={first.cell: first.digit})
    assert rest.grid == whole.grid
    assert first not in [placed for step in rest.steps for placed in step.placed]


@pytest.mark.parametrize(
    ("source", "options", "status", "words"),
    [
        (HARD, {"max_level": "medium"}, "stuck", "Level hard would go on"),
        (TWO_ANSWERS, {}, "stuck", "more than one answer"),
        (REPEATED, {}, "contradiction", "r1c1 and r1c4 are both 1"),
        (BASIC, {"entries": "r1c1=7"}, "contradiction", "The entry in r1c1 is wrong"),
    ],
)
def test_an_unfinished_walkthrough_says_why(source, options, status, words):
    result = stepsolver.walkthrough(stepsolver.load(source), **options)
    assert result.status == status
    assert words in result.message
    assert words in " ".join(result.render().split())


@pytest.mark.parametrize("kind", ["line-choice", "x-sum", "sandwich", "yin-yang"])
def test_a_settled_case_is_not_used_before_it_is_settled(kind):
    assert stepsolver.walkthrough(stepsolver.load(f"example/{kind}"), check=True).unproved == []
