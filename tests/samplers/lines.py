"""Lines."""

from tests.samplers import names, sampler

LINE_TYPES = ["renban", "nabner", "modular", "entropic", "parity"]


def _line(draw, shortest=2, longest=5):
    return {"cells": names(draw.path(shortest, longest))}


def _looped(draw, shortest=2, longest=5):
    return _line(draw, shortest, longest) | {"loop": draw.rng.random() < 0.2}


def _ended(draw, shortest=3):
    first, *cells, last = draw.path(shortest, 5)
    return {"cells": names(cells), "ends": names([first, last])}


def ray_from(draw, cell):
    """The cells in a straight line from a cell, where there are any."""
    rays = []
    for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)):
        ray = [cell.moved(down * n, right * n) for n in range(1, draw.board.rows + draw.board.cols)]
        rays.append([each for each in ray if draw.board.has(each)])
    return draw.rng.choice([ray for ray in rays if ray])


for _kind in ("slow-thermo", "shifter-line", "renban", "bremban", "palindrome", "index-line"):
    sampler(_kind)(_line)
for _kind in ("parity", "primality", "summit", "entropic"):
    sampler(_kind)(_looped)


@sampler("thermo")
def thermo(draw):
    if draw.rng.random() < 0.7:
        return _line(draw)
    return _line(draw) | {
        "strict": draw.rng.random() < 0.5,
        "orientation": draw.rng.choice(["forward", "reverse", "either"]),
        "channel": draw.rng.choice("DV"),
    }


@sampler("pointing-thermo")
def pointing_thermo(draw):
    path = draw.path(2, 3)
    return {"cells": names(path), "ray": names(ray_from(draw, path[-1]))}


@sampler("whispers")
def whispers(draw):
    half = (len(draw.board.symbols) + 1) // 2
    return _looped(draw) | {"gap": draw.rng.choice([half, half, half - 1])}


@sampler("close-whispers")
def close_whispers(draw):
    return _line(draw) | {"gap": draw.rng.randint(1, 2)}


@sampler("modular")
def modular(draw):
    return _looped(draw) | {"modulus": draw.rng.choice([3, 3, 3, 4, 2])}


@sampler("nabner")
def nabner(draw):
    return _line(draw, 2, 4) | {"distinct": draw.rng.random() < 0.5}


@sampler("zipper")
def zipper(draw):
    return _line(draw, 3, 6)


@sampler("between")
def between(draw):
    return _ended(draw)


@sampler("lockout")
def lockout(draw):
    return _ended(draw, 2) | {"gap": draw.rng.randint(0, len(draw.board.symbols) // 2)}


@sampler("arrow")
def arrow(draw):
    pill = draw.rng.random() < 0.2
    path = draw.path(4, 7) if pill else draw.path(2, 4)
    bulb, shaft = path[: 1 + pill], path[1 + pill :]
    return {"cells": names(shaft), "bulb": names(bulb), "partial": draw.rng.random() < 0.1}


@sampler("double-arrow")
def double_arrow(draw):
    return _ended(draw) | {"repeats": draw.rng.random() < 0.8, "channel": draw.rng.choice("DDV")}


@sampler("region-sum")
def region_sum(draw):
    path, region_of = draw.path(3, 6), draw.board.region_of
    segments = [[path[0]]]
    for cell in path[1:]:
        if region_of.get(cell) != region_of.get(segments[-1][-1]):
            segments.append([])
        segments[-1].append(cell)
    return {"cells": names(path), "segments": [names(segment) for segment in segments]}


@sampler("line-choice")
def line_choice(draw):
    kinds = draw.rng.sample(LINE_TYPES, draw.rng.randint(2, 3))
    low = draw.rng.randint(1, len(kinds) - 1)
    return _looped(draw, 2, 4) | {"kinds": kinds, "min": low, "max": low + draw.rng.randint(0, 1)}


@sampler("limited-digits")
def limited_digits(draw):
    path = draw.path(3, 6)
    return {"cells": names(path), "max": min(len(set(draw.grid.digits(path))), len(path) - 1)}


@sampler("allowed-digits")
def allowed_digits(draw):
    path = draw.path(2, 4)
    return {"cells": names(path), "digits": sorted(set(draw.grid.digits(path)))}


@sampler("mean-lines")
def mean_lines(draw):
    return {"lines": [names(draw.path(1, 4)) for _ in range(draw.rng.randint(2, 3))]}


@sampler("greek-carpet")
def greek_carpet(draw):
    path = draw.path(2, 3)
    unrolled = path
    while len(unrolled) != len(path) or unrolled is path:
        unrolled = draw.path(len(path), len(path))
    return {"cells": names(path), "unrolled": names(unrolled)}
