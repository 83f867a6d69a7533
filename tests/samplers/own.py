"""The general kinds, and the lines and sums that setters have made common."""

from itertools import groupby, pairwise

from stepsolver.rules.families.full_rank import readings
from tests.samplers import names, sampler

_TESTS = ["abs(a-b) in (1, 3)", "(a+b) % 3 != 0", "a < b or a == 2*b", "a*b % 4 < 2"]
_WINDOWS = ["(a+b+c) % 2 == 0", "(a < b) != (b < c)", "a + d != b + c", "a + b > c"]


@sampler("relation")
def relation(draw):
    path, rng, symbols = draw.path(2, 4), draw.rng, draw.board.symbols
    place = {"cells": names(path), "among": rng.choice(["neighbours"] * 3 + ["all"])}
    if rng.random() < 0.5:
        return place | {"where": rng.choice(_TESTS), "loop": rng.random() < 0.2}
    pairs = {
        *pairwise(draw.grid.digits(path)),
        *zip(symbols, rng.choices(symbols, k=99), strict=False),
    }
    return place | {"pairs": sorted(map(list, pairs)), "name": "pick"}


@sampler("pattern")
def pattern(draw):
    path, rng, symbols = draw.path(3, 7), draw.rng, draw.board.symbols
    some = "".join(map(str, rng.sample(symbols, len(symbols) // 2)))
    first, last = draw.grid.digits((path[0], path[-1]))
    counting = "|".join(f"{n}[^{some}]*([{some}][^{some}]*){{{n}}}" for n in symbols)
    regexes = [f"[{some}]*[^{some}]*", f".*{first}.*{last}.*", f".*[{some}].*", counting]
    remainders = [" ".join(f"{d}>{(state + d) % 3}" for d in symbols) for state in range(3)]
    return {"cells": names(path)} | rng.choice(
        [
            {"regex": rng.choice(regexes)},
            {"regex": rng.choice(regexes), "name": "wild line"},
            {"where": rng.choice(_WINDOWS)},
            {"automaton": remainders, "accepting": [0], "sentence": "Its total divides by 3."},
        ]
    )


@sampler("weighted-sum")
def weighted_sum(draw):
    path = draw.path(2, 4)
    weights = [draw.rng.choice([1, 1, 2, 3, 10, -1, -2]) for _ in path]
    total = sum(k * digit for k, digit in zip(weights, draw.grid.digits(path), strict=True))
    return {"cells": names(path), "weights": weights, "total": total}


@sampler("equal-sets")
def equal_sets(draw):
    path, board, digit = draw.path(2, 3), draw.board, draw.grid.digit

    def copy():
        return [draw.rng.choice([c for c in board.cells if digit[c] == digit[o]]) for o in path]

    return {"groups": [names(path), *(names(copy()[::-1]) for _ in range(draw.rng.randint(1, 2)))]}


@sampler("distinct-count")
def distinct_count(draw):
    path = draw.path(3, 7)
    if draw.rng.random() < 0.5:
        return {"cells": names(path), "cell": str(path[0])}
    return {"cells": names(path), "count": len(set(draw.grid.digits(path)))}


@sampler("one-of")
def one_of(draw):
    path = draw.path(3, 4)
    cells, total = names(path), sum(draw.grid.digits(path)) + draw.rng.choice([0, 0, 1])
    rules = [
        {"kind": "thermo", "cells": cells},
        {"kind": "renban", "cells": cells},
        {"kind": "cage", "cells": cells, "total": total, "repeats": True},
        {"kind": "arrow", "cells": cells[1:], "bulb": cells[:1]},
        {"kind": "same-difference", "cells": cells},
        {"kind": "pattern", "cells": cells, "regex": ".*1.*2.*"},
    ]
    return {"options": [draw.rng.sample(rules, draw.rng.choice([1, 1, 2])) for _ in range(3)]}


@sampler("ten-line")
def ten_line(draw):
    total = draw.rng.choice([10, 10, 7]) if len(draw.board.symbols) > 4 else 5
    return {"cells": names(draw.path(2, 7)), "total": total, "loop": draw.rng.random() < 0.25}


@sampler("same-difference")
def same_difference(draw):
    return {"cells": names(draw.path(3, 5)), "loop": draw.rng.random() < 0.1}


@sampler("split-pea")
def split_pea(draw):
    first, *cells, last = draw.path(5, 8)
    return {"cells": names(cells), "ends": names([first, last])}


@sampler("japanese-sums")
def japanese_sums(draw):
    board, rng = draw.board, draw.rng
    unshaded = {cell for cell in board.cells if rng.random() < 0.6}
    lanes = [lane(n) for lane in (board.row, board.column) for n in range(1, board.rows + 1)]

    def clue(lane):
        runs = [tuple(run) for counts, run in groupby(lane, unshaded.__contains__) if counts]
        sums = [sum(draw.grid.digits(run)) if rng.random() < 0.9 else None for run in runs]
        return {"cells": names(lane), "sums": sums}

    return {"clues": list(map(clue, rng.sample(lanes, 4))), "shaded": rng.random() < 0.5}


@sampler("full-rank")
def full_rank(draw):
    every = readings(draw.board)
    own = draw.rng.choice(every)
    smaller = sum(draw.grid.digits(each) < draw.grid.digits(own) for each in every)
    return {"cells": names(own), "rank": smaller + 1, "ties": draw.rng.choice(["none", "any"])}


@sampler("extra-cells")
def extra_cells(draw):
    first, second = (f"r{draw.board.rows + 2}c{col}" for col in (1, 2))
    arrows = [{"kind": "arrow", "cells": names(draw.path(1, 2)), "bulb": [first]} for _ in "ab"]
    others = [
        {"kind": "thermo", "cells": [*names(draw.path(1, 2)), second]},
        {"kind": "renban", "cells": [first, second, str(draw.cell())]},
        {"kind": "cage", "cells": [first, second, str(draw.cell())]},
        {"kind": "pattern", "cells": [second, *names(draw.path(3, 4))], "regex": ".*1.*2.*"},
        {"kind": "distinct-count", "cells": names(draw.path(3, 4)), "cell": second},
        {"kind": "one-of", "options": [[arrows[0] | {"bulb": [c]}] for c in (first, second)]},
    ]
    return {"extra": [first, second], "rules": [*arrows, *draw.rng.sample(others, 2)]}
