"""How many buildings a skyscraper clue can see."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from stepsolver.constraints import AllDifferent, Model
from stepsolver.constraints.bits import bits, highest, is_single, lowest, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.families.outside_order import Skyline
from stepsolver.statements import Among, Argument
from stepsolver.statements.outside import Seen
from stepsolver.techniques.families.outside.layouts import Masks
from stepsolver.techniques.premises import fewest_premises
from stepsolver.techniques.registry import technique


@dataclass(slots=True)
class TooTall(Reason):
    """So near the clue, so tall a building would leave too few taller ones to be seen."""

    skyline: Skyline
    allowed: dict[int, int]

    def argue(self, step: Step, say: Argument) -> None:
        say.rule(self.skyline.rule, record=self.skyline)
        say.conclude(allowed=self.allowed)


@technique(
    "skyscraper-room",
    "Room to rise",
    Level.BASIC,
    18,
    "A clue that sees many buildings needs the near ones low, to leave taller ones behind them.",
    on=Skyline,
)
def room_to_rise(state: State, skyline: Skyline) -> Step | None:
    heights = bits(state.model.symbols)
    allowed = {
        v: mask_of(heights[: max(len(heights) - skyline.visible + place, 0)])
        for place, v in enumerate(skyline.variables, 1)
    }
    return state.narrowing(TooTall(skyline, allowed), allowed.items())


@lru_cache(maxsize=1 << 12)
def _floors(options: Masks, house: int) -> tuple[int, ...]:
    """By N, a height that the first N buildings reach. `house` has the heights, if all occur once.

    Then N cells reach the Nth height that they have, and any height with no place further on.
    """
    floors, earlier = [-1], list(accumulate(options, or_))
    later = [*list(accumulate(options[::-1], or_))[-2::-1], 0]
    for at, mask in enumerate(options):
        reached = [floors[-1], lowest(mask)]
        if house:
            reached += (*bits(earlier[at])[at : at + 1], highest(house & ~later[at]))
        floors.append(max(reached))
    return tuple(floors)


@lru_cache(maxsize=1 << 12)
def _workable(options: Masks, house: int, visible: int) -> Masks:
    """By position, the heights with which the count can be right. The rest are worth a try."""
    floors, moves = _floors(options, house), list[list[tuple[int, int, int]]]()
    counts = [{-1: 1}]  # By position and the tallest before it, a mask of how many are seen.
    for mask, floor in zip(options, floors[1:], strict=True):
        here = [(old, old, mask & (1 << old + (not house)) - 1) for old in counts[-1] if old >= 0]
        here += [(old, new, 1 << new) for old in counts[-1] for new in bits(mask) if new > old]
        moves.append([move for move in here if move[2] and move[1] >= floor])
        counts.append({})
        for old, new, _ in moves[-1]:
            counts[-1][new] = counts[-1].get(new, 0) | counts[-2][old] << (new > old)
    wanted, workable = dict.fromkeys(counts.pop(), 1 << visible), [0] * len(options)
    for at in reversed(range(len(options))):
        onward, wanted = wanted, dict.fromkeys(counts[at], 0)
        for old, new, heights in moves[at]:
            if fitting := counts[at][old] & onward[new] >> (new > old):
                wanted[old] |= fitting
                workable[at] |= heights
    return tuple(workable)


class Bound(NamedTuple):
    """At most, or at least, `seen` buildings are seen, by what its parts of the line can show."""

    seen: int
    parts: tuple[tuple[int, int, int], ...]
    """The start and the stop of each, and the heights that it can show."""


def _most_seen(shows: Sequence[int]) -> Bound:
    """A cell shows one building at most, and so does a height. Each part counts by the fewer."""
    best = [Bound(0, ())]
    for stop in range(1, len(shows) + 1):
        options, heights = [best[-1]._replace(seen=best[-1].seen + 1)], 0
        for start in reversed(range(stop)):
            heights |= shows[start]
            seen, parts = best[start]
            options.append(Bound(seen + heights.bit_count(), (*parts, (start, stop, heights))))
        best.append(min(options, key=lambda bound: (bound.seen, len(bound.parts))))
    return best[-1]


def _least_seen(options: Sequence[int], floors: Sequence[int]) -> Bound:
    """A part shows a building if the line must by then be taller than it can be before."""
    parts, start = [], 0
    for stop in range(1, len(options) + 1):
        if floors[stop] > max(map(highest, options[:start]), default=-1):
            parts.append((start, stop, -1))
            start = stop
    return Bound(len(parts), tuple(parts))


@dataclass(slots=True)
class WrongCount(Reason):
    """With a removed height in `cell`, too few buildings are seen, or too many."""

    skyline: Skyline
    house: AllDifferent | None
    symbols: int
    cell: int

    def bound(self, heights: int, masks: Sequence[int]) -> Bound | None:
        """One that goes against the clue, if the cell has one of these heights."""
        options = [heights if v == self.cell else masks[v] for v in self.skyline.variables]
        filled = [each for each in enumerate(options) if self.house and is_single(each[1])]
        for place, taken in filled:
            options = [mask if at == place else mask & ~taken for at, mask in enumerate(options)]
        if not all(options):
            return None
        floors = _floors(tuple(options), self.symbols if self.house else 0)
        if (least := _least_seen(options, floors)).seen > self.skyline.visible:
            return least
        most = _most_seen([m & -1 << floor + 1 for m, floor in zip(options, floors, strict=False)])
        return most if most.seen < self.skyline.visible else None

    def evidence(self, step: Step, model: Model) -> Evidence:
        heights = step.removed[0][1]
        others = [v for v in reversed(self.skyline.variables) if v != self.cell]
        evidence = fewest_premises(step, model, others, lambda m: bool(self.bound(heights, m)))
        return evidence.cite(self.skyline.rule, *filter(None, [self.house]))

    def argue(self, step: Step, say: Argument) -> None:
        heights, line = step.removed[0][1], self.skyline.variables
        say.rule(self.skyline.rule, *filter(None, [self.house]), record=self.skyline)
        say.premises()
        with say.suppose(Among((self.cell,), heights)):
            if bound := self.bound(heights, say.masks):
                (seen, parts), most = bound, bound.seen < self.skyline.visible
                counting = tuple((line[a:b], ~shows if most else -1) for a, b, shows in parts)
                if counting:
                    say.so(Seen(line, counting, *((0, 0) if most else (1, len(line)))))
                say.so(Seen(line, ((line, -1),), 0 if most else seen, seen if most else len(line)))
            say.impossible()
        say.conclude()


@technique(
    "skyscraper-count",
    "Skyscraper count",
    Level.MEDIUM,
    30,
    "A height is wrong if it makes the clue see too few buildings at best, or too many at least.",
    on=Skyline,
)
def wrong_count(state: State, skyline: Skyline) -> Step | None:
    masks, line, symbols = state.masks, skyline.variables, state.model.symbols
    house = state.model.group_around(mask_of(line)) if len(line) == symbols.bit_count() else None
    state.budget.spent += 3 * len(line)
    options = tuple([masks[v] for v in line])
    workable = _workable(options, symbols if house else 0, max(skyline.visible, 0))
    for v, heights in zip(line, workable, strict=True):
        reason, gone = WrongCount(skyline, house, symbols, v), 0
        for height in bits(masks[v] & ~heights):
            state.budget.spent += 5
            gone |= bool(reason.bound(gone | 1 << height, masks)) << height
        if gone:
            return Step(reason, ((v, gone),))
    return None
