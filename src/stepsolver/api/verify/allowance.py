"""How much work advice may take."""

from dataclasses import dataclass

from stepsolver.engine import Budget, Solver
from stepsolver.proof import Effort


@dataclass(frozen=True)
class Allowance:
    """For each piece of advice. Both are counted, so that advice is the same on every machine."""

    deducing: int
    counting: float

    def budget(self) -> Budget:
        return Budget(self.deducing)

    def effort(self) -> Effort:
        return Effort(self.counting)


QUICK = Allowance(150_000, 2.0)
ALLOWANCES = {"none": None, "quick": QUICK, "full": Allowance(6_000_000, 60.0)}


def fork_on(solver: Solver, budget: Budget) -> Solver:
    """A fork whose work is charged to `budget`, and not to the solve."""
    fork = solver.fork()
    fork.state.budget = budget
    return fork
