"""Checks an appeal to uniqueness: that swapping two digits in some cells keeps every rule."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from stepsolver.constraints import AllDifferent, Model
from stepsolver.constraints.bits import bits, is_single


def swap_faults(swap: Mapping[int, int], model: Model, masks: Sequence[int]) -> Iterator[str]:
    """Why an answer with each cell within its two digits might have no twin.

    If a group's swapped cells have each digit twice among their candidates, they hold each just
    once, before the swap and after it.
    """
    for v, digits in swap.items():
        if is_single(masks[v]) or (digits & model.domains[v]).bit_count() != 2:
            yield f"it swaps {model.variables[v].name}, which is not free to take two digits"
    for constraint in model.constraints:
        counts = Counter(d for v in constraint.variables for d in bits(swap.get(v, 0)))
        if counts and not (isinstance(constraint, AllDifferent) and set(counts.values()) == {2}):
            yield f"its swap may break {constraint.clue.name}"
