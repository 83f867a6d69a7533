"""A small backtracking search, with the interface of the one that runs CP-SAT."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from stepsolver.constraints import Constraint
from stepsolver.constraints.bits import is_single, lowest
from stepsolver.errors import OutOfEffortError, StepsolverError
from stepsolver.play.standalone.narrowing import Demand, Masks, Test, narrow
from stepsolver.proof.limits import Effort

INSTALL = "it takes the installed program: run `stepsolver play`"
MOST_WORK = 5_000_000
"""The work of one search counts a constraint's variables each time that it is looked at."""
_WORK_PER_EFFORT = 500_000


class Search:
    """Looks for fillings within `masks` that meet all `constraints`, and one of `ways` if given."""

    def __init__(
        self,
        constraints: Sequence[Constraint],
        masks: Mapping[int, int],
        ways: Sequence[Constraint] = (),
        effort: Effort | None = None,
        **manner: object,
    ) -> None:
        """`manner` tunes CP-SAT alone. The page sets no time limit: it ends the worker instead."""
        self._masks, self._effort, self._work = dict(masks), effort, 0
        self._failures: dict[Demand, int] = {}
        self._watchers: dict[int, list[Demand]] = defaultdict(list)
        for constraint in constraints:
            self._add(constraint)
        if ways:
            scope = tuple({v for way in ways for v in way.variables})
            self._add(Test(scope, lambda codes: any(way.accepts(codes) for way in ways)))

    def exclude(self, variables: Sequence[int], codes: Mapping[int, int]) -> None:
        """From now on, find only fillings that differ from this one on the variables."""
        self._add(Test(tuple(variables), lambda new: any(new[v] != codes[v] for v in variables)))

    def find(self) -> dict[int, int] | None:
        """A code for every variable, or None if there is no such filling."""
        untried: list[tuple[Masks, Iterable[Demand]]] = [(dict(self._masks), self._failures)]
        while untried:
            masks, unchecked = untried.pop()
            if not self._propagate(masks, unchecked):
                continue
            undecided = [v for v, mask in masks.items() if not is_single(mask)]
            if not undecided:
                return {v: lowest(mask) for v, mask in masks.items()}
            v = min(undecided, key=lambda v: masks[v].bit_count() / self._trouble(v))
            first = 1 << lowest(masks[v])
            untried += ((masks | {v: m}, self._watchers[v]) for m in (masks[v] ^ first, first))
        return None

    def _add(self, demand: Demand) -> None:
        self._failures[demand] = 1
        for v in demand.variables:
            self._watchers[v].append(demand)

    def _trouble(self, v: int) -> int:
        """Branching goes to where the failures have been."""
        return 1 + sum(map(self._failures.__getitem__, self._watchers[v]))

    def _propagate(self, masks: Masks, unchecked: Iterable[Demand]) -> bool:
        queue = dict.fromkeys(unchecked)
        while queue:
            del queue[demand := next(iter(queue))]
            self._spend(len(demand.variables))
            before = [masks[v] for v in demand.variables]
            if not narrow(demand, masks):
                self._failures[demand] += 1
                return False
            for v, mask in zip(demand.variables, before, strict=True):
                if masks[v] != mask:
                    queue.update(dict.fromkeys(self._watchers[v]))
        return True

    def _spend(self, work: int) -> None:
        self._work += work
        if self._effort is not None:
            self._effort.left -= work / _WORK_PER_EFFORT
            if self._effort.left <= 0:
                raise OutOfEffortError("the search ran out of work")
        elif self._work > MOST_WORK:
            raise StepsolverError(f"this needs a longer search than a page can run, so {INSTALL}")
