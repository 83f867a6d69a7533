"""Cages."""

from math import prod

from tests.samplers import names, sampler


def _cage(draw, fewest=2, most=4):
    return tuple(dict.fromkeys(draw.path(fewest, most, diagonal=False)))


def _total(draw, cells):
    return sum(draw.grid.digits(cells))


def _differ(draw, cells):
    return len(set(draw.grid.digits(cells))) == len(cells)


@sampler("cage")
def cage(draw):
    cells, channel = _cage(draw), draw.rng.choice("VVVD")
    total = sum(draw.grid.values(cells)) if channel == "V" else _total(draw, cells)
    params = {"cells": names(cells), "repeats": not _differ(draw, cells), "channel": channel}
    return params if draw.rng.random() < 0.1 else {**params, "total": float(total)}


@sampler("equality-cage")
def equality_cage(draw):
    size = draw.rng.choice([2, 2, 4])
    return {"cells": names(_cage(draw, size, size))}


@sampler("layered-cage")
def layered_cage(draw):
    symbols = draw.board.symbols
    return {"cells": names(_cage(draw)), "upper": draw.rng.sample(symbols, len(symbols) // 2)}


@sampler("remainder-cage")
def remainder_cage(draw):
    cells, modulus = _cage(draw), draw.rng.choice([2, 3, 3, 5, 10])
    return {
        "cells": names(cells),
        "modulus": modulus,
        "remainder": _total(draw, cells) % modulus,
        "distinct": _differ(draw, cells) and draw.rng.random() < 0.5,
    }


@sampler("product-cage")
def product_cage(draw):
    cells = _cage(draw)
    distinct = _differ(draw, cells) and draw.rng.random() < 0.5
    return {"cells": names(cells), "product": prod(draw.grid.digits(cells)), "distinct": distinct}


@sampler("sum-free-cage")
def sum_free_cage(draw):
    return {"cells": names(_cage(draw, 2, 3)), "modulus": len(draw.board.symbols) + 1}


@sampler("look-and-say")
def look_and_say(draw):
    cells = _cage(draw, 3, 7)
    digits = draw.grid.digits(cells)
    said = draw.rng.sample(draw.board.symbols, 2)
    return {"cells": names(cells), "counts": [{"digit": d, "count": digits.count(d)} for d in said]}


@sampler("vault")
def vault(draw):
    cells = _cage(draw, 1, 3)
    around = {near for cell in cells for near in draw.board.neighbours(cell)}.difference(cells)
    params = {"cells": names(cells), "neighbours": names(sorted(around))}
    return {**params, "sum": _total(draw, cells)} if draw.rng.random() < 0.5 else params


@sampler("n-mate")
def n_mate(draw):
    cell, board = draw.cell(), draw.board
    lane = draw.rng.choice([board.row(cell.row), board.column(cell.col)])
    at = lane.index(cell)
    ray = draw.path() if draw.length else max(lane[at + 1 :], lane[:at][::-1], key=len)
    digits = draw.grid.digits(ray)
    steps = draw.grid.digit[cell]
    total = steps + digits[steps - 1] if 1 <= steps <= len(ray) else None
    cages = [_cage(draw, 1, 3) for _ in range(20)]
    fitting = next((each for each in cages if _total(draw, each) == total), cages[0])
    return {"cell": str(cell), "ray": names(ray), "cage": names(fitting)}


@sampler("equal-sums")
def equal_sums(draw):
    first, *others = (_cage(draw, 1, 3) for _ in range(20))
    equal = [each for each in others if _total(draw, each) == _total(draw, first)]
    return {"groups": [names(group) for group in (first, *(equal[:2] or others[:1]))]}


@sampler("cage-pair")
def cage_pair(draw):
    cages = _cage(draw, 1, 3), _cage(draw, 2, 3)
    first, second = (_total(draw, each) for each in cages)
    relation = draw.rng.choice(
        [
            {"op": "difference", "value": abs(first - second)},
            {"op": "sum", "value": first + second},
            {"op": "ratio", "value": 2},
            {"op": "less"},
        ]
    )
    return {"cages": [names(each) for each in cages], "relation": relation}


def _number(value):
    return {"op": "number", "value": value}


def _apply(op, left, right):
    return {"op": op, "left": left, "right": right}


@sampler("cage-expressions")
def cage_expressions(draw):
    """The first two cages give A and B, and the third is a formula in them that fits."""
    cages = [_cage(draw, 1, 2) for _ in range(3)]
    first, second, third = (_total(draw, each) for each in cages)
    a, b = ({"op": "letter", "name": name} for name in "AB")
    shift = draw.rng.choice([0, 5])
    second -= shift
    op, value = draw.rng.choice([("subtract", first - second), ("multiply", first * second)])
    formula = _apply("add", _apply(op, a, b), _number(third - value))
    expressions = (a, _apply("add", b, _number(shift)), formula)
    return {
        "cages": [
            {"cells": names(cells), "expression": expression}
            for cells, expression in zip(cages, expressions, strict=True)
        ],
        "distinct": first != second and draw.rng.random() < 0.5,
    }
