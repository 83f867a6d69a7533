"""The 45 rule: houses have a known total, and taking their clues away leaves a few cells."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from stepsolver.constraints import Sum
from stepsolver.engine import Level, State, Step
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.families.sums.cancelling import NOTHING, Canceller, Mix, Move
from stepsolver.techniques.families.sums.derived import (
    Derivation,
    derivations,
    first_fruitful,
    handy,
)
from stepsolver.techniques.families.sums.equations import (
    Equation,
    all_equations,
    house_equations,
    may_have_totals,
    naked_sets,
    open_variables,
)
from stepsolver.techniques.families.sums.leftovers import SET_EQUIVALENCE
from stepsolver.techniques.families.sums.regions import MOST_HOUSES, blocks, cover, rings
from stepsolver.techniques.registry import technique

LONGEST = 6
"""The most open terms in a sum that is looked at for its length alone."""
_BEAM = 40

_ONE_HOUSE = partial(
    technique,
    "rule-of-45",
    "45 rule",
    Level.MEDIUM,
    idea="A full house has a known total, so its clues give the total of the cells left over.",
    when=may_have_totals,
)
_SEVERAL_HOUSES = partial(
    technique,
    "sums-over-houses",
    "45 rule over several houses",
    Level.HARD,
    idea="Several houses have a known total too, and their clues leave only a few cells over.",
    when=may_have_totals,
)
_ALGEBRA = partial(
    technique,
    "sum-algebra",
    "Sums that share cells",
    Level.HARD,
    idea="When totals share cells, taking one from another cancels those cells.",
    when=may_have_totals,
)


def _innies_and_outies(canceller: Canceller, region: Mix, moves: Sequence[Move]) -> list[Mix]:
    """The region less the clues inside it, and less all the clues that touch it."""
    whole = canceller.support(region.vector)
    innies = canceller.reduced(region, [move for move in moves if not move.support & ~whole])
    outies = innies
    for move in moves:
        inside = move.support & whole
        if inside and not inside & ~canceller.support(outies.vector):
            after = canceller.added(outies, move, -1)
            outies = outies if inside & canceller.support(after.vector) else after
    return [innies, outies]


def _leavings(canceller: Canceller, region: Mix, moves: Sequence[Move]) -> list[Mix]:
    whole = canceller.support(region.vector)
    moves = [move for move in moves if move.support & whole]
    found = _innies_and_outies(canceller, region, moves)
    shortest = canceller.reduced(found[0], moves)
    if shortest.size <= LONGEST:
        found += canceller.variants(shortest, moves, min(shortest.size + 2, LONGEST), 4)
    return [mix for mix in (*found, shortest) if mix.size <= LONGEST + 3]


Equations = tuple[Equation, ...]
Search = Callable[[State, Canceller, list[Move]], Iterator[Mix]]


@per_solve
def _surroundings(state: State, equations: Equations) -> list[tuple[Equation, Equations, int]]:
    """Each house, the equations that touch it, and all the variables of those."""
    houses = state.model.derived(house_equations)
    near = {house: tuple(e for e in equations if e.scope & house.scope) for house in houses}
    return [(house, own, cover((house, *own))) for house, own in near.items() if own]


@per_solve
def _left_by(
    state: State, house: Equation, unsettled: int, equations: Equations
) -> list[Derivation]:
    canceller = Canceller(unsettled)
    region = canceller.summed([house])
    found = derivations(_leavings(canceller, region, canceller.moves(equations)))
    state.budget.spent += canceller.work + 5
    return found


def _in_one_house(state: State, changed: int) -> list[Derivation]:
    unsettled, ranked = open_variables(state.masks), []
    for house, equations, reach in _surroundings(state, all_equations(state)):
        if reach & changed and house.scope & unsettled:
            ranked += _left_by(state, house, reach & unsettled, equations)
    return sorted(ranked, key=lambda entry: entry.effort)


@_ONE_HOUSE(45)
def one_house(state: State, changed: int) -> Step | None:
    return first_fruitful(state, _in_one_house(state, changed))


@_ONE_HOUSE(92)
def one_house_noted(state: State, changed: int) -> Step | None:
    return handy(state, _in_one_house(state, changed), 2)


def _searched(state: State, search: Search, equations: Equations) -> list[Derivation]:
    return _found_by(state, search, open_variables(state.masks), equations) if equations else []


@per_solve
def _found_by(
    state: State, search: Search, unsettled: int, equations: Equations
) -> list[Derivation]:
    """It depends on which variables are open and on the equations, and not on candidates."""
    canceller = Canceller(unsettled)
    found = derivations(search(state, canceller, canceller.moves(equations)))
    state.budget.spent += 2 * canceller.work
    return found


def first_hand(state: State) -> Equations:
    """The totals that were not themselves found by adding others up."""
    every = all_equations(state)
    return tuple(e for e in every if not (e.source.clue.is_finding and isinstance(e.source, Sum)))


def _in_blocks(state: State, canceller: Canceller, moves: list[Move]) -> Iterator[Mix]:
    for block in state.model.derived(blocks):
        if all(house.scope & canceller.unsettled for house in block):
            yield from _leavings(canceller, canceller.summed(block), moves)


@_SEVERAL_HOUSES(8)
def several_houses(state: State, changed: int) -> Step | None:
    return first_fruitful(state, _searched(state, _in_blocks, first_hand(state)))


def _of_clues(state: State, canceller: Canceller, moves: list[Move]) -> Iterator[Mix]:
    for move in moves:
        others = [other for other in moves if other is not move]
        start = canceller.added(NOTHING, move, 1)
        yield from canceller.variants(start, others, min(move.size + 1, LONGEST), 6)


@_ALGEBRA(9)
def shared_cells(state: State, changed: int) -> Step | None:
    return first_fruitful(state, _searched(state, _of_clues, all_equations(state)))


def _in_any_houses(state: State, canceller: Canceller, moves: list[Move]) -> Iterator[Mix]:
    """Grows the shortest sums a house at a time, added or taken away, wherever that lies."""
    houses = canceller.moves(state.model.derived(house_equations))
    seen = {abs(move.vector) for move in moves}
    layer = [NOTHING]
    for _ in range(MOST_HOUSES):
        grown = []
        for mix in layer:
            for after in _with_a_house(canceller, mix, houses, moves):
                if abs(after.vector) not in seen:
                    seen.add(abs(after.vector))
                    grown.append(after)
        layer = sorted(grown, key=lambda mix: mix.size)[: max(_BEAM, len(houses))]
        for mix in layer:
            if mix.size <= LONGEST:
                yield from canceller.variants(mix, moves, min(mix.size + 2, LONGEST), 4)
            elif mix.size <= 2 * LONGEST:
                yield mix


def _with_a_house(
    canceller: Canceller, mix: Mix, houses: list[Move], moves: list[Move]
) -> Iterator[Mix]:
    support = near = canceller.support(mix.vector)
    for move in moves:
        if move.support & support:
            near |= move.support
    used = {equation for equation, _ in mix.recipe}
    for house in houses:
        if not mix.recipe:
            yield canceller.reduced(canceller.added(mix, house, 1), moves)
        elif house.support & near and house.equation not in used:
            for times in (1, -1):
                after = canceller.reduced(canceller.added(mix, house, times), moves)
                if support & ~canceller.support(after.vector):
                    yield after


@_SEVERAL_HOUSES(81)
def any_houses(state: State, changed: int) -> Step | None:
    equations = first_hand(state)
    equations = equations and (*equations, *naked_sets(state))
    return first_fruitful(state, _searched(state, _in_any_houses, equations))


@technique(
    "hidden-cage",
    "Hidden cage",
    Level.HARD,
    60,
    "The few cells that the clues leave over in some houses have a total, as a cage has.",
    when=may_have_totals,
)
def hidden_cage(state: State, changed: int) -> Step | None:
    ranked = _searched(state, _in_blocks, first_hand(state))
    return handy(state, [*_in_one_house(state, -1), *ranked], 4)


def _in_rings(state: State, canceller: Canceller, moves: list[Move]) -> Iterator[Mix]:
    """The rings whose cells the clues cancel best."""
    overlaid = (canceller.summed(ring.added, ring.taken) for ring in state.model.derived(rings))
    found = [canceller.reduced(mix, moves) for mix in overlaid]
    for mix in sorted(found, key=lambda mix: mix.size)[:_BEAM]:
        if mix.size <= 2 * LONGEST:
            yield from canceller.variants(mix, moves, mix.size + 1, 3)


@technique(*SET_EQUIVALENCE, when=may_have_totals)
def ring_totals(state: State, changed: int) -> Step | None:
    return first_fruitful(state, _searched(state, _in_rings, first_hand(state)))
