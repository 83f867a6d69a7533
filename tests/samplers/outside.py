"""Outside clues."""

from itertools import accumulate, combinations

from tests.samplers import names, sampler


def _line(draw):
    """Mostly a whole row or column, from either end; else any path."""
    if draw.length or draw.repeat or draw.rng.random() < 0.25:
        return draw.path(3, 6)
    cell = draw.cell()
    lane = draw.rng.choice([draw.board.row(cell.row), draw.board.column(cell.col)])
    return lane[:: draw.rng.choice([1, -1])]


@sampler("little-killer")
def little_killer(draw):
    cells, channel = draw.path(2, 5), draw.rng.choice("DDV")
    digits = draw.grid.digits(cells)
    total = sum(draw.grid.values(cells) if channel == "V" else digits)
    repeats = len(set(digits)) < len(digits) or draw.rng.random() < 0.7
    return {"cells": names(cells), "sum": float(total), "channel": channel, "repeats": repeats}


@sampler("sandwich")
def sandwich(draw):
    cells, symbols = _line(draw), draw.board.symbols
    digits = draw.grid.digits(cells)
    if draw.rng.random() < 0.3:
        crusts = draw.rng.sample(symbols, 2)
        params = {"crusts": crusts}
        ends = [at for at, digit in enumerate(digits) if digit in crusts][:2]
    else:
        params = {"endpointOccurrences": draw.rng.choice(["none", "exactly-one", "at-most-one"])}
        ends = sorted(digits.index(d) for d in (symbols[0], symbols[-1]) if d in digits)
    total = sum(digits[ends[0] + 1 : ends[1]]) if len(ends) == 2 else 5
    return {"cells": names(cells), "sum": total, **params}


@sampler("x-sum")
def x_sum(draw):
    cells = _line(draw)
    digits = draw.grid.digits(cells)
    if draw.rng.random() < 0.1:
        return {"cells": names(cells), "sum": sum(digits[:2]), "count": 2}
    return {"cells": names(cells), "sum": sum(digits[: digits[0]])}


@sampler("skyscraper")
def skyscraper(draw):
    cells, channel = _line(draw), draw.rng.choice("DDV")
    heights = draw.grid.values(cells) if channel == "V" else draw.grid.digits(cells)
    seen = len(set(accumulate(heights, max)))
    return {"cells": names(cells), "visible": seen, "channel": channel}


@sampler("numbered-room")
def numbered_room(draw):
    cells = _line(draw)
    digits = draw.grid.digits(cells)
    return {"cells": names(cells), "digit": digits[(digits[0] - 1) % len(digits)]}


@sampler("run-sum")
def run_sum(draw):
    cells = _line(draw)
    digits = draw.grid.digits(cells)
    beside = (digits[max(at - 1, 0) : at + 2] for at in range(len(digits)))
    counted = (d for d, near in zip(digits, beside, strict=True) if {d - 1, d + 1} & set(near))
    return {"cells": names(cells), "sum": sum(counted)}


@sampler("outside")
def outside(draw):
    cells = draw.path(2, 3)
    digits = draw.rng.sample(draw.grid.digits(cells), draw.rng.randint(1, 2))
    return {"cells": names(cells), "digits": digits}


@sampler("ordered-block")
def ordered_block(draw):
    cells, size = _line(draw), draw.rng.randint(2, 3)
    start = draw.rng.randint(0, len(cells) - size)
    return {"cells": names(cells), "digits": draw.grid.digits(cells[start : start + size])}


@sampler("doll-sum")
def doll_sum(draw):
    cells = _line(draw)
    digits = draw.grid.digits(cells)
    ends = combinations(range(len(cells)), 2)
    dolls = [
        digits[i] + digits[j] for i, j in ends if digits[i] + digits[j] == sum(digits[i + 1 : j])
    ]
    return {"cells": names(cells), "sums": dolls[:2] or [5]}


@sampler("hidden-modular")
def hidden_modular(draw):
    extent = draw.rng.choice(["to-max", "between-ends", "first-x"])
    return {"cells": names(_line(draw)), "extent": extent}
