"""The strong and weak links of one position."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Allowed, Constraint, Model, Relation
from stepsolver.constraints.bits import bits, union
from stepsolver.engine import State
from stepsolver.techniques.families.chains.candidates import Layout
from stepsolver.techniques.families.chains.exclusions import exclusions
from stepsolver.techniques.geometry import needs

_MOST_PLACES = 6
_MOST_OPTIONS = 9


class Choice(NamedTuple):
    """At least one of `candidates` is true: those of a variable, or a digit's in `source`."""

    candidates: int
    source: Constraint | None = None


class Weak(dict[int, int]):
    """By statement, the candidates that it rules out. Filled in on demand."""

    def __init__(self, state: State) -> None:
        self.layout = layout = state.model.derived(Layout)
        own = {v: layout.of_variable(v, state.masks[v]) for v in layout.undecided(state)}
        self.variables = own
        self.live = live = sum(own.values())
        self.by_index = by_index = dict[int, int]()
        for v, candidates in own.items():
            peers = state.peers[v]
            for code in bits(state.masks[v]):
                shift = code * layout.width
                by_index[shift + v] = peers << shift & live | candidates ^ 1 << shift + v
        self.by_clue: list[tuple[Constraint, dict[int, int]]] = []
        self.linked = 0
        """The candidates that some clue sets against others."""
        for constraint in (*state.model.derived(_linking), *state.facts):
            if table := _clashes(state, constraint):
                self.by_clue.append((constraint, table))
                for index, barred in table.items():
                    self.by_index[index] |= barred
                    self.linked |= barred

    def __missing__(self, statement: int) -> int:
        common, rest = -1, statement
        while rest and common:
            index = rest.bit_length() - 1
            rest ^= 1 << index
            common &= self.by_index[index]
        self[statement] = common
        return common


def choices(state: State, weak: Weak) -> list[Choice]:
    """Those that one statement can cut down to something that bars a candidate."""
    found: dict[int, Choice] = {}
    linked, dead, width = weak.linked, ~weak.live, weak.layout.width
    for candidates in weak.variables.values():
        if candidates.bit_count() <= (_MOST_OPTIONS if candidates & linked else 2):
            found[candidates] = Choice(candidates)
    for source, digit, spots in needs(state):
        candidates = spots << digit * width
        most = _MOST_OPTIONS if candidates & linked else _MOST_PLACES
        if spots.bit_count() <= most and not candidates & dead and candidates not in found:
            found[candidates] = Choice(candidates, source)
    return list(found.values())


def decisive(offered: list[Choice]) -> int:
    """The candidates whose loss leaves a single."""
    return union(c.candidates for c in offered if c.candidates.bit_count() == 2)


def _linking(model: Model) -> tuple[Constraint, ...]:
    """The constraints that say more than that cells see each other."""
    return tuple(
        c
        for c in model.constraints
        if not c.bookkeeping and not isinstance(c, AllDifferent | Allowed)
        if not (isinstance(c, Relation) and c.op == "different" and model.on_cells(c))
    )


class _LastClashes(dict[Constraint, tuple[list[int], dict[int, int]]]):
    """By constraint: its candidates when it was last looked at, and its table then."""


def _clashes(state: State, constraint: Constraint) -> dict[int, int]:
    """By candidate, those that the constraint bars it with."""
    kept = state.cache(_LastClashes)
    key = [state.masks[v] for v in constraint.variables]
    if constraint not in kept or kept[constraint][0] != key:
        layout, table = state.model.derived(Layout), dict[int, int]()
        for index, barred in clashing(layout, constraint, state.masks):
            table[index] = table.get(index, 0) | barred
            for other in bits(barred):
                table[other] = table.get(other, 0) | 1 << index
        state.budget.spent += 2 + len(table)
        kept[constraint] = key, table
    return kept[constraint][1]


def clashing(layout: Layout, c: Constraint, masks: Sequence[int]) -> Iterator[tuple[int, int]]:
    """(a candidate, candidates that it bars), among variables that are still undecided."""
    usable = {v for v in c.variables if layout.variables >> v & 1 and masks[v] & (masks[v] - 1)}
    if len(usable) > 1:
        for v, code, other, barred in exclusions(c, masks):
            if barred and v != other and v in usable and other in usable:
                yield layout.index(v, code), layout.of_variable(other, barred)
