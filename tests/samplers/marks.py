"""Dots, pairs and marks on cells."""

from itertools import product

from stepsolver.rules.relations import related
from tests.samplers import KING, names, sampler
from tests.samplers.lines import ray_from


def _domino(draw):
    cell = draw.cell()
    return cell, cell if draw.repeat else draw.rng.choice(draw.board.neighbours(cell))


def _relation(draw, first, second):
    return draw.rng.choice(
        [
            {"op": "difference", "value": abs(first - second)},
            {"op": "at-least", "value": abs(first - second)},
            {"op": "sum", "value": first + second},
            {"op": "ratio", "value": draw.rng.choice([2, 3, 1.5])},
            {"op": draw.rng.choice(["less", "multiple", "shift"])},
        ]
    )


def _scattered(draw, fewest=1, most=4):
    size = min(draw.length or draw.rng.randint(fewest, most), len(draw.board.cells))
    return tuple(draw.rng.sample(draw.board.cells, size))


def _corner(draw):
    if draw.length:
        return draw.path()
    blocks = (
        tuple(cell.moved(*move) for move in product((0, 1), repeat=2)) for cell in draw.board.cells
    )
    return draw.rng.choice([block for block in blocks if all(map(draw.board.has, block))])


def _surrounded(draw):
    cell = draw.cell()
    around = draw.path() if draw.length else draw.board.neighbours(cell, KING)
    return {"cell": str(cell), "neighbours": names(near for near in around if near != cell)}


@sampler("kropki")
def kropki(draw):
    return {"cells": names(_domino(draw)), "colour": draw.rng.choice(["white", "black"])}


@sampler("pair")
def pair(draw):
    cells = _domino(draw)
    relation = _relation(draw, *draw.grid.digits(cells))
    return {"cells": names(cells), "relation": relation, "channel": draw.rng.choice("VVD")}


@sampler("negative")
def negative(draw):
    relations = [_relation(draw, *draw.grid.digits(_domino(draw))) for _ in range(2)]
    relations = relations[: draw.rng.randint(1, 2)]
    marked = [
        names((cell, near))
        for cell in draw.board.cells
        for near in draw.board.neighbours(cell, ((0, 1), (1, 0)))
        if any(related(r["op"], r.get("value"), *draw.grid.digits((cell, near))) for r in relations)
    ]
    params = {"relations": relations, "except": marked}
    if draw.rng.random() < 0.5:
        params["within"] = [names(draw.path(3, 6, diagonal=False))]
    if draw.rng.random() < 0.3:
        params["direction"] = draw.rng.choice(["horizontal", "vertical"])
    return params


@sampler("quadruple")
def quadruple(draw):
    cells = _corner(draw)
    digits = draw.rng.sample(draw.grid.digits(cells), draw.rng.randint(1, len(cells)))
    return {"cells": names(cells), "digits": sorted(digits)}


@sampler("parity-cells")
def parity_cells(draw):
    return {"cells": names(_scattered(draw)), "parity": draw.rng.choice(["odd", "even"])}


@sampler("absent-digits")
def absent_digits(draw):
    return {"cells": names(_corner(draw)), "digits": sorted(draw.rng.sample(draw.board.symbols, 2))}


@sampler("clone")
def clone(draw):
    return {"cells": names(_scattered(draw, 2, 3))}


@sampler("same-class")
def same_class(draw):
    classes = draw.rng.choice(["parity", "mod3", "entropy"])
    return {"cells": names(draw.path(2, 4)), "classes": classes}


@sampler("extremum")
def extremum(draw):
    kind, digit = draw.rng.choice(["min", "max"]), draw.grid.digit
    if draw.length or draw.rng.random() < 0.7:
        return {"cells": names(_scattered(draw, 1, 2)), "type": kind, "exhaustive": False}
    sign = 1 if kind == "min" else -1
    cells = [
        cell
        for cell in draw.board.cells
        if all(sign * digit[cell] <= sign * digit[near] for near in draw.board.neighbours(cell))
    ]
    return {"cells": names(cells), "type": kind, "exhaustive": True}


@sampler("counting-circles")
def counting_circles(draw):
    circles = []
    for digit in draw.rng.sample(draw.board.symbols, draw.rng.randint(1, 3)):
        holders = [cell for cell in draw.board.cells if draw.grid.digit[cell] == digit]
        circles += draw.rng.sample(holders, min(digit, len(holders)))
    return {"cells": names(sorted(circles if circles and not draw.length else _scattered(draw)))}


@sampler("tardis")
def tardis(draw):
    return _surrounded(draw)


@sampler("pressure-gauge")
def pressure_gauge(draw):
    return _surrounded(draw) | {"type": draw.rng.choice(["low", "high"])}


@sampler("pointing-arrow")
def pointing_arrow(draw):
    cell = draw.cell()
    ray = draw.path() if draw.length or draw.repeat else ray_from(draw, cell)
    target = draw.rng.choice(["greater", "less", "source", "first-five"])
    source = {"source": str(draw.cell())} if target == "source" else {}
    return {"cell": str(cell), "ray": names(ray), "target": target} | source


@sampler("coordinate-arrows")
def coordinate_arrows(draw):
    count = draw.length // 2 if draw.length else draw.rng.randint(1, 2)
    return {"arrows": [names(_domino(draw)) for _ in range(count)]}


@sampler("index")
def index(draw):
    cells = names(_scattered(draw, 1, 3))
    return {"cells": cells, "axis": draw.rng.choice(["row", "column", "box"])}
