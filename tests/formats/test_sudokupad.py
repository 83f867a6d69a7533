"""SudokuPad's packings, grids and fog."""

import copy
import json
import random
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stepsolver.errors import InvalidInputError, StepsolverError
from stepsolver.formats import dumps, each_source, load, loads
from stepsolver.formats.links.lzstring import pack
from stepsolver.formats.links.sudokupad.shorthand import read_shorthand
from stepsolver.puzzle import Cell
from tests.formats.pads import ANSWER, cage, drawing, drawn, line, patch, shorthand, stroke
from tests.formats.samples import declares
from tests.formats.test_drawings import READINGS, ROW_2
from tests.formats.test_fuzzing import ROUNDS, VALUES, damaged, places

DATA = drawing("Cages show their sums.", cage("r1c2 r1c3", 5), givens="1", answer=ANSWER)
SHORT = shorthand(DATA)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(DATA),
        SHORT,
        quote(SHORT),
        f"scl{pack(SHORT)}",
        f"ctc{pack(json.dumps(DATA))}",
        f"https://sudokupad.app/scl{quote(pack(SHORT), safe='')}?setting-nogrid=1",
        f"https://app.crackingthecryptic.com/sudoku/?puzzleid=ctc{pack(SHORT)}",
    ],
    ids=range(7),
)
def test_every_packing_is_the_same_puzzle_and_no_classic(text, tmp_path):
    (file := tmp_path / "payload.txt").write_text(text)
    (source,) = each_source([file])
    for puzzle in (load(text), source.load()):
        assert declares(puzzle, "cage r1c2-r1c3 total 5")
        assert (puzzle.givens, len(puzzle.stored_solution)) == ({Cell(1, 1): 1}, 81)


def test_scf():
    puzzle = load("https://sudokupad.app/scf1Bx2*xtA**B*aStepsolver")
    assert puzzle.givens == {Cell(1, 1): 1, Cell(1, 2): 1, Cell(1, 4): 9, Cell(2, 1): 2}
    assert (puzzle.title, puzzle.setter) == ("A*B", "Stepsolver")
    assert declares(puzzle, 'diagonal direction "main"', 'diagonal direction "anti"')


def test_the_quirks_of_shorthand():
    assert read_shorthand("{ce:[,,],c:999999,v:362880,c2:#F,r:t,te:'it\\'s, ]',l:[]}") == {
        "cells": [{}, {}, {}],
        "color": "#999999",
        "value": 362880,
        "backgroundColor": "#FFFFFF",
        "rounded": True,
        "text": "it's, ]",
        "lines": [{}],
    }


_PLAIN = st.booleans() | st.integers(-(10**9), 10**9) | st.text(max_size=8)
_KEYS = st.sampled_from(["cells", "text", "title", "other", "rules"])
_VALUES = st.recursive(
    _PLAIN, lambda inner: st.lists(inner, min_size=1) | st.dictionaries(_KEYS, inner), max_leaves=12
)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(_VALUES)
def test_shorthand_is_undone(value):
    assert read_shorthand(shorthand(value)) == value


def test_margins_are_cut_off():
    data = drawing("Normal sandwich rules apply.", size=11)
    data["regions"] = [[[r + 1, c + 1] for r, c in box] for box in DATA["regions"]]
    data["cells"][1][1], data["cells"][2][0] = {"value": 4}, {"value": 12}
    puzzle = loads(json.dumps(data))
    assert declares(puzzle, f"sandwich {ROW_2} sum 12") and puzzle.givens == {Cell(1, 1): 4}
    framed = "".join(f".{ANSWER[at : at + 9]}." for at in range(0, 81, 9)).center(121, ".")
    for solution in (framed, ANSWER, f"{ANSWER}..."):
        data["metadata"]["solution"] = solution
        assert loads(json.dumps(data)).stored_solution[Cell(2, 1)] == 4


def test_the_prose_gives_the_digits():
    puzzle = drawn("Place the digits 0-5 in every row, column and box.", size=6, givens="0")
    assert puzzle.board.symbols == tuple(range(6)) and puzzle.givens == {Cell(1, 1): 0}


def test_fog_is_kept():
    trigger = {
        "trigger": {"type": "cellvalue", "cell": "r1c1r1c2"},
        "effect": {"type": "foglight", "cells": "r2c1-r3c2"},
    }
    puzzle = drawn("", cage("r9c9", "FOGLIGHT"), ("triggereffect", trigger))
    assert declares(puzzle) and puzzle.reading.complete and not puzzle.warnings
    (kept,) = puzzle.fog.triggers
    assert (puzzle.fog.lit, len(kept.cells), len(kept.lights)) == ({Cell(9, 9)}, 2, 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SHORT[:-30], "cut short"),
        (f"scl{pack(SHORT)[:-30]}", "cut short"),
        ("{ce:" + "[" * 99, "nesting"),
        ("{ce:[" + "," * 200_000 + "]}", "number of values"),
        (json.dumps({"cells": [[{}]] * 65}), "limit of 64"),
        (json.dumps(drawing("", *[stroke([[0, -9000], [1, 9000]])] * 2)), "cells drawn over"),
        (json.dumps(drawing("", *[line("r1c1 r1c2")] * 4001)), "number of marks"),
        (json.dumps(drawing("", patch("r1c1", size=float("inf")))), "no place or size"),
    ],
    ids=range(8),
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        loads(text)


def test_damage_gives_a_puzzle_or_one_of_our_errors():
    rng, loaded = random.Random(13), 0
    samples = [drawing(rules, *marks, answer=ANSWER) for rules, marks, _ in READINGS]
    for _ in range(ROUNDS):
        data, other = copy.deepcopy(rng.choice(samples)), rng.choice(samples)
        data["metadata"]["rules"] += f" {other['metadata']['rules']}"
        node, key = rng.choice(list(places(data)))
        node[key] = rng.choice(VALUES)
        for text in (json.dumps(data), damaged(shorthand(other), rng)):
            with suppress(StepsolverError):
                puzzle = loads(text)
                loaded += 1
                assert loads(dumps(puzzle)).givens == puzzle.givens
    assert loaded > ROUNDS // 4
