import json

import pytest

from stepsolver.errors import UnsupportedError
from stepsolver.formats import loads
from stepsolver.puzzle import Cell
from tests.formats.samples import declares, link, sudokumaker

LINES, PATH = [[0, 1, 2, 3]], "r1c1-r1c2-r1c3-r1c4"
INNER = "r1c2-r1c3 ends r1c1-r1c4"
ROW = "-".join(f"r1c{col}" for col in range(9, 0, -1))
THIRDS, PARITIES = [14, 112, 896], [682, 340]


CONSTRAINTS = [
    ({"type": 11, "style": {}}, ['diagonal direction "anti"']),
    ({"type": 12, "disabled": True}, []),
    ({"type": 15}, ['negative relations [{"op":"difference","value":1}]']),
    ({"type": 16, "groups": THIRDS}, ['window-classes classes "entropy"']),
    ({"type": 100, "cells": [10]}, ['parity-cells r2c2 parity "even"']),
    ({"type": 102, "cells": [10]}, ['extremum r2c2 type "max" exhaustive false']),
    ({"type": 200, "clues": [{"edge": 19, "value": 1}]}, ["kropki r2c1-r2c2 white"]),
    ({"type": 201, "clues": [{"edge": 28, "value": 3}]}, ["pair r2c2-r3c2 ratio 3"]),
    ({"type": 300, "thermometers": LINES, "slow": True}, [f"slow-thermo {PATH}"]),
    ({"type": 301, "cages": [{"cells": [0, 1], "value": 0}]}, ["cage r1c1-r1c2"]),
    ({"type": 302, "groups": [[0, 80]]}, ["clone r1c1-r9c9"]),
    (
        {"type": 303, "clues": [{"corner": 11, "digits": [1]}]},
        ["quadruple r1c1-r1c2-r2c1-r2c2 digits [1]"],
    ),
    (
        {"type": 304, "cages": [{"cells": [0, 12], "value": "23"}]},
        ['look-and-say r1c1-r2c4 counts [{"digit":3,"count":2}]'],
    ),
    ({"type": 400, "lines": LINES}, [f"renban {PATH}"]),
    ({"type": 401, "lines": LINES, "minDifference": 4}, [f"whispers {PATH} gap 4"]),
    (
        {"type": 404, "lines": [[2, 3, 11]], "singleRegionTotals": True},
        ['region-sum r1c3-r1c4-r2c3 segments [["r1c3","r2c3"],["r1c4"]]'],
    ),
    ({"type": 405, "lines": [[0, 1, 2]]}, ['mean-lines lines [["r1c2"],["r1c1","r1c3"]]']),
    ({"type": 406, "lines": LINES, "groups": PARITIES}, [f"parity {PATH}"]),
    (
        {"type": 406, "lines": [[0, 1]], "groups": [30, 960]},
        [
            "allowed-digits r1c1-r1c2 digits [1,2,3,4,6,7,8,9]",
            "not absent-digits r1c1-r1c2 digits [1,2,3,4]",
            "not absent-digits r1c1-r1c2 digits [6,7,8,9]",
        ],
    ),
    ({"type": 407, "lines": LINES}, [f"lockout {INNER} gap 4"]),
    (
        {"type": 408, "bulbsWithArrows": [{"bulbCells": [0, 1], "arrows": [[1, 2]]}]},
        ["arrow r1c3 bulb r1c1-r1c2"],
    ),
    ({"type": 409, "lines": LINES}, [f"double-arrow {INNER}"]),
    (
        {"type": 500, "clues": [{"outerCell": 3, "value": 5, "diagonal": 1}]},
        ["little-killer r1c2-r2c1 sum 5"],
    ),
    (
        {"type": 500, "clues": [{"outerCell": 88, "value": 5, "diagonal": -1}]},
        ["little-killer r9c1 sum 5"],
    ),
    ({"type": 502, "clues": [{"outerCell": 21, "value": 9}]}, [f"x-sum {ROW} sum 9"]),
    ({"type": 503, "clues": [{"outerCell": 21, "value": 2}]}, [f"skyscraper {ROW} visible 2"]),
    ({"type": 504, "clues": [{"outerCell": 21, "value": 2}]}, [f"numbered-room {ROW} digit 2"]),
    ({"type": 600, "cells": [0]}, ['index r1c1 axis "row"']),
]


@pytest.mark.parametrize(("constraint", "lines"), CONSTRAINTS)
def test_constraints(constraint, lines):
    puzzle = loads(link(sudokumaker(constraint)))
    assert declares(puzzle, *lines) and not puzzle.warnings


@pytest.mark.parametrize(("override", "exempt"), [(True, [["r1c1", "r1c2"]]), (False, [])])
def test_a_black_dot_may_be_exempt_from_the_white_negative(override, exempt):
    black = {
        "type": 201,
        "clues": [{"edge": 1, "value": 2}],
        "overrideNegativeDifferences": override,
    }
    puzzle = loads(link(sudokumaker({"type": 200, "clues": [], "negative": [1]}, black)))
    assert puzzle.declarations[-1].params["except"] == exempt


def test_a_full_grid_is_the_stored_answer():
    cells = {at: {"value": at % 4 + 1, "given": at == 1} for at in range(16)}
    puzzle = loads(link(sudokumaker(size=4, cells=cells)))
    assert puzzle.givens == {Cell(1, 2): 2} and len(puzzle.stored_solution) == 16


def test_a_custom_board_has_rows_and_columns_only_where_it_says():
    area = {"type": 2003, "areas": [{"x": 1, "y": 0, "width": 2, "height": 2}]}
    data = {"type": "custom", "width": 3, "minDigit": 0, "cells": [None] * 6, "constraints": [area]}
    puzzle = loads(json.dumps({"puzzle": data}))
    assert (puzzle.board.rows, puzzle.board.symbols) == (2, tuple(range(10)))
    houses = ["-".join(each.params["cells"]) for each in puzzle.declarations]
    assert houses == ["r1c2-r1c3", "r2c2-r2c3", "r1c2-r2c2", "r1c3-r2c3"]


@pytest.mark.parametrize(
    "constraint",
    [{"type": 2000, "lines": [[{"x": 0, "y": 0}]]}, {"type": 13, "solverIgnored": True}],
)
def test_what_is_only_drawn_gets_a_warning(constraint):
    puzzle = loads(link(sudokumaker(constraint)))
    assert declares(puzzle) and puzzle.may_lack_rules and "may be missing" in puzzle.warnings[0]


@pytest.mark.parametrize(
    ("constraint", "name"),
    [
        ({"type": 1000, "definition": {"name": "Spirals"}}, "'Spirals' is custom code"),
        ({"type": 777}, "type 777"),
        ({"type": 400, "lines": LINES, "step": 2}, "step"),
    ],
)
def test_what_is_unknown_is_refused_by_name(constraint, name):
    with pytest.raises(UnsupportedError, match=name):
        loads(link(sudokumaker(constraint)))


def test_strokes_that_share_a_cell_are_one_line():
    strokes = [[2, 3], [20, 21], [4, 13], [3, 4, 5]]
    renban = loads(link(sudokumaker({"type": 400, "lines": strokes})))
    assert declares(renban, "renban r3c3-r3c4", "renban r1c3-r1c4-r1c5-r2c5-r1c6")
    *_, joined = loads(link(sudokumaker({"type": 404, "lines": strokes}))).declarations
    segments = sorted(map(sorted, joined.params["segments"]))
    assert segments == [["r1c3"], ["r1c4", "r1c5", "r1c6", "r2c5"]]


def test_dots_are_exempt_from_non_consecutive():
    white = {"type": 200, "clues": [{"edge": 1, "value": 1}, {"edge": 2, "value": 3}]}
    black = {"type": 201, "clues": [{"edge": 4}]}
    bound = {"type": 201, "clues": [{"edge": 6}], "overrideNegativeDifferences": False}
    *_, negative = loads(link(sudokumaker({"type": 15}, white, black, bound))).declarations
    assert negative.params["except"] == [["r1c1", "r1c2"], ["r1c4", "r1c5"]]


def test_the_lockout_gap_follows_the_digits():
    *_, line = loads(link(sudokumaker({"type": 407, "lines": LINES}, size=6))).declarations
    assert line.params["gap"] == 3


def test_older_and_newer_keys():
    data = sudokumaker({"type": 306, "cells": [0, 1]}, export={"sudokuPad": {"a": 1}})["puzzle"]
    assert declares(loads(json.dumps({"sudoku": data})), "counting-circles r1c1-r1c2")
    board = loads(json.dumps({"puzzle": {"type": "custom", "cells": [{}] * 36}})).board
    assert (board.rows, board.cols) == (4, 9)
