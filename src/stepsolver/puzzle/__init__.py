"""What a puzzle is: immutable data, with no knowledge of what its rules mean.

The readers of classics, charts and positions check their own values and use `model_construct`:
pydantic takes longer to build its first validator than an easy hint takes.
"""

from stepsolver.puzzle.board import Board, standard_board
from stepsolver.puzzle.cell import Cell, parse_cell
from stepsolver.puzzle.puzzle import Condition, Declaration, Position, Puzzle
from stepsolver.puzzle.reading import Fog, FogTrigger, Reading, ReadRule, Unread

__all__ = [
    "Board",
    "Cell",
    "Condition",
    "Declaration",
    "Fog",
    "FogTrigger",
    "Position",
    "Puzzle",
    "ReadRule",
    "Reading",
    "Unread",
    "parse_cell",
    "standard_board",
]
