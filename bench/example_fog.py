"""The fog example: lines and cages under fog, with a dot or a given wherever the light stalls."""

from random import Random

from bench.example_recipes import Recipe, TidyDraw
from bench.example_setting import drawn, labelled
from bench.example_showpieces import BOARD, LINES, SUDOKU
from stepsolver.engine import Level
from stepsolver.fog.chapters import Journey
from stepsolver.fog.knowing import Progress
from stepsolver.proof import cp_sat
from stepsolver.puzzle import Cell, Declaration, Fog, Puzzle
from stepsolver.rules import Grid, rule_of
from tests.rules.trials import random_sudoku
from tests.samplers import names

MOST_GIVENS = 5


def _cage(draw: TidyDraw) -> dict:
    cells = [draw.rng.choice(BOARD.cells)]
    for _ in range(draw.rng.choice((1, 2, 3))):
        cells.append(draw.rng.choice([n for c in cells for n in BOARD.neighbours(c)]))
    own = tuple(sorted(set(cells)))
    return {"cells": names(own), "total": sum(draw.grid.digits(own))}


def _by_sight(puzzle: Puzzle) -> Journey:
    journey = Journey(puzzle, Progress(), Level.MEDIUM, cp_sat)
    journey.go_by_sight()
    return journey


def _dots(grid: Grid) -> list[Declaration]:
    edges = ((c, n) for c in BOARD.cells for n in BOARD.neighbours(c, ((0, 1), (1, 0))))
    dots = (
        Declaration(label="", kind="kropki", params={"cells": names(edge), "colour": colour})
        for edge in edges
        for colour in ("black", "white")
        if set(grid.digits(edge)) != {1, 2}
    )
    return [dot for dot in dots if rule_of(dot, BOARD).holds(grid)]


def fog(rng: Random) -> Puzzle:
    """It is fair at level medium, and starts from the middle box."""
    while True:
        grid = Grid(BOARD, random_sudoku(rng, BOARD))
        draw, recipes = TidyDraw(rng, grid), LINES | {"cage": Recipe(clues=6, sample=_cage)}

        def holds(clues: list[Declaration], grid: Grid = grid) -> bool:
            return rule_of(clues[-1], BOARD).holds(grid)

        clues = [clue for kind, each in recipes.items() for clue in drawn(kind, each, draw, holds)]
        spare, givens = _dots(grid), dict[Cell, int]()
        rng.shuffle(spare)
        while len(givens) <= MOST_GIVENS:
            puzzle = Puzzle(
                board=BOARD,
                declarations=(SUDOKU, *labelled(clues)),
                givens=givens,
                title="First Light",
                fog=Fog(lit=frozenset(BOARD.regions[4])),
            )
            if (journey := _by_sight(puzzle)).is_over:
                return puzzle
            lit = set(BOARD.cells) - journey.chapters[-1].sight.fogged
            if not (empty := sorted(lit - journey.progress.digits.keys() - givens.keys())):
                break
            if dot := next(
                (d for d in spare if {*rule_of(d, BOARD).drawn_cells()} <= {*empty}), None
            ):
                clues.append(dot)
                spare.remove(dot)
            else:
                cell = rng.choice(empty)
                givens = givens | {cell: grid.digit[cell]}
