"""How many buildings a skyscraper clue can see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Clue, Model
from stepsolver.constraints.bits import bits, highest, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.families.outside_order import Skyscraper
from stepsolver.techniques.geometry import Geometry
from stepsolver.techniques.premises import fewest_premises
from stepsolver.techniques.registry import technique

View = tuple[int, ...]
"""The heights that are seen, nearest first."""


class Street(NamedTuple):
    clue: Clue
    cells: tuple[int, ...]
    visible: int
    symbols: int
    house: AllDifferent | None
    """The full house that its cells are, if they are one."""

    def options(self, masks: Sequence[int]) -> tuple[int, ...]:
        return tuple([masks[v] for v in self.cells])

    def evidence(self, premises: Evidence) -> Evidence:
        return premises.cite(*self.clue.constraints, *([self.house] if self.house else []))


def streets(model: Model) -> dict[Clue, Street]:
    found = {}
    for clue in model.clues:
        if isinstance(clue.rule, Skyscraper) and max(clue.variables, default=0) < model.cell_count:
            cells = tuple(model.index[cell] for cell in clue.cells)
            houses = model.derived(Geometry).houses
            whole = (h for at, h in houses if at == mask_of(cells) and at.bit_count() == len(cells))
            if len(set(cells)) == len(cells):
                found[clue] = Street(
                    clue, cells, clue.rule.visible, model.symbols, next(whole, None)
                )
    return found


@lru_cache(maxsize=1 << 12)
def _rises(options: tuple[int, ...], symbols: int, full: bool) -> list[list[tuple[int, int, int]]]:
    """By position: the tallest before it, the tallest after it, and the heights that do that.

    In a house no height comes twice, the first N cells reach at least the Nth height, and a height
    with no place further on has been passed by now.
    """
    heights, rises = bits(symbols), []
    reached, later = [-1], [0] * len(options)
    for at in range(len(options) - 1, 0, -1):
        later[at - 1] = later[at] | options[at]
    for at, mask in enumerate(options):
        floor = max(heights[at], highest(symbols & ~later[at])) if full else 0
        here = []
        for tallest in reached:
            if tallest >= floor and (hidden := mask & (1 << tallest + (not full)) - 1):
                here.append((tallest, tallest, hidden))
            here += [(tallest, h, 1 << h) for h in bits(mask) if h > tallest and h >= floor]
        rises.append(here)
        reached = sorted({after for _, after, _ in here})
    return rises


@lru_cache(maxsize=1 << 12)
def counts(options: tuple[int, ...], symbols: int, full: bool) -> tuple[dict[int, int], ...]:
    """By position and height, a mask of how many buildings can be seen in all."""
    rises = _rises(options, symbols, full)
    before: list[dict[int, int]] = [{-1: 1}]
    for here in rises:
        before.append({})
        for old, new, _ in here:
            before[-1][new] = before[-1].get(new, 0) | before[-2][old] << (new > old)
    after, found = dict.fromkeys(before.pop(), 1), []
    for here in reversed(rises):
        seen, earlier, totals = before.pop(), dict[int, int](), dict[int, int]()
        for old, new, heights in here:
            onward = after.get(new, 0) << (new > old)
            earlier[old] = earlier.get(old, 0) | onward
            whole = 0
            for count in bits(seen[old]):
                whole |= onward << count
            for height in bits(heights):
                totals[height] = totals.get(height, 0) | whole
        after = earlier
        found.append(totals)
    return tuple(found[::-1])


def extreme_view(street: Street, options: tuple[int, ...], longest: bool) -> View | None:
    """The most buildings that can be seen, or the fewest."""
    best: dict[int, View] = {-1: ()}
    pick = max if longest else min
    for here in _rises(options, street.symbols, street.house is not None):
        views: dict[int, list[View]] = {}
        for old, new, _ in here:
            views.setdefault(new, []).append((*best[old], new) if new > old else best[old])
        best = {new: pick(each, key=len) for new, each in views.items()}
    return pick(best.values(), key=len, default=None)


def _totals(street: Street, at: int, heights: int, masks: Sequence[int]) -> int:
    options = list(street.options(masks))
    options[at] = heights
    found = counts(tuple(options), street.symbols, street.house is not None)[at]
    return mask_of(count for totals in found.values() for count in bits(totals))


@dataclass(slots=True)
class TooTall(Reason):
    """So near the clue, so tall a building would leave too few taller ones to be seen."""

    street: Street

    def evidence(self, step: Step, model: Model) -> Evidence:
        return Evidence(list(self.street.clue.constraints))

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.street.cells


@dataclass(slots=True)
class WrongCount(Reason):
    """With a removed height at position `at`, too few buildings are seen, or too many."""

    street: Street
    at: int
    too_few: bool

    def refutes(self, totals: int) -> bool:
        visible = self.street.visible
        return not (totals >> visible if self.too_few else totals & (2 << visible) - 1)

    def evidence(self, step: Step, model: Model) -> Evidence:
        street, heights = self.street, step.removed[0][1]

        def follows(masks: list[int]) -> bool:
            return self.refutes(_totals(street, self.at, heights, masks))

        others = (v for v in street.cells[::-1] if v != street.cells[self.at])
        return street.evidence(fewest_premises(step, model, others, follows))

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return self.street.cells


@technique(
    "skyscraper-room",
    "Room to rise",
    Level.BASIC,
    18,
    "A clue that sees many buildings needs the near ones low, to leave taller ones behind them.",
    on="skyscraper",
)
def room_to_rise(state: State, clue: Clue) -> Step | None:
    street = state.model.derived(streets).get(clue)
    if street is None:
        return None
    heights = bits(street.symbols)
    limits = (
        (v, mask_of(heights[: max(len(heights) - street.visible + place, 0)]))
        for place, v in enumerate(street.cells, 1)
    )
    return state.narrowing(TooTall(street), limits)


@technique(
    "skyscraper-count",
    "Skyscraper count",
    Level.MEDIUM,
    30,
    "A height is wrong if it makes the clue see too few buildings at best, or too many at least.",
    on="skyscraper",
)
def wrong_count(state: State, clue: Clue) -> Step | None:
    street = state.model.derived(streets).get(clue)
    if street is None or street.visible < 1:
        return None
    state.budget.spent += 3 * len(street.cells)
    found = counts(street.options(state.masks), street.symbols, street.house is not None)
    for at, v in enumerate(street.cells):
        for reason in (WrongCount(street, at, True), WrongCount(street, at, False)):
            wrong = (h for h in bits(state.masks[v]) if reason.refutes(found[at].get(h, 0)))
            if gone := mask_of(wrong):
                return Step(reason, ((v, gone),))
    return None
