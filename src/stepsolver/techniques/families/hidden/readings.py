"""A clue that reads values, taken with the digits and marks that could give them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from stepsolver.constraints import Constraint, Count, Model, Relation, Sum, WeightedSum
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.constraints.builder import MOST_READ_TOGETHER
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.engine.state import Budget
from stepsolver.techniques.facts import FINDING
from stepsolver.techniques.families.hidden.values import (
    MARKED,
    PLAIN,
    cells_read_by,
    has_values,
    value_clues,
    valued_cells,
    weights_of,
)
from stepsolver.techniques.premises import fewest_premises
from stepsolver.techniques.registry import technique

MOST_CASES = 12
_VERY_FEW = 3

Row = tuple[int, ...]
"""One cell's digit, mark and value."""
Filling = tuple[Row, ...]
Options = list[list[Row]]
Way = tuple[tuple[int, int, int], ...]
"""A filling without its order: the role, mark and digit of each cell that counts for something."""


class Fence(NamedTuple):
    """In each pair of positions the digits differ; or with `marks`, at most one is marked."""

    constraint: Constraint
    pairs: frozenset[tuple[int, int]]
    marks: bool


class Reading:
    """A sum or a relation on values. Its fillings respect the `fences`."""

    def __init__(
        self, model: Model, clue: Sum | WeightedSum | Relation, fences: list[Fence] | None = None
    ) -> None:
        self.model, self.clue = model, clue
        self.cells = cells_read_by(model, clue)
        self.fences = self._fences() if fences is None else fences
        self.variables = [v for cell in self.cells for v in (cell.value, cell.digit, cell.mark)]
        if isinstance(clue, Relation):
            self.weights = [dict.fromkeys(bits(model.domains[v]), 0) for v in clue.variables]
        else:
            self.weights = weights_of(clue, model)
        self._apart, self._rivals = (
            {pair for fence in self.fences if fence.marks == marks for pair in fence.pairs}
            for marks in (False, True)
        )

    def _fences(self) -> list[Fence]:
        model, cells = self.model, self.cells
        # A line may visit a cell twice, and that cell does not differ from itself.
        places = combinations(range(len(cells)), 2)
        pairs = [(i, j) for i, j in places if cells[i].digit != cells[j].digit]
        found = []
        seeing = (
            model.why_sees(cells[i].digit, cells[j].digit)
            for i, j in pairs
            if model.peers[cells[i].digit] >> cells[j].digit & 1
        )
        limits = (c for c in model.constraints if isinstance(c, Count) and c.high == 1)
        for each in dict.fromkeys((*seeing, *(c for c in limits if set(c.masks) == {MARKED}))):
            marks = isinstance(each, Count)
            inside = [(cell.mark if marks else cell.digit) in each.variables for cell in cells]
            if held := frozenset((i, j) for i, j in pairs if inside[i] and inside[j]):
                found.append(Fence(each, held, marks))
        return sorted(found, key=lambda fence: len(fence.pairs))

    @cached_property
    def roles(self) -> list[int]:
        """Cells of one role can trade places, as those of a cage can."""
        if isinstance(self.clue, Relation):
            return [0, int(self.clue.forward != self.clue.backward)]
        return [self.weights.index(weights) for weights in self.weights]

    @property
    def ends(self) -> tuple[int | None, int | None]:
        return (None, None) if isinstance(self.clue, Relation) else (self.clue.low, self.clue.high)

    def options(self, masks: Sequence[int]) -> Options:
        return [cell.rows(masks) for cell in self.cells]

    def total(self, filling: Filling) -> int:
        return sum(weights[row[2]] for weights, row in zip(self.weights, filling, strict=True))

    def way(self, filling: Filling) -> Way:
        tokens = (self.token(at, row) for at, row in enumerate(filling))
        return tuple(sorted(token for token in tokens if token is not None))

    def token(self, at: int, row: Row) -> tuple[int, int, int] | None:
        """None for a neutral cell, which adds nothing whatever its digit."""
        neutral = not row[1] and self.model.variables[self.cells[at].mark].role != "modifier"
        return None if neutral else (self.roles[at], row[1], row[0])

    def fillings(
        self, options: Options, low: int | None, high: int | None, budget: Budget | None = None
    ) -> Iterator[Filling]:
        """Those with a total between the two, cheapest first where it has no lower limit."""
        if not all(options):
            return
        order = sorted(range(len(options)), key=lambda at: len(options[at]))
        weighed = [
            sorted(((self.weights[at][row[2]], row) for row in options[at]), reverse=high is None)
            for at in order
        ]
        least = [sum(min(each)[0] for each in weighed[at:]) for at in range(1, len(order) + 1)]
        most = [sum(max(each)[0] for each in weighed[at:]) for at in range(1, len(order) + 1)]
        chosen: dict[int, Row] = {}

        def extend(depth: int, total: int) -> Iterator[Filling]:
            if depth == len(order):
                filling = tuple([chosen[at] for at in range(depth)])
                if self._related(filling):
                    yield filling
                return
            if budget is not None:
                budget.spent += 1
            at, earlier = order[depth], order[:depth]
            pairs = [((min(at, i), max(at, i)), chosen[i]) for i in earlier]
            taken = [row[0] for pair, row in pairs if pair in self._apart]
            plain = any(row[1] for pair, row in pairs if pair in self._rivals)
            for weight, row in weighed[depth]:
                if row[0] in taken or (plain and row[1]):
                    continue
                if high is not None and total + weight + least[depth] > high:
                    break
                if low is None or total + weight + most[depth] >= low:
                    chosen[at] = row
                    yield from extend(depth + 1, total + weight)

        yield from extend(0, 0)

    def _related(self, filling: Filling) -> bool:
        if not isinstance(self.clue, Relation):
            return True
        return bool(self.clue.forward[filling[0][2]] >> filling[1][2] & 1)

    def extreme(self, options: Options, least: bool) -> Filling | None:
        """The filling with the least or the greatest total, whatever the clue asks."""
        best = next(self.fillings(options, None, None), None)
        while best is not None:
            total = self.total(best)
            ends = (None, total - 1) if least else (total + 1, None)
            if (better := next(self.fillings(options, *ends), None)) is None:
                break
            best = better
        return best

    def few_fillings(
        self, options: Options, budget: Budget | None = None, most: int = MOST_CASES
    ) -> list[Filling] | None:
        """All that meet the clue, if they come to few enough ways to list."""
        found, ways = [], set()
        for filling in self.fillings(options, *self.ends, budget):
            found.append(filling)
            ways.add(self.way(filling))
            if len(ways) > most:
                return None
        return found

    def citing(self, evidence: Evidence) -> "Reading":
        cited = [fence for fence in self.fences if fence.constraint in evidence.constraints]
        return Reading(self.model, self.clue, cited)

    def least_evidence(
        self, step: Step, follows: Callable[["Reading", Sequence[int]], bool]
    ) -> Evidence:
        reading = self
        for fence in self.fences:
            fewer = Reading(self.model, self.clue, [f for f in reading.fences if f is not fence])
            if follows(fewer, step.before):
                reading = fewer
        evidence = fewest_premises(
            step, self.model, self.variables, lambda masks: follows(reading, masks)
        )
        fences = (fence.constraint for fence in reading.fences)
        return evidence.cite(self.clue, *(cell.table for cell in self.cells), *fences)


def denying(step: Step, masks: Sequence[int]) -> list[int]:
    """The candidates, kept to what a step denies: one variable's lost codes, or no mark at all."""
    denied = list(masks)
    for v, gone in step.removed:
        denied[v] = gone
    for v in (v for fact in step.facts for v in fact.variables):
        denied[v] &= PLAIN
    return denied


@dataclass(slots=True)
class _OnValues(Reason):
    reading: Reading

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (cell.digit for cell in self.reading.cells)


@dataclass(slots=True)
class OutOfReach(_OnValues):
    """Were the conclusion false, the least total would be `too_high`, or the greatest too low."""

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


@dataclass(slots=True)
class FewWays(_OnValues):
    """None of the ways that are left has what the step denies. With `in_order`, that shows only
    when they are listed cell by cell."""

    in_order: bool

    def listed(self, step: Step, reading: Reading, masks: Sequence[int]) -> list[Filling] | None:
        """A filling for each case, if the step follows from few enough."""
        fillings = reading.few_fillings(reading.options(masks))
        if fillings is None:
            return None
        if step.broken:
            return None if fillings else []
        if self.in_order:
            lost = dict(step.removed)
            taken = (
                zip(c.table.variables, r, strict=True)
                for f in fillings
                for c, r in zip(reading.cells, f, strict=True)
            )
            denied = any(lost.get(v, 0) >> code & 1 for pairs in taken for v, code in pairs)
            return None if denied or len(fillings) > MOST_CASES else fillings
        ways = {reading.way(filling): filling for filling in fillings}
        if step.facts:
            plain = any(not any(mark for _, mark, _ in way) for way in ways)
            return None if plain else list(ways.values())
        used = {None, *(token for way in ways for token in way)}
        for v, gone in step.removed:
            left = [gone if w == v else mask for w, mask in enumerate(masks)]
            at = next(at for at, cell in enumerate(reading.cells) if v in cell[:3])
            if any(reading.token(at, row) in used for row in reading.cells[at].rows(left)):
                return None
        return list(ways.values())

    def evidence(self, step: Step, model: Model) -> Evidence:
        most = max(len(self.listed(step, self.reading, step.before) or ()), 4)

        def follows(reading: Reading, masks: Sequence[int]) -> bool:
            listed = self.listed(step, reading, masks)
            return listed is not None and len(listed) <= most

        return self.reading.least_evidence(step, follows)


def _reading_of(state: State, clue: Sum | WeightedSum | Relation) -> Reading | None:
    key = Reading, clue
    if key not in state.memo:
        cells = cells_read_by(state.model, clue)
        usable = 1 < len(cells) <= MOST_READ_TOGETHER
        state.memo[key] = Reading(state.model, clue) if usable else None
    reading: Reading | None = state.memo[key]
    return reading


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
    if len(marks) < 2 or any(masks[v] == MARKED for v in marks):
        return None
    if model.variables[marks[0]].role != "modifier":
        return None
    known = (f for f in state.facts if isinstance(f, Count) and f.low and f.masks[0] == MARKED)
    if any(all(v in marks or masks[v] == PLAIN for v in fact.variables) for fact in known):
        return None
    return Count(FINDING, marks, (MARKED,) * len(marks), 1, len(marks))


def _position(state: State, search: object, reading: Reading) -> object:
    return search, reading, tuple([state.masks[v] for v in reading.variables])


def _readings(state: State, search: object, changed: int) -> Iterator[Reading]:
    """Those that have changed. One that the caller passes over is not offered again as it is."""
    for clue in value_clues(state, changed):
        reading = _reading_of(state, clue)
        if reading and (position := _position(state, search, reading)) not in state.memo:
            yield reading
            state.memo[position] = None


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
        for too_high in (True, False):
            if reading.ends[too_high] is not None and (
                step := _bounded(state, OutOfReach(reading, too_high))
            ):
                return step
    return None


def _bounded(state: State, reason: OutOfReach) -> Step | None:
    reading, masks = reason.reading, state.masks

    def witness(step: Step) -> Filling | None:
        options = reading.options(denying(step, masks))
        return next(reading.fillings(options, *reason.ends, state.budget), None)

    if (first := witness(Step(reason))) is None:
        return Step(reason, broken=True)
    if (fact := _some_marked(state, reading)) and not witness(Step(reason, facts=(fact,))):
        return Step(reason, facts=(fact,))
    found = [first]
    while doubted := _unsupported(reading, masks, found):
        v, gone = doubted[0]
        if (filling := witness(Step(reason, ((v, gone),)))) is None:
            return Step(reason, ((v, gone),))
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
