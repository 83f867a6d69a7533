"""Finds what is wrong in a player's position, and a short reason if there is one."""

from dataclasses import dataclass
from functools import lru_cache

from stepsolver.constraints import Model
from stepsolver.constraints.bits import lowest, mask_of
from stepsolver.engine import Level, Solver, Trace
from stepsolver.explain.clash import clash
from stepsolver.explain.english.words import listing
from stepsolver.explain.steps import explained
from stepsolver.puzzle import Cell, Position, Puzzle
from stepsolver.solving.running import run, start
from stepsolver.story.shortening import trimmed
from stepsolver.techniques.families.singles import HiddenSingle

MOST_STEPS_SHOWN = 4
MOST_STEPS_TRIED = 60
MOST_EXPLAINED = 3


@dataclass(frozen=True)
class Review:
    wrong: tuple[Cell, ...] = ()
    """Cells whose entry, or all of whose marks, no answer has."""
    dead_end: str = ""
    """Why the position has no answer although no one cell is wrong."""
    answer: tuple[int, ...] = ()


def review(puzzle: Puzzle, position: Position, model: Model) -> Review:
    claims = {model.index[cell]: mask_of(marked) for cell, marked in position.marks.items()}
    claims |= {model.index[cell]: 1 << digit for cell, digit in position.entries.items()}
    if not claims:
        return Review()
    memory = _memory(model, frozenset(puzzle.givens.items()))
    if memory.answer and not _denied(claims, memory.answer):
        return Review()
    again, memory.asked = memory.asked, True
    for first_look in (True, False):
        solver = start(puzzle, model=model, first_look=first_look)
        right = _bears_out(solver, claims)
        if right and not again:
            return Review()
        if (right or not solver.state.open) and run(solver, Level.HARD).solved:
            answer = memory.answer = tuple(map(lowest, solver.state.masks))
            return Review(_cells(model, _denied(claims, answer)), answer=answer)
        if right:
            return Review()
    return _by_search(model, solver.state.masks, claims, memory)


@dataclass
class _Memory:
    """A player asks about one puzzle many times. From the second, an answer is found and kept."""

    asked: bool = False
    answer: tuple[int, ...] = ()


@lru_cache(maxsize=4)
def _memory(model: Model, givens: frozenset[tuple[Cell, int]]) -> _Memory:
    return _Memory()


def _bears_out(solver: Solver, claims: dict[int, int]) -> bool:
    """Deductions from the givens often prove the player right long before the grid is full."""
    state, unproved = solver.state, list(claims)
    while not state.broken and not state.budget.exhausted:
        while unproved and not state.masks[unproved[-1]] & ~claims[unproved[-1]]:
            unproved.pop()
        if not unproved:
            return True
        if not state.open or (step := solver.find(Level.HARD)) is None:
            break
        solver.take(step)
    return False


def _by_search(model: Model, masks: list[int], claims: dict[int, int], memory: _Memory) -> Review:
    from stepsolver.proof import answers

    def answer_with(kept: dict[int, int]) -> tuple[int, ...] | None:
        narrowed = [mask & kept.get(v, -1) for v, mask in enumerate(masks)]
        return next(iter(answers(model, narrowed, limit=1)), None) if all(narrowed) else None

    if (answer := answer_with(claims)) is not None:
        memory.answer = answer
        return Review()
    answer = answer_with({})
    if answer is None:
        return Review(dead_end="This puzzle has no answer, whatever is entered.")
    wrong = [v for v in _denied(claims, answer) if answer_with({v: claims[v]}) is None]
    if wrong:
        return Review(_cells(model, wrong), answer=answer)
    clashing = dict(claims)
    for v in claims:
        rest = {other: mask for other, mask in clashing.items() if other != v}
        if answer_with(rest) is None:
            clashing = rest
    cells = listing(_cells(model, list(clashing)))
    return Review(
        dead_end=f"This puzzle has several answers. What you have in each of {cells} fits one of "
        "them, but no answer has them all."
    )


def _denied(claims: dict[int, int], answer: tuple[int, ...]) -> list[int]:
    return [v for v, mask in claims.items() if not mask >> answer[v] & 1]


def _cells(model: Model, variables: list[int]) -> tuple[Cell, ...]:
    return tuple(model.board.cells[v] for v in sorted(variables))


def describe(position: Position, found: Review) -> str:
    entries = [cell for cell in found.wrong if cell in position.entries]
    marks = [cell for cell in found.wrong if cell not in position.entries]
    parts = []
    if entries:
        noun, verb = ("entry", "is") if len(entries) == 1 else ("entries", "are")
        parts.append(f"The {noun} in {listing(entries)} {verb} wrong.")
    if marks:
        parts.append(f"The pencil marks in {listing(marks)} leave out the right digit.")
    return " ".join(parts)


def reasons(puzzle: Puzzle, position: Position, model: Model, found: Review) -> list[str]:
    """For the first few wrong entries, a short argument from the entries that are right."""
    right = {cell: digit for cell, digit in position.entries.items() if cell not in found.wrong}
    told = []
    for cell in [cell for cell in found.wrong if cell in position.entries][:MOST_EXPLAINED]:
        digit = position.entries[cell]
        trace = _refutation(puzzle, Position(entries={**right, cell: digit}), model)
        if trace and not _gives_away(trace, found.answer[model.index[cell]]):
            lines = [step.text for step in explained(trace, opening=False)]
            told.append(" ".join([f"With {digit} in {cell}:", *lines, clash(trace)]).strip())
    return told


def _refutation(puzzle: Puzzle, position: Position, model: Model) -> Trace | None:
    solver = start(puzzle, position, model=model)
    while not solver.state.broken and len(solver.steps) < MOST_STEPS_TRIED:
        if (step := solver.find(Level.MEDIUM)) is None:
            return None
        solver.take(step)
    if not solver.state.broken:
        return None
    trace = trimmed(solver.trace())
    return trace if len(trace.steps) - 1 <= MOST_STEPS_SHOWN else None


def _gives_away(trace: Trace, digit: int) -> bool:
    """A house with no place left for the right digit would tell the player what it is."""
    reasons = (step.reason for step in trace.steps)
    return any(isinstance(reason, HiddenSingle) and reason.digit == digit for reason in reasons)
