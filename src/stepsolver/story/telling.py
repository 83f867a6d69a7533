"""Goes through a trace as its reader does, so that each step does just what it says."""

from collections.abc import Callable, Iterable, Sequence

from stepsolver.constraints import Model
from stepsolver.engine import Evidence, Level, Solver, State, Step, Trace
from stepsolver.statements import Reader, Role, Statement
from stepsolver.story.chores import is_chore
from stepsolver.story.letters import carried, fresh_lettering, in_full
from stepsolver.story.revisit import is_reached, is_supported
from stepsolver.techniques import techniques_of
from stepsolver.techniques.families.singles import SINGLES

Goals = Callable[[Trace], Iterable[int]]

_MOST_PASSES = 3


def told(trace: Trace, goals: Goals | None = None) -> Trace:
    """The steps that are news to the reader, each with all that its statements conclude.

    A wider conclusion can leave an earlier step with no use. With `goals`, those are dropped.
    """
    if trace.steps[0].reader:
        return trace
    best = _Hearing(trace, trace.steps)
    for _ in range(_MOST_PASSES if goals and best.has_widened else 0):
        assert goals is not None
        whole = best.trace()
        # The steps need only what they first cited, not what has since been recalled.
        bare = [Step(step.reason, *step.effect, settled=step.argued) for step in whole.steps]
        needed = sorted(Trace(whole.state, bare).support(goals(whole)))
        if len(needed) == len(bare):
            break
        fewer = _Hearing(trace, [best.found[at] for at in needed])
        ends = whole.steps[needed[-1]]
        if fewer.state.broken != whole.state.broken or not is_reached(ends, fewer.state):
            break
        if whole.solved and fewer.state.open:
            break
        best = fewer
    return best.trace()


class _Hearing:
    """Some steps of a trace, heard in turn. One that lacks a premise is passed over."""

    def __init__(self, trace: Trace, steps: Sequence[Step]) -> None:
        self.model = model = trace.model
        self.singles = Solver(model, techniques_of("singles"), trace.state.budget.limit)
        self.state = self.singles.state
        self.reader = Reader(model, self.state.masks)
        self.reader.lettering = fresh_lettering(model, steps)
        self.found: list[Step] = []
        """The steps as they were found, beside those of `singles`, which are as they are told."""
        self.has_widened = False
        is_pressing = False
        for step in steps:
            # A wider conclusion may leave a single, which a reader writes in before going on.
            if is_pressing and not trace.state.broken and not is_chore(step, steps[0], model):
                while not self.state.broken and (single := self.singles.find(Level.BASIC)):
                    single.before = tuple(self.state.masks)
                    self._hear_in_full(single)
            if self.state.broken:
                break
            if steps is trace.steps or not self.found or is_supported(step, self.state):
                self._hear_in_full(step)
            is_pressing = step is not steps[0] and step.technique.id not in SINGLES
        self.state.budget.spent = trace.state.budget.spent

    def trace(self) -> Trace:
        return self.singles.trace()

    def _hear_in_full(self, step: Step) -> None:
        is_plain = not self.found or is_chore(step, self.found[0], self.model)
        self._hear(step if is_plain else in_full(step, self.state))
        for copy in carried(self.state, self.reader.lettering):
            self._hear(copy)

    def _hear(self, step: Step) -> None:
        model, state, reader = self.model, self.state, self.reader.copy()
        reader.masks, reader.written = state.masks[:], ~state.open & (1 << model.cell_count) - 1
        effect = step.removed, step.placed, step.facts, step.broken
        again = Step(step.reason, *effect, step.branches, step.technique, tuple(state.masks))
        again.reader = reader
        again.argued = again.settled = step.evidence(model)
        is_single = bool(self.found) and step.technique.id in SINGLES and bool(step.placed)
        if is_single and is_reached(step, state):
            return
        # A single says no more than it does, so its statements can wait.
        if self.found and not (is_single and _still_places(step, state)):
            self.reader = reader.copy()
            again.stated, effect = self.reader.hear(step.statements(model))
            again.removed, again.placed, again.facts, again.broken = effect
            again.settled = _with_recalled(again.argued, again.stated, state.masks, model)
            self.has_widened = True
        if not self.found or any(effect):
            self.found.append(step)
            self.singles.take(again)
        else:
            # It is not told, so a list of ways in it cannot be recalled.
            self.reader = reader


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
