"""Between and lockout lines: what the ends leave for the line, and the line for the ends."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from stepsolver.constraints import FINDING, Cases, Clue, Constraint, Model, Relation
from stepsolver.constraints.bits import bits, highest, lowest, mask_of, span
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.families.thermos import Between, Lockout
from stepsolver.techniques.families.lines.ties import cliques
from stepsolver.techniques.premises import concluded, fewest_premises
from stepsolver.techniques.registry import technique


class Squeeze(NamedTuple):
    """With one end at `digit` and the other higher (or lower), the line has just `room`, which is
    too little for `cells`. No cells: the other end has no such digit."""

    digit: int
    higher: bool
    room: int
    cells: int


class EndedLine:
    def __init__(self, model: Model, clue: Clue, rule: Between | Lockout) -> None:
        self.model, self.clue = model, clue
        self.ends = tuple(model.index[cell] for cell in rule.ends)
        self.inside = mask_of(model.index[cell] for cell in rule.cells)
        self.locks_out = isinstance(rule, Lockout)
        self.gap = rule.gap if isinstance(rule, Lockout) else 1
        self.demands: list[Constraint] = [c for c in clue.constraints if c not in model.swept]
        apart = self.demands[0]
        self._partners = apart.forward if isinstance(apart, Relation) else None

    def room(self, digit: int, other: int, higher: bool) -> int | None:
        """The most that the line can use, with the other end among `other` and on one side."""
        other &= -1 << digit if higher else span(0, digit)
        other &= self._partners[digit] if self._partners else ~(1 << digit)
        if not other:
            return None
        far, near = (highest, lowest) if higher else (lowest, highest)
        low, high = sorted((digit, near(other) if self.locks_out else far(other)))
        return self.model.symbols & (
            ~span(low, high) if self.locks_out else span(low + 1, high - 1)
        )

    def reach(self, masks: Sequence[int]) -> int:
        """The digits that some choice of ends leaves for the line."""
        first, second = self.ends
        allowed = 0
        for digit in bits(masks[first]):
            for higher in (True, False):
                allowed |= self.room(digit, masks[second], higher) or 0
        return allowed

    def squeeze(self, end: int, digit: int, higher: bool, masks: Sequence[int]) -> Squeeze | None:
        room = self.room(digit, masks[sum(self.ends) - end], higher)
        if room is None:
            return Squeeze(digit, higher, 0, 0)
        for v in bits(self.inside):
            if not masks[v] & room:
                return Squeeze(digit, higher, room, 1 << v)
        for clique in cliques(self.model, self.inside):
            usable = cells = 0
            for v in sorted(bits(clique), key=lambda v: (masks[v] & room).bit_count()):
                usable, cells = usable | masks[v] & room, cells | 1 << v
                if usable.bit_count() < cells.bit_count():
                    return Squeeze(digit, higher, room, cells)
        return None

    def squeezes(self, end: int, gone: int, masks: Sequence[int]) -> list[Squeeze]:
        """Both of them if the digits are impossible. On a between line, a low end that is too high
        stays so as it grows, so the least and the greatest digit speak for all."""
        tried = ((lowest(gone), True), (highest(gone), False))
        return [found for case in tried if (found := self.squeeze(end, *case, masks))]


@dataclass(slots=True)
class EndsLimitLine(Reason):
    line: EndedLine

    def evidence(self, step: Step, model: Model) -> Evidence:
        line, gone = self.line, 0
        for mask in concluded(step, model).values():
            gone |= mask
        ends = fewest_premises(step, model, line.ends, lambda masks: not line.reach(masks) & gone)
        return ends.cite(*line.demands)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (*self.line.ends, *step.changed)


@dataclass(slots=True)
class LineLimitsEnd(Reason):
    line: EndedLine

    def evidence(self, step: Step, model: Model) -> Evidence:
        line, ((end, gone),) = self.line, step.removed
        variables = (sum(line.ends) - end, *bits(line.inside))
        evidence = fewest_premises(
            step, model, variables, lambda masks: len(line.squeezes(end, gone, masks)) == 2
        )
        evidence.cite(*line.demands)
        known = [evidence.known(model, v) for v in range(model.cell_count)]
        for squeeze in line.squeezes(end, gone, known):
            if squeeze.cells & (squeeze.cells - 1):
                evidence.cite(*model.separating(squeeze.cells, squeeze.cells))
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.line.clue.variables


def _is_plain(clue: Clue) -> bool:
    rule = clue.rule
    return (
        isinstance(rule, Between | Lockout)
        and bool(rule.cells)
        and len(set(rule.ends) - set(rule.cells)) == len(rule.ends) == 2
        and isinstance(clue.constraints[0], Cases | Relation)
    )


def _lines(model: Model) -> dict[Clue, EndedLine]:
    return {
        clue: EndedLine(model, clue, clue.rule)
        for clue in model.clues
        if isinstance(clue.rule, Between | Lockout) and _is_plain(clue)
    }


@technique(
    "lockout-range",
    "Locked-out digits",
    Level.BASIC,
    22,
    "Some digits lie between the ends of a lockout line however those are filled.",
    on="lockout",
    where=_is_plain,
)
@technique(
    "between-range",
    "Between-line range",
    Level.BASIC,
    22,
    "The digits on a between line stay inside the widest range that its ends allow.",
    on="between",
    where=_is_plain,
)
def ends_limit_line(state: State, clue: Clue) -> Step | None:
    line = state.model.derived(_lines)[clue]
    allowed = line.reach(state.masks)
    if not allowed:
        return None
    return state.narrowing(EndsLimitLine(line), [(v, allowed) for v in bits(line.inside)])


@technique(
    "line-ends",
    "Ends of a line",
    Level.MEDIUM,
    7,
    "The ends of a between or lockout line must leave enough digits for the cells along it.",
    on=("between", "lockout"),
    where=_is_plain,
)
def line_limits_end(state: State, clue: Clue) -> Step | None:
    line, masks = state.model.derived(_lines)[clue], state.masks
    for end in line.ends:
        state.budget.spent += 3
        dead = [d for d in bits(masks[end]) if len(line.squeezes(end, 1 << d, masks)) == 2]
        if dead:
            gone = mask_of(dead[:1] if line.locks_out else dead)
            return Step(LineLimitsEnd(line), ((end, gone),))
    return None


@dataclass(slots=True)
class EndsApart(Reason):
    """`cells` of a between line see each other, so as many digits lie between its ends."""

    line: EndedLine
    cells: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        apart = model.separating(self.cells, self.cells)
        return Evidence([*self.line.demands]).cite(*apart)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return (*self.line.ends, *bits(self.cells))


@technique(
    "ends-apart",
    "Ends far apart",
    Level.MEDIUM,
    84,
    "The ends of a between line differ by enough to fit all its different digits between them.",
    on="between",
    where=_is_plain,
)
def ends_apart(state: State, clue: Clue) -> Step | None:
    model = state.model
    line = model.derived(_lines)[clue]
    cells = cliques(model, line.inside)[0]
    if (ends_apart, clue) not in state.memo:
        gap, digits = cells.bit_count() + 1, range(model.symbols.bit_length())
        table = tuple(model.symbols & ~span(d - gap + 1, d + gap - 1) for d in digits)
        says = f"{{0}} and {{1}} differ by at least {gap}"
        ends = line.ends
        state.memo[ends_apart, clue] = Relation(
            FINDING, ends, table, table, "at-least", gap, says=says
        )
    fact = state.memo[ends_apart, clue]
    if cells & (cells - 1) and not mask_of(line.ends) & ~state.open and fact not in state.facts:
        return Step(EndsApart(line, cells), facts=(fact,))
    return None
