"""Damaged input gives a puzzle or one of our errors. FUZZ_ROUNDS sets how long to try."""

import copy
import json
import os
import random
from contextlib import suppress

import pytest

from stepsolver.errors import StepsolverError
from stepsolver.formats import FORMATS, dumps, loads, read_position
from tests.formats import samples
from tests.formats.games import SAVED
from tests.formats.test_fpuzzles import CLUES
from tests.formats.test_iss import ITEMS
from tests.formats.test_replay import replay
from tests.formats.test_sources import TEXTS
from tests.formats.test_sudokumaker import CONSTRAINTS

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 150))
PIECES = [
    *"\n\t ,;|.-=:#[]{}\"'/\\%&*!x0²٣😀\ud800",
    *("---", "```", "not ", " if ", "r0c0", "null", "NaN", "1e999", "-1", "9" * 5000, "&a ", "*a "),
]
VALUES = [
    None,
    True,
    -1,
    0,
    2,
    1.5,
    10**30,
    float("nan"),
    "",
    "x",
    "R0C0",
    [],
    [[]],
    [None],
    {},
    [{}],
]


def damaged(text, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 1, 3, 20, 1000])
        other = rng.randrange(len(text) + 1)
        text = (
            text[:start]
            + rng.choice(["", rng.choice(PIECES), text[other : other + 12]])
            + text[end:]
        )
    return text


def places(node):
    if isinstance(node, dict | list):
        keys = (
            list(node)
            if isinstance(node, dict)
            else sorted({*range(len(node))[:2], *range(len(node))[-1:]})
        )
        for key in keys:
            yield node, key
            yield from places(node[key])


def mistyped(data, rng):
    data = copy.deepcopy(data)
    holder, key = rng.choice(list(places(data)))
    holder[key] = rng.choice(VALUES)
    return json.dumps(data)


def attempt(text, rng):
    """Whether it was read. If so, it can be written and read again."""
    try:
        puzzle = loads(text)
    except StepsolverError as error:
        assert 0 < len(error.cause) < 700
        return False
    assert samples.essence(loads(dumps(puzzle))) == samples.essence(puzzle)
    with suppress(StepsolverError):
        dumps(puzzle, rng.choice(FORMATS))
    return True


@pytest.mark.parametrize("name", TEXTS)
def test_damaged_text(name):
    rng = random.Random(name)
    assert False in {attempt(damaged(TEXTS[name], rng), rng) for _ in range(ROUNDS)}


@pytest.mark.parametrize(
    "texts",
    [list(SAVED.values()), [text for text, _ in ITEMS], [">AZ<<<<<<" * 9, "3x3::k:" + "999:" * 81]],
    ids=["saved games", "iss", "killers"],
)
def test_other_damaged_text(texts):
    rng = random.Random(4)
    results = {attempt(damaged(rng.choice(texts), rng), rng) for _ in range(2 * ROUNDS)}
    assert results == {True, False}


@pytest.mark.parametrize(
    "documents",
    [
        [
            samples.fpuzzles(**{"cells": {(1, 1): {"value": 1, "given": True, "region": 0}}} | keys)
            for keys, _ in CLUES
        ],
        [samples.sudokumaker(each, cells={0: {"value": 1}}, minDigit=1) for each, _ in CONSTRAINTS],
    ],
    ids=["f-puzzles", "sudokumaker"],
)
def test_mistyped_json(documents):
    rng = random.Random(2)
    results = {attempt(mistyped(rng.choice(documents), rng), rng) for _ in range(2 * ROUNDS)}
    assert results == {True, False}


@pytest.mark.parametrize(
    "text", ["r1c1=1 r1c2=2", "r1c1=1,2 r1c2=2,4", TEXTS["grid"], samples.LINE]
)
def test_damaged_positions(text):
    rng, puzzle = random.Random(3), loads(samples.LINE)
    for _ in range(ROUNDS):
        for keyword in ("entries", "marks", "corner"):
            with suppress(StepsolverError):
                position = read_position(puzzle, **{keyword: damaged(text, rng)}, files=False)
                assert set(position.entries.values()) <= set(puzzle.board.symbols)


def test_any_actions_of_a_replay():
    rng = random.Random(5)
    actions = [*"JGHMNK", "I0", "I12f", "A3", "J1", "B1", "B2", "C1", "D2", "E1", "F0", "F2", "Iz"]
    texts = (replay(" ".join(rng.choices(actions, k=20))) for _ in range(ROUNDS))
    assert {attempt(text, rng) for text in texts} == {True, False}
