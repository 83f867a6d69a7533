"""A cell's digit, its hidden mark and its value: any two tell the third."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, lcm
from typing import NamedTuple

from stepsolver.constraints import (
    FINDING,
    Combinations,
    Constraint,
    Model,
    Relation,
    Sum,
    Table,
    WeightedSum,
)
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of, span
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.marks import PLAIN
from stepsolver.statements import Argument
from stepsolver.techniques.caching import gathered, per_solve
from stepsolver.techniques.families.sums.terms import terms_of
from stepsolver.techniques.premises import ReadOff, concluded, fewest_premises
from stepsolver.techniques.registry import technique


class Valued(NamedTuple):
    """The three variables of one cell, and the table that ties them."""

    digit: int
    mark: int
    value: int
    table: Table

    def rows(self, masks: Sequence[int]) -> list[tuple[int, ...]]:
        digits, marks, values = masks[self.digit], masks[self.mark], masks[self.value]
        return [r for r in self.table.rows if digits >> r[0] & marks >> r[1] & values >> r[2] & 1]

    def value_by_digit(self, mark: int) -> dict[int, int]:
        return {digit: value for digit, code, value in self.table.rows if code == mark}


def valued_cells(model: Model) -> dict[int, Valued]:
    """By value variable. Get it with `model.derived`."""
    ties = [c for c in model.constraints if isinstance(c, Table) and c.op == "value"]
    return {t.variables[2]: Valued._make((*t.variables, t)) for t in reversed(ties)}


def has_values(model: Model) -> bool:
    return bool(model.derived(valued_cells))


def cells_read_by(model: Model, constraint: Constraint) -> tuple[Valued, ...]:
    """The cells whose values a constraint reads; none if it reads anything else."""
    valued = model.derived(valued_cells)
    reads_values = all(v in valued for v in constraint.variables)
    return tuple(valued[v] for v in constraint.variables) if reads_values else ()


ValueClue = Sum | WeightedSum | Relation


def _scoped(model: Model, clue: Constraint) -> Iterator[tuple[ValueClue, int]]:
    """A clue on values, with the variables of its cells."""
    if isinstance(clue, ValueClue) and (cells := cells_read_by(model, clue)):
        yield clue, mask_of(v for cell in cells for v in cell.table.variables)


def value_clues(state: State, changed: int) -> list[ValueClue]:
    """The clues and findings on values in whose cells something has changed."""
    return [clue for clue, scope in gathered(state, _scoped) if scope & changed]


def _allowed(table: Table, at: int, masks: Sequence[int]) -> int:
    """What the other two variables leave for the one at a position."""
    i, j = (other for other in range(3) if other != at)
    first, second = masks[table.variables[i]], masks[table.variables[j]]
    return mask_of(row[at] for row in table.rows if first >> row[i] & second >> row[j] & 1)


@dataclass(slots=True)
class ValueOfCell(Reason):
    table: Table
    at: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        ((v, gone),) = concluded(step, model).items()
        others = [other for other in self.table.variables[::-1] if other != v]
        evidence = fewest_premises(
            step, model, others, lambda masks: not _allowed(self.table, self.at, masks) & gone
        )
        return evidence.cite(self.table)

    def argue(self, step: Step, say: Argument) -> None:
        v, mark = self.table.variables[self.at], self.table.variables[1]
        is_named = mark in say.evidence.absent and say.model.variables[mark].role == "modifier"
        say.rule(self.table, silent=is_named)
        say.premises()
        say.conclude(allowed={v: _allowed(self.table, self.at, say.masks)})


@technique(
    "cell-value",
    "Digit and value",
    Level.BASIC,
    12,
    "What a cell counts for follows from its digit and its hidden mark, and tells of both.",
    on=Table,
    where=lambda table: table.op == "value",
)
def cell_value(state: State, table: Table) -> Step | None:
    masks = state.masks
    for at in (1, 0, 2):
        v, allowed = table.variables[at], _allowed(table, at, masks)
        if masks[v] & ~allowed:
            step = state.narrowing(ValueOfCell(table, at), [(v, allowed)])
            if step and at == 2:
                step.covered = ((v, state.model.domains[v] & ~allowed),)
            return step
    return None


def _by_marks(cells: Sequence[Valued], *demands: Constraint) -> ReadOff:
    """With the marks of its cells known, what a clue asks of their values it asks of digits."""
    return ReadOff([cell.table for cell in cells], [cell.mark for cell in cells], demands)


def weights_of(total: Sum | WeightedSum, model: Model) -> list[dict[int, int]]:
    """By term and code, what it adds."""
    if isinstance(total, WeightedSum):
        return [dict(enumerate(weights)) for weights in total.weights]
    return [{code: k * code for code in bits(model.domains[v])} for v, k in terms_of(total)]


def _digit_sum(model: Model, total: Sum | WeightedSum, marks: Sequence[int]) -> Sum | None:
    """Each term is a multiple of its digit plus a constant, whichever its mark."""
    slopes: dict[int, Fraction] = {}
    constant = Fraction()
    cells = cells_read_by(model, total)
    for cell, mark, weights in zip(cells, marks, weights_of(total, model), strict=True):
        points = [(d, weights[value]) for d, value in cell.value_by_digit(mark).items()]
        if len(points) < 2:
            return None
        (x, y), (far_x, far_y) = points[:2]
        if slope := Fraction(far_y - y, far_x - x):
            slopes[cell.digit] = slopes.get(cell.digit, 0) + slope
        constant += y - slope * x
    scale = lcm(constant.denominator, *(k.denominator for k in slopes.values()))
    low, high = (
        None if n is None else int((n - constant) * scale) for n in (total.low, total.high)
    )
    terms = {v: int(k * scale) for v, k in slopes.items() if k}
    return Sum(FINDING, tuple(terms), tuple(terms.values()), low, high) if len(terms) > 1 else None


def _digit_relation(model: Model, relation: Relation, marks: Sequence[int]) -> Relation | None:
    first, second = cells_read_by(model, relation)
    if first.digit == second.digit:
        return None
    forward, backward = ([0] * model.symbols.bit_length() for _ in range(2))
    for x, a in first.value_by_digit(marks[0]).items():
        for y, b in second.value_by_digit(marks[1]).items():
            if relation.forward[a] >> b & 1:
                forward[x] |= 1 << y
                backward[y] |= 1 << x
    word = model.variables[first.mark].label(1)
    names = (f"the {word} {{{at}}}" if mark else f"{{{at}}}" for at, mark in enumerate(marks))
    op, value = ("", None) if any(marks) else (relation.op, relation.value)
    digits, says = (first.digit, second.digit), relation.says.format(*names)
    return Relation(FINDING, digits, tuple(forward), tuple(backward), op, value, says=says)


_ON_DIGITS = "known-marks", "Clue read on its digits", Level.BASIC
_KNOWN = "Once it is known which of a clue's cells are doubled or the like, it is a clue on digits."


@per_solve
def _on_digits(state: State, clue: ValueClue, marks: tuple[int, ...]) -> Constraint | None:
    if isinstance(clue, Relation):
        return _digit_relation(state.model, clue, marks)
    return _digit_sum(state.model, clue, marks)


@technique(*_ON_DIGITS, 10, _KNOWN, when=has_values)
def known_marks(state: State, changed: int) -> Step | None:
    for clue in value_clues(state, changed):
        cells = cells_read_by(state.model, clue)
        marks = [state.masks[cell.mark] for cell in cells]
        if all(map(is_single, marks)) and any(state.open >> cell.digit & 1 for cell in cells):
            fact = _on_digits(state, clue, tuple(map(lowest, marks)))
            if fact and fact not in state.facts:
                return Step(_by_marks(cells, clue), facts=(fact,))
    return None


def _renbans(model: Model) -> list[tuple[ReadOff, Combinations]]:
    """Each renban on values that binds outright, with what it is if all its cells are plain."""
    found = []
    for clue in model.clues:
        links = [c for c in clue.constraints if isinstance(c, Relation) and c.op == "run"]
        cells = tuple(dict.fromkeys(cell for c in links for cell in cells_read_by(model, c)))
        if len(cells) > 2 and len(links) == comb(len(clue.cells), 2):
            windows = (span(low, low + len(cells) - 1) for low in bits(model.symbols))
            runs = tuple(run for run in windows if not run & ~model.symbols)
            says = f"{clue.name} holds {len(cells)} consecutive digits"
            fact = Combinations(FINDING, tuple(cell.digit for cell in cells), runs, says=says)
            found.append((_by_marks(cells, *links), fact))
    return found


@technique(*_ON_DIGITS, 9, _KNOWN, when=lambda model: bool(model.derived(_renbans)))
def plain_renban(state: State, changed: int) -> Step | None:
    for reason, fact in state.model.derived(_renbans):
        plain = all(state.masks[mark] == PLAIN for mark in reason.given)
        if plain and mask_of(fact.variables) & state.open and fact not in state.facts:
            return Step(reason, facts=(fact,))
    return None
