"""Random sums on random candidates, true and false: every step, whole or trimmed, is proved."""

import random

import pytest

from stepsolver.constraints import Builder, Clue, Variable
from stepsolver.constraints.bits import bits, mask_of, span
from stepsolver.engine import Level
from stepsolver.explain.scene import Scene
from stepsolver.explain.telling import tell
from stepsolver.proof import check_trace
from stepsolver.puzzle import Board, standard_board
from stepsolver.techniques import catalogue
from tests.techniques.families.sums.positions import alone

SIZE = 6
STEPS = 8
BOXES = standard_board(SIZE).regions
TECHNIQUES = [info.id for info, family in catalogue() if family == "sums"]


def filled(rng, symbols):
    order = rng.sample(symbols, SIZE)
    cells = standard_board(SIZE).cells
    return {c: order[((c.row - 1) * 3 + (c.row - 1) // 2 + c.col) % SIZE] for c in cells}


def jigsaw(rng, grid):
    """Regions trade cells that hold the same digit."""
    regions = [list(box) for box in BOXES]
    for _ in range(3):
        first, second = rng.sample(regions, 2)
        at = rng.randrange(SIZE)
        to = [grid[cell] for cell in second].index(grid[first[at]])
        first[at], second[to] = second[to], first[at]
    return tuple(map(tuple, regions))


def add_sum(rng, build, grid, true):
    cells = [rng.choice(build.board.cells)]
    for _ in range(rng.randint(1, 5)):
        cells.append(rng.choice(build.board.neighbours(rng.choice(cells))))
    cells = list(dict.fromkeys(cells))
    build.clues.append(Clue("", "sum", f"the clue at {cells[0]}", tuple(cells)))
    weights = rng.choice([[1], [1], [1, 1, 1, -1], [1, 2, -1, -2]])
    terms = [(build.digit(cell), rng.choice(weights)) for cell in cells]
    total = sum(k * grid[cell] for cell, (_, k) in zip(cells, terms, strict=True))
    total += 0 if true else rng.choice([0, 0, 1, -2])
    if len({grid[cell] for cell in cells}) == len(cells) and rng.random() < 0.6:
        build.all_different(build.digits(cells))
    if total > 1 and rng.random() < 0.2:
        name = f"the total of {build.clue.name}"
        terms.append((build.defined(Variable(name, span(total - 2, total + 2), "total")), -1))
        total = 0
    build.sum(terms, *rng.choice([(total, total)] * 6 + [(None, total), (total, total + 1)]))


def position(rng, technique, true):
    symbols = rng.choice([(1, 2, 3, 4, 5, 6)] * 2 + [(0, 1, 2, 3, 4, 5), (1, 2, 4, 5, 8, 9)])
    grid = filled(rng, symbols)
    irregular = technique == "law-of-leftovers"
    board = Board(
        rows=SIZE, cols=SIZE, symbols=symbols, regions=jigsaw(rng, grid) if irregular else BOXES
    )
    build, numbers = Builder(board), range(1, SIZE + 1)
    for kind, houses in (
        ("region" if irregular else "box", board.regions),
        ("row", map(board.row, numbers)),
        ("column", map(board.column, numbers)),
    ):
        for number, house in enumerate(houses, 1):
            build.clues.append(Clue("", kind, f"{kind} {number}", house))
            build.all_different(build.digits(house))
    for _ in range(9):
        add_sum(rng, build, grid, true)
    keep = rng.choice([0.2, 0.5, 0.8])
    marks = {
        build.digit(cell): mask_of(d for d in symbols if rng.random() < keep)
        | 1 << (digit if true else rng.choice(symbols))
        for cell, digit in grid.items()
    }
    return build.finish(), marks, list(grid.values())


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_steps_are_true_proved_and_told(technique):
    rng, taken = random.Random(technique), 0
    for attempt in range(300):
        true = attempt % 3 != 0
        model, marks, answer = position(rng, technique, true)
        solver = alone(technique, model, {}, marks)
        while len(solver.steps) <= STEPS and not solver.state.broken:
            if (step := solver.find(Level.EXPERT)) is None:
                break
            if step.removed and rng.random() < 0.4:
                some = rng.sample(step.removed, rng.randint(1, len(step.removed)))
                step.before = tuple(solver.state.masks)
                step = step.narrowed(tuple((v, 1 << rng.choice(bits(g))) for v, g in some), ())
            assert solver.take(step) or step.facts or step.broken
        trace = solver.trace()
        assert check_trace(trace) == []
        assert all(tell(Scene(trace, at)).argument for at in range(len(trace.steps)))
        if true:
            assert not trace.state.broken
            assert all(trace.state.masks[v] >> digit & 1 for v, digit in enumerate(answer))
        taken += len(trace.steps) - 1
        if taken >= 60:
            break
    assert taken >= 10
