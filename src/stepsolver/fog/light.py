"""Which cells the right digits have lit."""

from collections.abc import Collection

from stepsolver.puzzle import Cell, Puzzle

KING = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)

Cells = frozenset[Cell]


def lit_by(puzzle: Puzzle, filled: Collection[Cell]) -> Cells:
    """`filled` are the cells in which the player has typed the right digit.

    Without triggers, one that is typed over a given lights its own cell alone.
    """
    fog = puzzle.fog
    assert fog is not None
    lit = set(fog.lit)
    if fog.triggers is None:
        lit.update(filled)
        lit.update(c.moved(*move) for c in filled if c not in puzzle.givens for move in KING)
    for trigger in fog.triggers or ():
        if trigger.cells and all(cell in filled for cell in trigger.cells):
            lit |= trigger.lights
    return frozenset(lit if any(puzzle.margin) else filter(puzzle.board.has, lit))
