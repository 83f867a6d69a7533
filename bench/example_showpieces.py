"""The full-size examples: a classic, a killer and a puzzle of mixed lines."""

from random import Random

from bench.example_recipes import Recipe, TidyDraw
from bench.example_setting import drawn, labelled, with_few_givens
from stepsolver.engine import Level
from stepsolver.puzzle import Cell, Declaration, Puzzle, standard_board
from stepsolver.rules import Grid, compile_puzzle, rule_of
from stepsolver.solving.running import finish, run, start
from tests.rules.trials import random_sudoku
from tests.samplers import names

BOARD = standard_board(9)
SUDOKU = Declaration(label="sudoku", kind="sudoku")
FISH_AND_WINGS = {"x-wing", "xy-wing"}
MOST_LINE_GIVENS = 5


def _opposite(cell: Cell) -> Cell:
    return Cell(BOARD.rows + 1 - cell.row, BOARD.cols + 1 - cell.col)


def classic(rng: Random) -> Puzzle:
    """Symmetric givens, and just one hard step, which is a fish or a wing."""
    blank = Puzzle(board=BOARD, declarations=(SUDOKU,), title="Half Turn")
    model = compile_puzzle(blank)
    while True:
        puzzle = blank.model_copy(update={"givens": random_sudoku(rng, BOARD)})
        for cell in rng.sample(BOARD.cells[:41], 41):
            kept = {c: d for c, d in puzzle.givens.items() if c not in (cell, _opposite(cell))}
            fewer = blank.model_copy(update={"givens": kept})
            if start(fewer, model=model).run(Level.HARD).solved:
                puzzle = fewer
        steps = finish(start(puzzle, model=model), Level.HARD).steps
        hard = [step.technique.id for step in steps if step.technique.level == Level.HARD]
        if len(hard) == 1 and hard[0] in FISH_AND_WINGS:
            return puzzle


def _symmetric_cages(rng: Random) -> list[list[Cell]] | None:
    """Cages of two to four cells that cover the board. None if a cell is left alone."""
    cages = [[Cell(5, 4), Cell(5, 5), Cell(5, 6)]]
    free = [cell for cell in BOARD.cells if cell not in cages[0]]
    while free:
        cage = [min(free, key=lambda cell: sum(near in free for near in BOARD.neighbours(cell)))]
        for _ in range(rng.choice((1, 1, 2, 2, 3))):
            rim = [near for cell in cage for near in BOARD.neighbours(cell) if near in free]
            if onward := [near for near in rim if near not in cage and _opposite(near) not in cage]:
                cage.append(rng.choice(onward))
        if len(cage) == 1:
            return None
        cages += [sorted(cage), sorted(map(_opposite, cage))]
        free = [cell for cell in free if cell not in cage and _opposite(cell) not in cage]
    return sorted(cages)


def killer(rng: Random) -> Puzzle:
    """No givens, and nothing harder than the 45 rule in one house."""
    while True:
        grid, cages = Grid(BOARD, random_sudoku(rng, BOARD)), _symmetric_cages(rng)
        held = [grid.digits(tuple(cage)) for cage in cages or ()]
        if not cages or any(len(set(digits)) < len(digits) for digits in held):
            continue
        clues = [
            Declaration(label="", kind="cage", params={"cells": names(cage), "total": sum(digits)})
            for cage, digits in zip(cages, held, strict=True)
        ]
        puzzle = Puzzle(board=BOARD, declarations=(SUDOKU, *labelled(clues)), title="Small Change")
        if run(start(puzzle), Level.MEDIUM).solved:
            return puzzle


def _line(shortest: int, longest: int, **params: int) -> Recipe:
    return Recipe(
        clues=3, sample=lambda draw: {"cells": names(draw.path(shortest, longest)), **params}
    )


def _arrow(draw: TidyDraw) -> dict:
    bulb, *shaft = draw.path(3, 4)
    return {"cells": names(shaft), "bulb": names([bulb])}


LINES = {
    "whispers": _line(5, 6, gap=5),
    "thermo": _line(5, 6),
    "renban": _line(4, 5),
    "arrow": Recipe(clues=3, sample=_arrow),
}


def mixed_lines(rng: Random) -> Puzzle:
    """Three lines each of four kinds, and few givens."""
    while True:
        grid = Grid(BOARD, random_sudoku(rng, BOARD))
        draw = TidyDraw(rng, grid)

        def holds(clues: list[Declaration], grid: Grid = grid) -> bool:
            return rule_of(clues[-1], BOARD).holds(grid)

        clues = [clue for kind, line in LINES.items() for clue in drawn(kind, line, draw, holds)]
        if len(clues) == sum(line.clues for line in LINES.values()):
            lines = Puzzle(board=BOARD, declarations=(SUDOKU, *labelled(clues)), title="Four Ways")
            if len((puzzle := with_few_givens(rng, lines, grid)).givens) <= MOST_LINE_GIVENS:
                return puzzle


SHOWPIECES = {"classic": classic, "killer": killer, "mixed-lines": mixed_lines}
