"""A demand on three cells, or on a few letters, read with all of them still open."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from stepsolver.constraints import Model, Table
from stepsolver.constraints.bits import mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.premises import concluded, fewest_premises
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES

_AT_A_GLANCE = ("summit", "run-sum", "diagonal-lines")


def rows_left(table: Table, masks: Sequence[int], but: int | None = None) -> list[tuple[int, ...]]:
    rows = list(table.rows)
    for at, v in enumerate(table.variables):
        if v != but:
            mask = masks[v]
            rows = [row for row in rows if mask >> row[at] & 1]
    return rows


@dataclass(slots=True)
class NoRowFits(Reason):
    """The other variables leave `variable` no way to meet the demand. With `listed`, that is shown
    by the few ways that there are."""

    table: Table
    variable: int
    listed: bool

    def allowed(self, masks: Sequence[int]) -> int:
        rows = rows_left(self.table, masks, None if self.listed else self.variable)
        if self.listed and len(rows) > MOST_CASES:
            return -1
        at = self.table.variables.index(self.variable)
        return mask_of(row[at] for row in rows)

    def evidence(self, step: Step, model: Model) -> Evidence:
        gone, variables = concluded(step, model)[self.variable], self.table.variables
        return fewest_premises(
            step,
            model,
            variables,
            lambda masks: not self.allowed(masks) & masks[self.variable] & gone,
        ).cite(self.table)

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.table.variables


def _narrowed(state: State, table: Table, listed: bool) -> Step | None:
    masks = state.masks
    state.budget.spent += 1 + len(table.rows) // 50
    rows = rows_left(table, masks)
    for at, v in enumerate(table.variables) if not listed or len(rows) <= MOST_CASES else ():
        if gone := masks[v] & ~mask_of(row[at] for row in rows):
            return Step(NoRowFits(table, v, listed), ((v, gone),))
    return None


@technique(
    "three-in-a-row",
    "Neighbours on a line",
    Level.BASIC,
    58,
    "A rule on cells in a row rules out whatever their neighbours cannot go along with.",
    on=Table,
    where=lambda table: table.clue.kind in _AT_A_GLANCE and not table.op,
)
def three_in_a_row(state: State, table: Table) -> Step | None:
    return _narrowed(state, table, False)


@technique(
    "letter-values",
    "Values of the letters",
    Level.MEDIUM,
    17,
    "Few numbers for its letters give an expression a total that its cage can have.",
    on=Table,
    where=lambda table: table.clue.kind == "cage-expressions",
)
def letter_values(state: State, table: Table) -> Step | None:
    return _narrowed(state, table, True)
