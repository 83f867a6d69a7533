"""What is timed on each side.

A runner takes a puzzle's text and does the work inside `with clock`. It returns the digits that
it found, in reading order and None where it found none, or else nothing if it did not finish.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager

import stepsolver
from stepsolver.solving.running import solve, written

Clock = AbstractContextManager[object]
Digits = Sequence[int | None]
Runner = Callable[[str, Clock], Digits]


def trace(text: str, clock: Clock) -> Digits:
    """Read, compile and solve, recording every step. No trimming and no sentences."""
    with clock:
        found = solve(stepsolver.loads(text))
    return [digit for _, digit in sorted(written(found).items())] if found.solved else ()


def walkthrough(text: str, clock: Clock) -> Digits:
    """The public call: the trace, trimmed and retold, with each step's sentence and fields."""
    with clock:
        found = stepsolver.walkthrough(stepsolver.loads(text))
        for step in found.steps:
            _ = step.text
    digits = [digit for row in found.grid for digit in row if digit is not None]
    return digits if found.status == "solved" else ()


def hint(text: str, clock: Clock) -> Digits:
    with clock:
        puzzle = stepsolver.loads(text)
        placed = stepsolver.hint(puzzle).placed
    if placed is None:
        return ()
    return [placed.digit if str(cell) == placed.cell else None for cell in puzzle.board.cells]


def dedoku(text: str, clock: Clock) -> Digits:
    import dedoku

    with clock:
        found = dedoku.solve(text)
    return list(map(int, found.grid.to_string())) if found.solved else ()


def hodoku(text: str, clock: Clock) -> Digits:
    import hodoku

    solver = hodoku.Solver()
    with clock:
        found = solver.solve(text)
    return list(map(int, found.solution)) if found.solved else ()


def rustoku(text: str, clock: Clock) -> Digits:
    import rustoku

    with clock:
        found = rustoku.solve_steps(text, difficulty="expert")
    return list(map(int, found["board"])) if found else ()


def pencilmark(text: str, clock: Clock) -> Digits:
    """One solve and its sentences.

    The public `rate(steps=True)` makes these two calls, but also counts answers, grades the puzzle
    and solves it again without each technique. To time all that would flatter us.
    """
    import pencilmark
    from pencilmark import api, band_path, sources

    settings = api._params("human")
    with clock:
        puzzle = pencilmark.load(sources.load(text, fetch=False) if "://" in text else text)
        path = band_path.band_path(puzzle, settings)
        band_path.explain_steps(puzzle, settings, path["steps"])
    digits = dict(puzzle.givens) | dict(step["place"] for step in path["steps"] if step["place"])
    return [digits[cell] for cell in sorted(digits)] if path["solved"] else ()
