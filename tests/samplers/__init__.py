"""Random clues of every kind: a module a family, a sampler a kind.

A sampler takes a `Draw` and returns a declaration's parameters. It reads totals and the like off
the grid, so that the clue often holds there; callers find out whether it does from `holds()`.
"""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from random import Random

from stepsolver.rules import Grid

KING = tuple((r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c)

_samplers = {}


@dataclass
class Draw:
    rng: Random
    grid: Grid
    length: int | None = None
    """Forces the length of every path."""
    repeat: bool = False
    """Paths visit a cell twice."""

    @property
    def board(self):
        return self.grid.board

    def cell(self):
        return self.rng.choice(self.board.cells)

    def path(self, shortest=2, longest=5, diagonal=True):
        """A walk over touching cells, which jumps only when it is cornered."""
        length = min(self.length or self.rng.randint(shortest, longest), len(self.board.cells))
        cells = [self.cell()]
        while len(cells) < length:
            near = self.board.neighbours(cells[-1], *[KING] * diagonal)
            free = [c for c in near if c not in cells]
            cells.append(self.rng.choice(free or [c for c in self.board.cells if c not in cells]))
        if self.repeat and length > 1:
            cells[-1] = self.rng.choice(cells[:-1])
        return tuple(cells)


def names(cells):
    return [str(cell) for cell in cells]


def sampler(kind):
    def register(sample):
        _samplers[kind] = sample
        return sample

    return register


@cache
def samplers():
    for module in iter_modules(__path__, f"{__name__}."):
        import_module(module.name)
    return _samplers
