"""The atlas as it ships."""

from functools import cache
from importlib.metadata import version
from itertools import islice

import pytest

from stepsolver.engine import Level
from stepsolver.formats import load_shipped
from stepsolver.formats.chart import write_chart
from stepsolver.formats.library import shipped_names
from stepsolver.generate.atlas import MADE_WITH_ORTOOLS, atlas
from stepsolver.generate.charts import likeness
from stepsolver.proof import answers
from stepsolver.rules import Grid, rule_of
from stepsolver.solving.running import run, start, written
from tests.generate.shapes import blocks, is_connected, loops

NAMES = [f"{shelf}-{number}" for shelf in range(1, 5) for number in range(1, 41)]
LEVELS = {"1": Level.BASIC, "2": Level.MEDIUM, "3": Level.MEDIUM, "4": Level.HARD}


@cache
def chart(name):
    return load_shipped(f"atlas/{name}")


def shelf(place):
    return [chart(name) for name in NAMES if name[0] == place]


def test_four_shelves_of_forty_load_by_name():
    shipped = [name for name in shipped_names() if name.startswith("atlas/")]
    assert shipped == [f"atlas/{name}" for name in NAMES]


@pytest.mark.parametrize("name", NAMES)
def test_a_chart_has_one_answer_which_steps_of_its_shelf_reach(name):
    puzzle = chart(name)
    board = puzzle.board
    assert board.symbols == tuple(range(1, 10))
    assert is_connected(board)
    solver = start(puzzle)
    (answer,) = answers(solver.state.model, list(solver.state.masks))
    trace = run(solver, Level.EXPERT)
    assert written(trace) == dict(zip(board.cells, answer, strict=False))
    assert rule_of(puzzle.declarations[0], board).holds(Grid(board, written(trace)))
    assert trace.level == LEVELS[name[0]]
    assert not any(step.branches for step in trace.steps)


def test_no_two_shapes_are_alike():
    shapes = {likeness(dict.fromkeys(chart(name).board.cells, 0)) for name in NAMES}
    assert len(shapes) == len(NAMES)


def test_each_has_a_title_of_its_own():
    assert len({chart(name).title for name in NAMES} - {None, ""}) == len(NAMES)


def test_sizes_rise():
    sizes = [len(chart(name).board.cells) for name in NAMES]
    assert sizes == sorted(sizes)
    assert sizes[0] <= 6
    assert sizes[-20] >= 35


def test_the_third_shelf_gives_away_less_than_the_second():
    def given_share(place):
        return sum(len(each.givens) / len(each.board.cells) for each in shelf(place))

    assert given_share("1") > given_share("2") > given_share("3")


@pytest.mark.parametrize("place", LEVELS)
def test_a_shelf_has_blocks_and_loops(place):
    boards = [each.board for each in shelf(place)]
    assert sum(blocks(board) > 0 for board in boards) >= 30
    assert sum(loops(board) > 0 for board in boards) >= 5


@pytest.mark.skipif(
    version("ortools") != MADE_WITH_ORTOOLS, reason="another CP-SAT finds other fillings"
)
def test_the_generator_makes_the_shipped_charts():
    for name, made in islice(atlas(), 4):
        assert write_chart(made) == write_chart(chart(name))
