"""The shipped examples, for every kind in the registry."""

import pytest

import stepsolver
from bench.make_examples import needs, without
from stepsolver.formats import load_shipped
from stepsolver.formats.openrules.spellings import other_names
from stepsolver.rules import compile_puzzle, kinds

SUDOKU_KINDS = [kind for kind in kinds() if kind != "bosanowa"]


def solved(puzzle):
    result = stepsolver.walkthrough(puzzle, max_level="expert")
    assert result.status == "solved"
    assert result.level != "trial"
    return result


def kinds_in(puzzle):
    return {declaration.kind for declaration in puzzle.declarations}


@pytest.mark.parametrize("kind", SUDOKU_KINDS)
def test_an_example_needs_its_rule_and_no_guess(kind):
    puzzle = load_shipped(f"example/{kind}")
    assert kind in kinds_in(puzzle)
    own = {each.label for each in puzzle.declarations}
    own -= {each.label for each in without(puzzle, kind).declarations}
    assert needs(puzzle, kind)
    cited = {label for step in solved(puzzle).steps for label in step.rules}
    assert cited & {clue.label for clue in compile_puzzle(puzzle).clues if clue.declaration in own}


def test_a_rule_that_could_go_is_not_needed():
    puzzle = load_shipped("example/thermo")
    rows = solved(puzzle).grid
    filled = {cell: rows[cell.row - 1][cell.col - 1] for cell in puzzle.board.cells[1:]}
    assert not needs(puzzle.model_copy(update={"givens": filled}), "thermo")


@pytest.mark.parametrize(
    ("alias", "kind"), [(alias, kind) for kind in kinds() for alias in other_names(kind)]
)
def test_another_name_of_a_kind_loads_an_example(alias, kind):
    assert kind in kinds_in(load_shipped(f"example/{alias}"))


def test_the_chart_needs_no_guess():
    puzzle = load_shipped("example/bosanowa")
    assert puzzle.is_bosanowa
    assert solved(puzzle).level in ("basic", "medium")


def test_the_classic_needs_a_fish_or_a_wing():
    puzzle = load_shipped("example/classic")
    assert stepsolver.walkthrough(puzzle, max_level="medium").status == "stuck"
    assert {"x-wing", "xy-wing"} & {step.technique for step in solved(puzzle).steps}


@pytest.mark.parametrize(
    ("name", "used"),
    [("killer", {"cage"}), ("mixed-lines", {"thermo", "whispers", "renban", "arrow"})],
)
def test_a_full_size_variant_needs_each_of_its_rules(name, used):
    puzzle = load_shipped(f"example/{name}")
    assert kinds_in(puzzle) == {"sudoku", *used}
    assert all(needs(puzzle, kind) for kind in used)
    solved(puzzle)
