"""The fewest covered clues with which a position that is stuck goes on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from stepsolver.engine import Level, Trace
from stepsolver.fog.knowing import Progress
from stepsolver.fog.light import Cells
from stepsolver.fog.marks import HiddenGiven
from stepsolver.fog.searching import VisibleSolve
from stepsolver.fog.sight import made, seen
from stepsolver.proof import Searcher
from stepsolver.puzzle import Declaration, Puzzle
from stepsolver.rules import rule_of
from stepsolver.solving.policy import Solve

Argue = Callable[[Solve, Level], Trace | None]
"""The told steps, up to a level, that lead to whatever is wanted."""

_MOST_TO_DROP = 8


@dataclass(frozen=True)
class Peek:
    sight: Puzzle
    """What is visible, with the `clues` whole."""
    clues: tuple[Declaration, ...]
    trace: Trace


def peek(
    puzzle: Puzzle, lit: Cells, progress: Progress, argue: Argue, level: Level, search: Searcher
) -> Peek | None:
    """A clue that is partly in sight comes before one that is not, and a given comes last."""

    def attempt(clues: Sequence[Declaration], level: Level) -> Peek | None:
        sight = seen(puzzle, lit, clues)
        trace = argue(VisibleSolve(progress.solver(sight), search), level)
        return Peek(sight, tuple(clues), trace) if trace else None

    for clues, most in _widening(puzzle, lit, progress, level):
        if found := attempt(clues, most):
            hardest = max(Level.MEDIUM, *(step.technique.level for step in found.trace.steps))
            found = attempt(_cited(found), min(hardest, level)) or found
            for clue in found.clues if 1 < len(found.clues) <= _MOST_TO_DROP else ():
                if fewer := [each for each in found.clues if each is not clue]:
                    found = attempt(fewer, min(hardest, level, Level.HARD)) or found
            return found
    return None


def _widening(
    puzzle: Puzzle, lit: Cells, progress: Progress, level: Level
) -> Iterator[tuple[list[Declaration], Level]]:
    visible = seen(puzzle, lit).declarations
    covered = [each for each in puzzle.declarations if each not in visible]
    near = [each for each in covered if lit.intersection(rule_of(each, puzzle.board).drawn_cells())]
    givens = [
        made(HiddenGiven.model_construct(cells=(cell,), at=cell, digit=digit), f"given-{cell}")
        for cell, digit in sorted(puzzle.givens.items())
        if cell not in lit and cell not in progress.digits
    ]
    if near and near != covered:
        yield near, min(level, Level.HARD)
    if covered and givens:
        yield covered, min(level, Level.HARD)
    if covered or givens:
        yield [*covered, *givens], level


def _cited(found: Peek) -> list[Declaration]:
    used = {label for at in range(len(found.trace.steps)) for label in _labels(found.trace, at)}
    return [each for each in found.clues if each.label in used]


def peeking_steps(trace: Trace, peeked: Sequence[Declaration]) -> set[int]:
    """Those that use a peeked clue, or rest on one that does."""
    labels, found = {each.label for each in peeked}, set[int]()
    for at in range(1, len(trace.steps)) if peeked else ():
        if not labels.isdisjoint(_labels(trace, at)) or not found.isdisjoint(trace.uses(at)):
            found.add(at)
    return found


def _labels(trace: Trace, at: int) -> Iterator[str]:
    """Of the clues that a step uses. A cage also parts its cells, which goes without saying."""
    model = trace.model
    yield from (c.clue.declaration for c in trace.steps[at].evidence(model).constraints)
    for _, v, codes in trace.grounds(at):
        if (other := trace.witness(v, codes.bit_length() - 1, at)) is not None:
            yield model.why_sees(v, other).clue.declaration
