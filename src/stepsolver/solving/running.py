"""Puts a puzzle, the techniques and the engine together."""

from stepsolver.constraints import Constraint, Distance, Model
from stepsolver.constraints.bits import is_single, lowest, mask_of
from stepsolver.engine import Level, Solver, Step, Technique, Trace, opening, supposition
from stepsolver.errors import InvalidInputError
from stepsolver.proof import Searcher, answers, cp_sat
from stepsolver.puzzle import Cell, Position, Puzzle
from stepsolver.rules import compile_puzzle
from stepsolver.story.shortening import for_a_verdict
from stepsolver.techniques import all_techniques, techniques_of
from stepsolver.techniques.families.one_clue import BROKEN_RULE, Unmet


def start(
    puzzle: Puzzle,
    position: Position | None = None,
    *,
    model: Model | None = None,
    assume_unique: bool = False,
    first_look: bool = False,
) -> Solver:
    """A solver whose step 0 has written in the givens and the player's position.

    For a `first_look` it has only singles and, on a chart, the Bosanowa techniques. Those answer
    most hints, and loading the others takes longer than the hint itself.
    """
    model = model or compile_puzzle(puzzle)
    entries = position.entries if position else {}
    digits = {model.index[cell]: digit for cell, digit in {**entries, **puzzle.givens}.items()}
    masks = noted(position, model) if position else {}
    solver = Solver(model, _at_first(puzzle) if first_look else all_techniques(assume_unique))
    solver.take(opening(model, digits, masks))
    return solver


def is_first_look(solver: Solver, puzzle: Puzzle) -> bool:
    return solver.agenda.offered is _at_first(puzzle)


def _at_first(puzzle: Puzzle) -> tuple[Technique, ...]:
    return techniques_of("singles", *["bosanowa"] * puzzle.is_bosanowa)


def widened(first_look: Solver) -> Solver:
    """A solver with every technique, which goes on where a first look has got to."""
    solver = Solver(first_look.state.model, all_techniques())
    solver.state.budget, solver.state.caches = first_look.state.budget, first_look.state.caches
    for step in first_look.steps:
        solver.take(step)
    return solver


def noted(position: Position, model: Model) -> dict[int, int]:
    """By variable, what a player's marks and findings keep it to."""
    masks = {model.index[cell]: mask_of(marked) for cell, marked in position.marks.items()}
    for cells, word in position.known.items():
        options = {
            label.rpartition(" ")[2]: (v, 1 << code)
            for v, variable in enumerate(model.variables)
            if variable.structure and len(variable.labels or ()) == 2
            if tuple(sorted(variable.cells)) == cells
            for code, label in enumerate(variable.labels or ())
        }
        if word not in options:
            choice = (
                f"choose from {', '.join(options)}"
                if options
                else "this puzzle hides no such thing"
            )
            subject = "-".join(map(str, cells))
            raise InvalidInputError(f"{subject} cannot be {word!r}: {choice}", "known")
        masks.update([options[word]])
    return masks


def solve(puzzle: Puzzle, max_level: Level = Level.TRIAL) -> Trace:
    """The whole trace, untrimmed."""
    return run(start(puzzle), max_level)


def finish(solver: Solver, max_level: Level) -> Trace:
    """If it is solved, its grid meets every rule, and its level is the verdict's."""
    trace = run(solver, max_level)
    return for_a_verdict(trace) if trace.solved else trace


def run(solver: Solver, max_level: Level, search: Searcher = cp_sat) -> Trace:
    """Deduce as far as possible. A filled grid that breaks a rule ends in a broken step."""
    trace = solver.run(max_level)
    if trace.solved and (unmet := _unmet(solver, search)):
        while not solver.state.broken:
            last_resort = Step(Unmet(unmet), broken=True, technique=BROKEN_RULE)
            solver.take(solver.find(Level.BASIC) or last_resort)
        return solver.trace()
    return trace


def written(trace: Trace) -> dict[Cell, int]:
    """The digits on the board at the end of a trace."""
    cells = trace.model.board.cells
    return {cells[v]: digit for step in trace.steps for v, digit in step.placed}


def _unmet(solver: Solver, search: Searcher) -> tuple[Constraint, ...]:
    """With every digit filled: constraints that cannot hold, however the rest is chosen."""
    model, masks = solver.state.model, solver.state.masks
    codes = [lowest(mask) for mask in masks]
    for first, second, gap in (c.variables for c in model.constraints if isinstance(c, Distance)):
        codes[gap] = abs(codes[first] - codes[second])
    failing = [c for c in model.constraints if not c.accepts(codes)]
    for constraint in failing:
        if all(is_single(masks[v]) for v in constraint.variables):
            return (constraint,)
    if not failing or _completes(solver.fork()) or answers(model, masks, 1, search=search):
        return ()
    return tuple(c for c in model.constraints if not all(is_single(masks[v]) for v in c.variables))


def _completes(solver: Solver) -> bool:
    """Whether taking the first candidate of each gap or case that is left meets every rule."""
    state = solver.state
    while not state.broken:
        if step := solver.find(Level.BASIC):
            solver.take(step)
            continue
        v = next((v for v, mask in enumerate(state.masks) if not is_single(mask)), None)
        if v is None:
            codes = [lowest(mask) for mask in state.masks]
            return all(constraint.accepts(codes) for constraint in state.model.constraints)
        solver.take(supposition(state.model, v, 1 << lowest(state.masks[v])))
    return False
