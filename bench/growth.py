"""How the time to a first hint grows with a clue's length: 30 cells against 9, for every kind.

python -m bench.growth [KIND...]

Each clue lies alone on an empty 9×9 Sudoku. No given offers an easy single, so the search for a
first digit goes through every technique up to `hard`, and only then gives up: the slowest case.
Times are CPU seconds, from the parsed puzzle to the words of the last step found.
The exit status is 1 if a long clue takes more than ten times as long as a short one.
"""

import gc
import sys
import time
from random import Random

import click

from stepsolver.engine import Level
from stepsolver.explain.telling import step_text
from stepsolver.puzzle import Declaration, Puzzle, standard_board
from stepsolver.rules import Grid
from stepsolver.rules.evaluate import broken_rules
from stepsolver.solving.running import start
from tests.rules.trials import KINDS, random_sudoku
from tests.samplers import Draw, samplers

SHORT, LONG = 9, 30
MOST_GROWTH = 10
TRIES = 20


def puzzle_with(kind: str, length: int, seed: int) -> Puzzle:
    """The clue is one that some grid is known to meet, if a few tries find one."""
    rng, board = Random(f"{kind} {seed}"), standard_board()
    digit = random_sudoku(rng, board)
    draw = Draw(rng, Grid(board, digit), length=length)
    for _ in range(TRIES):
        clue = Declaration(label=kind, kind=kind, params=samplers()[kind](draw))
        if not broken_rules(Puzzle(board=board, declarations=(clue,)), digit):
            break
    sudoku = Declaration(label="sudoku", kind="sudoku")
    return Puzzle(board=board, declarations=(sudoku, clue))


def has_length(kind: str) -> bool:
    """It is drawn on cells, and on more of them when asked to be."""
    if kind in ("sudoku", "yin-yang", "constructed-regions", "value-modifier", "magic-square"):
        return False
    short, long = (puzzle_with(kind, length, 0).declarations[1] for length in (SHORT, LONG))
    return len(str(long.params)) > len(str(short.params)) + LONG


def seconds_to_hint(puzzle: Puzzle) -> float:
    gc.collect()
    began = time.process_time()
    solver = start(puzzle)
    state = solver.state
    while not state.broken and not state.budget.exhausted and (step := solver.find(Level.HARD)):
        solver.take(step)
        if step.placed:
            break
    step_text(solver.trace(), len(solver.steps) - 1)
    return time.process_time() - began


@click.command()
@click.argument("kinds", nargs=-1, type=click.Choice(KINDS))
@click.option("--seeds", default=2, help="How many clues of each length to add up.")
def main(kinds: tuple[str, ...], seeds: int) -> None:
    """Time the first hint for a short and a long clue of each of KINDS, or of every kind."""
    seconds_to_hint(puzzle_with("cage", 3, 0))
    worst = 0.0, ""
    click.echo(f"{'kind':<20}{SHORT:>8}{LONG:>8}{'ratio':>8}")
    for kind in filter(has_length, kinds or KINDS):
        short, long = (
            sum(seconds_to_hint(puzzle_with(kind, length, seed)) for seed in range(seeds)) / seeds
            for length in (SHORT, LONG)
        )
        worst = max(worst, (long / short, kind))
        click.echo(f"{kind:<20}{short:8.3f}{long:8.3f}{long / short:8.1f}")
    click.echo(f"The greatest ratio is {worst[0]:.1f}, for {worst[1]}.")
    sys.exit(worst[0] > MOST_GROWTH)


if __name__ == "__main__":
    main()
