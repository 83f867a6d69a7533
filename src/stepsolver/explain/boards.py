"""Which board to show, at some point of a trace."""

from collections.abc import Iterable

from stepsolver.engine import Trace
from stepsolver.explain.grid_text import Piece, grid_lines
from stepsolver.puzzle import Puzzle, parse_cell


def board_before(
    puzzle: Puzzle, trace: Trace, at: int, marked: Iterable[str] = (), candidates: bool = False
) -> list[list[Piece]]:
    """The position that the steps before `at` reach."""
    cells = puzzle.board.cells
    earlier = trace.steps[:at]
    masks = trace.replayed(earlier).state.masks if candidates and not puzzle.is_bosanowa else ()
    return grid_lines(
        puzzle.board,
        {cells[v]: digit for step in earlier for v, digit in step.placed},
        givens=puzzle.givens,
        marked=set(map(parse_cell, marked)),
        candidates=dict(zip(cells, masks, strict=False)),
    )
