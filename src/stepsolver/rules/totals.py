"""Groups of cells that share one total."""

from collections.abc import Sequence

from stepsolver.constraints import Builder, Variable
from stepsolver.constraints.bits import span

_MOST_IN_ONE_CLUE = 8
"""Techniques try each two demands of a clue together, so a longer line is cut into its groups."""


def balance(build: Builder, left: Sequence[int], right: Sequence[int]) -> None:
    """The two lists of variables add up to the same."""
    if len(left) == len(right) == 1:
        build.equal(left[0], right[0])
    else:
        build.sum([*((v, 1) for v in left), *((v, -1) for v in right)], 0, 0)


def share_a_total(build: Builder, groups: Sequence[Sequence[int]]) -> None:
    """The total is a group of one cell if there is one, and else a variable to pencil in."""
    if len(groups) < 2:
        return
    shortest, *others = sorted(groups, key=len)
    if len(shortest) > 1 and build.clue.rule is not None:
        symbols, clue = build.board.symbols, build.clue
        totals = span(min(symbols) * len(shortest), max(symbols) * len(shortest))
        total = build.defined(Variable(f"the total of {clue.name}", totals, "total", clue.cells))
        with build.defining():
            balance(build, shortest, [total])
        shortest = [total]
    whole = build.clue
    for group in others:
        if len(groups) > _MOST_IN_ONE_CLUE and whole.rule is not None:
            build.open_part(whole.label, whole.kind, whole.name, whole.cells)
        balance(build, group, shortest)
