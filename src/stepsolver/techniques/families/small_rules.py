"""A demand on three cells, or on a few letters, read with all of them still open."""

from stepsolver.engine import Level, State, Step
from stepsolver.rules.families.letters import LetteredTotal
from stepsolver.rules.families.neighbourhoods import NeighbourRule
from stepsolver.techniques.families.one_clue import at_a_glance
from stepsolver.techniques.fillings.agreement import Agreement, RowsLeft
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES


@technique(
    "three-in-a-row",
    "Neighbours on a line",
    Level.BASIC,
    58,
    "A rule on cells in a row rules out whatever their neighbours cannot go along with.",
    on=NeighbourRule,
)
def three_in_a_row(state: State, rule: NeighbourRule) -> Step | None:
    state.budget.spent += 1 + len(rule.table.rows) // 50
    return at_a_glance(state, rule.table)


@technique(
    "letter-values",
    "Values of the letters",
    Level.MEDIUM,
    17,
    "Few numbers for its letters give an expression a total that its cage can have.",
    on=LetteredTotal,
)
def letter_values(state: State, cage: LetteredTotal) -> Step | None:
    state.budget.spent += 1 + len(cage.table.rows) // 50
    reason = RowsLeft(cage.table)
    if len(reason.left(state.masks)) > MOST_CASES:
        return None
    return Agreement(reason.ways(state.masks), state.masks, state.model).step(state, reason)
