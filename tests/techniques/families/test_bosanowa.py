"""Each Bosanowa technique on a position of its own, then whole charts."""

import re
from itertools import product
from random import Random

import pytest

from bench.puzzles import entries
from stepsolver.api.hint import hint
from stepsolver.api.walkthrough import walkthrough
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, supposition
from stepsolver.explain.telling import step_text
from stepsolver.formats import load_shipped, loads
from stepsolver.proof import answers, check_trace
from stepsolver.solving.running import finish, run, start, written
from stepsolver.techniques.families.bosanowa import sets
from stepsolver.techniques.families.bosanowa.shortcuts import between
from stepsolver.techniques.registry import catalogue
from tests.shared import needs_shared


def chart(rows, top=9):
    return loads(f"bosanowa 1-{top}\n" + rows.replace("/", "\n"))


def texts(trace):
    return [step_text(trace, at) for at in range(len(trace.steps))]


# Technique: a chart, its highest number, and its first step of that technique.
FIRST_STEPS = {
    "end-of-line": (
        "- - - -/- . 2 .",
        9,
        "The 2 at r2c3 equals its gap to its only neighbour, r1c3, which cannot be 0 and so is "
        "twice 2. So r1c3 is 4.",
    ),
    "tile-equation": (
        ". . 1 - -/. . - . -/2 - - - 1/- - - - .",
        9,
        "r1c5 is the sum of its gaps: 1 to r1c4 and 1 to r2c5. So r1c5 is 2.",
    ),
    "two-neighbours": (
        "- 3 ./3 - ./- 6 -/. . -",
        9,
        "r1c1 has just two neighbours, the 3 and 3. Above both, it is 3+3; below both, it is a "
        "third of 3+3. So r1c1 is 2 or 6.",
    ),
    "tile-test": (
        "- - . ./3 5 . ./- - - 2",
        9,
        "r3c2 is 2 or 6. As 2, its gap to the 5 at r2c2 would be 3, too much. So r3c2 is 6.",
    ),
    "shared-gaps": (
        "3 . . . . ./- - - . . ./4 - - - - 1/- . . . - -",
        9,
        "r4c5 is the sum of its gaps: 0 or 1 to r3c5 and 1 to r4c6. So r4c5 is 1 or 2.",
    ),
    "neighbour-range": (
        ". . 2 - ./. . - - 2/- 4 - - -",
        9,
        "The 2 at r1c3 is the sum of its gaps. It can spend at most 2 on its gap to r1c4. So r1c4"
        " is at most 4.",
    ),
    "tile-parity": (
        "- 3 ./- - ./- 6 -/. . 2",
        9,
        "A gap is odd just when the sum of its two tiles is, so "
        "the equation of r2c2 makes r1c2+r2c1+r3c2"
        " even. r1c2 is 3 and r3c2 is 6. So r2c1 is odd.",
    ),
    "across-a-gap": (
        "- 2 . . ./4 - 6 - 3/- . - - -",
        9,
        "The gap from r3c4 (odd) to r3c5 is 1 or 3, up or down. So r3c5 is even.",
    ),
    "beside-an-end": (
        "2 - - -/- . . ./- - . ./- - - 2",
        9,
        "r1c4 ends a line, so r1c3 spends half of itself on that gap and half on its gap to r1c2 "
        "(gap 0 or 2). So r1c3 is 4.",
    ),
    "gap-transfer": (
        "- 3 ./- - ./- 6 -/. . 2",
        9,
        "r1c1 links just the 3 at r1c2 and r2c1. From 3 up, its first gap leaves 3 for the "
        "second; each 1 lower leaves 2 less. So the gap between r1c1 and r2c1 is 1 or 3.",
    ),
    "tile-cases": (
        ". . . -/4 - - -/- - 5 -/- - - 5",
        9,
        "As 1, r3c1's gap to the 4 at r2c1 would be 3, too much. So r3c1 is at least 2.",
    ),
    "tile-pair": (
        "4 - - -/. - - -/4 - - -/8 - . .",
        9,
        "r1c4 (even) and r1c3 (at least 4) share a gap. If r1c4 is 2, the equation of r1c4, "
        "beside r2c4 (at least 2), allows only the cases of (r1c4,r1c3) that follow. r1c3's gaps "
        "to the 8 at r1c2 and r1c4 would be too much for (2,4) with 4+2. So r1c4 is 4, 6 or 8.",
    ),
    "block-corners": (
        ". - - - . . ./- - . . . . ./- - - 3 . . ./- - 4 - - 3 ./. 6 - - - - ./- - . 5 - - -/"
        "- - 5 - - - -",
        9,
        "r5c4 (4 or 6) and r4c5 (3, 5 or 6) are opposite corners of a 2×2 block, beside r4c4 and "
        "r5c5. If r5c4 is 4, the equation of r5c4, beside r5c3 (4, 7 or 8; gap 2 or 3) and the 5 "
        "at r6c4, allows only the cases of (r5c4,r4c4,r5c5,r4c5) that follow. r4c5's gaps to "
        "r4c4, the 3 at r4c6 and r5c5 would be too little for (4,4,4,3) with 1+0+1 or (4,4,4,5) "
        "with 1+2+1, and too much for (4,4,4,6) with 2+3+2. So r5c4 is 6.",
    ),
    "tile-survey": (
        "2 - 4 - ./- - - . ./4 - - . ./- - . . ./- - - - -/- - - 5 -",
        20,
        "After its gaps to the 4 at r3c1 and r4c2 (at most 6), r4c1 (2 to 8) has 2−2−(anything) ="
        " 0; or 3−1−(at most 3) = at most 2; or 4−0−(at most 3) = 1, 2, 3 or 4; or 5−1−(at most "
        "4) = at most 4; or 6−2−(at most 5) = at most 4; or 7−3−(1 to 6) = at most 3; or 8−4−(2 "
        "to 7) = at most 2 left for its gap to r5c1, giving 2±0, 3±(at most 2), 4±(1, 2, 3 or 4),"
        " 5±(at most 4), 6±(at most 4), 7±(at most 3) or 8±(at most 2). So r5c1 is at most 10.",
    ),
}


def test_every_technique_has_a_position():
    assert set(FIRST_STEPS) == {info.id for info, family in catalogue() if family == "bosanowa"}


@pytest.mark.parametrize("technique", FIRST_STEPS)
def test_a_technique_makes_its_deduction_and_it_is_proved(technique):
    rows, top, text = FIRST_STEPS[technique]
    trace = start(chart(rows, top)).run(Level.HARD)
    at = next(at for at, step in enumerate(trace.steps) if step.technique.id == technique)
    part = trace.replayed(trace.needed({0, at}))
    assert texts(part)[-1] == text
    assert check_trace(part) == []


@pytest.mark.parametrize(("rows", "cell"), [("2 4 -", "r1c3"), ("- 4 -", "r1c1")])
def test_the_worked_line_takes_one_step(rows, cell):
    (step,) = hint(chart(rows), detail="answer").steps
    assert step.text == (
        f"{cell} has only one neighbour, the 4 at r1c2, so it must equal its own difference from "
        f"4. Only half of 4 does that. So {cell} is 2, as 4 − 2 = 2."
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


def test_large_numbers_scale_the_answer():
    small, large = (
        written(finish(start(chart(f"- - - {n}/- . {n} .", 999)), Level.HARD)) for n in (2, 200)
    )
    assert len(small) == 6
    assert large == {cell: 100 * number for cell, number in small.items()}


def test_a_printed_walkthrough_leaves_out_the_rule_that_a_hint_restates():
    puzzle = chart("2 4 -/. . -")
    trace = start(puzzle).run(Level.BASIC)
    at = next(at for at, step in enumerate(trace.steps) if step.technique.id == "tile-equation")
    full, terse = (step_text(trace, at, terse=terse) for terse in (False, True))
    assert "The 4 at r1c2 is the sum of its gaps. It spends 2" in full
    assert terse.startswith("The 4 at r1c2 spends 2 on its gap to the 2 at r1c1, leaving 2")


def test_a_step_does_not_cite_the_gap_to_a_tile_that_it_ignores():
    trace = start(chart(". - -/2 4 -/. 2 .", 99)).run(Level.BASIC)
    step = next(step for step in trace.steps if step.technique.id == "tile-equation")
    assert step.placed[0][1] == 4
    assert len(step.evidence(trace.model).constraints) == 4


@pytest.mark.parametrize("name", ["2-32", "3-16"])
def test_each_subtraction_in_a_step_comes_out_as_stated(name):
    told = " ".join(texts(start(load_shipped(f"atlas/{name}")).run(Level.HARD)))
    sums = re.findall(r"(?<![−\d)])(\d+(?:−\d+)+) = (\d+)", told)
    assert sums
    for working, result in sums:
        first, *rest = map(int, working.split("−"))
        assert first - sum(rest) == int(result), working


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
