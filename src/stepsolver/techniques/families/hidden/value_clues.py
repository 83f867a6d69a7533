"""Bounds and combinations for a clue that reads values."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace

from stepsolver.constraints import FINDING, Count, Model, Relation
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.constraints.builder import MOST_READ_TOGETHER
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.marks import MARKED, PLAIN
from stepsolver.statements import Among, Argument
from stepsolver.statements.values import ValueBound, ValueWays
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.families.hidden.readings import Filling, Reading
from stepsolver.techniques.families.hidden.values import (
    ValueClue,
    has_values,
    value_clues,
    valued_cells,
)
from stepsolver.techniques.geometry import remembered
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES

_VERY_FEW = 3


def denying(step: Step, masks: Sequence[int]) -> list[int]:
    """The candidates, kept to what a step denies: one variable's lost codes, or no mark at all."""
    denied = list(masks)
    for v, gone in step.removed:
        denied[v] = gone
    for v in (v for fact in step.facts for v in fact.variables):
        denied[v] &= PLAIN
    return denied


@dataclass(slots=True)
class OutOfReach(Reason):
    """Were the conclusion false, the least total would be `too_high`, or the greatest too low."""

    reading: Reading
    too_high: bool

    @property
    def ends(self) -> tuple[int | None, int | None]:
        low, high = self.reading.ends
        return (None, high) if self.too_high else (low, None)

    def evidence(self, step: Step, model: Model) -> Evidence:
        def follows(reading: Reading, masks: Sequence[int]) -> bool:
            options = reading.options(denying(step, masks))
            return next(reading.fillings(options, *self.ends), None) is None

        return self.reading.least_evidence(step, follows)

    def argue(self, step: Step, say: Argument) -> None:
        reading = self.reading.citing(say)
        best = reading.extreme(reading.options(denying(step, say.masks)), self.too_high)
        denials = [Among((v,), gone) for v, gone in step.removed]
        denials += [Among(fact.variables, PLAIN) for fact in step.facts]
        with say.suppose(denials[0]) if denials else nullcontext():
            if best and not isinstance(reading.clue, Relation):
                slots, total = reading.slots(), reading.total(best)
                low, high = (total, None) if self.too_high else (None, total)
                bound = replace(reading.clue, clue=FINDING, low=low, high=high)
                nearest = reading.way(best, slots)
                say.so(ValueBound(*reading.subject(slots), nearest, self.too_high, bound))
            say.impossible()
        say.conclude()


@dataclass(slots=True)
class FewWays(Reason):
    """None of the ways that are left has what the step denies. With `in_order`, that shows only
    when they are listed cell by cell."""

    reading: Reading
    in_order: bool

    def listed(self, step: Step, reading: Reading, masks: Sequence[int]) -> list[Filling] | None:
        """A filling for each case, if the step follows from few enough."""
        fillings = reading.few_fillings(reading.options(masks))
        if fillings is None or step.broken:
            return [] if fillings == [] else None
        if self.in_order:
            lost = dict(step.removed)
            rows = (pair for each in fillings for pair in zip(reading.cells, each, strict=True))
            taken = (pair for cell, row in rows for pair in zip(cell[:3], row, strict=True))
            denied = any(lost.get(v, 0) >> code & 1 for v, code in taken)
            return None if denied or len(fillings) > MOST_CASES else fillings
        slots = reading.slots()
        ways = {reading.way(filling, slots): filling for filling in fillings}
        if step.facts:
            plain = any(not any(mark for _, mark, _ in filling) for filling in ways.values())
            return None if plain else list(ways.values())
        for v, gone in step.removed:
            left = [gone if w == v else mask for w, mask in enumerate(masks)]
            at = next(at for at, cell in enumerate(reading.cells) if v in cell[:3])
            slot = next(slot for slot, members in enumerate(slots) if at in members)
            used = {None, *(code for way in ways for code in way[slot])}
            if any(reading.code(at, row) in used for row in reading.cells[at].rows(left)):
                return None
        return list(ways.values())

    def evidence(self, step: Step, model: Model) -> Evidence:
        most = max(len(self.listed(step, self.reading, step.before) or ()), 4)

        def follows(reading: Reading, masks: Sequence[int]) -> bool:
            listed = self.listed(step, reading, masks)
            return listed is not None and len(listed) <= most

        return self.reading.least_evidence(step, follows)

    def argue(self, step: Step, say: Argument) -> None:
        reading = self.reading.citing(say)
        slots, fillings = reading.slots(self.in_order), self.listed(step, reading, say.masks) or ()
        say.so(ValueWays(*reading.subject(slots), tuple(reading.way(f, slots) for f in fillings)))
        say.conclude()


@per_solve
def _reading(state: State, clue: ValueClue) -> Reading | None:
    """None for a clue with too many cells to read together."""
    return Reading(state.model, clue) if 1 < len(clue.variables) <= MOST_READ_TOGETHER else None


def _shared_values(model: Model) -> set[int]:
    readers = Counter(v for each in model.constraints for v in set(each.variables))
    return {v for v in model.derived(valued_cells) if readers[v] > 2}


def _unsupported(
    reading: Reading, masks: Sequence[int], fillings: Iterable[Filling]
) -> list[tuple[int, int]]:
    """The marks, the digits, and the values that other clues read too, that no filling has."""
    shared = reading.model.derived(_shared_values)
    columns = list(zip(*fillings, strict=True)) or [()] * len(reading.cells)
    lost = (
        (v, masks[v] & ~mask_of(row[part] for row in column))
        for part in (1, 0, 2)
        for cell, column in zip(reading.cells, columns, strict=True)
        if (v := cell.table.variables[part]) != cell.value or v in shared
    )
    return [(v, gone) for v, gone in lost if gone]


def _some_marked(state: State, reading: Reading) -> Count | None:
    """The finding that one of the undecided cells is marked, if that would be news."""
    model, masks = state.model, state.masks
    marks = tuple(cell.mark for cell in reading.cells if masks[cell.mark] != PLAIN)
    is_open = len(marks) > 1 and all(masks[v] != MARKED for v in marks)
    if not is_open or model.variables[marks[0]].role != "modifier":
        return None
    known = (f for f in state.facts if isinstance(f, Count) and f.low and f.masks[0] == MARKED)
    if any(all(v in marks or masks[v] == PLAIN for v in fact.variables) for fact in known):
        return None
    return Count(FINDING, marks, (MARKED,) * len(marks), 1, len(marks))


def _readings(state: State, search: object, changed: int) -> Iterator[Reading]:
    """Those that have changed. One that the caller passes over is not offered again as it is."""
    barren = remembered(state, search)
    for clue in value_clues(state, changed):
        if reading := _reading(state, clue):
            position = clue, tuple([state.masks[v] for v in reading.variables])
            if position not in barren:
                yield reading
                barren.add(position)


@technique(
    "value-bounds",
    "Least and greatest values",
    Level.MEDIUM,
    11,
    "A total limits which of its cells can be doubled or the like, and may need one that is.",
    when=has_values,
)
def value_bounds(state: State, changed: int) -> Step | None:
    for reading in _readings(state, value_bounds, changed):
        for too_high in (side for side in (True, False) if reading.ends[side] is not None):
            if step := _bounded(state, OutOfReach(reading, too_high)):
                return step
    return None


def _bounded(state: State, reason: OutOfReach) -> Step | None:
    reading, masks = reason.reading, state.masks

    def witness(step: Step) -> Filling | None:
        options = reading.options(denying(step, masks))
        return next(reading.fillings(options, *reason.ends, state.budget), None)

    if (first := witness(Step(reason))) is None:
        return Step(reason, broken=True)
    if (fact := _some_marked(state, reading)) and not witness(step := Step(reason, facts=(fact,))):
        return step
    found = [first]
    while doubted := _unsupported(reading, masks, found):
        if (filling := witness(step := Step(reason, (doubted[0],)))) is None:
            return step
        found.append(filling)
    return None


_COMBINATIONS = "value-combinations", "Combinations of values", Level.MEDIUM
_FEW_CHOICES = "Few choices of digits, doubled or not, meet a clue that reads values."


@technique(*_COMBINATIONS, 10, _FEW_CHOICES, when=has_values)
def very_few_combinations(state: State, changed: int) -> Step | None:
    """One short list says more, and in fewer words, than a bound for each cell."""
    return _combined(state, changed, _VERY_FEW)


@technique(*_COMBINATIONS, 15, _FEW_CHOICES, when=has_values)
def value_combinations(state: State, changed: int) -> Step | None:
    return _combined(state, changed, MOST_CASES)


def _combined(state: State, changed: int, most: int) -> Step | None:
    masks = state.masks
    for reading in _readings(state, (_combined, most), changed):
        fillings = reading.few_fillings(reading.options(masks), state.budget, most)
        if fillings is None:
            continue
        unordered, ordered = FewWays(reading, False), FewWays(reading, True)
        if not fillings:
            if sum(len(rows) > 1 for rows in reading.options(masks)) <= 2:
                return Step(unordered, broken=True)
            continue
        lost = _unsupported(reading, masks, fillings)
        seen = tuple(each for each in lost if state.model.variables[each[0]].role != "value")
        steps = [Step(reason, seen) for reason in (unordered, ordered) if seen]
        if (fact := _some_marked(state, reading)) and all(any(r[1] for r in f) for f in fillings):
            steps.append(Step(unordered, facts=(fact,)))
        steps += [Step(reason, (each,)) for reason in (unordered, ordered) for each in lost]
        steps += [Step(unordered, ((v, 1 << code),)) for v, gone in lost for code in bits(gone)]
        for step in steps:
            assert isinstance(step.reason, FewWays)
            if step.reason.listed(step, reading, masks) is not None:
                return step
    return None
