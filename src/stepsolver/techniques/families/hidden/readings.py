"""A clue that reads values, taken with the digits and marks that could give them."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from stepsolver.constraints import Clue, Constraint, Count, Model, Relation, Sum, Table, WeightedSum
from stepsolver.constraints.bits import bits
from stepsolver.engine import Evidence, Step
from stepsolver.engine.state import Budget
from stepsolver.rules.marks import MARKED
from stepsolver.statements import Argument, Way
from stepsolver.techniques.families.hidden.marks import groups_of
from stepsolver.techniques.families.hidden.values import cells_read_by, weights_of
from stepsolver.techniques.premises import fewest_premises
from stepsolver.techniques.sizes import MOST_CASES

Row = tuple[int, ...]
"""One cell's digit, mark and value."""
Filling = tuple[Row, ...]
Options = list[list[Row]]


class Exclusion(NamedTuple):
    """In each pair of positions the digits differ; or with `marks`, at most one is marked."""

    constraint: Constraint
    pairs: frozenset[tuple[int, int]]
    marks: bool


class Reading:
    """A sum or a relation on values. Its fillings respect the `exclusions`."""

    def __init__(
        self,
        model: Model,
        clue: Sum | WeightedSum | Relation,
        exclusions: list[Exclusion] | None = None,
    ) -> None:
        self.model, self.clue = model, clue
        self.cells = cells_read_by(model, clue)
        self.exclusions = self._exclusions() if exclusions is None else exclusions
        self.variables = [v for cell in self.cells for v in (cell.value, cell.digit, cell.mark)]
        if isinstance(clue, Relation):
            self.weights = [dict.fromkeys(bits(model.domains[v]), 0) for v in clue.variables]
        else:
            self.weights = weights_of(clue, model)
        self._apart = {pair for each in self.exclusions if not each.marks for pair in each.pairs}
        self._rivals = {pair for each in self.exclusions if each.marks for pair in each.pairs}

    def _exclusions(self) -> list[Exclusion]:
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
                found.append(Exclusion(each, held, marks))
        return sorted(found, key=lambda exclusion: len(exclusion.pairs))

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

    def slots(self, in_order: bool = False) -> list[list[int]]:
        """Positions by role, or else one by one."""
        roles = range(len(self.cells)) if in_order else self.roles
        return [
            [at for at, own in enumerate(roles) if own == role] for role in dict.fromkeys(roles)
        ]

    def way(self, filling: Filling, slots: list[list[int]]) -> Way:
        codes = [self.code(at, row) for at, row in enumerate(filling)]
        return tuple(tuple(sorted(c for at in s if (c := codes[at]) is not None)) for s in slots)

    def code(self, at: int, row: Row) -> int | None:
        """As `OnValues` has it. None for a neutral cell, which adds nothing whatever its digit."""
        neutral = not row[1] and self.model.variables[self.cells[at].mark].role != "modifier"
        return None if neutral else 2 * row[0] + row[1]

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
        found, ways, slots = [], set(), self.slots()
        for filling in self.fillings(options, *self.ends, budget):
            found.append(filling)
            ways.add(self.way(filling, slots))
            if len(ways) > most:
                return None
        return found

    def citing(self, say: Argument) -> "Reading":
        """States the rules and the premises, and returns the reading that they allow."""
        cited = [each for each in self.exclusions if each.constraint in say.evidence.constraints]
        quotas = {group.rule: group.record for group in self.model.derived(groups_of)}
        say.rule(*(cell.table for cell in self.cells), silent=True)
        say.rule(self.clue, silent=self._is_whole)
        if groups := [each.constraint for each in cited if not each.marks]:
            say.rule(*groups, silent=all(group.clue is self.clue.clue for group in groups))
        for count in (each.constraint for each in cited if isinstance(each.constraint, Count)):
            say.rule(count, record=quotas.get(count))
        say.premises()
        return Reading(self.model, self.clue, cited)

    @property
    def _is_whole(self) -> bool:
        return len(self.clue.clue.cells) == len(self.cells)

    def subject(
        self, slots: list[list[int]]
    ) -> tuple[tuple[int, ...], tuple[tuple[Table, ...], ...], tuple[int, ...], Clue | None]:
        """The fields of `OnValues`. The clue's name will do unless the cells' order matters."""
        tables = tuple(tuple(self.cells[at].table for at in slot) for slot in slots)
        scale, factors = self.clue.scale if isinstance(self.clue, WeightedSum) else 1, []
        for at, *_ in slots:
            number = self.model.variables[self.cells[at].value].number
            code = max(self.weights[at], key=lambda code: number(code) != 0)
            factors.append(int(Fraction(self.weights[at][code], scale) / number(code)))
        is_named = self._is_whole and slots == self.slots() and (any(factors) or not slots[1:])
        return tuple(self.variables), tables, tuple(factors), self.clue.clue if is_named else None

    def least_evidence(
        self, step: Step, follows: Callable[["Reading", Sequence[int]], bool]
    ) -> Evidence:
        reading = self
        for exclusion in self.exclusions:
            fewer = Reading(
                self.model, self.clue, [f for f in reading.exclusions if f is not exclusion]
            )
            if follows(fewer, step.before):
                reading = fewer
        evidence = fewest_premises(
            step, self.model, self.variables, lambda masks: follows(reading, masks)
        )
        exclusions = (exclusion.constraint for exclusion in reading.exclusions)
        return evidence.cite(self.clue, *(cell.table for cell in self.cells), *exclusions)
