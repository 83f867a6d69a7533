"""Makes puzzles/example/KIND.rules.md: a small puzzle that needs that rule and no guess.

python -m bench.make_examples            every kind
python -m bench.make_examples thermo     some kinds
"""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

import click

from bench.example_recipes import RECIPES, Recipe, TidyDraw, corners
from stepsolver.api.solving import run, start
from stepsolver.constraints.bits import bits
from stepsolver.engine import Level
from stepsolver.formats import dumps
from stepsolver.proof import answers
from stepsolver.puzzle import Board, Declaration, Puzzle, standard_board
from stepsolver.rules import Grid, compile_puzzle, kinds, rule_of
from tests.rules.trials import random_sudoku
from tests.samplers import names

FOLDER = Path(__file__).parents[1] / "puzzles" / "example"
KINDS = [kind for kind in kinds() if kind != "bosanowa"]
TRIES = 1500
ATTEMPTS = 30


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


def _drawn(
    kind: str, recipe: Recipe, draw: TidyDraw, fits: Callable[[list[Declaration]], bool]
) -> list[Declaration]:
    """Clues that keep out of each other's way, each kept if it `fits` with those before."""
    found: list[Declaration] = []
    starts = set()
    for _ in range(TRIES // 10 if recipe.lines_first else TRIES):
        if len(found) == recipe.clues:
            break
        clue = Declaration(label="", kind=kind, params=recipe.draw(kind, draw))
        cells = rule_of(clue, draw.board).drawn_cells()
        clear = draw.taken.isdisjoint(cells) and len(set(cells)) == len(cells)
        fresh = clear or (recipe.overlap and cells[:2] not in starts)
        if fresh and recipe.keep(clue.params) and fits([*found, clue]):
            found.append(clue)
            starts.add(cells[:2])
            draw.taken.update(cells)
            draw.corners |= corners(cells)
    return found


def _has_answer(puzzle: Puzzle) -> bool:
    solver = start(puzzle)
    state = run(solver, Level.BASIC).state
    return not state.broken and bool(answers(state.model, state.masks, limit=1))


def _labelled(clues: list[Declaration]) -> list[Declaration]:
    total, seen = Counter(clue.kind for clue in clues), Counter[str]()
    labelled = []
    for clue in clues:
        seen[clue.kind] += 1
        label = clue.kind if total[clue.kind] == 1 else f"{clue.kind}-{seen[clue.kind]}"
        labelled.append(clue.model_copy(update={"label": label}))
    return labelled


def _with_few_givens(rng: Random, puzzle: Puzzle, grid: Grid) -> Puzzle:
    """Gives a digit wherever deductions stop, then takes back each one that they can do without."""
    model = compile_puzzle(puzzle)

    def left_open(givens: dict) -> tuple[int, ...]:
        solver = start(puzzle.model_copy(update={"givens": givens}), model=model)
        return bits(run(solver, Level.MEDIUM).state.open)

    givens = {}
    while open_cells := left_open(givens):
        cell = grid.board.cells[rng.choice(open_cells)]
        givens[cell] = grid.digit[cell]
    for cell in list(givens):
        fewer = {other: digit for other, digit in givens.items() if other != cell}
        if not left_open(fewer):
            givens = fewer
    return puzzle.model_copy(update={"givens": dict(sorted(givens.items()))})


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
    clues = clues or _drawn(kind, recipe, TidyDraw(rng, grid, least=recipe.least), fits)
    if recipe.fixed or recipe.lines_first:
        grid = _grid_for(rng, with_houses(clues))
    if recipe.company:
        clues += recipe.company(TidyDraw(rng, grid), set())
    if kind == "constructed-regions":
        board = Board(rows=board.rows, cols=board.cols, symbols=board.symbols)
    title = f"{kind.replace('-', ' ').capitalize()} example"
    puzzle = Puzzle(board=board, declarations=(*houses, *_labelled(clues)), title=title)
    return _with_few_givens(rng, puzzle, grid)


def example(kind: str) -> Puzzle:
    rng = Random(kind)
    for _ in range(ATTEMPTS):
        if needs(puzzle := _attempt(kind, rng), kind):
            return puzzle
    raise click.ClickException(f"no attempt at an example of {kind} needed that rule")


@click.command()
@click.argument("chosen", nargs=-1, type=click.Choice(KINDS), metavar="[KIND]...")
def main(chosen: tuple[str, ...]) -> None:
    """Write the example puzzles of these kinds, or of all."""
    for kind in chosen or KINDS:
        puzzle = example(kind)
        (FOLDER / f"{kind}.rules.md").write_text(dumps(puzzle, "open-rules"), encoding="utf-8")
        clues = len(puzzle.declarations) - len(without(puzzle, kind).declarations)
        click.echo(f"{kind}: {clues} clues, {len(puzzle.givens)} givens")


if __name__ == "__main__":
    main()
