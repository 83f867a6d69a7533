"""What is left of a sum once its settled terms are taken out."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from stepsolver.constraints import Constraint, Model, Sum
from stepsolver.constraints.bits import is_single, mask_of
from stepsolver.engine import Evidence

Term = tuple[int, int]
"""A variable and its coefficient."""
Masks = Sequence[int] | Mapping[int, int]
"""Candidates by variable."""


def ordinary(total: Sum) -> bool:
    """A Bosanowa tile's equation has techniques of its own."""
    return total.clue.kind != "tile"


def exact(total: Sum) -> bool:
    return total.low == total.high and ordinary(total)


def terms_of(total: Sum) -> list[Term]:
    return list(zip(total.variables, total.coefficients, strict=True))


def unsettled(total: Sum, masks: Sequence[int]) -> tuple[tuple[Term, ...], int]:
    """The terms with several candidates, and what the others add up to."""
    terms, settled = [], 0
    for v, k in zip(total.variables, total.coefficients, strict=True):
        mask = masks[v]
        if mask & (mask - 1):
            terms.append((v, k))
        else:
            settled += k * (mask.bit_length() - 1)
    return tuple(terms), settled


def settled_evidence(total: Sum, masks: Sequence[int], but: Iterable[int] = ()) -> Evidence:
    """The sum, and the numbers of its settled terms."""
    skipped = set(but)
    settled = (v for v in total.variables if is_single(masks[v]) and v not in skipped)
    return Evidence([total]).candidates_of(settled, masks)


def all_see(cells: Sequence[int], peers: Sequence[int]) -> bool:
    members = mask_of(cells)
    return all(members & ~peers[v] == 1 << v for v in cells)


def why_differ(model: Model, cells: Sequence[int], total: Sum) -> list[Constraint]:
    """What keeps cells of a sum apart: its own cage if possible, else one house, else several."""
    if len(cells) < 2:
        return []
    wanted = set(cells)
    holding = [group for group in model.groups if wanted.issubset(group.variables)]
    if holding:
        return [next((group for group in holding if group.clue is total.clue), holding[0])]
    found: list[Constraint] = []
    for pair in combinations(cells, 2):
        if not any(set(pair).issubset(c.variables) for c in found):
            found.append(model.why_sees(*pair))
    return found
