"""The 45 rule: houses have a known total, and taking their clues away leaves a few cells."""

from collections.abc import Callable, Iterator, Sequence

from stepsolver.constraints import FACT, Constraint, Sum
from stepsolver.engine import Level, State, Step
from stepsolver.techniques.families.sums.cancelling import NOTHING, Canceller, Mix, Move
from stepsolver.techniques.families.sums.derived import (
    Ranked,
    derivations,
    first_fruitful,
    handy,
)
from stepsolver.techniques.families.sums.equations import (
    Equation,
    clue_equations,
    fact_equations,
    house_equations,
    may_have_totals,
    naked_sets,
    open_variables,
)
from stepsolver.techniques.families.sums.leftovers import SET_EQUIVALENCE
from stepsolver.techniques.families.sums.regions import MOST_HOUSES, blocks, rings
from stepsolver.techniques.families.twins.bonds import Bond, twins_of
from stepsolver.techniques.registry import technique

LONGEST = 6
"""The most open terms in a sum that is looked at for its length alone."""
_BEAM = 40

_ONE = "A full house has a known total, so its clues give the total of the cells left over."
_SEVERAL = "Several houses have a known total too, and their clues leave only a few cells over."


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


def _leavings(canceller: Canceller, region: Mix, moves: Sequence[Move], count: int) -> list[Mix]:
    whole = canceller.support(region.vector)
    moves = [move for move in moves if move.support & whole]
    found = _innies_and_outies(canceller, region, moves)
    shortest = canceller.reduced(found[0], moves)
    if shortest.size <= LONGEST:
        found += canceller.variants(shortest, moves, min(shortest.size + 2, LONGEST), count)
    return [mix for mix in (*found, shortest) if mix.size <= LONGEST + 3]


def _in_one_house(state: State, changed: int) -> list[Ranked]:
    model, found = state.model, fact_equations(state)
    unsettled = open_variables(state.masks)
    if (_in_one_house, found) not in state.memo:
        state.memo[_in_one_house, found] = [
            _surroundings(house, (*model.derived(clue_equations), *found))
            for house in model.derived(house_equations)
        ]
    ranked = []
    for house, equations, reach in state.memo[_in_one_house, found]:
        if equations and reach & changed and house.scope & unsettled:
            key = house, equations, reach & unsettled
            if key not in state.memo:
                canceller = Canceller(reach & unsettled)
                region = canceller.added(NOTHING, canceller.moves([house])[0], 1)
                mixes = _leavings(canceller, region, canceller.moves(equations), 4)
                state.memo[key] = derivations(mixes)
                state.budget.spent += canceller.work + 5
            ranked += state.memo[key]
    return sorted(ranked, key=lambda entry: entry.effort)


def _surroundings(
    house: Equation, equations: Sequence[Equation]
) -> tuple[Equation, tuple[Equation, ...], int]:
    touching, reach = tuple(e for e in equations if e.scope & house.scope), house.scope
    for equation in touching:
        reach |= equation.scope
    return house, touching, reach


@technique("rule-of-45", "45 rule", Level.MEDIUM, 45, _ONE, when=may_have_totals)
def one_house(state: State, changed: int) -> Step | None:
    return first_fruitful(state, _in_one_house(state, changed))


@technique("rule-of-45", "45 rule", Level.MEDIUM, 92, _ONE, when=may_have_totals)
def one_house_noted(state: State, changed: int) -> Step | None:
    return handy(state, _in_one_house(state, changed), 2)


Search = Callable[[State, Canceller, list[Move]], Iterator[Mix]]


def _searched(state: State, search: Search, equations: tuple[Equation, ...]) -> list[Ranked]:
    """What a search finds depends on which variables are open, and not on their candidates."""
    if not equations:
        return []
    key = search, open_variables(state.masks), equations
    ranked: list[Ranked] | None = state.memo.get(key)
    if ranked is None:
        canceller = Canceller(key[1])
        ranked = derivations(search(state, canceller, canceller.moves(equations)))
        state.memo[key] = ranked
        state.budget.spent += 2 * canceller.work
    return ranked


def first_hand(state: State) -> tuple[Equation, ...]:
    """The totals that were not themselves found by adding others up."""
    found = fact_equations(state)
    others = (e for e in found if e.source.clue.kind != FACT or not isinstance(e.source, Sum))
    return (*state.model.derived(clue_equations), *others)


def _in_blocks(state: State, canceller: Canceller, moves: list[Move]) -> Iterator[Mix]:
    houses = {h: canceller.moves([h]) for h in state.model.derived(house_equations)}
    for block in state.model.derived(blocks):
        if all(houses[house] for house in block):
            region = NOTHING
            for house in block:
                region = canceller.added(region, houses[house][0], 1)
            yield from _leavings(canceller, region, moves, 4)


@technique(
    "sums-over-houses", "45 rule over several houses", Level.HARD, 8, _SEVERAL, when=may_have_totals
)
def several_houses(state: State, changed: int) -> Step | None:
    return first_fruitful(state, _searched(state, _in_blocks, first_hand(state)))


def _of_clues(state: State, canceller: Canceller, moves: list[Move]) -> Iterator[Mix]:
    for move in moves:
        others = [other for other in moves if other is not move]
        start = canceller.added(NOTHING, move, 1)
        yield from canceller.variants(start, others, min(move.size + 1, LONGEST), 6)


@technique(
    "sum-algebra",
    "Sums that share cells",
    Level.HARD,
    9,
    "When totals share cells, taking one from another cancels those cells.",
    when=may_have_totals,
)
def shared_cells(state: State, changed: int) -> Step | None:
    equations = (*state.model.derived(clue_equations), *fact_equations(state))
    return first_fruitful(state, _searched(state, _of_clues, equations))


def _with_copies(state: State, canceller: Canceller, moves: list[Move]) -> Iterator[Mix]:
    """Each total with its cells traded for their copies in one house, where they must differ."""
    twins = twins_of(state)
    trades = {move.equation.source: move for move in moves}
    for move in moves:
        terms = [(v, k) for v, k in move.equation.terms if state.open >> v & 1]
        if len(terms) < 3 or sum(len(twins.copies(v)) > 1 for v, _ in terms) < 2:
            continue
        for house in state.model.derived(house_equations):
            mix, gathered = canceller.added(NOTHING, move, 1), 0
            for v, k in terms:
                copies = twins.copies(v)
                copy = next((w for w in copies if house.scope >> w & 1), None)
                if copy is not None and all(_is_trade(trades, bond) for bond in copies[copy]):
                    gathered += 1
                    for bond in copies[copy]:
                        trade = trades[bond.source]
                        mix = canceller.added(mix, trade, -k * dict(trade.equation.terms)[v])
                        v = bond.other(v)
            if gathered > 1:
                yield mix


def _is_trade(trades: dict[Constraint, Move], bond: Bond) -> bool:
    move = trades.get(bond.source)
    return move is not None and all(abs(k) == 1 for _, k in move.equation.terms) and bond.is_copy


@technique(
    "sum-through-copies",
    "Sum through equal cells",
    Level.HARD,
    11,
    "Trade a sum's cells for cells equal to them, which may see each other though they did not.",
    when=may_have_totals,
)
def through_copies(state: State, changed: int) -> Step | None:
    if not any(bond.is_copy for bond in twins_of(state).bonds):
        return None
    equations = (*state.model.derived(clue_equations), *fact_equations(state))
    return first_fruitful(state, _searched(state, _with_copies, equations))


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


def _anywhere(state: State) -> list[Ranked]:
    equations = first_hand(state)
    return _searched(state, _in_any_houses, equations and (*equations, *naked_sets(state)))


@technique(
    "sums-over-houses",
    "45 rule over several houses",
    Level.HARD,
    81,
    _SEVERAL,
    when=may_have_totals,
)
def any_houses(state: State, changed: int) -> Step | None:
    return first_fruitful(state, _anywhere(state))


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
    houses = {h: canceller.moves([h]) for h in state.model.derived(house_equations)}
    found = []
    for ring in state.model.derived(rings):
        mix = NOTHING
        for side, times in ((ring.added, 1), (ring.taken, -1)):
            for house in side:
                settled = Move(house, 0, 0, 0)
                mix = canceller.added(mix, next(iter(houses[house]), settled), times)
        found.append(canceller.reduced(mix, moves))
    for mix in sorted(found, key=lambda mix: mix.size)[:_BEAM]:
        if mix.size <= 2 * LONGEST:
            yield from canceller.variants(mix, moves, mix.size + 1, 3)


@technique(*SET_EQUIVALENCE, when=may_have_totals)
def ring_totals(state: State, changed: int) -> Step | None:
    return first_fruitful(state, _searched(state, _in_rings, first_hand(state)))
