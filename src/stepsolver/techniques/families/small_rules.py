"""A demand on three cells, or on a few letters, read with all of them still open."""

from dataclasses import dataclass

from stepsolver.constraints import Model, Table
from stepsolver.constraints.bits import mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.families.letters import LetteredTotal
from stepsolver.rules.families.neighbourhoods import NeighbourRule
from stepsolver.statements import Argument
from stepsolver.techniques.fillings.agreement import RowsLeft
from stepsolver.techniques.premises import fewest_premises
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES


def _first_loss(state: State, table: Table, most: int) -> tuple[tuple[int, int], ...]:
    """A variable with candidates that are in no row left, if there are at most so many rows."""
    state.budget.spent += 1 + len(table.rows) // 50
    rows = _rows_of(table).left(state.masks)
    for at, v in enumerate(table.variables) if len(rows) <= most else ():
        if gone := state.masks[v] & ~mask_of(row[at] for row in rows):
            return ((v, gone),)
    return ()


def _rows_of(table: Table) -> RowsLeft:
    return RowsLeft(table.variables, table.rows, (table,))


@dataclass(slots=True)
class NeighboursAllow(Reason):
    """Its neighbours leave the changed variable only some candidates."""

    table: Table

    def allowed(self, v: int, masks: list[int]) -> int:
        at, freed = self.table.variables.index(v), [*masks[:v], -1, *masks[v + 1 :]]
        return mask_of(row[at] for row in _rows_of(self.table).left(freed))

    def evidence(self, step: Step, model: Model) -> Evidence:
        ((v, gone),) = step.removed
        return fewest_premises(
            step, model, self.table.variables, lambda masks: not self.allowed(v, masks) & gone
        ).cite(self.table)

    def argue(self, step: Step, say: Argument) -> None:
        say.rule(self.table)
        say.premises()
        say.conclude(allowed={v: self.allowed(v, say.masks) for v in step.changed})


@technique(
    "three-in-a-row",
    "Neighbours on a line",
    Level.BASIC,
    58,
    "A rule on cells in a row rules out whatever their neighbours cannot go along with.",
    on=NeighbourRule,
)
def three_in_a_row(state: State, rule: NeighbourRule) -> Step | None:
    removed = _first_loss(state, rule.table, len(rule.table.rows))
    return Step(NeighboursAllow(rule.table), removed) if removed else None


@technique(
    "letter-values",
    "Values of the letters",
    Level.MEDIUM,
    17,
    "Few numbers for its letters give an expression a total that its cage can have.",
    on=LetteredTotal,
)
def letter_values(state: State, cage: LetteredTotal) -> Step | None:
    removed = _first_loss(state, cage.table, MOST_CASES)
    return Step(_rows_of(cage.table), removed) if removed else None
