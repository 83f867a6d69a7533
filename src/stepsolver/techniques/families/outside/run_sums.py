"""Which digits the runs of a run sum can be made of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from stepsolver.constraints import AllDifferent, Model
from stepsolver.constraints.bits import bits, is_single, mask_of, span, union
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.families.outside_sums import Runs
from stepsolver.rules.marks import MARKED, PLAIN
from stepsolver.statements import Argument
from stepsolver.statements.hidden import MarkedDigits
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.premises import fewest_premises
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES

_MOST_SETS = 200


def _unions_of_runs(digits: int, total: int) -> Iterator[int]:
    """The sets with this total in which each digit has a consecutive one beside it."""
    if not total:
        yield 0
    if total <= 0 or total > sum(bits(digits)):
        return
    for low in bits(digits):
        high = low + 1
        while digits >> high & 1:
            run, above = span(low, high), digits & -4 << high
            yield from (run | rest for rest in _unions_of_runs(above, total - sum(bits(run))))
            high += 1


@dataclass(slots=True)
class RunDigits(Reason):
    """The cells of the line all differ, so its runs use one of a few sets of digits."""

    runs: Runs
    group: AllDifferent
    sets: tuple[int, ...]

    def left(self, masks: Sequence[int]) -> list[int]:
        known = [(masks[v], masks[mark]) for v, mark in self.runs.cells if is_single(masks[mark])]
        return [s for s in self.sets if all(own & (s if m == MARKED else ~s) for own, m in known)]

    def allowed(self, masks: Sequence[int]) -> dict[int, int]:
        """Empty if the sets are too many to list."""
        sets, allowed = self.left(masks), {}
        inside, outside = union(sets), union(~digits for digits in sets)
        for v, mark in self.runs.cells if len(sets) <= MOST_CASES else ():
            allowed[mark] = MARKED * bool(masks[v] & inside) | PLAIN * bool(masks[v] & outside)
            allowed[v] = {MARKED: inside, PLAIN: outside}.get(masks[mark], -1)
        return allowed

    def evidence(self, step: Step, model: Model) -> Evidence:
        def follows(masks: list[int]) -> bool:
            allowed = self.allowed(masks)
            return not any(allowed.get(v, -1) & gone for v, gone in step.removed)

        evidence = fewest_premises(step, model, self.runs.variables, follows)
        return evidence.cite(*self.runs.clue.constraints, self.group)

    def argue(self, step: Step, say: Argument) -> None:
        runs, masks = self.runs, say.masks
        say.rule(*runs.clue.constraints, self.group, record=runs)
        say.premises()
        say.so(MarkedDigits.of(runs.cells, MARKED, self.left(masks)))
        say.conclude(allowed=self.allowed(masks))


@per_solve
def _reason(state: State, runs: Runs) -> RunDigits | None:
    members = mask_of(v for v, _ in runs.cells)
    sets = tuple(islice(_unions_of_runs(state.model.symbols, runs.total), _MOST_SETS))
    group = state.model.group_around(members)
    is_usable = members.bit_count() == len(runs.cells) and len(sets) < _MOST_SETS
    return RunDigits(runs, group, sets) if group and is_usable else None


@technique(
    "run-digits",
    "Digits of the runs",
    Level.MEDIUM,
    13,
    "A run sum is made of runs of two or more consecutive digits, and few of those give its total.",
    on=Runs,
)
def run_digits(state: State, runs: Runs) -> Step | None:
    reason, masks = _reason(state, runs), state.masks
    state.budget.spent += 5
    allowed = reason.allowed(masks) if reason else {}
    removed = [(v, masks[v] & ~mask) for v, mask in allowed.items() if masks[v] & ~mask]
    emptied = [each for each in removed if is_single(masks[each[0]])][:1]
    return Step(reason, tuple(emptied or removed)) if reason and removed else None
