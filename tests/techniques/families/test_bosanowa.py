"""Each Bosanowa technique on a position of its own, then whole charts."""

from itertools import product
from random import Random

import pytest

from bench.puzzles import entries
from stepsolver.api.hint import hint
from stepsolver.api.solving import finish, run, start, written
from stepsolver.api.walkthrough import walkthrough
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, supposition
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import tell
from stepsolver.formats import load_shipped, loads
from stepsolver.proof import answers, check_trace
from stepsolver.techniques.families.bosanowa import sets
from stepsolver.techniques.families.bosanowa.shortcuts import between
from stepsolver.techniques.registry import catalogue
from tests.shared import needs_shared


def chart(rows, top=9):
    return loads(f"bosanowa 1-{top}\n" + rows.replace("/", "\n"))


def texts(trace):
    return [str(tell(Scene(trace, at))) for at in range(len(trace.steps))]


# Technique: a chart, and its first step of that technique.
FIRST_STEPS = {}


def test_every_technique_has_a_position():
    assert set(FIRST_STEPS) == {info.id for info, family in catalogue() if family == "bosanowa"}


@pytest.mark.parametrize("technique", FIRST_STEPS)
def test_a_technique_makes_its_deduction_and_it_is_proved(technique):
    rows, text = FIRST_STEPS[technique]
    trace = start(chart(rows)).run(Level.HARD)
    at = next(at for at, step in enumerate(trace.steps) if step.technique.id == technique)
    part = trace.replayed(trace.needed({0, at}))
    assert texts(part)[-1] == text
    assert check_trace(part) == []


@pytest.mark.parametrize(("rows", "cell"), [("2 4 -", "r1c3"), ("- 4 -", "r1c1")])
def test_the_worked_line_takes_one_step(rows, cell):
    (step,) = hint(chart(rows), detail="answer").steps
    assert step.text == (
        f"{cell} has only one neighbour, the 4 at r1c2, so it equals its own difference from 4. "
        f"That makes it half of 4. So {cell} is 2."
    )


@pytest.mark.parametrize(("rows", "top"), [("-", 9), ("3", 9), ("- -", 999), ("- 5 -", 9)])
def test_a_chart_with_no_answer_gets_no_hint(rows, top):
    result = hint(chart(rows, top))
    assert result.status == "stuck"
    assert "no answer" in result.text


def test_a_filled_chart_that_is_wrong_ends_in_the_tile_that_fails():
    trace = run(start(chart("2 4 3")), Level.HARD)
    assert trace.steps[-1].broken
    assert "cannot hold" in texts(trace)[-1]
    assert check_trace(trace) == []


def test_a_chart_with_several_answers_says_so():
    result = walkthrough(chart("- - -", 999))
    assert result.status == "stuck"
    assert "more than one answer" in result.message


def test_a_range_from_zero_lets_an_end_have_a_zero_beside_it():
    trace = start(loads("bosanowa 0-9\n4 - -")).run(Level.HARD)
    assert check_trace(trace) == []


def test_large_numbers():
    trace = finish(
        start(chart("- - - . / . . - - / . . 300 .".replace("300", "-"), 999)), Level.HARD
    )
    assert not trace.solved


def test_two_neighbours_allow_just_what_the_equation_does():
    for a, b in product(range(13), repeat=2):
        fitting = {x for x in range(30) if x == abs(x - a) + abs(x - b)}
        assert {x for x in between(a, b) if x is not None} == fitting


def test_shifts_agree_with_arithmetic_on_members():
    random = Random(1)
    for _ in range(200):
        a, b = (random.sample(range(60), random.randint(1, 20)) for _ in range(2))
        first, second = mask_of(a), mask_of(b)
        assert sets.plus(first, second) == mask_of(x + y for x in a for y in b)
        assert sets.minus(first, second) == mask_of(x - y for x in a for y in b if x >= y)
        assert sets.halved(first) == mask_of(x // 2 for x in a if x % 2 == 0)
        assert sets.thirds(first) == mask_of(x // 3 for x in a if x % 3 == 0)
        assert sum(sets.runs(first)) == first
        assert not first & ~sets.readable(first)


@pytest.mark.parametrize("seed", range(12))
def test_steps_under_true_and_false_suppositions_lose_no_answer(seed):
    random = Random(seed)
    puzzle = load_shipped(f"atlas/{random.choice((1, 2))}-{random.randint(1, 40)}")
    solver = start(puzzle.model_copy(update={"givens": {}}))
    model = solver.state.model
    for v in random.sample(range(len(model.variables)), 3):
        solver.take(supposition(model, v, mask_of(random.sample(bits(model.domains[v]), 5))))
    fillings = answers(model, solver.state.masks, limit=5)
    trace = solver.run(Level.HARD)
    assert not (fillings and trace.state.broken)
    for codes in fillings:
        assert all(mask >> code & 1 for mask, code in zip(trace.state.masks, codes, strict=True))
    assert all(text.endswith(".") for text in texts(trace))


@pytest.mark.parametrize("name", ["example/bosanowa", "atlas/2-1"])
def test_a_whole_walkthrough_is_proved(name):
    assert check_trace(finish(start(load_shipped(name)), Level.HARD)) == []


@needs_shared
def test_published_charts_need_no_guess():
    for entry in entries("bosanowa"):
        trace = run(start(entry.load()), Level.HARD)
        assert tuple(n for _, n in sorted(written(trace).items())) == entry.answer, entry.name
