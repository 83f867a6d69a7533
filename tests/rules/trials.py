"""Random filled grids with random clues on them, for the property tests of every kind.

STEPSOLVER_SEEDS=20 runs twenty seeds in place of one, and follows each solve ten times as far.
"""

import os
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from stepsolver.puzzle import Board, Condition, Declaration, Puzzle, standard_board
from stepsolver.rules import Grid, kinds
from stepsolver.rules.evaluate import broken_rules
from tests.samplers import Draw, names, samplers

SEEDS = range(int(os.environ.get("STEPSOLVER_SEEDS", "1")))
KINDS = [kind for kind in kinds() if kind != "bosanowa"]
TRIES = 60


@dataclass(frozen=True)
class Setting:
    name: str
    size: int = 6
    zero: bool = False
    """The symbols start at 0."""
    repeat: bool = False
    modifier: bool = False
    negated: bool = False
    test: str | None = None
    """What an `if` or `unless` tests."""

    def board(self):
        board = standard_board(self.size)
        symbols = tuple(digit - self.zero for digit in board.symbols)
        return Board(rows=self.size, cols=self.size, symbols=symbols, regions=board.regions)

    def suits(self, kind):
        rule = kinds()[kind]
        if kind == "sudoku":
            return self.size == 9
        if self.modifier:
            return not rule.shared and rule.reads_values == (self.size == 6)
        return "cells" in rule.model_fields or not self.test


SETTINGS = [
    Setting("4x4", 4),
    Setting("6x6"),
    Setting("9x9", 9),
    Setting("zero", zero=True),
    Setting("repeat", repeat=True),
    Setting("modifier", modifier=True),
    Setting("modifier on digits", 4, modifier=True),
    Setting("not", 4, negated=True),
    Setting("if distinct", 4, test="distinct"),
]


def settings_for(kind):
    return [setting for setting in SETTINGS if setting.suits(kind)]


def houses(board):
    lanes = range(1, board.rows + 1)
    return (*board.regions, *map(board.row, lanes), *map(board.column, lanes))


def random_sudoku(rng, board):
    """A random filling of a standard board, by backtracking."""
    peers = {c: [o for h in houses(board) if c in h for o in h] for c in board.cells}
    digit = {}

    def fill(at):
        if at == len(board.cells):
            return True
        cell = board.cells[at]
        taken = {digit.get(peer) for peer in peers[cell]}
        for digit[cell] in rng.sample(board.symbols, len(board.symbols)):
            if digit[cell] not in taken and fill(at + 1):
                return True
        del digit[cell]
        return False

    fill(0)
    return digit


class Trial:
    """One filled grid, in one setting. With a modifier, one cell of each row is modified."""

    def __init__(self, kind, setting, seed):
        self.kind, self.setting = kind, setting
        self.rng = rng = Random(f"{kind} {setting.name} {seed}")
        self.board = board = setting.board()
        self.digit = random_sudoku(rng, board)
        self.rows = [board.row(number) for number in range(1, board.rows + 1)]
        self.modified = [rng.choice(row) for row in self.rows] if setting.modifier else []
        self.factor, self.offset = rng.choice([(2, 0), (2, 0), (-1, 0), (0.5, 0), (1, 1)])
        self.count = 0

    def __str__(self):
        return f"{self.kind}, {self.setting.name}"

    def grid(self, digit):
        values = {c: Fraction(self.factor) * digit[c] + self.offset for c in self.modified}
        return Grid(self.board, digit, values)

    def holds(self, declaration, digit):
        puzzle = Puzzle(board=self.board, declarations=(declaration,))
        modified = self.grid(digit).modified if self.modified else None
        return not broken_rules(puzzle, digit, modified=modified)

    def clue(self, kind=None):
        """A declaration that is true on the grid, if a few tries find one."""
        kind, setting = kind or self.kind, self.setting
        draw = Draw(self.rng, self.grid(self.digit), repeat=setting.repeat)
        self.count += 1
        for _ in range(TRIES):
            params = samplers()[kind](draw)
            condition = None
            if setting.test and params.get("cells"):
                condition = Condition(test=setting.test, expected=self.rng.random() < 0.5)
            declaration = Declaration(
                label=f"{kind}-{self.count}",
                kind=kind,
                params=params,
                negated=setting.negated,
                condition=condition,
            )
            if self.holds(declaration, self.digit):
                break
        return declaration

    def modifier(self, pinned):
        """No declaration, or the modifier's. `pinned` leaves it no choice of cells."""
        if not self.modified:
            return ()
        groups = [*self.rows, *([cell] for cell in self.modified if pinned)]
        params = {
            "name": "doubler",
            "factor": self.factor,
            "offset": self.offset,
            "exactly": [names(group) for group in groups],
            "count": 1,
            "atMostOne": [],
            "distinct": False,
        }
        return (Declaration(label="modifier", kind="value-modifier", params=params),)

    def sudoku(self, declarations):
        board = self.board
        housed = Board(
            rows=board.rows,
            cols=board.cols,
            symbols=board.symbols,
            regions=board.regions,
            houses=houses(board),
        )
        return Puzzle(board=housed, declarations=(*self.modifier(pinned=False), *declarations))
