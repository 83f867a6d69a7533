"""What one clue gives at a glance is not news: a thermo's range, no 5 on a whisper."""

from collections.abc import Iterator
from itertools import product, takewhile

from stepsolver.constraints import Constraint, Distance, Model
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.engine import Level, Solver, Step, Trace


def is_chore(step: Step, opening: Step, model: Model) -> bool:
    """It needs nothing but a clue, or several alike, with its houses and the digits written in."""
    if step.technique.level > Level.BASIC or step.placed or step.facts or step.broken:
        return False
    evidence = step.argued or step.evidence(model)
    clues = [c.clue for c in evidence.constraints if not c.clue.is_house]
    if not clues or not evidence.absent.keys() <= dict(opening.placed).keys():
        return False
    # A gap or a total is not on the board, so it is not there to be seen.
    is_seen = all(v < model.cell_count for v in step.changed)
    # The branch of a settled case bears its rule's clue, but is a finding.
    is_stated = all(c in c.clue.constraints for c in evidence.constraints)
    return is_seen and is_stated and all(clue.rule is not None for clue in clues)


def chores_first(trace: Trace) -> Trace:
    opening, *steps = trace.steps
    steps.sort(key=lambda step: not is_chore(step, opening, trace.model))
    return trace.replayed([opening, *steps])


def count_chores(trace: Trace) -> int:
    """How many a trace opens with."""
    opening, *steps = trace.steps
    return sum(1 for _ in takewhile(lambda step: is_chore(step, opening, trace.model), steps))


def source_of_chore(trace: Trace, at: int, v: int) -> Constraint:
    """A demand of the clue by which a chore narrows a variable."""
    cited = [c for c in trace.steps[at].evidence(trace.model).constraints if not c.clue.is_house]
    # A gap is only the way by which a tile's equation reaches its neighbour.
    demands = [c for c in cited if not isinstance(c, Distance)] or cited
    return next((c for c in demands if v in c.variables), demands[0])


def available_cells(solver: Solver) -> set[int]:
    """The cells that the chores, and then one house or one clue, fill from the opening."""
    take_chores(solver)
    state, model, found = solver.state, solver.state.model, set[int]()
    found.update(v for v in bits(state.open) if is_single(state.masks[v]))
    for house, places in product(model.houses, state.places):
        if is_single(spot := places & mask_of(house.variables)) and spot & state.open:
            found.add(lowest(spot))
    return found.union(v for step in _at_each_site(solver) for v, _ in step.placed)


def take_chores(solver: Solver) -> None:
    opening, model, taken = solver.steps[0], solver.state.model, 0
    while taken < len(solver.steps) and not solver.state.broken:
        taken = len(solver.steps)
        for step in _at_each_site(solver):
            if not solver.state.broken and is_chore(step, opening, model):
                solver.take(step)


def _at_each_site(solver: Solver) -> Iterator[Step]:
    for rank, _ in solver.agenda.reach[Level.BASIC]:
        yield from solver.steps_of(rank)
