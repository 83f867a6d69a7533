"""A solve as it is told: cut down, grouped into ideas, and with nothing taken on trust."""

import re
from functools import cache

import pytest

import stepsolver
from stepsolver.engine import Level
from stepsolver.explain.ideas import count_words
from stepsolver.solving.running import run, start
from stepsolver.story.easier import eased, reading
from stepsolver.story.retell import retell
from stepsolver.story.shortening import for_a_verdict, shortened, shortest, trimmed

EXAMPLES = ["example/arrow", "example/zipper", "example/whisper", "atlas/2-1"]


@cache
def walkthrough(name):
    return stepsolver.walkthrough(stepsolver.load(name), check=True)


def solve(name):
    return run(start(stepsolver.load(name)), Level.HARD)


def prose(name):
    return " ".join(idea.text for idea in walkthrough(name).ideas)


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_step_is_proved_and_in_one_idea(name):
    result = walkthrough(name)
    assert not result.unproved
    told = [number for idea in result.ideas for number in idea.steps]
    assert sorted(told) == [step.id for step in result.steps[1:]]


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_digit_is_written_in_the_idea_that_places_it(name):
    result = walkthrough(name)
    steps = {step.id: step for step in result.steps}
    for idea in result.ideas[1:]:
        for placed in (each for number in idea.steps for each in steps[number].placed):
            assert re.search(rf"{placed.cell}(=[A-Z])?={placed.digit}\b", idea.text)


@pytest.mark.parametrize("name", EXAMPLES)
def test_ideas_take_under_half_the_words_of_their_steps(name):
    steps = sum(count_words(step.text) for step in walkthrough(name).steps)
    assert count_words(prose(name)) * 2 < steps


def test_a_sum_squeezes_all_its_cells_at_once():
    squeezed = "With nothing to spare, r3c1=1; r2c2 is 1 or 2; r2c1=2; and r4c1=4."
    assert squeezed in prose("example/arrow")


def test_the_last_cell_of_a_clue_is_listed_like_a_single():
    assert "r4c4=3, r3c4=2 (arrow), r1c4=1" in prose("example/arrow")


def test_a_chart_lists_last_gaps_and_says_how_to_read_them():
    assert "r2c2=8 (r2c1: 8−4−4 = 0)" in prose("atlas/2-1")
    assert "what is left of it for this gap" in walkthrough("atlas/2-1").render()


@pytest.mark.parametrize("name", ["example/zipper", "example/whisper"])
def test_a_shortcut_spares_reading_and_leaves_the_level_alone(name):
    trace = solve(name)
    (told, level), plain = shortest(trace, Level.HARD), shortened(trace)
    assert told.solved
    assert reading(told.steps) < reading(plain.steps)
    assert level == plain.level == for_a_verdict(trace).level


def test_a_shortcut_stays_within_the_level_asked_for():
    result = stepsolver.walkthrough(stepsolver.load("example/sandwich"), max_level="basic")
    assert {step.level for step in result.steps} == {"basic"}


def test_a_step_that_was_put_off_gives_way_to_an_easier_one():
    late = trimmed(retell(trimmed(solve("example/window-classes"))))
    easier = trimmed(eased(late))
    assert easier.solved
    assert reading(easier.steps) < reading(late.steps)


def test_a_hint_names_the_chore_that_its_last_digit_rests_on():
    assert "it is not 2 to 5 or 9 (dot)" in stepsolver.hint(stepsolver.load("example/fog")).text
