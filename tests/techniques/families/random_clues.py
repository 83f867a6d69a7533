"""Small boards with random clues and random candidates, true and false, for one technique alone."""

import random
from itertools import pairwise
from operator import eq, lt

from stepsolver.constraints import Builder, Clue, Variable
from stepsolver.constraints.bits import bits, mask_of, span
from stepsolver.engine import Level
from stepsolver.explain.telling import step_text
from stepsolver.proof import check_trace
from stepsolver.puzzle import Board, standard_board
from tests.techniques.families.clue_positions import alone

STEPS = 8
SYMBOLS = [(1, 2, 3, 4, 5, 6)] * 3 + [(0, 1, 2, 3, 4, 5), (1, 2, 4, 5, 8, 9), (1, 2, 3, 4, 5)]
RELATIONS = [
    (eq, "equal", None),
    (lt, "less", None),
    (lambda a, b: abs(a - b) == 1, "difference", 1),
    (lambda a, b: abs(a - b) >= 3, "at-least", 3),
    (lambda a, b: a == 2 * b or b == 2 * a, "ratio", 2),
    (lambda a, b: a + b == 6, "sum", 6),
    (lambda a, b: a + b == 7, "sum", 7),
    (lambda a, b: a % 3 == b % 3, "same-class", None),
]


def filled(rng, symbols, size):
    order, band = rng.sample(symbols, size), 3 if size == 6 else 2
    return {
        c: order[((c.row - 1) * band + (c.row - 1) // 2 * (size == 6) + c.col) % size]
        for c in Board(rows=size, cols=size, symbols=symbols, regions=()).cells
    }


def jigsaw(rng, grid, boxes):
    """Regions trade cells that hold the same digit."""
    regions = [list(box) for box in boxes]
    for _ in range(3):
        first, second = rng.sample(regions, 2)
        at = rng.randrange(len(first))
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


def add_line(rng, build, grid):
    """Up to four links of one relation, mostly between neighbours."""
    (test, op, value), line = rng.choice(RELATIONS), [rng.choice(build.board.cells)]
    for _ in range(rng.randint(1, 4)):
        fitting = [c for c in grid if c not in line and test(grid[line[-1]], grid[c])]
        near = [c for c in fitting if abs(c.row - line[-1].row) + abs(c.col - line[-1].col) < 3]
        line += rng.sample(near or fitting, bool(fitting))
    build.clues.append(Clue("", "line", f"the line from {line[0]}", tuple(line)))
    for first, second in pairwise(line):
        build.relation(*build.digits([first, second]), test, "{0} suits {1}", op, value)


def position(rng, true, sums, lines, irregular=False):
    """(model, marks, answer). With one symbol to spare, no house is full."""
    symbols = rng.choice(SYMBOLS[:-1] if irregular else SYMBOLS)
    size = len(symbols)
    if lines and rng.random() < 0.1:
        symbols = (*symbols, symbols[-1] + 1)
    grid, regions = filled(rng, symbols, size), standard_board(6).regions if size == 6 else ()
    regions = jigsaw(rng, grid, regions) if irregular else regions
    board = Board(rows=size, cols=size, symbols=symbols, regions=regions)
    build, numbers = Builder(board), range(1, size + 1)
    for kind, houses in (
        ("region" if irregular else "box", board.regions),
        ("row", map(board.row, numbers)),
        ("column", map(board.column, numbers)),
    ):
        for number, house in enumerate(houses, 1):
            build.clues.append(Clue("", kind, f"{kind} {number}", house))
            build.all_different(build.digits(house))
    for _ in range(sums):
        add_sum(rng, build, grid, true)
    for _ in range(lines):
        add_line(rng, build, grid)
    keep = rng.choice([0.2, 0.5, 0.8])
    marks = {
        build.digit(cell): mask_of(d for d in symbols if rng.random() < keep)
        | 1 << (digit if true else rng.choice(symbols))
        for cell, digit in grid.items()
    }
    return build.finish(), marks, list(grid.values())


def prove_steps(technique, wanted=40, after=(), seed=0, **clues):
    """Takes steps, whole or trimmed, and sees each true, proved and told. Returns how many were of
    the technique, which may rest on what those `after` find."""
    rng, taken = random.Random(f"{technique} {seed}"), 0
    for attempt in range(300):
        true = attempt % 3 != 0
        model, marks, answer = position(rng, true, **clues)
        solver = alone((technique, *after), model, {}, marks)
        while len(solver.steps) <= STEPS * (1 + len(after)) and not solver.state.broken:
            if (step := solver.find(Level.EXPERT)) is None:
                break
            if step.removed and rng.random() < 0.4:
                some = rng.sample(step.removed, rng.randint(1, len(step.removed)))
                step.before = tuple(solver.state.masks)
                step = step.narrowed(tuple((v, 1 << rng.choice(bits(g))) for v, g in some), ())
            assert solver.take(step) or step.facts or step.broken
        trace = solver.trace()
        if true:
            assert not trace.state.broken
            assert all(trace.state.masks[v] >> digit & 1 for v, digit in enumerate(answer))
        if own := [at for at, step in enumerate(trace.steps) if step.technique.id == technique]:
            assert check_trace(trace) == []
            assert all(step_text(trace, at) for at in own)
        if (taken := taken + len(own)) >= wanted:
            break
    return taken
