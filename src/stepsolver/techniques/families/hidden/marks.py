"""Where the doubled cells can be: so many to a house, and no digit doubled twice."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from stepsolver.constraints import Count, Model
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of, union
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.families.modifiers import DistinctMarks, EveryDigitMarked, Quota
from stepsolver.rules.marks import MARKED, PLAIN
from stepsolver.statements import Argument, Counted
from stepsolver.statements.hidden import MarkedOnlyIn
from stepsolver.techniques.registry import technique


class Group(NamedTuple):
    """Marks that a rule or a finding counts."""

    rule: Count
    marks: int
    record: Quota | None = None


def _quotas(model: Model) -> list[Group]:
    return [Group(each.count, mask_of(each.variables), each) for each in model.records(Quota)]


def _marks(groups: Iterable[Group]) -> int:
    return union(group.marks for group in groups)


@dataclass(slots=True)
class MarksConfined(Reason):
    """All places for the marks that `needs` ask for lie in `limits`, which allow no more."""

    needs: tuple[Group, ...]
    limits: tuple[Group, ...]

    def argue(self, step: Step, say: Argument) -> None:
        for count, marks, record in self.needs:
            say.rule(count, record=record)
            if outside := marks & ~_marks(self.limits):
                places = bits(marks ^ outside)
                say.given(bits(outside), PLAIN, silent=True)
                say.so(Counted(places, MARKED, count.low, len(places)))
        for count, _, record in self.limits:
            say.rule(count, record=record)
        say.conclude()


def _confined(state: State, size: int) -> Step | None:
    limits, masks = state.model.derived(_quotas), state.masks
    every = _marks(limits)
    possible = mask_of(v for v in bits(every) if masks[v] & MARKED)
    undecided = mask_of(v for v in bits(possible) if masks[v] & PLAIN)
    limits = [group for group in limits if group.marks & undecided]
    counts = (c for c in state.facts if isinstance(c, Count) and set(c.masks) == {MARKED})
    found = (Group(c, marks) for c in counts if not (marks := mask_of(c.variables)) & ~every)
    wanting = [g for g in (*found, *limits) if g.rule.low > 0 and g.marks & undecided]
    for needs in combinations(wanting, size):
        places = _marks(needs) & possible
        if sum((group.marks & possible).bit_count() for group in needs) > places.bit_count():
            continue
        state.budget.spent += 1
        for cover in _covers(limits, places, sum(group.rule.low for group in needs), size):
            spared = _marks(cover) & undecided & ~_marks(needs)
            if spared and len(cover) == size:
                return Step(MarksConfined(needs, cover), tuple((v, MARKED) for v in bits(spared)))
    return None


def _covers(limits: list[Group], places: int, room: int, most: int) -> Iterator[tuple[Group, ...]]:
    if not places:
        yield ()
    elif most:
        for group in limits:
            if group.marks & places & -places and group.rule.high <= room:
                rest = _covers(limits, places & ~group.marks, room - group.rule.high, most - 1)
                yield from ((group, *others) for others in rest)


@technique(
    "confined-mark",
    "Confined doubler",
    Level.MEDIUM,
    1,
    "A house or clue that needs a doubled cell can use up the one that another house may have.",
    when=lambda model: bool(model.derived(_quotas)),
)
def confined_mark(state: State, changed: int) -> Step | None:
    return _confined(state, 1) if changed >> state.model.cell_count else None


@technique(
    "confined-marks",
    "Doublers across houses",
    Level.HARD,
    9,
    "Houses or clues that each need a doubled cell can use up those of as many other houses.",
    when=lambda model: bool(model.derived(_quotas)),
)
def confined_marks(state: State, changed: int) -> Step | None:
    if not changed >> state.model.cell_count:
        return None
    return _confined(state, 2) or _confined(state, 3)


@dataclass(slots=True)
class MarkedOnce(Reason):
    """`cell` is marked and holds `digit`."""

    distinct: DistinctMarks
    digit: int
    cell: int

    def argue(self, step: Step, say: Argument) -> None:
        distinct, marks, changed = self.distinct, self.distinct.marks, step.changed
        cells = [self.cell, *(v for v, mark in marks.items() if v in changed or mark in changed)]
        copies = (distinct.copies[v] for v in cells)
        say.rule(distinct.once[self.digit], *copies, record=distinct)
        say.given((v for v in cells if v not in changed), 1 << self.digit)
        say.given((marks[v] for v in cells if marks[v] not in changed), MARKED)
        say.conclude()


@technique(
    "marked-once",
    "No digit doubled twice",
    Level.BASIC,
    13,
    "When each digit is doubled at most once, its other copies are plain.",
    on=DistinctMarks,
)
def marked_once(state: State, distinct: DistinctMarks) -> Step | None:
    masks, marks = state.masks, distinct.marks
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

    rule: EveryDigitMarked
    digit: int
    cell: int

    def argue(self, step: Step, say: Argument) -> None:
        distinct, bit = self.rule.distinct, 1 << self.digit
        rules = *distinct.once.values(), *distinct.copies.values(), *self.rule.quotas
        say.rule(*rules, record=self.rule)
        others = [v for v in distinct.marks if v != self.cell]
        say.given((v for v in others if not step.before[v] & bit), ~bit, silent=True)
        say.given((distinct.marks[v] for v in others if step.before[v] & bit), PLAIN, silent=True)
        say.note(MarkedOnlyIn((self.cell,), tuple(distinct.marks.items()), self.digit))
        say.conclude()


@technique(
    "marked-somewhere",
    "Last place for a doubled digit",
    Level.MEDIUM,
    20,
    "With as many doubled cells as digits, and no repeats, every digit is doubled somewhere.",
    on=EveryDigitMarked,
)
def marked_somewhere(state: State, rule: EveryDigitMarked) -> Step | None:
    marks = rule.distinct.marks
    possible = mask_of(cell for cell, mark in marks.items() if state.masks[mark] & MARKED)
    for digit in rule.distinct.once:
        if is_single(places := state.places[digit] & possible):
            cell = lowest(places)
            wanted = [(cell, 1 << digit), (marks[cell], MARKED)]
            if step := state.narrowing(MarkedSomewhere(rule, digit, cell), wanted):
                return step
    return None
