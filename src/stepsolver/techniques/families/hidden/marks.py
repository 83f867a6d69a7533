"""Where the doubled cells can be: so many to a house, and no digit doubled twice."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import Clue, Constraint, Count, Model, Table
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.families.hidden.values import MARKED, PLAIN, has_values
from stepsolver.techniques.registry import technique


@dataclass(slots=True)
class Quota:
    count: Count
    marks: int


def _quotas(model: Model, among: Iterable[Constraint]) -> list[Quota]:
    return [
        Quota(c, mask_of(c.variables))
        for c in among
        if isinstance(c, Count) and set(c.masks) == {MARKED}
        if all(model.variables[v].role == "modifier" for v in c.variables)
    ]


def _own_quotas(model: Model) -> list[Quota]:
    return _quotas(model, model.constraints)


@dataclass(slots=True)
class MarksConfined(Reason):
    """All places for the marks that `needs` ask for lie in `limits`, which allow no more."""

    needs: tuple[Quota, ...]
    limits: tuple[Quota, ...]

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Evidence([quota.count for quota in (*self.needs, *self.limits)])
        for v in bits(_marks(self.needs) & ~_marks(self.limits)):
            evidence.lacks(v, MARKED)
        return evidence


def _marks(quotas: Iterable[Quota]) -> int:
    marks = 0
    for quota in quotas:
        marks |= quota.marks
    return marks


def _confined(state: State, size: int) -> Step | None:
    limits, masks = state.model.derived(_own_quotas), state.masks
    possible = mask_of(v for v in bits(_marks(limits)) if masks[v] & MARKED)
    undecided = mask_of(v for v in bits(possible) if masks[v] & PLAIN)
    limits = [quota for quota in limits if quota.marks & undecided]
    wanting = [
        quota
        for quota in (*_quotas(state.model, state.facts), *limits)
        if quota.count.low > 0 and quota.marks & undecided
    ]
    for needs in combinations(wanting, size):
        places = _marks(needs) & possible
        if sum((quota.marks & possible).bit_count() for quota in needs) > places.bit_count():
            continue
        state.budget.spent += 1
        for cover in _covers(limits, places, sum(quota.count.low for quota in needs), size):
            spared = _marks(cover) & undecided & ~_marks(needs)
            if spared and len(cover) == size:
                return Step(MarksConfined(needs, cover), tuple((v, MARKED) for v in bits(spared)))
    return None


def _covers(limits: list[Quota], places: int, room: int, most: int) -> Iterator[tuple[Quota, ...]]:
    if not places:
        yield ()
    elif most:
        for quota in limits:
            if quota.marks & places & -places and quota.count.high <= room:
                rest = _covers(limits, places & ~quota.marks, room - quota.count.high, most - 1)
                yield from ((quota, *others) for others in rest)


@technique(
    "confined-mark",
    "Confined doubler",
    Level.MEDIUM,
    1,
    "A house or clue that needs a doubled cell can use up the one that another house may have.",
    when=lambda model: bool(model.derived(_own_quotas)),
)
def confined_mark(state: State, changed: int) -> Step | None:
    return _confined(state, 1) if changed >> state.model.cell_count else None


@technique(
    "confined-marks",
    "Doublers across houses",
    Level.HARD,
    9,
    "Houses or clues that each need a doubled cell can use up those of as many other houses.",
    when=lambda model: bool(model.derived(_own_quotas)),
)
def confined_marks(state: State, changed: int) -> Step | None:
    if not changed >> state.model.cell_count:
        return None
    return _confined(state, 2) or _confined(state, 3)


class Distinct:
    """One rule that no digit is marked twice."""

    def __init__(self, model: Model, clue: Clue) -> None:
        bookkeeping = [c for c in clue.constraints if c.bookkeeping]
        self.clue = clue
        self.copies = {c.variables[0]: c for c in bookkeeping if isinstance(c, Table)}
        """By cell, the table whose variables are its digit, its mark and its marked digit."""
        self.once = {lowest(c.masks[0]): c for c in bookkeeping if isinstance(c, Count)}
        own = model.derived(_own_quotas)
        self.quotas = [q for q in own if q.count.clue.declaration == clue.declaration]
        self.exhausting: list[Count] = []
        """Houses with no cell in common that need as many marks as there are digits."""
        for start in range(len(self.quotas)):
            chosen, taken = list[Count](), 0
            for quota in self.quotas[start:]:
                if quota.count.low and not quota.marks & taken:
                    chosen, taken = [*chosen, quota.count], taken | quota.marks
            if sum(count.low for count in chosen) == len(self.once):
                self.exhausting = chosen
                break

    def mark(self, cell: int) -> int:
        return self.copies[cell].variables[1]


def _distincts(model: Model) -> list[Distinct]:
    modifiers = (clue for clue in model.clues if clue.kind == "value-modifier")
    found = (Distinct(model, clue) for clue in modifiers) if has_values(model) else ()
    return [distinct for distinct in found if distinct.once]


@dataclass(slots=True)
class MarkedOnce(Reason):
    """`cell` is marked and holds `digit`."""

    distinct: Distinct
    digit: int
    cell: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        distinct, bit = self.distinct, 1 << self.digit
        evidence = Evidence([distinct.once[self.digit]])
        evidence.cite(distinct.copies[self.cell]).within(self.cell, bit)
        evidence.within(distinct.mark(self.cell), MARKED)
        for cell, copy in distinct.copies.items():
            if cell in step.changed:
                evidence.cite(copy).within(copy.variables[1], MARKED)
            elif copy.variables[1] in step.changed:
                evidence.cite(copy).within(cell, bit)
        return evidence


@technique(
    "marked-once",
    "No digit doubled twice",
    Level.BASIC,
    13,
    "When each digit is doubled at most once, its other copies are plain.",
    when=lambda model: bool(model.derived(_distincts)),
)
def marked_once(state: State, changed: int) -> Step | None:
    masks = state.masks
    for distinct in state.model.derived(_distincts):
        marks = {cell: copy.variables[1] for cell, copy in distinct.copies.items()}
        marked = [cell for cell, v in marks.items() if masks[v] == MARKED]
        for source in (cell for cell in marked if is_single(masks[cell])):
            bit = masks[source]
            reason = MarkedOnce(distinct, lowest(bit), source)
            if removed := tuple((v, bit) for v in marked if v != source and masks[v] & bit):
                return Step(reason, removed)
            copies = (marks[v] for v in bits(state.places[lowest(bit)]) if masks[v] == bit)
            if removed := tuple((v, MARKED) for v in copies if masks[v] == MARKED | PLAIN):
                return Step(reason, removed)
    return None


@dataclass(slots=True)
class MarkedSomewhere(Reason):
    """Every digit is marked once, and only `cell` can be a marked `digit`."""

    distinct: Distinct
    digit: int
    cell: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        distinct = self.distinct
        evidence = Evidence(
            [*distinct.exhausting, *distinct.once.values(), *distinct.copies.values()]
        )
        for cell in (cell for cell in distinct.copies if cell != self.cell):
            if step.before[cell] >> self.digit & 1:
                evidence.lacks(distinct.mark(cell), MARKED)
            else:
                evidence.lacks(cell, 1 << self.digit)
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (self.cell,)


@technique(
    "marked-somewhere",
    "Last place for a doubled digit",
    Level.MEDIUM,
    20,
    "With as many doubled cells as digits, and no repeats, every digit is doubled somewhere.",
    when=lambda model: any(each.exhausting for each in model.derived(_distincts)),
)
def marked_somewhere(state: State, changed: int) -> Step | None:
    masks = state.masks
    for distinct in state.model.derived(_distincts):
        possible = mask_of(cell for cell in distinct.copies if masks[distinct.mark(cell)] & MARKED)
        for digit in distinct.once if distinct.exhausting else ():
            if is_single(places := state.places[digit] & possible):
                cell = lowest(places)
                wanted = [(cell, 1 << digit), (distinct.mark(cell), MARKED)]
                if step := state.narrowing(MarkedSomewhere(distinct, digit, cell), wanted):
                    return step
    return None
