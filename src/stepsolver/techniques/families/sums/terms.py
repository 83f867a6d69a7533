"""What is left of a sum once its settled terms are taken out."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from stepsolver.constraints import Constraint, Model, Sum
from stepsolver.constraints.bits import is_single, lowest, mask_of
from stepsolver.engine import State
from stepsolver.statements import Argument, Total
from stepsolver.techniques.caching import gathered

Term = tuple[int, int]
"""A variable and its coefficient."""
Masks = Sequence[int] | Mapping[int, int]
"""Candidates by variable."""


def exact(total: Sum) -> bool:
    return total.low == total.high


def terms_of(total: Sum) -> list[Term]:
    return list(zip(total.variables, total.coefficients, strict=True))


def unsettled(total: Sum, masks: Masks) -> tuple[tuple[Term, ...], int]:
    """The terms with several candidates, and what the others leave of the lower limit."""
    terms, left = [], total.low or 0
    for v, k in zip(total.variables, total.coefficients, strict=True):
        mask = masks[v]
        if mask & (mask - 1):
            terms.append((v, k))
        else:
            left -= k * (mask.bit_length() - 1)
    return tuple(terms), left


def sums_of(state: State) -> list[Sum]:
    """Those that clues state, then those that steps have found."""
    return gathered(state, _as_sum)


def _as_sum(model: Model, constraint: Constraint) -> list[Sum]:
    return [constraint] if isinstance(constraint, Sum) and not constraint.bookkeeping else []


def state_rest(say: Argument, total: Sum, masks: Masks) -> None:
    """Gives the settled terms, and if several others are open, what that leaves for those."""
    terms, left = unsettled(total, masks)
    settled = {v: k for v, k in terms_of(total) if is_single(masks[v])}
    is_worked = len(settled) > 1 and len(terms) < 2 and set(settled.values()) in ({1}, {-1})
    for v in settled:
        say.given([v], masks[v], silent=is_worked)
    if is_worked:
        codes = [lowest(masks[v]) for v in settled]
        say.note(Total.of(((v, 1) for v in settled), sum(codes), sum(codes), codes))
    elif settled and len(terms) > 1:
        say.so(Total.of(terms, left, left))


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
