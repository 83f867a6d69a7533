"""Picks, among all the deductions of a level, the one that tells most for the least reading.

Taking each technique to exhaustion would nibble at wide ranges that one good step settles.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from stepsolver.constraints import Constraint, Distance, Model
from stepsolver.constraints.bits import is_single, lowest
from stepsolver.engine import State, Step, Technique, TechniqueInfo
from stepsolver.rules.families.bosanowa import Tile
from stepsolver.techniques.caching import per_solve
from stepsolver.techniques.families.bosanowa import levels
from stepsolver.techniques.families.bosanowa.deduction import Deduction, Finding, Masks
from stepsolver.techniques.families.bosanowa.equation import gaps_of
from stepsolver.techniques.families.bosanowa.sets import readable
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES
from stepsolver.watching import check_in

Attempts = Callable[[Model, Tile, Masks], Iterator[levels.Attempt]]

LEAST_CUT = 0.1
"""A set that stays too long to go through must lose this share to be worth a step."""
GAP_PRICE = 2
"""News of a gap is worth this many times less than news of a tile."""
WORK_PER_CASE = 2
WIDE = 40
"""Beyond this many candidates, a player knows as good as nothing of a tile."""


class Offer(NamedTuple):
    price: float
    technique: TechniqueInfo
    deduction: Deduction
    found: Finding
    left: Masks
    """For each target that it has news of, the best first."""


class Offers(dict[tuple[object, ...], Offer | None]):
    """The best at a tile, by all that it depends on."""


def _price(model: Model, tile: Tile, v: int, found: Finding, masks: Masks) -> float | None:
    """Lower is better: a clash, then a placement, then a deep cut. None if it is no news."""
    had, left, on_tile = masks[v], found.left(v, masks), v < model.cell_count
    if not on_tile:
        had &= gaps_of(masks[tile.number], [s for s in tile.sides if s.gap == v], masks)[0]
    before, after = had.bit_count(), (had & left).bit_count()
    if after == before or after > max(MOST_CASES, before * (1 - LEAST_CUT)):
        return None
    if on_tile and left.bit_count() <= 1:
        spare = min((found.allowed[v] & model.symbols).bit_count(), 5)
        return after + (found.cases + spare) / 100 - 2
    return after**2 / min(before, WIDE) * (1 + found.cases) * (1 if on_tile else GAP_PRICE)


def _best_at(
    state: State, tile: Tile, masks: Masks, sources: Sequence[Attempts], target: int | None
) -> Offer | None:
    """For any variable, or just for `target`."""
    best, model = None, state.model
    for info, attempt, most_cases in chain(*(source(model, tile, masks) for source in sources)):
        if target not in (None, *attempt.targets) or not (deduction := attempt.fitted(masks)):
            continue
        found = deduction.finding(masks)
        state.budget.spent += WORK_PER_CASE * (1 + (found.cases if found else 0))
        if found is None or found.cases > most_cases:
            continue
        priced = ((_price(model, tile, v, found, masks), v) for v in deduction.targets)
        news = sorted((price, v) for price, v in priced if price is not None)
        if not news or (best and best.price <= news[0][0]):
            continue
        price, first = news[0]
        # A step that fills a tile does nothing else.
        left = {v: found.left(v, masks) for _, v in news if price >= 0 or v == first}
        if target in (None, *left):
            best = Offer(price, info, deduction, found, left)
    return best


def _step(state: State, offer: Offer, revisit: Technique) -> Step:
    """The step also covers what is gone already, so that trimming can drop earlier, weaker ones."""
    v, left = next(iter(offer.left.items()))
    site = state.model.derived(_definitions)[v]
    step = Step(offer.deduction, technique=offer.technique, found_at=(revisit, site))
    if not left:
        step.broken = True
    elif is_single(left) and state.open >> v & 1 and state.masks[v] & left:
        step.placed = ((v, lowest(left)),)
    else:
        step.removed = tuple((v, state.masks[v] & ~left) for v, left in offer.left.items())
        for v in offer.deduction.targets:
            domain, gone = state.model.domains[v], dict(step.removed).get(v, 0)
            ruled_out = domain & ~readable(offer.found.allowed[v] & domain) & ~state.masks[v]
            if covered := gone | ruled_out & ~offer.left.get(v, 0):
                step.covered += ((v, covered),)
    return step


@per_solve
def _scopes(state: State, with_pairs: bool) -> list[tuple[Tile, tuple[int, ...]]]:
    """Each tile, with the variables that its deductions read."""
    found = []
    for number, tile in state.model.derived(levels.tiles).items():
        pairs = state.model.derived(levels.pairs)[number] if with_pairs else []
        found.append((tile, tuple({*tile.variables, *(v for p in pairs for v in p.variables)})))
    return found


def _best(state: State, sources: tuple[Attempts, ...], target: int | None) -> Offer | None:
    best, offers, board = None, state.cache(Offers), state.masks
    for tile, scope in _scopes(state, levels.hard in sources):
        if target is None or target in scope:
            key = (sources, tile.number, target, *[board[v] for v in scope])
            if key not in offers:
                check_in()
                masks = {v: readable(board[v]) for v in scope}
                offers[key] = _best_at(state, tile, masks, sources, target)
            if (offer := offers[key]) and (best is None or offer.price < best.price):
                best = offer
    state.budget.spent += state.model.cell_count // 8
    return best


def _register(info: TechniqueInfo, *sources: Attempts) -> None:
    """The search of one level, under the first of its techniques. The sources are easiest first,
    up to its own. A retelling tries them all, and ties go to the easier."""

    @technique(info.id, info.name, info.level, info.cost, info.idea, when=_is_chart)
    def find(state: State, changed: int) -> Step | None:
        offer = _best(state, sources[-1:], None)
        return offer and _step(state, offer, revisit)

    def again(state: State, site: Constraint) -> Step | None:
        """For a retelling: the best step now on the tile or gap that `site` defines."""
        offer = _best(state, sources, site.variables[2 if isinstance(site, Distance) else 0])
        return offer and _step(state, offer, revisit)

    revisit = Technique(info, again)


def _definitions(model: Model) -> dict[int, Constraint]:
    """A tile's equation and a gap's distance, by variable."""
    chart = model.derived(levels.tiles)
    distances = {side.gap: side.distance for tile in chart.values() for side in tile.sides}
    return {**distances, **{v: tile.equation for v, tile in chart.items()}}


def _is_chart(model: Model) -> bool:
    return bool(model.derived(levels.tiles))


_register(levels.END_OF_LINE, levels.basic)
_register(levels.SHARED_GAPS, levels.basic, levels.medium)
_register(levels.TILE_PAIR, levels.basic, levels.medium, levels.hard)
