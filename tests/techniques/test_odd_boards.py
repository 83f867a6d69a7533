"""Singles, locked candidates and subsets, against their definitions, on boards of every sort."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Level, Solver, opening
from stepsolver.explain.steps import explained
from stepsolver.proof import check_trace
from stepsolver.puzzle import Board, Cell, Declaration, Puzzle, standard_board
from stepsolver.rules import compile_puzzle
from stepsolver.techniques import techniques_of

POSITIONS = 25


def block(rows, cols):
    return tuple(Cell(row, col) for row in rows for col in cols)


def lines(rows, cols):
    return (*(block([row], cols) for row in rows), *(block(rows, [col]) for col in cols))


def sudoku(board, *kinds):
    declarations = (Declaration(label=kind, kind=kind) for kind in ("sudoku", *kinds))
    return Puzzle(board=board, declarations=tuple(declarations))


def with_symbols(*symbols):
    return sudoku(Board(rows=6, cols=6, symbols=symbols, regions=standard_board(6).regions))


def jigsaw():
    picture = "aaabb" + "aacbb" + "dcccb" + "ddcee" + "ddeee"
    drawn = list(zip(block(range(1, 6), range(1, 6)), picture, strict=True))
    regions = tuple(tuple(cell for cell, mark in drawn if mark == name) for name in "abcde")
    return sudoku(Board(rows=5, cols=5, symbols=(1, 2, 3, 4, 5), regions=regions))


def overlapping_grids():
    """Two Latin squares that share a corner, with holes beside them."""
    upper, lower = range(1, 6), range(3, 8)
    holes = frozenset(block((1, 2), (6, 7)) + block((6, 7), (1, 2)))
    houses = lines(upper, upper) + lines(lower, lower)
    board = Board(rows=7, cols=7, symbols=(1, 2, 3, 4, 5), holes=holes, houses=houses)
    return Puzzle(board=board, declarations=())


def oblong():
    """Its rows are full houses and its columns are not."""
    houses = lines(range(1, 4), range(1, 9))
    return Puzzle(
        board=Board(rows=3, cols=8, symbols=tuple(range(1, 9)), houses=houses), declarations=()
    )


BOARDS = {
    "from zero": with_symbols(0, 1, 2, 3, 4, 5),
    "gaps between symbols": with_symbols(1, 3, 4, 10, 11, 70),
    "no full house": with_symbols(1, 2, 3, 4, 5, 6, 7),
    "jigsaw": jigsaw(),
    "overlapping grids": overlapping_grids(),
    "oblong": oblong(),
    "anti-knight": sudoku(standard_board(6), "anti-knight"),
}


def filled(model, rng, left=None):
    """A random answer, as each cell's digit."""
    left = left or [set(bits(domain)) for domain in model.domains]
    undecided = [v for v, digits in enumerate(left) if isinstance(digits, set)]
    if not undecided:
        return left
    v = min(undecided, key=lambda v: len(left[v]))
    for digit in rng.sample(sorted(left[v]), len(left[v])):
        after = [
            digit if w == v else rest - {digit} if w in undecided and sees(model, v, w) else rest
            for w, rest in enumerate(left)
        ]
        if answer := filled(model, rng, after):
            return answer
    return None


def sees(model, first, second):
    return bool(model.peers[first] >> second & 1)


def singles(model, left):
    """Each definition yields (cell, digits that it cannot hold)."""
    yield from naked_sets(model, left, 1)
    yield from hidden_sets(model, left, 1)


def locked(model, left):
    for house in model.houses:
        for digit in model.board.symbols:
            spots = [v for v in house.variables if digit in left[v]]
            yield from ((v, {digit}) for v in onlookers(model, spots))


def subsets(model, left):
    for size in (2, 3, 4):
        yield from naked_sets(model, left, size)
        yield from hidden_sets(model, left, size)


def onlookers(model, cells):
    return set.intersection(*(set(bits(model.peers[v])) for v in cells))


def naked_sets(model, left, size):
    small = {v for v, digits in enumerate(left) if min(size, 2) <= len(digits) <= size}
    groups = [(v,) for v in small]
    for _ in range(size - 1):
        groups = [(*g, v) for g in groups for v in onlookers(model, g) & small if v > g[-1]]
    for cells in groups:
        if len(digits := set().union(*(left[v] for v in cells))) == size:
            yield from ((v, digits) for v in onlookers(model, cells))


def hidden_sets(model, left, size):
    for house in model.houses:
        for digits in map(set, combinations(model.board.symbols, size)):
            if len(spots := [v for v in house.variables if left[v] & digits]) == size:
                yield from ((v, left[v] - digits) for v in spots)


def closure(model, marks, definitions):
    left = [set(digits) for digits in marks]
    for definition in definitions:
        if news := [(v, gone) for v, gone in definition(model, left) if left[v] & gone]:
            for v, gone in news:
                left[v] = left[v] - gone
            return closure(model, left, definitions)
    return left


def positions(model, rng):
    """Pencil marks that keep an answer, thin enough for patterns and too thick for many singles."""
    answer, symbols = filled(model, rng), model.board.symbols
    for _ in range(POSITIONS):
        spread = rng.choice((2, 3, 4))
        yield [{true, *rng.sample(symbols, rng.randint(spread - 1, spread + 1))} for true in answer]


def solved_from(model, marks, families):
    solver = Solver(model, techniques_of(*families))
    solver.take(opening(model, {}, dict(enumerate(map(mask_of, marks)))))
    return solver.run(Level.HARD)


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.parametrize("definition", [singles, locked, subsets])
def test_they_remove_just_what_their_definitions_do(name, definition):
    model, families = compile_puzzle(BOARDS[name]), Counter()
    for marks in positions(model, Random(name)):
        trace = solved_from(model, marks, ["singles", definition.__name__])
        left = [set(bits(mask)) for mask in trace.state.masks]
        assert left == closure(model, marks, [singles, definition])
        assert all(len(left[v]) > 1 for v in bits(trace.state.open))
        families.update(type(step.reason).__module__.rpartition(".")[2] for step in trace.steps)
    # Locking takes a full house that shares several cells with another group.
    cannot_lock = definition is locked and name in ("no full house", "oblong")
    assert bool(families[definition.__name__]) != cannot_lock


@pytest.mark.parametrize("name", BOARDS)
def test_their_steps_are_proved_and_told(name):
    model = compile_puzzle(BOARDS[name])
    families = ["singles", "locked", "subsets"]
    traces = (solved_from(model, marks, families) for marks in positions(model, Random(name)))
    richest = max(traces, key=lambda trace: len({step.technique.id for step in trace.steps}))
    assert richest.level > Level.BASIC
    assert check_trace(richest) == []
    for step in explained(richest, opening=False):
        assert all(placement.cell in step.text for placement in step.placed)


@pytest.mark.parametrize(("name", "is_broken"), [("from zero", True), ("no full house", False)])
def test_only_a_full_house_must_have_a_place_for_each_digit(name, is_broken):
    model = compile_puzzle(BOARDS[name])
    symbols = model.board.symbols
    marks = [symbols[1:] if cell.row == 2 else symbols for cell in model.board.cells]
    trace = solved_from(model, marks, ["singles"])
    assert trace.state.broken == is_broken
    if is_broken:
        assert explained(trace)[-1].text.startswith("Row 2 needs a 0")
        assert check_trace(trace) == []
