"""Small puzzles made for these tests, and ways to compare what readers return."""

import json

from stepsolver.formats.houses import split_houses
from stepsolver.formats.links.lzstring import pack
from stepsolver.formats.openrules.declarations import parse_declarations
from stepsolver.puzzle import Cell, standard_board


def _pattern(size, blank_when):
    """A grid by formula: each row is the one above, shifted."""
    width = {4: 2, 6: 3, 9: 3, 12: 4, 16: 4, 25: 5}[size]
    height = size // width
    return [
        [0 if blank_when(r, c) else (r * width + r // height + c) % size + 1 for c in range(size)]
        for r in range(size)
    ]


def grid(size=9):
    return _pattern(size, lambda r, c: (r * r + 2 * c) % 3 == 0 or (r + c) % 4 == 1)


def givens_of(rows):
    return {Cell(r, c): d for r, row in enumerate(rows, 1) for c, d in enumerate(row, 1) if d}


def pasted(rows, blank=".", between="", end="\n"):
    return "".join(between.join(str(d or blank) for d in row) + end for row in rows)


LINE = pasted(grid(), end="")

CHART = """\
# title: Café steps
bosanowa 1-12
- 4 - .
. . 12 -
"""

OPEN_RULES = """\
---
format: open-rules
title: Café corner
setter: Stepsolver
board:
  rows: 9
  cols: 9
  symbols: [1, 2, 3, 4, 5, 6, 7, 8, 9]
givens: r1c1=5 r2c3=7
---

Digits rise along the thermometer.

```rules
sudoku 9x9
t: thermo r3c1-r3c2-r3c3
a: arrow r5c2-r5c3 bulb ["r5c1"]
c: not cage r7c1-r7c2 total 9 if distinct # a comment
k: kropki r9c1-r9c2 white
n: negative relations [{"op": "sum", "value": 5}] except [["r1c1", "r1c2"]]
```
"""


def fpuzzles(size=9, cells=None, **keys):
    rows = [[(cells or {}).get((r + 1, c + 1), {}) for c in range(size)] for r in range(size)]
    return {"size": size, "grid": rows, **keys}


def sudokumaker(*constraints, size=9, cells=None, **keys):
    board = standard_board(size)
    basics = [{"type": 0}, {"type": 1, "regions": [board.region_of[c] for c in board.cells]}]
    held = [(cells or {}).get(at, {}) for at in range(size * size)]
    puzzle = {"cells": held, "constraints": [*basics, *constraints], **keys}
    return {"formatVersion": "1.5.0", "puzzle": puzzle}


def link(data):
    packed = pack(json.dumps(data))
    if "grid" in data:
        return f"https://www.f-puzzles.com/?load={packed}"
    return f"https://sudokumaker.app/?puzzle={packed.replace('/', '-').rstrip('=')}"


def rules(declarations):
    """Without labels and lines, in a fixed order."""
    parts = ((d.kind, d.params, d.negated, repr(d.condition)) for d in declarations)
    return sorted(json.dumps(part, sort_keys=True) for part in parts)


def declares(puzzle, *lines):
    """Whether the puzzle has the Sudoku rule and exactly these others."""
    return rules(puzzle.declarations) == rules(
        parse_declarations(["sudoku 9x9", *lines], puzzle.board)
    )


def essence(puzzle):
    houses, others = split_houses(puzzle)
    board = puzzle.board
    return board.cells, board.symbols, puzzle.givens, houses, rules(others)
