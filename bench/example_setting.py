"""What setting any example takes: drawing clues, labelling them and choosing givens."""

from collections import Counter
from collections.abc import Callable
from random import Random

from bench.example_recipes import Recipe, TidyDraw, corners
from stepsolver.constraints.bits import bits
from stepsolver.engine import Level
from stepsolver.puzzle import Declaration, Puzzle
from stepsolver.rules import Grid, compile_puzzle, rule_of
from stepsolver.solving.running import start

TRIES = 4000
TRIES_WITH_SEARCH = 150


def drawn(
    kind: str, recipe: Recipe, draw: TidyDraw, fits: Callable[[list[Declaration]], bool]
) -> list[Declaration]:
    """Clues that keep out of each other's way, each kept if it `fits` with those before."""
    found: list[Declaration] = []
    starts = set()
    for _ in range(TRIES_WITH_SEARCH if recipe.lines_first else TRIES):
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


def labelled(clues: list[Declaration]) -> list[Declaration]:
    total, seen = Counter(clue.kind for clue in clues), Counter[str]()
    found = []
    for clue in clues:
        seen[clue.kind] += 1
        label = clue.kind if total[clue.kind] == 1 else f"{clue.kind}-{seen[clue.kind]}"
        found.append(clue.model_copy(update={"label": label}))
    return found


def with_few_givens(rng: Random, puzzle: Puzzle, grid: Grid) -> Puzzle:
    """Gives a digit wherever deductions stop, then takes back each one that they can do without."""
    model = compile_puzzle(puzzle)

    def left_open(givens: dict) -> tuple[int, ...]:
        solver = start(puzzle.model_copy(update={"givens": givens}), model=model)
        return bits(solver.run(Level.MEDIUM).state.open)

    givens = {}
    while open_cells := left_open(givens):
        cell = grid.board.cells[rng.choice(open_cells)]
        givens[cell] = grid.digit[cell]
    for cell in list(givens):
        fewer = {other: digit for other, digit in givens.items() if other != cell}
        if not left_open(fewer):
            givens = fewer
    return puzzle.model_copy(update={"givens": dict(sorted(givens.items()))})
