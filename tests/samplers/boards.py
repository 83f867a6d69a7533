"""Whole-board rules and hidden structure."""

from itertools import permutations

from stepsolver.rules.families.neighbourhoods import MAGIC_LINES, RotationalSums
from tests.samplers import names, sampler


@sampler("sudoku")
@sampler("anti-knight")
@sampler("anti-king")
@sampler("yin-yang")
def no_parameters(draw):
    return {}


@sampler("unique")
def unique(draw):
    return {"cells": names(draw.path(2, 5))}


@sampler("diagonal")
def diagonal(draw):
    return {"direction": draw.rng.choice(["main", "anti"])}


@sampler("scoped-move")
def scoped_move(draw):
    params = {
        "move": draw.rng.choice(["knight", "king", "orthogonal", "bishop"]),
        "relation": draw.rng.choice(["same", "consecutive"]),
        "digits": draw.rng.sample(draw.board.symbols, draw.rng.randint(1, 2)),
        "channel": draw.rng.choice("DDV"),
    }
    return {**params, "scope": names(draw.path(6, 10))} if draw.rng.random() < 0.5 else params


@sampler("window-classes")
def window_classes(draw):
    return {"classes": draw.rng.choice(["parity", "mod3", "entropy"])}


@sampler("diagonal-lines")
def diagonal_lines(draw):
    return {**window_classes(draw), "minLength": draw.board.rows - draw.rng.randint(0, 1)}


@sampler("flat-mates")
def flat_mates(draw):
    return dict(
        zip(("digit", "above", "below"), draw.rng.sample(draw.board.symbols, 3), strict=True)
    )


@sampler("rotational-sums")
def rotational_sums(draw):
    pairs = RotationalSums.model_construct().pairs(draw.board)
    return {"sums": sorted({sum(draw.grid.digits(pair)) for pair in pairs})}


@sampler("magic-square")
def magic_square(draw):
    """A place is any nine cells, so one can be picked out wherever the board has 1 to 9."""
    holding = {draw.grid.digit[c]: c for c in draw.rng.sample(draw.board.cells, draw.board.rows**2)}
    places = [draw.rng.sample(draw.board.cells, 9) for _ in range(draw.rng.randint(0, 1))]
    if set(range(1, 10)) <= set(holding):
        squares = (
            (a, 15 - a - b, b, 5 - a + b, 5, 5 + a - b, 10 - b, a + b - 5, 10 - a)
            for a, b in permutations((2, 4, 6, 8), 2)
            if a + b != 10
        )
        magic = [s for s in squares if all(sum(s[at] for at in line) == 15 for line in MAGIC_LINES)]
        places.append([holding[digit] for digit in draw.rng.choice(magic)])
    return {"places": [names(place) for place in places or [draw.board.cells[:9]]]}


@sampler("value-modifier")
def value_modifier(draw):
    factor, offset = draw.rng.choice([(2, 0), (-1, 0), (0.5, 1)])
    return {
        "name": "doubler",
        "factor": factor,
        "offset": offset,
        "exactly": [names(draw.path(1, 2)) for _ in range(3)],
        "count": 1,
        "atMostOne": [names(draw.path(2, 4))],
        "distinct": True,
    }


@sampler("constructed-regions")
def constructed_regions(draw):
    """The board's own boxes, with most of their edges given away."""
    board = draw.board
    edges = [(a, b) for a in board.cells for b in board.neighbours(a) if a < b]
    shown = [edge for edge in edges if draw.rng.random() < 0.4 + board.rows / 20]
    inside = {(a, b) for a, b in shown if board.region_of[a] == board.region_of[b]}
    return {
        "size": board.rows,
        "borders": [names(edge) for edge in shown if edge not in inside],
        "joins": [names(edge) for edge in shown if edge in inside and draw.rng.random() < 0.6],
    }


@sampler("cage-shapes")
def cage_shapes(draw):
    size = draw.rng.randint(2, 4)
    cages = [draw.path(size, size, diagonal=False) for _ in range(1 if draw.length else 2)]
    hidden = [
        {
            "clue": str(min(cells)),
            "sum": sum(draw.grid.digits(cells)),
            "known": names(draw.rng.sample(cells, draw.rng.randint(0, 1))),
        }
        for cells in cages
    ]
    outside = [cell for cell in draw.board.cells if not any(cell in cells for cells in cages)]
    return {"size": len(cages[0]), "hidden": hidden, "free": names(draw.rng.sample(outside, 3))}


@sampler("molecules")
def molecules(draw):
    atoms = [draw.path(3, 4, diagonal=False) for _ in range(2)]
    most = draw.rng.choice(draw.board.symbols[:-1])
    electrons = (d for d in draw.grid.digits(atoms[0]) if d <= most or draw.rng.random() < 0.4)
    return {"atoms": [names(atom) for atom in atoms], "sum": sum(electrons), "electronMax": most}
