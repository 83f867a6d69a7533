"""Fog in each format that has it."""

import json

import pytest

from stepsolver import InvalidInputError, UnsupportedError, dumps, loads
from stepsolver.fog.light import lit_by
from stepsolver.puzzle import Cell, Fog, FogTrigger
from tests.formats.samples import fpuzzles, link, sudokumaker

LINK = FogTrigger(cells={Cell(1, 2), Cell(3, 3)}, lights={Cell(2, 3)})
FOGS = {
    "{}": Fog(),
    "{initiallyLit: [r2c1, 21]}": Fog(lit={Cell(2, 1), Cell(3, 4)}),
    "{links: [{trigger: [r1c2, r3c3], lights: [r2c3]}]}": Fog(triggers=[LINK]),
    "{initiallyLit: [0], links: []}": Fog(lit={Cell(1, 1)}, triggers=[]),
    "{links: [{trigger: [r10c1], lights: [0]}]}": Fog(
        triggers=[FogTrigger(cells={Cell(10, 1)}, lights={Cell(1, 1)})]
    ),
}


def open_rules(fog):
    return loads(f"---\nfog: {fog}\n---\n```rules\nsudoku 9x9\n```")


@pytest.mark.parametrize(("written", "fog"), FOGS.items())
def test_fog_is_read_and_written(written, fog):
    puzzle = open_rules(written)
    assert (puzzle.fog, puzzle.warnings) == (fog, ())
    assert loads(dumps(puzzle)).fog == fog
    linked = loads(dumps(puzzle, "fpuzzles"))
    assert not linked.warnings
    for filled in ([], [Cell(1, 1), Cell(1, 2)], puzzle.board.cells):
        assert lit_by(linked, filled) == lit_by(puzzle, filled)
    assert loads(dumps(puzzle), lift_fog=True).fog is None


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("[r1c1]", "must be a mapping"),
        ("{initialyLit: []}", "did you mean 'initiallyLit'"),
        ("{initiallyLit: r1c1}", "must be a list"),
        ("{initiallyLit: [81]}", "off the 9x9 board"),
        ("{initiallyLit: [[1]]}", "like r2c7"),
        ("{links: [{trigger: [], lights: [0]}]}", "needs a cell"),
    ],
)
def test_bad_fog_is_refused_at_its_line(written, cause):
    with pytest.raises(InvalidInputError, match=cause) as caught:
        open_rules(written)
    assert caught.value.line == 2


def test_f_puzzles_has_two_kinds_of_lamp():
    puzzle = loads(json.dumps(fpuzzles(fogofwar=["R1C1"], foglight=["R9C9"])))
    assert set(map(str, puzzle.fog.lit)) == {"r1c1", "r1c2", "r2c1", "r2c2", "r9c9"}


def test_sudokumaker_has_patterns_and_labelled_triggers():
    custom = {
        "type": 4001,
        "patterns": [0, 1],
        "overrides": [1],
        "triggers": [{"label": "A", "cells": [1, 2]}],
        "effects": [{"label": "A", "cells": [80]}],
    }
    puzzle = loads(link(sudokumaker({"type": 4000, "lightCells": [40]}, custom)))

    def lit(*columns):
        return set(map(str, lit_by(puzzle, [Cell(1, col) for col in columns]))) - {"r5c5"}

    assert puzzle.fog.lit == {Cell(5, 5)}
    assert (lit(1), lit(2)) == ({"r1c1", "r1c2", "r2c1"}, set())
    assert lit(2, 3) - lit(3) == {"r9c9"}
    with pytest.raises(UnsupportedError, match="fog pattern 9"):
        loads(link(sudokumaker(custom | {"patterns": [9]})))
