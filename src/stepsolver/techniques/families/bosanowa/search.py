"""Picks, among all the arguments of a level, the one that tells most for the least reading.

Taking each technique to exhaustion would nibble at wide ranges that one good step settles.
"""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from stepsolver.constraints import Constraint, Distance, Model
from stepsolver.constraints.bits import is_single, lowest
from stepsolver.engine import Level, State, Step, Technique, TechniqueInfo
from stepsolver.techniques.families.bosanowa import ideas
from stepsolver.techniques.families.bosanowa.argument import Argument, Finding
from stepsolver.techniques.families.bosanowa.chart import Star, View, stars
from stepsolver.techniques.families.bosanowa.sets import readable
from stepsolver.techniques.registry import technique
from stepsolver.techniques.sizes import MOST_CASES

Ideas = Callable[[Model, Star, View], Iterator[ideas.Idea]]

LEAST_CUT = 0.1
"""A set that stays too long to go through must lose this share to be worth a step."""
WORK_PER_CASE = 2
WIDE = 40
"""Beyond this many candidates, a player knows as good as nothing of a tile."""


class Offer(NamedTuple):
    price: float
    technique: TechniqueInfo
    argument: Argument
    allowed: int
    left: int


def _price(state: State, argument: Argument, found: Finding, view: View) -> float | None:
    """Lower is better: a clash, then a placement, then a deep cut. None if it is no news."""
    target, star = argument.target, argument.star
    had = state.masks[target]
    on_tile = target < state.model.cell_count
    if not on_tile:
        had &= star.gaps(view, tuple(side for side in star.sides if side.gap == target))[0]
    left = argument.left(found, view)
    before, after = had.bit_count(), (had & left).bit_count()
    if after == before or after > max(MOST_CASES, before * (1 - LEAST_CUT)):
        return None
    if on_tile and left.bit_count() <= 1:
        spare = min((found.allowed & state.model.symbols).bit_count(), 5)
        return after + (found.cases + spare) / 100 - 2
    return after**2 / min(before, WIDE) * (1 + found.cases) * (1 if on_tile else 2)


def _best_offer(
    state: State, star: Star, scope: tuple[int, ...], levels: tuple[Ideas, ...], target: int | None
) -> Offer | None:
    """At one tile, for any variable or just for `target`."""
    best, view = None, {v: readable(state.masks[v]) for v in scope}
    for info, idea, most_cases in chain(*(level(state.model, star, view) for level in levels)):
        if target not in (None, idea.target) or (argument := idea.fitted(view)) is None:
            continue
        found = argument.finding(view)
        state.budget.spent += WORK_PER_CASE * (1 + (found.cases if found else 0))
        if found is None or found.cases > most_cases:
            continue
        price = _price(state, argument, found, view)
        if price is not None and (best is None or price < best.price):
            best = Offer(price, info, argument, found.allowed, argument.left(found, view))
    return best


def _step(state: State, offer: Offer) -> Step:
    """The step also covers what is gone already, so that trimming can drop earlier, weaker ones."""
    target, left = offer.argument.target, offer.left
    step = Step(offer.argument, technique=offer.technique)
    if not left:
        step.broken = True
    elif is_single(left) and state.open >> target & 1 and state.masks[target] & left:
        step.placed = ((target, lowest(left)),)
    else:
        domain, gone = state.model.domains[target], state.masks[target] & ~left
        step.removed = ((target, gone),)
        step.covered = ((target, gone | domain & ~readable(offer.allowed & domain) & ~left),)
    return step


def _own_scopes(model: Model) -> list[tuple[Star, tuple[int, ...]]]:
    return [(star, star.variables) for star in model.derived(stars).values()]


def _partner_scopes(model: Model) -> list[tuple[Star, tuple[int, ...]]]:
    scopes = []
    for tile, star in model.derived(stars).items():
        partners = (s.partner for s in model.derived(ideas.partnerships)[tile] if s.partner)
        scopes.append((star, tuple({v for p in (star, *partners) for v in p.variables})))
    return scopes


class _Search:
    """The search of one level. It is registered under the first of that level's techniques."""

    def __init__(self, info: TechniqueInfo, *levels: Ideas) -> None:
        self.levels = levels
        """Easiest first, up to its own. A retelling tries them all, and ties go to the easier."""
        self.scopes = _partner_scopes if info.level == Level.HARD else _own_scopes
        self.revisit = Technique(info, self.again)
        technique(info.id, info.name, info.level, info.cost, info.idea, when=_is_chart)(self.find)

    def find(self, state: State, changed: int) -> Step | None:
        return self._best_step(state, None)

    def again(self, state: State, site: Constraint) -> Step | None:
        """For a retelling: the best step now on the tile or gap that `site` defines."""
        return self._best_step(state, site.variables[2 if isinstance(site, Distance) else 0])

    def _best_step(self, state: State, target: int | None) -> Step | None:
        masks, offers = state.masks, state.memo.setdefault(self, {})
        best, levels = None, self.levels[-1:] if target is None else self.levels
        for star, scope in state.model.derived(self.scopes):
            if target is None or target in scope:
                key = (star.tile, target, *[masks[v] for v in scope])
                if key not in offers:
                    offers[key] = _best_offer(state, star, scope, levels, target)
                offer = offers[key]
                if offer and (best is None or offer.price < best.price):
                    best = offer
        state.budget.spent += state.model.cell_count // 8
        if best is None:
            return None
        step = _step(state, best)
        step.found_at = self.revisit, state.model.derived(_definitions)[best.argument.target]
        return step


def _definitions(model: Model) -> dict[int, Constraint]:
    """A tile's equation and a gap's distance, by variable."""
    found = {}
    for star in model.derived(stars).values():
        defined = (star.tile, *(side.gap for side in star.sides))
        found.update(dict(zip(defined, star.constraints, strict=True)))
    return found


def _is_chart(model: Model) -> bool:
    return bool(model.derived(stars))


_Search(ideas.END_OF_LINE, ideas.basic_ideas)
_Search(ideas.SHARED_GAPS, ideas.basic_ideas, ideas.medium_ideas)
_Search(ideas.TILE_PAIR, ideas.basic_ideas, ideas.medium_ideas, ideas.hard_ideas)
