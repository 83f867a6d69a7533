"""What is wrong in a player's position, or in the puzzle, with a short reason if there is one."""

from stepsolver.constraints import Model
from stepsolver.engine import Level, Trace
from stepsolver.errors import OutOfEffortError
from stepsolver.explain.clash import clash
from stepsolver.explain.english.words import listing
from stepsolver.explain.stalls import NO_ANSWER
from stepsolver.explain.steps import explained
from stepsolver.proof import Effort, smallest_core
from stepsolver.puzzle import Position, Puzzle
from stepsolver.solving.foresight import Foresight, Review
from stepsolver.solving.running import start
from stepsolver.story.shortening import shortened
from stepsolver.techniques.families.singles import HiddenSingle

MOST_STEPS_SHOWN = 4
MOST_STEPS_TRIED = 60
MOST_EXPLAINED = 3
MOST_INFERENCES_SHOWN = 20
_CORE_EFFORT = 2.0


def why_no_answer(known: Foresight, broken: Trace | None = None) -> str:
    """The steps to the clash if they are few, or else the clues that cannot hold together."""
    model, deduced = known.model, broken or known.deduced()
    if deduced.state.broken:
        trace = shortened(deduced)
        if sum(step.inferences for step in trace.steps[1:]) <= MOST_INFERENCES_SHOWN:
            steps = explained(trace, opening=False)
            lines = [f"{step.id}. {step.text}" if steps[1:] else step.text for step in steps]
            between = "\n" if steps[1:] else " "
            return between.join(filter(None, [NO_ANSWER, *lines, clash(trace)]))
    givens = dict(deduced.steps[0].placed)
    try:
        core = smallest_core(model, list(model.clues), givens, Effort(_CORE_EFFORT), known.search)
    except OutOfEffortError:
        return NO_ANSWER
    names = [clue.name for clue in core.clues]
    names += [f"{model.variables[v].name}={digit}" for v, digit in core.digits.items()]
    return f"{NO_ANSWER} These cannot all hold: {listing(names)}." if core.minimal else NO_ANSWER


def describe(position: Position, found: Review) -> str:
    if found.clashing:
        return (
            f"This puzzle has several answers. What you have in each of {listing(found.clashing)} "
            "fits one of them, but no answer has them all."
        )
    entries = [cell for cell in found.wrong if cell in position.entries]
    marks = [cell for cell in found.wrong if cell not in position.entries]
    parts = []
    if entries:
        noun, verb = ("entry", "is") if len(entries) == 1 else ("entries", "are")
        parts.append(f"The {noun} in {listing(entries)} {verb} wrong.")
    if marks:
        parts.append(f"The pencil marks in {listing(marks)} leave out the right digit.")
    if found.misread:
        parts.append(f"What you have found for {listing(found.misread)} is wrong.")
    return " ".join(parts)


def reasons(puzzle: Puzzle, position: Position, model: Model, found: Review) -> list[str]:
    """For the first few wrong entries, a short argument from the entries that are right."""
    right = {cell: digit for cell, digit in position.entries.items() if cell not in found.wrong}
    told = []
    for cell in [cell for cell in found.wrong if cell in position.entries][:MOST_EXPLAINED]:
        digit = position.entries[cell]
        trace = _refutation(puzzle, Position(entries={**right, cell: digit}), model)
        if trace and not _gives_away(trace, model.index[cell], found):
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
    trace = shortened(solver.trace())
    return trace if len(trace.steps) - 1 <= MOST_STEPS_SHOWN else None


def _gives_away(trace: Trace, v: int, found: Review) -> bool:
    """A house with no place left for a digit that is right for a cell would tell the player so."""
    digits = {step.reason.digit for step in trace.steps if isinstance(step.reason, HiddenSingle)}
    return any(found.answer_with({v: 1 << digit}) for digit in sorted(digits))
