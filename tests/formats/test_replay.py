import json
import re

import pytest

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import loads
from stepsolver.formats.links.lzstring import pack
from stepsolver.puzzle import Cell, Position
from tests.formats.samples import fpuzzles

PUZZLE = "fpuz" + pack(json.dumps(fpuzzles(4, {(4, 4): {"value": 1, "given": True}})))
A, B = Cell(1, 1), Cell(1, 2)


def replay(actions, puzzle=PUZZLE, size=4, **keys):
    """Actions are separated by spaces. On 16 cells, one character names a cell."""
    data = pack(re.sub(" |$", "_7", actions)) if actions else ""
    played = {"type": "clzw", "rows": size, "cols": size, "version": "0.612.0", "data": data}
    return json.dumps({"format": "replay_v1.0", "puzzle": puzzle, "replay": played | keys})


@pytest.mark.parametrize(
    ("actions", "position"),
    [
        ("", None),
        ("I0 B2 B3 J I1 D1 D4 C2", Position(entries={A: 3}, marks={B: {1, 4}}, corner={B: {2}})),
        ("I0 B2 B2", None),
        ("I0 D1 I1 D1 J0 D2", Position(marks={A: {1}, B: {1, 2}})),
        ("I01 D1 D2 D1", Position(marks={A: {2}, B: {2}})),
        ("I0f B2", Position(entries={A: 2})),
        ("I0 D1 B2 D3 F0", Position(marks={A: {1}})),
        ("I0 C1 D2 E3 F0", Position(corner={A: {1}})),
        ("I0 C1 D2 E3 F3", Position(corner={A: {1}}, marks={A: {2}})),
        ("I0 B2 J I1 B3 G", Position(entries={A: 2})),
        ("I0 B2 B3 B4 G G I1 H", Position(entries={A: 3})),
        ("I0 B2 G B3 H", Position(entries={A: 3})),
        ("I0 B2 J G", Position(entries={A: 2})),
        ("I0 D1 M D2 D3 N I1 G D4", Position(marks={A: {1, 4}})),
        ("G H I0 K1 L2 P O D1 Da J I1 B9", None),
    ],
)
def test_playing_back(actions, position):
    puzzle = loads(replay(actions))
    assert (puzzle.givens, puzzle.position) == ({Cell(4, 4): 1}, position)


def test_a_margin_of_cells_shifts_the_position():
    boxes = [
        [[top + r, left + c] for r in (0, 1) for c in (0, 1)] for top in (1, 3) for left in (1, 3)
    ]
    drawing = "scl" + pack(json.dumps({"cells": [[{}] * 6] * 6, "regions": boxes}))
    assert loads(replay("I0108 B4", drawing, 6)).position.entries == {B: 4}


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        (replay("I0", version="0.80.1"), UnsupportedError, "SudokuPad 0.80.1"),
        (replay("I0").replace("v1.0", "v2.0"), UnsupportedError, "replay_v2.0"),
        (replay("I0", data="N4I"), InvalidInputError, "cut short"),
        (replay("I0 Z1"), InvalidInputError, "cannot read the replay"),
        (replay("Ix"), InvalidInputError, "not cells of its grid"),
        (replay("I0", size=3), InvalidInputError, "3x3 grid"),
        (replay("I0", ""), InvalidInputError, "does not hold its puzzle"),
    ],
    ids=range(7),
)
def test_refusals(text, error, cause):
    with pytest.raises(error, match=cause):
        loads(text)
