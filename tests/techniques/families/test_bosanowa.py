"""Each Bosanowa technique on a position of its own, then whole charts."""

import re
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from bench.puzzles import entries
from stepsolver import hint, walkthrough
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, supposition
from stepsolver.explain.telling import step_text
from stepsolver.formats import load_shipped, loads
from stepsolver.proof import answers, check_trace
from stepsolver.solving.running import finish, run, start, written
from stepsolver.statements.bosanowa import Case, Spends
from stepsolver.techniques.families.bosanowa import sets
from stepsolver.techniques.families.bosanowa.shortcuts import flanked_by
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
        "The 2 at r2c3 equals its gap to its only neighbour, r1c3, which makes it half of that, so"
        " r1c3 is 4.",
    ),
    "tile-equation": (
        ". . 1 - -/. . - . -/2 - - - 1/- - - - .",
        9,
        "r1c5 spends 1 on its gap to r1c4 and 1 on r2c5, so r1c5 is 2.",
    ),
    "two-neighbours": (
        "- 3 ./3 - ./- 6 -/. . -",
        9,
        "Beside just the 3s, r1c1 is 3+3 if above both or (3+3)/3 if below, so r1c1 is 2 or 6.",
    ),
    "tile-test": (
        "- - . ./3 5 . ./- - - 2",
        9,
        "r3c2 is 2 or 6, and a 2 there cannot afford 3 on its gap to the 5, so r3c2 is 6.",
    ),
    "shared-gaps": (
        "3 . . . . ./- - - . . ./4 - - - - 1/- . . . - -",
        9,
        "r4c5 spends 0 or 1 on its gap to r3c5 and 1 on r4c6, so r4c5 is 1 or 2.",
    ),
    "neighbour-range": (
        ". . 2 - ./. . - - 2/- 4 - - -",
        9,
        "The 2 at r1c3 has at most 2 for its gap to r1c4, so r1c4 is at most 4.",
    ),
    "tile-parity": (
        "- 3 ./- - ./- 6 -/. . 2",
        9,
        "A gap is odd just when the sum of its two tiles is, so the equation of r2c2 needs 3 + "
        "r2c1 + 6 to be even. So r2c1 is odd.",
    ),
    "beside-an-end": (
        "2 - - -/- . . ./- - . ./- - - 2",
        9,
        "An end is half of its neighbour, so r1c3 spends half on the end r1c4 and half on r1c2 "
        "(gap 0 or 2), so r1c3 is 4.",
    ),
    "gap-transfer": (
        "- 3 ./- - ./- 6 -/. . 2",
        9,
        "r1c1 spends all that it has above the 3 on that gap, and keeps 2 less for each 1 below, "
        "which leaves 1 or 3 for r2c1.",
    ),
    "tile-cases": (
        ". . . -/4 - - -/- - 5 -/- - - 5",
        9,
        "A 1 at r3c1 cannot afford 3 on its gap to the 4, so r3c1 is not 1.",
    ),
    "tile-pair": (
        "4 - - -/. - - -/4 - - -/8 - . .",
        9,
        "If r1c4 is 2, then it has at most 2 for its gap to r1c3, so r1c3 is 1 to 4. Then its "
        "gaps to the 8 and 2 are too much for a 1 (7+1), a 2 (6+0), a 3 (5+1) or a 4 (4+2). "
        "So r1c4 is not 2.",
    ),
    "block-corners": (
        ". - - - . . ./- - . . . . ./- - - 3 . . ./- - 4 - - 3 ./. 6 - - - - ./- - . 5 - - -/- - 5"
        " - - - -",
        9,
        "r5c4 is 4 or 6. If r5c4 is 4, then it spends 3 on its gap to r5c3 (4, 7 or 8; gap 2 or 3)"
        " and 1 on the 5, leaving 0 for its gap to r4c4, so r4c4 is 4. Then the 4 at r5c4 spends"
        " 3 on its gap to r5c3 (4, 7 or 8; gap 2 or 3), and 0+1 on the 4 and 5, leaving 0 for its "
        "gap to r5c5, so r5c5 is 4. Then r4c5's gaps to the 4s and 3 are too little for a 3 "
        "(1+0+1) or a 5 (1+2+1), and too much for a 6 (2+3+2). So r5c4 is 6.",
    ),
    "tile-survey": (
        "2 - 4 - ./- - - . ./4 - - . ./- - . . ./- - - - -/- - - 5 -",
        20,
        "A gap is odd just when the sum of its two tiles is, so the equation of r5c5 needs r5c4 + "
        "its gap to r6c5 (1, 3 or 5) to be even. So r5c4 is odd.",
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
        f"{cell} equals its gap to its only neighbour, the 4 at r1c2, which makes it half of that, "
        f"so {cell} is 2."
    )


def test_a_gap_and_the_tile_beyond_it_are_one_step():
    trace = start(load_shipped("atlas/3-22")).run(Level.MEDIUM)
    cells = trace.model.cell_count
    both = [s for s in trace.steps[1:] if min(s.changed) < cells <= max(s.changed)]
    assert both
    assert check_trace(trace, only=[trace.steps.index(step) for step in both]) == []


def test_a_number_that_the_range_lacks_is_named():
    trace = start(chart("6 - -")).run(Level.BASIC)
    assert texts(trace)[-1].endswith("r1c2 would have to be 12, which is outside 1 to 9.")
    assert check_trace(trace) == []


def test_a_wrong_amount_is_not_proved():
    trace = start(chart(". - -/2 4 -/. 2 .", 99)).run(Level.BASIC)
    step = next(step for step in trace.steps if step.technique.id == "tile-equation")

    def one_more(statement):
        if not isinstance(statement.claim, Spends):
            return statement
        ((own, gaps),) = statement.claim.cases
        wrong = Case(own, (gaps[0] << 1, *gaps[1:]))
        return statement._replace(claim=replace(statement.claim, cases=(wrong,)))

    assert check_trace(trace) == []
    step.stated = tuple(map(one_more, step.statements(trace.model)))
    assert "does not follow" in check_trace(trace)[0].cause


@pytest.mark.parametrize(("rows", "top"), [("-", 9), ("3", 9), ("- -", 999), ("- 5 -", 9)])
def test_a_chart_with_no_answer_gets_no_hint(rows, top):
    result = hint(chart(rows, top))
    assert result.status == "stuck"
    assert "no answer" in result.text


def test_a_filled_chart_that_is_wrong_ends_in_the_tile_that_fails():
    trace = run(start(chart("2 4 3")), Level.HARD)
    assert trace.steps[-1].broken
    assert texts(trace)[-1].endswith("which is impossible.")
    assert check_trace(trace) == []


def test_a_chart_with_several_answers_says_so():
    result = walkthrough(chart("- - -", 999))
    assert result.status == "stuck"
    assert "more than one answer" in result.message


def test_a_range_from_zero_lets_an_end_have_a_zero_beside_it():
    trace = start(loads("bosanowa 0-9\n4 - -")).run(Level.HARD)
    assert check_trace(trace) == []


@pytest.mark.parametrize(
    "text", ["0-9\n- - - .\n7 . . -\n- . . -", "1-30\n- - - .\n- - . .\n- - 20 -"]
)
def test_the_last_steps_are_proved_in_other_ranges(text):
    trace = start(loads(f"bosanowa {text}")).run(Level.HARD)
    assert check_trace(trace, only=range(len(trace.steps))[-5:]) == []


def test_large_numbers_scale_the_answer():
    small, large = (
        written(finish(start(chart(f"- - - {n}/- . {n} .", 999)), Level.HARD)) for n in (2, 200)
    )
    assert len(small) == 6
    assert large == {cell: 100 * number for cell, number in small.items()}


def test_a_walkthrough_spells_an_argument_out_only_once():
    told = " ".join(walkthrough(load_shipped("atlas/3-16")).render().split())
    assert told.count("gap is odd just when") == 1
    assert told.count("to be even") > 1
    assert told.count("its only neighbour") == 1


def test_a_step_does_not_cite_the_gap_to_a_tile_that_it_ignores():
    trace = start(chart(". - -/2 4 -/. 2 .", 99)).run(Level.BASIC)
    step = next(step for step in trace.steps if step.technique.id == "tile-equation")
    assert step.placed[0][1] == 4
    assert len(step.evidence(trace.model).constraints) == 4


@pytest.mark.parametrize("name", ["2-32", "3-16"])
def test_each_subtraction_in_a_step_comes_out_as_stated(name):
    told = " ".join(walkthrough(load_shipped(f"atlas/{name}")).render().split())
    sums = re.findall(r"(?<![−\d)])(\d+(?:−\d+)+) = (\d+)", told)
    assert sums
    for working, result in sums:
        first, *rest = map(int, working.split("−"))
        assert first - sum(rest) == int(result), working


def test_two_neighbours_allow_just_what_the_equation_does():
    for a, b in product(range(13), repeat=2):
        fitting = {x for x in range(30) if x == abs(x - a) + abs(x - b)}
        assert flanked_by(a, b) == mask_of(fitting)


def test_shifts_agree_with_arithmetic_on_members():
    random = Random(1)
    for _ in range(200):
        a, b = (random.sample(range(60), random.randint(1, 20)) for _ in range(2))
        first, second = mask_of(a), mask_of(b)
        assert sets.plus(first, second) == mask_of(x + y for x in a for y in b)
        assert sets.minus(first, second) == mask_of(x - y for x in a for y in b if x >= y)
        assert sets.divided(first, 2) == mask_of(x // 2 for x in a if x % 2 == 0)
        assert sets.divided(first, 3) == mask_of(x // 3 for x in a if x % 3 == 0)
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


@pytest.mark.parametrize("name", ["example/bosanowa", "atlas/2-1", "atlas/4-7"])
def test_a_whole_walkthrough_is_proved(name):
    assert check_trace(finish(start(load_shipped(name)), Level.HARD)) == []


@needs_shared
def test_published_charts_need_no_guess():
    for entry in entries("bosanowa"):
        trace = run(start(entry.load()), Level.HARD)
        assert tuple(n for _, n in sorted(written(trace).items())) == entry.answer, entry.name
