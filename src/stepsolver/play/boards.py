"""A puzzle as the page needs it: what a player sees, and never an answer."""

from typing import Any

from stepsolver.api.results import FORMAT_VERSION
from stepsolver.constraints import AllDifferent, Model
from stepsolver.play.drawings import board_drawing
from stepsolver.puzzle import Puzzle
from stepsolver.rules import compile_puzzle, statements


def outline(puzzle: Puzzle) -> dict[str, Any]:
    """Enough to draw and play a plain chart."""
    board = puzzle.board
    return {
        "title": puzzle.title,
        "rows": board.rows,
        "cols": board.cols,
        "symbols": list(board.symbols),
        "cells": list(map(str, board.cells)),
        "givens": {str(cell): digit for cell, digit in sorted(puzzle.givens.items())},
    }


def described(puzzle: Puzzle) -> dict[str, Any]:
    model = compile_puzzle(puzzle)
    description = {
        "version": FORMAT_VERSION,
        "warnings": list(puzzle.warnings),
        **outline(puzzle),
        "setter": puzzle.setter,
        "rules": statements(puzzle),
    }
    if is_plain_chart(puzzle):
        return description
    return description | board_drawing(puzzle) | {"clues": _clues(model)}


def is_plain_chart(puzzle: Puzzle) -> bool:
    """Its one rule is the equation, which the page checks by itself."""
    if len(puzzle.declarations) != 1 or puzzle.board.houses:
        return False
    rule = puzzle.declarations[0]
    return puzzle.is_bosanowa and not rule.negated and rule.condition is None


def _clues(model: Model) -> list[dict[str, Any]]:
    """Each house and clue that has a place, with the groups of cells that it keeps different."""
    return [
        {
            "name": clue.name,
            "cells": list(map(str, clue.cells)),
            "distinct": [
                [model.variables[v].name for v in constraint.variables]
                for constraint in clue.constraints
                if isinstance(constraint, AllDifferent) and model.on_cells(constraint)
            ],
        }
        for clue in model.clues
        if clue.cells
    ]
