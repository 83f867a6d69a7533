"""Which digits the runs of a run sum can be made of."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from stepsolver.constraints import AllDifferent, Clue, Model, Table
from stepsolver.constraints.bits import bits, is_single, mask_of, span
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.families.outside_sums import RunSum
from stepsolver.techniques.families.hidden.values import MARKED, PLAIN
from stepsolver.techniques.premises import fewest_premises
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES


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

    clue: Clue
    group: AllDifferent
    sets: tuple[int, ...]
    cells: tuple[tuple[int, int], ...]
    """Each cell's digit, and whether it is in a run."""

    def left(self, masks: Sequence[int]) -> list[int]:
        return [
            digits
            for digits in self.sets
            if all(masks[v] & digits for v, mark in self.cells if masks[mark] == MARKED)
            and all(masks[v] & ~digits for v, mark in self.cells if masks[mark] == PLAIN)
        ]

    def allowed(self, masks: Sequence[int]) -> dict[int, int] | None:
        """None if the sets are too many to list."""
        if len(sets := self.left(masks)) > MOST_CASES:
            return None
        inside = outside = 0
        for digits in sets:
            inside, outside = inside | digits, outside | ~digits
        allowed = {}
        for v, mark in self.cells:
            allowed[mark] = MARKED * bool(masks[v] & inside) | PLAIN * bool(masks[v] & outside)
            allowed[v] = {MARKED: inside, PLAIN: outside}.get(masks[mark], -1)
        return allowed

    def evidence(self, step: Step, model: Model) -> Evidence:
        def follows(masks: list[int]) -> bool:
            allowed = self.allowed(masks)
            return allowed is not None and not any(allowed[v] & gone for v, gone in step.removed)

        variables = (v for pair in self.cells for v in pair)
        evidence = fewest_premises(step, model, variables, follows)
        return evidence.cite(*self.clue.constraints, self.group)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (v for v, _ in self.cells)


_MOST_SETS = 200


def _lines(model: Model) -> dict[Clue, RunDigits]:
    found = {}
    for clue in model.clues:
        if isinstance(rule := clue.rule, RunSum) and not rule.sum % 1:
            ties = [c for c in clue.constraints if isinstance(c, Table) and c.op == "value"]
            cells = tuple((tie.variables[0], tie.variables[1]) for tie in ties)
            members = mask_of(v for v, _ in cells)
            group = model.group_around(members)
            if group and members.bit_count() == len(cells):
                sets = tuple(islice(_unions_of_runs(model.symbols, int(rule.sum)), _MOST_SETS))
                if len(sets) < _MOST_SETS:
                    found[clue] = RunDigits(clue, group, sets, cells)
    return found


@technique(
    "run-digits",
    "Digits of the runs",
    Level.MEDIUM,
    13,
    "A run sum is made of runs of two or more consecutive digits, and few of those give its total.",
    on="run-sum",
)
def run_digits(state: State, clue: Clue) -> Step | None:
    line, masks = state.model.derived(_lines).get(clue), state.masks
    state.budget.spent += 5
    if line is None or (allowed := line.allowed(masks)) is None:
        return None
    removed = [(v, masks[v] & ~mask) for v, mask in allowed.items() if masks[v] & ~mask]
    emptied = [each for each in removed if is_single(masks[each[0]])][:1]
    return Step(line, tuple(emptied or removed)) if removed else None
