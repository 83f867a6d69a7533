"""Goes through a trace as its reader does, so that each step does just what it says."""

from collections.abc import Callable, Iterable, Sequence

from stepsolver.constraints import Model
from stepsolver.engine import Budget, Evidence, State, Step, Trace
from stepsolver.statements import Reader, Role, Statement
from stepsolver.story.revisit import is_supported
from stepsolver.techniques.families.singles import SINGLES


def told(trace: Trace, goals: Callable[[Trace], Iterable[int]] | None = None) -> Trace:
    """The steps that are news to the reader, each with all that its statements conclude.

    A wider conclusion can leave an earlier step with no use. With `goals`, those are dropped.
    """
    if trace.steps[0].reader:
        return trace
    whole, found = _heard(trace, trace.steps)
    if goals is None or (
        len(found) == len(trace.steps) and len(found) - 1 in goals(whole) and whole.solved
    ):
        return whole
    # The steps need only what they first cited, not what has since been recalled for the reader.
    bare = [Step(step.reason, *step.effect, settled=step.argued) for step in whole.steps]
    kept = [found[at] for at in sorted(Trace(whole.state, bare).support(goals(whole)))]
    if len(kept) < len(found):
        fewer, again = _heard(trace, kept, careful=True)
        is_whole = again[-1] is kept[-1]
        if is_whole and fewer.state.broken == whole.state.broken:
            return fewer
    return whole


def _heard(trace: Trace, steps: Sequence[Step], careful: bool = False) -> tuple[Trace, list[Step]]:
    """Also the steps as they were found. If `careful`, it stops at one that lacks a premise."""
    model = trace.model
    state = State(model, Budget(trace.state.budget.limit))
    state.budget.spent = trace.state.budget.spent
    heard: list[Step] = []
    found: list[Step] = []
    reader = Reader(model, state.masks)
    for step in steps:
        if state.broken or (careful and not is_supported(step, state)):
            break
        reader = reader.copy()
        reader.masks, reader.written = state.masks[:], ~state.open & (1 << model.cell_count) - 1
        again = Step(step.reason, *step.effect, step.branches, step.technique, tuple(state.masks))
        again.reader = reader
        again.argued = again.settled = step.evidence(model)
        if heard and step.technique.id in SINGLES and _still_places(step, state):
            pass  # A single says no more than it does, so its statements can wait.
        elif heard:
            reader = reader.copy()
            again.stated, effect = reader.hear(step.statements(model))
            again.removed, again.placed, again.facts, again.broken = effect
            again.settled = _with_recalled(again.argued, again.stated, state.masks, model)
        if not heard or any(again.effect):
            heard.append(again)
            found.append(step)
            state.apply(again)
    return Trace(state, heard), found


def _still_places(step: Step, state: State) -> bool:
    return any(state.open >> v & state.masks[v] >> digit & 1 for v, digit in step.placed)


def _with_recalled(
    evidence: Evidence, statements: Sequence[Statement], masks: Sequence[int], model: Model
) -> Evidence:
    wider = Evidence(evidence.constraints, dict(evidence.absent))
    for statement in statements:
        if statement.role is Role.GIVEN:
            for v, mask in statement.claim.leaves().items():
                wider.lacks(v, model.domains[v] & ~mask & ~masks[v])
    return wider


def statements_at(trace: Trace, at: int) -> tuple[Statement, ...]:
    """A step's statements as its reader gets them, also in a trace that has not been told."""
    step, model = trace.steps[at], trace.model
    if step.reader or not at:
        return step.statements(model) if at else ()
    written = sum(1 << v for earlier in trace.steps[:at] for v, _ in earlier.placed)
    return Reader(model, step.before, written).hear(step.statements(model))[0]
