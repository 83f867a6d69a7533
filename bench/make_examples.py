"""Makes puzzles/example/KIND.rules.md: a small puzzle that needs that rule and no guess.

python -m bench.make_examples            every kind, and the 9x9 showpieces
python -m bench.make_examples thermo     some of them
"""

from pathlib import Path
from random import Random

import click

from bench.example_fog import fog
from bench.example_recipes import RECIPES, Recipe, TidyDraw
from bench.example_setting import drawn, labelled, with_few_givens
from bench.example_showpieces import SHOWPIECES as CLEAR_SHOWPIECES
from stepsolver.constraints.bits import bits
from stepsolver.engine import Level, Step
from stepsolver.formats import dumps
from stepsolver.proof import answers
from stepsolver.puzzle import Board, Declaration, Puzzle, standard_board
from stepsolver.rules import Grid, compile_puzzle, kinds, rule_of
from stepsolver.solving.running import finish, run, start
from tests.rules.trials import random_sudoku
from tests.samplers import names

FOLDER = Path(__file__).parents[1] / "puzzles" / "example"
KINDS = [kind for kind in kinds() if kind != "bosanowa"]
SHOWPIECES = CLEAR_SHOWPIECES | {"fog": fog}
ATTEMPTS = 30
MOST_COMPARED = 4
ENOUGH_STEPS = 6


def without(puzzle: Puzzle, kind: str) -> Puzzle:
    """The example with its own rule taken out, and with it any clue that reads its shading."""
    kept = (
        each
        for each in puzzle.declarations
        if each.condition is None and not (each.kind == kind and each.label.startswith(kind))
    )
    return puzzle.model_copy(update={"declarations": tuple(kept)})


def needs(puzzle: Puzzle, kind: str) -> bool:
    """Whether the puzzle loses its one answer without the rule."""
    solver = start(without(puzzle, kind))
    return len(answers(solver.state.model, solver.state.masks)) != 1


def _houses(kind: str, board: Board) -> list[Declaration]:
    if board.rows == 9:
        return [Declaration(label="sudoku", kind="sudoku")]
    lanes = range(1, board.rows + 1)
    groups = {
        "box": board.regions,
        "row": map(board.row, lanes),
        "column": map(board.column, lanes),
    }
    if kind == "constructed-regions":
        del groups["box"]
    return [
        Declaration(label=f"{word}-{number}", kind="unique", params={"cells": names(cells)})
        for word, houses in groups.items()
        for number, cells in enumerate(houses, 1)
    ]


def _grid_for(rng: Random, puzzle: Puzzle) -> Grid:
    """A random answer, with its hidden choices: variables are pinned while one remains."""
    model, board = compile_puzzle(puzzle), puzzle.board
    masks = list(model.domains)
    (codes,) = answers(model, masks, limit=1)
    for v in rng.sample(range(len(masks)), 12):
        pinned = [*masks[:v], 1 << rng.choice(bits(masks[v])), *masks[v + 1 :]]
        if found := answers(model, pinned, limit=1):
            masks, (codes,) = pinned, found
    hidden = list(zip(model.variables, codes, strict=True))
    values = {each.cells[0]: each.number(code) for each, code in hidden if each.role == "value"}
    shaded = frozenset(each.cells[0] for each, code in hidden if each.role == "shade" and code)
    return Grid(board, dict(zip(board.cells, codes, strict=False)), values, shaded)


def _has_answer(puzzle: Puzzle) -> bool:
    solver = start(puzzle)
    state = run(solver, Level.BASIC).state
    return not state.broken and bool(answers(state.model, state.masks, limit=1))


def _attempt(kind: str, rng: Random) -> Puzzle:
    recipe = RECIPES.get(kind, Recipe())
    board = standard_board(recipe.size)
    houses = _houses(kind, board)
    grid = Grid(board, random_sudoku(rng, board))

    def with_houses(clues: list[Declaration]) -> Puzzle:
        return Puzzle(board=board, declarations=(*houses, *clues))

    def fits(clues: list[Declaration]) -> bool:
        if recipe.lines_first:
            return _has_answer(with_houses(clues))
        return rule_of(clues[-1], board).holds(grid)

    clues = [Declaration(label=kind, kind=kind, params=params) for params in recipe.fixed]
    clues = clues or drawn(kind, recipe, TidyDraw(rng, grid, least=recipe.least), fits)
    if recipe.fixed or recipe.lines_first:
        grid = _grid_for(rng, with_houses([*recipe.scaffold] or clues))
    if recipe.company:
        clues += recipe.company(TidyDraw(rng, grid))
    if kind == "constructed-regions":
        board = Board(rows=board.rows, cols=board.cols, symbols=board.symbols)
    title = f"{kind.replace('-', ' ').capitalize()} example"
    puzzle = Puzzle(board=board, declarations=(*houses, *labelled(clues)), title=title)
    return with_few_givens(rng, puzzle, grid)


def own_steps(puzzle: Puzzle, kind: str) -> list[Step]:
    """The steps of the solve that cite the example's rule."""
    trace = finish(start(puzzle), Level.EXPERT)
    labels = {each.label for each in puzzle.declarations}
    labels -= {each.label for each in without(puzzle, kind).declarations}
    return [
        step
        for step in trace.steps
        if any(c.clue.declaration in labels for c in step.evidence(trace.model).constraints)
    ]


def _merit(puzzle: Puzzle, kind: str) -> tuple[bool, int]:
    """An example should use its rule often, and by arguments that have a name."""
    used = [step.technique.id for step in own_steps(puzzle, kind)]
    return "enumeration" not in used, min(len(used), ENOUGH_STEPS)


def example(kind: str) -> Puzzle:
    rng, merits = Random(kind), []
    for _ in range(ATTEMPTS):
        if needs(puzzle := _attempt(kind, rng), kind):
            merits.append((_merit(puzzle, kind), puzzle))
            if merits[-1][0] == (True, ENOUGH_STEPS) or len(merits) == MOST_COMPARED:
                break
    if not merits:
        raise click.ClickException(f"no attempt at an example of {kind} needed that rule")
    return max(merits, key=lambda pair: pair[0])[1]


@click.command()
@click.argument("chosen", nargs=-1, type=click.Choice([*KINDS, *SHOWPIECES]), metavar="[NAME]...")
def main(chosen: tuple[str, ...]) -> None:
    """Write the example puzzles of these names, or all."""
    for name in chosen or (*KINDS, *SHOWPIECES):
        puzzle = SHOWPIECES[name](Random(name)) if name in SHOWPIECES else example(name)
        (FOLDER / f"{name}.rules.md").write_text(dumps(puzzle, "open-rules"), encoding="utf-8")
        click.echo(f"{name}: {len(puzzle.givens)} givens")


if __name__ == "__main__":
    main()
