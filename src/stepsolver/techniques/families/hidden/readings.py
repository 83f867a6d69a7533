"""A clue that reads values, taken with the digits and marks that could give them."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import combinations

from stepsolver.constraints import Clue, Constraint, Count, Model, Relation, Table, WeightedSum
from stepsolver.constraints.bits import bits
from stepsolver.engine import Evidence, Step
from stepsolver.engine.state import Budget
from stepsolver.rules.families.modifiers import Quota
from stepsolver.rules.marks import MARKED
from stepsolver.statements import Argument, Way
from stepsolver.techniques.families.hidden.values import ValueClue, cells_read_by, weights_of
from stepsolver.techniques.premises import fewest_premises
from stepsolver.techniques.sizes import MOST_CASES

Row = tuple[int, ...]
"""One cell's digit, mark and value."""
Filling = tuple[Row, ...]
Options = list[list[Row]]
Exclusions = dict[Constraint, frozenset[tuple[int, int]]]
"""Pairs of positions. In those of a count at most one is marked; in the rest the digits differ."""


class Reading:
    """A sum or a relation on values. Its fillings respect the `exclusions`."""

    def __init__(self, model: Model, clue: ValueClue, exclusions: Exclusions | None = None) -> None:
        self.model, self.clue = model, clue
        self.cells = cells_read_by(model, clue)
        self.exclusions = self._exclusions() if exclusions is None else exclusions
        self.variables = [v for cell in self.cells for v in (cell.value, cell.digit, cell.mark)]
        if isinstance(clue, Relation):
            self.weights = [dict.fromkeys(bits(model.domains[v]), 0) for v in clue.variables]
        else:
            self.weights = weights_of(clue, model)
        self._apart, self._rivals = set[tuple[int, int]](), set[tuple[int, int]]()
        for each, pairs in self.exclusions.items():
            (self._rivals if isinstance(each, Count) else self._apart).update(pairs)

    def _exclusions(self) -> Exclusions:
        model, cells = self.model, self.cells
        # A line may visit a cell twice, and that cell does not differ from itself.
        places = combinations(range(len(cells)), 2)
        pairs = [(i, j) for i, j in places if cells[i].digit != cells[j].digit]
        found, digits = {}, [(cells[i].digit, cells[j].digit) for i, j in pairs]
        seeing = (model.why_sees(v, w) for v, w in digits if model.peers[v] >> w & 1)
        limits = (c for c in model.constraints if isinstance(c, Count) and c.high == 1)
        for each in dict.fromkeys((*seeing, *(c for c in limits if set(c.masks) == {MARKED}))):
            marks = isinstance(each, Count)
            inside = [(cell.mark if marks else cell.digit) in each.variables for cell in cells]
            if held := frozenset((i, j) for i, j in pairs if inside[i] and inside[j]):
                found[each] = held
        return dict(sorted(found.items(), key=lambda entry: len(entry[1])))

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
        clue, chosen = self.clue, dict[int, Row]()

        def extend(depth: int, total: int) -> Iterator[Filling]:
            if depth == len(order):
                if not isinstance(clue, Relation) or clue.forward[chosen[0][2]] >> chosen[1][2] & 1:
                    yield tuple([chosen[at] for at in range(depth)])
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

    def extreme(self, options: Options, least: bool) -> Filling | None:
        """The filling with the least or the greatest total, whatever the clue asks."""
        best, better = None, self.fillings(options, None, None)
        while filling := next(better, None):
            best, total = filling, self.total(filling)
            better = self.fillings(options, *((None, total - 1) if least else (total + 1, None)))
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
        cited = {c: pairs for c, pairs in self.exclusions.items() if c in say.evidence.constraints}
        quotas = {quota.count: quota for quota in self.model.records(Quota)}
        say.rule(*(cell.table for cell in self.cells), silent=True)
        say.rule(self.clue, silent=self._is_whole)
        if groups := [each for each in cited if not isinstance(each, Count)]:
            say.rule(*groups, silent=all(group.clue is self.clue.clue for group in groups))
        for count in (each for each in cited if isinstance(each, Count)):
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
            rest = {c: pairs for c, pairs in reading.exclusions.items() if c is not exclusion}
            if follows(fewer := Reading(self.model, self.clue, rest), step.before):
                reading = fewer
        evidence = fewest_premises(step, self.model, self.variables, partial(follows, reading))
        return evidence.cite(self.clue, *(cell.table for cell in self.cells), *reading.exclusions)
