"""Finds one technique's step in a stored position, whether or not an easier step is there too."""

from functools import cache

from stepsolver.catalogue.positions import StoredPosition
from stepsolver.catalogue.worked import Worked, conclusion, subject, subjects
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.engine import Solver, Step, Trace, opening
from stepsolver.errors import StepsolverError
from stepsolver.puzzle import Puzzle
from stepsolver.rules import compile_puzzle
from stepsolver.techniques import all_techniques, catalogue

MOST_STEPS_BEFORE = 80


class NoStepError(StepsolverError):
    """The technique finds nothing in the position."""


def replay(id: str, position: StoredPosition) -> Worked:
    """The techniques of `after` go first, until this one has a step with the stored conclusion.

    If it never has, the latest of its steps that is most like that one is taken.
    """
    puzzle = position.puzzle()
    solver = opened(puzzle, position)
    model, best = solver.state.model, None

    def likeness(step: Step) -> tuple[bool, int]:
        found = conclusion(step, model)
        return found == position.concludes, len(subjects(found) & subjects(position.concludes))

    while not solver.state.broken and len(solver.steps) <= MOST_STEPS_BEFORE:
        step = max(steps_by(id, solver), key=likeness, default=None)
        if step and (best is None or likeness(step) >= likeness(best[-1])):
            best = [*solver.steps, step]
            if likeness(step)[0]:
                break
        easier = next((step for each in position.after for step in steps_by(each, solver)), None)
        if easier is None:
            break
        solver.take(easier)
    if best is None:
        raise NoStepError(f"{id} finds nothing in its position")
    trace = Trace(solver.state, best)
    _, *needed, _ = trace.needed({0, len(best) - 1})
    return Worked(puzzle, trace.replayed([best[0], *needed, best[-1]]))


def opened(puzzle: Puzzle, position: StoredPosition) -> Solver:
    """A solver whose step 0 has written in the position."""
    model = compile_puzzle(puzzle)
    digits = {model.index[cell]: digit for cell, digit in puzzle.givens.items()}
    masks = {model.index[c]: mask_of(each) for c, each in position.pencilled(puzzle).marks.items()}
    if position.hidden:
        named = {subject(v, model): v for v in reversed(range(len(model.variables)))}
        for name, label in position.hidden.items():
            v = named[name]
            codes = {model.variables[v].label(code): code for code in bits(model.domains[v])}
            masks[v] = 1 << codes[label]
    solver = Solver(model, all_techniques(assume_unique=True))
    solver.take(opening(model, digits, masks))
    return solver


def steps_by(id: str, solver: Solver) -> list[Step]:
    """A step from each place where the technique has one. None is taken.

    Its own searches come first. A variant has none, and is found by those of its level.
    """
    levels, techniques = _levels(), solver.agenda.techniques
    akin = [rank for rank, each in enumerate(techniques) if levels[each.info.id] == levels.get(id)]
    own = [rank for rank in akin if techniques[rank].info.id == id]
    for ranks in (own, [rank for rank in akin if rank not in own]):
        found = (step for rank in ranks for step in solver.steps_of(rank))
        if steps := [step for step in found if step.technique.id == id]:
            return steps
    return []


@cache
def _levels() -> dict[str, int]:
    return {info.id: info.level for info, _ in catalogue()}
