"""Everything that has a known total, as an equation that can be added to others."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from stepsolver.constraints import AllDifferent, Combinations, Constraint, Model, Relation, Sum
from stepsolver.constraints.bits import bits, is_single, mask_of
from stepsolver.engine import State
from stepsolver.statements import Argument
from stepsolver.statements.sums import AddsUp
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.families.sums.terms import Term, exact, terms_of


@dataclass(eq=False, slots=True)
class Equation:
    """Σ coefficient × variable = value, by `source`."""

    source: Constraint
    terms: tuple[Term, ...]
    value: int
    scope: int
    """The mask of its variables."""
    digits: int = 0
    """For a naked set, the digits that its cells share out."""

    @property
    def is_house(self) -> bool:
        return isinstance(self.source, AllDifferent) and not self.digits


def _plain(source: Constraint, cells: Sequence[int], value: int, digits: int = 0) -> Equation:
    return Equation(source, tuple((v, 1) for v in cells), value, mask_of(cells), digits)


def _read(source: Constraint, model: Model) -> Equation | None:
    variables = source.variables
    if isinstance(source, Sum) and exact(source):
        return Equation(source, tuple(terms_of(source)), source.low or 0, mask_of(variables))
    if any(model.variables[v].numbers or model.variables[v].labels for v in variables):
        return None
    if isinstance(source, Relation) and source.op == "sum" and isinstance(source.value, int):
        return _plain(source, variables, source.value)
    if isinstance(source, Relation) and source.op == "equal":
        return Equation(source, ((variables[0], 1), (variables[1], -1)), 0, mask_of(variables))
    if isinstance(source, Combinations) and len(source.sets) == 1:
        whole_house = source.sets[0] == model.symbols
        return None if whole_house else _plain(source, variables, sum(bits(source.sets[0])))
    return None


def house_equations(model: Model) -> tuple[Equation, ...]:
    """A full house holds each symbol once, so it adds up to their total."""
    total = sum(model.board.symbols)
    distinct = {mask_of(house.variables): house for house in reversed(model.houses)}
    return tuple(_plain(h, h.variables, total) for h in model.houses if h in distinct.values())


def clue_equations(model: Model) -> tuple[Equation, ...]:
    """Longest first."""
    found = (_read(constraint, model) for constraint in model.constraints)
    return tuple(sorted(filter(None, found), key=lambda equation: -len(equation.terms)))


@per_solve
def _fact_equation(state: State, fact: Constraint) -> Equation | None:
    return _read(fact, state.model)


def all_equations(state: State) -> tuple[Equation, ...]:
    """Of the clues, then of the findings."""
    found = (_fact_equation(state, fact) for fact in state.facts)
    return (*state.model.derived(clue_equations), *filter(None, found))


@per_solve
def _naked_set(state: State, house: AllDifferent, cells: int, digits: int) -> Equation:
    """A set stays one equation, so that searches with it are not redone."""
    return _plain(house, bits(cells), sum(bits(digits)), digits)


def naked_sets(state: State) -> tuple[Equation, ...]:
    """Two to four cells of a house with as many digits between them."""
    found: dict[int, Equation] = {}
    for house in state.model.houses:
        clusters = _clusters(house.variables, state.masks)
        for cells, digits in clusters.items() if len(clusters) > 1 else ():
            if cells.bit_count() == digits.bit_count() <= 4:
                found.setdefault(cells, _naked_set(state, house, cells, digits))
    return tuple(found.values())


def _clusters(cells: Iterable[int], masks: Sequence[int]) -> dict[int, int]:
    """The open cells in sets that share no candidate with each other, each with its digits."""
    clusters: dict[int, int] = {}
    for v in cells:
        members, digits = 1 << v, masks[v]
        if not is_single(digits):
            for other in [other for other, shared in clusters.items() if shared & digits]:
                members, digits = members | other, digits | clusters.pop(other)
            clusters[members] = digits
    return clusters


def state_total(say: Argument, totals: dict[Constraint, int], times: int = 1) -> None:
    """What some houses, or some clues that simply add their cells, make together."""
    counts = Counter(v for source in totals for v in source.variables * times)
    working = tuple(value * times for value in totals.values())
    terms, made = (tuple(counts), tuple(counts.values())), sum(working)
    say.note(AddsUp(*terms, made, made, working, tuple(totals), times), *totals)


def open_variables(masks: Sequence[int]) -> int:
    return sum([1 << v for v, mask in enumerate(masks) if mask & (mask - 1)])


def may_have_totals(model: Model) -> bool:
    """Classic Sudoku has no totals to set against its houses, and Bosanowa has no houses."""
    return bool(model.houses) and not all(isinstance(c, AllDifferent) for c in model.constraints)
