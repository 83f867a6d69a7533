"""Three or more cells in a line go by their ends: "r1c4–7", "r2–5c3"."""

from collections.abc import Sequence
from itertools import count, takewhile

from stepsolver.puzzle import Cell


def runs_of(cells: Sequence[Cell]) -> list[str]:
    names, left = [], sorted(cells)
    while left:
        first = left[0]
        across = [*takewhile(left.__contains__, (first.moved(0, n) for n in count()))]
        down = [*takewhile(left.__contains__, (first.moved(n, 0) for n in count()))]
        run = max(across, down, key=len)
        if len(run) <= 2:
            run, name = [first], str(first)
        elif run is across:
            name = f"{first}–{run[-1].col}"
        else:
            name = f"r{first.row}–{run[-1].row}c{first.col}"
        names.append(name)
        left = [cell for cell in left if cell not in run]
    return names
