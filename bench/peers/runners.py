"""What is timed on each side.

A runner takes a puzzle's text and does the work inside `with clock`. It returns the digits that
it found, in reading order and None where it found none, or else nothing if it did not finish.

Ours import Stepsolver when they are called, since some also run on the release.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stepsolver import Placement, Puzzle

Clock = AbstractContextManager[object]
Digits = Sequence[int | None]
Runner = Callable[[str, Clock], Digits]


def _read(text: str) -> "Puzzle":
    """With any fog lifted, as the release and the peers have it."""
    from stepsolver import loads

    return loads(text).model_copy(update={"fog": None})


def _in_order(rows: Sequence[Digits] | None) -> Digits:
    return [digit for row in rows or () for digit in row if digit is not None]


def _only(placed: "Placement | None", puzzle: "Puzzle") -> Digits:
    if placed is None:
        return ()
    return [placed.digit if str(cell) == placed.cell else None for cell in puzzle.board.cells]


def trace(text: str, clock: Clock) -> Digits:
    """Read, compile and solve, recording every step. No trimming and no sentences."""
    from stepsolver.solving.running import solve, written

    with clock:
        found = solve(_read(text))
    return [digit for _, digit in sorted(written(found).items())] if found.solved else ()


def sentences(text: str, clock: Clock) -> Digits:
    """The public call, and each step's sentence."""
    from stepsolver import walkthrough

    with clock:
        found = walkthrough(_read(text))
        for step in found.steps:
            _ = step.text
    return _in_order(found.grid) if found.status == "solved" else ()


def whole_json(text: str, clock: Clock) -> Digits:
    """The public call with all its fields: also the ideas, and each step's statements."""
    from stepsolver import walkthrough

    with clock:
        found = walkthrough(_read(text)).to_json()
    return _in_order(found["grid"]) if found["status"] == "solved" else ()


def verify(text: str, clock: Clock) -> Digits:
    import stepsolver

    with clock:
        found = stepsolver.verify(_read(text))
    return _in_order(found.solution) if found.verdict == "no-guess" else ()


def hint(text: str, clock: Clock) -> Digits:
    import stepsolver

    with clock:
        puzzle = _read(text)
        placed = stepsolver.hint(puzzle).placed
    return _only(placed, puzzle)


def first_rung(text: str, clock: Clock) -> Digits:
    from stepsolver import Session

    session = Session(_read(text))
    with clock:
        session.hint(detail="nudge")
    return _only(session.hint().placed, session.puzzle)


def later_rung(text: str, clock: Clock) -> Digits:
    """`reason`, which has most to put into words."""
    from stepsolver import Session

    session = Session(_read(text))
    session.hint(detail="nudge")
    with clock:
        session.hint(detail="reason")
    return _only(session.hint().placed, session.puzzle)


def next_hint(text: str, clock: Clock) -> Digits:
    """The first rung after the first hint's digit has been entered."""
    from stepsolver import Session

    session = Session(_read(text))
    if (first := session.hint().placed) is None:
        return ()
    with clock:
        session.hint(entries={first.cell: first.digit}, detail="nudge")
    return _only(first, session.puzzle)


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
