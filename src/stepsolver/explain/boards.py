"""Which board to show, at some point of a trace."""

from collections.abc import Iterable

from stepsolver.engine import Trace
from stepsolver.explain.grid_text import StyledText, grid_lines
from stepsolver.puzzle import Cell, Puzzle, parse_cell


def digits_before(trace: Trace, at: int) -> dict[Cell, int]:
    cells = trace.model.board.cells
    return {cells[v]: digit for step in trace.steps[:at] for v, digit in step.placed}


def board_before(
    puzzle: Puzzle, trace: Trace, at: int, marked: Iterable[str] = (), candidates: bool = False
) -> list[list[StyledText]]:
    """The position that the steps before `at` reach."""
    masks = trace.replayed(trace.steps[:at]).state.masks if candidates else ()
    return grid_lines(
        puzzle.board,
        digits_before(trace, at),
        givens=puzzle.givens,
        fogged=puzzle.fogged,
        marked=set(map(parse_cell, marked)),
        candidates=dict(zip(puzzle.board.cells, masks, strict=False)),
    )
