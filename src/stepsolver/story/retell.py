"""Tells a solve again in the order that a person would.

The priority loop takes every easy removal as soon as it can, so a clue is visited many times, a
candidate at a time. Here nothing is done until a placement needs it. By then the clue's technique
often gets further in one step, and the steps that led up to the old one are not needed at all.
"""

from dataclasses import replace

from stepsolver.engine.solver import Solver
from stepsolver.engine.step import Level, Step
from stepsolver.engine.trace import Trace
from stepsolver.story.eager import eager_techniques
from stepsolver.story.revisit import found_again, is_reached


def retell(trace: Trace, first_digit: bool = False) -> Trace:
    """Reaches all that a trimmed trace does, or with `first_digit` just any one placement.

    A digit is written in as soon as it shows.
    """
    teller = _Teller(trace, first_digit)
    goals = [at for at, step in enumerate(trace.steps) if step.placed]
    while not teller.finished and (goals := [at for at in goals if not teller.holds(at)]):
        teller.reach(min(goals, key=teller.distance))
    for at in range(0 if first_digit else len(trace.steps)):
        if any(trace.model.variables[v].structure for v in trace.steps[at].changed):
            teller.reach(at)
    teller.solver.state.budget.spent = trace.state.budget.spent
    return teller.solver.trace()


class _Teller:
    def __init__(self, old: Trace, first_digit: bool) -> None:
        self.old = old
        self.first_digit = first_digit
        self.solver = Solver(old.model, eager_techniques(old.model), old.state.budget.limit)
        self.solver.state.caches = old.state.caches
        self.done = 1
        """The old steps whose conclusions are known to hold, as a mask."""
        self.closures: list[int] = []
        """By old step, the mask of all the steps that it rests on."""
        for at in range(len(old.steps)):
            closure = 1 << at
            for used in old.uses(at):
                closure |= self.closures[used]
            self.closures.append(closure)
        self._take(old.steps[0])

    @property
    def finished(self) -> bool:
        steps = self.solver.steps
        placed = self.first_digit and len(steps) > 1 and bool(steps[-1].placed)
        return placed or self.solver.state.broken

    def distance(self, at: int) -> int:
        return (self.closures[at] & ~self.done).bit_count()

    def holds(self, at: int) -> bool:
        if not self.done >> at & 1 and is_reached(self.old.steps[at], self.solver.state):
            self.done |= 1 << at
        return bool(self.done >> at & 1)

    def reach(self, goal: int) -> None:
        """Bring about an old step's conclusion, with as little of its support as will do."""
        wanted = [goal]
        while wanted and not self.finished:
            if any(self.holds(at) for at in wanted):
                del wanted[next(i for i, at in enumerate(wanted) if self.holds(at)) :]
            elif not self._find_again(self.old.steps[wanted[-1]]):
                if missing := self._missing(wanted[-1]):
                    wanted.append(max(missing, key=self.distance))
                else:
                    self._take(replace(self.old.steps[wanted[-1]], covered=(), moved=True))

    def _missing(self, at: int) -> list[int]:
        """The old steps behind the part of this one's evidence that does not hold yet."""
        old, state = self.old, self.solver.state
        evidence = old.steps[at].evidence(old.model)
        found = {old.origin(c, at) for c in evidence.constraints if c not in state.facts}
        lacking = {v: absent & state.masks[v] for v, absent in evidence.absent.items()}
        found.update(position for position, _, _ in old.losses(lacking, at))
        return sorted(position for position in found if position is not None)

    def _find_again(self, old: Step) -> bool:
        steps = found_again(old, self.solver.state)
        for step in steps:
            self._take(step, then_eager=step is steps[-1])
        return bool(steps)

    def _take(self, step: Step, then_eager: bool = True) -> None:
        if not self.finished:
            self.solver.take(step)
        while then_eager and not self.finished and (single := self.solver.find(Level.BASIC)):
            self.solver.take(single)
