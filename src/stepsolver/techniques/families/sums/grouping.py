"""Cutting a sum's terms into parts whose cells all see each other."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from stepsolver.constraints import Model
from stepsolver.constraints.bits import bits
from stepsolver.engine import State
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.families.sums.terms import Term


class Part(NamedTuple):
    """Terms with one coefficient, whose digits all differ. Or a single term of any sort."""

    k: int
    cells: tuple[int, ...]


def _cut(cells: int, shares: list[int], peers: Sequence[int]) -> tuple[int, ...]:
    """Takes the largest share again and again, with any other cell that sees all of it."""
    parts = []
    while cells:
        part = max([cells & -cells, *(share & cells for share in shares)], key=int.bit_count)
        for v in bits(cells & ~part):
            if not part & ~peers[v]:
                part |= 1 << v
        parts.append(part)
        cells &= ~part
    return tuple(sorted(parts))


def _cuts(model: Model, cells: int) -> list[tuple[int, ...]]:
    """A few good ways to cut a mask of variables into masks of cells that all differ."""
    shares = [(members & cells, group.clue.kind) for members, group in model.group_masks]
    shares = [(share, kind) for share, kind in shares if share & (share - 1)]
    found = [_cut(cells, [share for share, _ in shares], model.peers)]
    if len(found[0]) > 1:
        for kind in dict.fromkeys(kind for _, kind in shares):
            found.append(_cut(cells, [s for s, its in shares if its == kind], model.peers))
    found = sorted(dict.fromkeys(found), key=lambda cut: -sum(p.bit_count() ** 2 for p in cut))
    return [cut for cut in found[:3] if len(cut) <= len(found[0]) + 1]


@per_solve
def partitions(state: State, terms: tuple[Term, ...]) -> list[tuple[Part, ...]]:
    """A few ways to cut the terms into parts, those with the largest parts first."""
    alike: dict[int, int] = {}
    for v, k in terms:
        alike[k] = alike.get(k, 0) | 1 << v
    found: list[tuple[Part, ...]] = [()]
    for k, cells in alike.items():
        ways = product(found, _cuts(state.model, cells))
        found = [(*parts, *(Part(k, bits(part)) for part in cut)) for parts, cut in ways][:4]
    return found
