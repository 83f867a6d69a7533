"""One technique's step in a small position, whether it looks at one clue or the whole board."""

from stepsolver.constraints.bits import bits
from stepsolver.explain.english.voice import Voice
from stepsolver.explain.telling import step_text
from stepsolver.proof import check_trace
from tests.techniques.pencilled import pencilled

ROW = "-".join(f"r1c{column}" for column in range(1, 10))


def step_of(solver, id):
    """The first step with this id that any search finds, even if another has an easier one."""
    agenda, everything = solver.agenda, (1 << len(solver.state.masks)) - 1
    for technique, served in zip(agenda.techniques, agenda.served, strict=True):
        module = technique.find.__module__
        if technique.info.id != id and not (".lines." in module or ".outside." in module):
            continue
        for site in [agenda.sites[at] for at in bits(served)] if technique.on else [everything]:
            if step := technique.find(solver.state, site):
                step.technique = step.technique or technique.info
                if step.technique.id == id:
                    return step
    return None


def taken(solver, id):
    """Takes and proves the step: (its conclusion in short, its text)."""
    step = step_of(solver, id)
    assert step is not None, f"no step of {id}"
    solver.take(step)
    trace = solver.trace()
    assert check_trace(trace) == []
    voice = Voice(trace.model)
    variables = trace.model.variables
    parts = [f"{variables[v].name}={digit}" for v, digit in step.placed]
    parts += [
        f"{variables[v].name}≠{'/'.join(map(variables[v].label, bits(gone)))}"
        for v, gone in step.removed
    ]
    return "; ".join([*parts, *map(voice.demand, step.facts)]), step_text(
        trace, len(trace.steps) - 1
    )


def found(id, rules, marks=""):
    return taken(pencilled(marks, rules=rules), id)
