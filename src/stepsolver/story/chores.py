"""What one clue gives at a glance is not news: a thermo's range, no 5 on a whisper."""

from collections.abc import Iterator
from itertools import product

from stepsolver.constraints import Clue, Model
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.engine import Level, Solver, Step, Trace


def clue_of_chore(step: Step, opening: Step, model: Model) -> Clue | None:
    """The clue, if the step needs nothing else but its houses and the digits written in it."""
    if step.technique.level > Level.BASIC or step.placed or step.facts or step.broken:
        return None
    evidence = step.evidence(model)
    clues = {c.clue for c in evidence.constraints if not c.clue.is_house}
    written = dict(opening.placed)
    argued = step.argued or evidence
    if len(clues) != 1 or not argued.absent.keys() <= written.keys():
        return None
    clue = clues.pop()
    # A gap or a total is not on the board, so it is not there to be seen.
    is_seen = all(v < model.cell_count for v in step.changed)
    return clue if is_seen and clue.rule is not None else None


def chores_first(trace: Trace) -> Trace:
    opening, *steps = trace.steps
    steps.sort(key=lambda step: clue_of_chore(step, opening, trace.model) is None)
    return trace.replayed([opening, *steps])


def chores(trace: Trace) -> dict[int, Clue]:
    """By position, those that a trace opens with."""
    opening, found = trace.steps[0], {}
    for at, step in enumerate(trace.steps[1:], 1):
        if (clue := clue_of_chore(step, opening, trace.model)) is None:
            break
        found[at] = clue
    return found


def available_cells(solver: Solver) -> set[int]:
    """The cells that the chores, and then one house or one clue, fill from the opening."""
    opening, model = solver.steps[0], solver.state.model
    while not solver.state.broken and (step := _a_chore(solver, opening)):
        solver.take(step)
    state, found = solver.state, set[int]()
    found.update(v for v in bits(state.open) if is_single(state.masks[v]))
    for house, places in product(model.houses, state.places):
        if is_single(spot := places & mask_of(house.variables)) and spot & state.open:
            found.add(lowest(spot))
    return found.union(v for step in _at_each_site(solver) for v, _ in step.placed)


def _a_chore(solver: Solver, opening: Step) -> Step | None:
    model = solver.state.model
    return next((s for s in _at_each_site(solver) if clue_of_chore(s, opening, model)), None)


def _at_each_site(solver: Solver) -> Iterator[Step]:
    for rank, _ in solver.agenda.reach[Level.BASIC]:
        yield from solver.steps_of(rank)
