"""A bound on one cell of a thermo carries along the rest of it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from stepsolver.constraints import Model
from stepsolver.constraints.bits import highest, lowest, span
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.families.thermos import RisingLine
from stepsolver.statements import Argument, Total
from stepsolver.statements.lines import Ordered, Staircase
from stepsolver.techniques.premises import concluded
from stepsolver.techniques.registry import technique

_MOST_SPELT_OUT = 3
_MOST_HOUSES = 3
"""That one step on a slow thermo may pass through."""


class Ladder:
    """A thermo read from the bulb up, or from the tip down. Heights grow as it is read, so going
    down they are digits with a minus sign."""

    def __init__(self, model: Model, line: RisingLine, upward: bool) -> None:
        self.upward, self.sign = upward, 1 if upward else -1
        self.cells = line.variables[:: self.sign]
        self.floor = self.height(model.symbols)
        self.below = [
            at - 1 if line.strict else self._last_seen(model, at) for at in range(len(self.cells))
        ]
        """By position, the latest one before it that is strictly lower, or -1."""
        self.strict, cells = line.strict, self.cells
        seen = ((at, i) for at, i in enumerate(self.below) if i >= 0 and not line.strict)
        self.apart = {at: model.why_sees(cells[i], cells[at]) for at, i in seen}
        """On a slow thermo, why that one is lower."""

    def _last_seen(self, model: Model, at: int) -> int:
        peers = model.peers[self.cells[at]]
        return next((i for i in range(at - 1, -1, -1) if peers >> self.cells[i] & 1), -1)

    def height(self, mask: int) -> int:
        """The least height among some digits."""
        return lowest(mask) if self.upward else -highest(mask)

    def from_height(self, height: int) -> int:
        """The digits at a height or beyond."""
        return -1 << max(height, 0) if self.upward else span(0, -height)

    def limits(self, height: int) -> tuple[int | None, int | None]:
        """The same, as the least and the greatest of any numbers."""
        return (height, None) if self.upward else (None, -height)

    def first_bound(self, masks: list[int]) -> "Bound | None":
        """The first that rules something out further on."""
        least: list[int] = []
        origin: list[int] = []
        for at, v in enumerate(self.cells):
            own, below = self.height(masks[v]), self.below[at]
            carried, source = (least[-1], origin[-1]) if at else (own - 1, at)
            if below >= 0 and least[below] + 1 > carried:
                carried, source = least[below] + 1, origin[below]
            if carried > own:
                return Bound(self, source, least[source])
            least.append(own)
            origin.append(source if carried == own and self.strict else at)
        return None


class Bound(NamedTuple):
    """The cell at position `start` is at `height` or beyond."""

    ladder: Ladder
    start: int
    height: int

    def heights(self) -> dict[int, int]:
        """By position from `start` on, the least height that it leaves."""
        heights, below = {self.start: self.height}, self.ladder.below
        houses = set()
        for at in range(self.start + 1, len(below)):
            heights[at] = max(heights[at - 1], heights.get(below[at], self.height - 1) + 1)
            if at in self.ladder.apart and heights[at] > heights[at - 1]:
                houses.add(self.ladder.apart[at])
            if len(houses) > _MOST_HOUSES:
                del heights[at]
                break
        return heights

    def rises(self, end: int) -> list[list[int]]:
        """Up to a position, the runs of cells along which the digits must move on."""
        heights, ladder, runs = self.heights(), self.ladder, list[list[int]]()
        for at in (at for at in range(self.start + 1, end + 1) if heights[at] > heights[at - 1]):
            if not runs or runs[-1][-1] != ladder.cells[ladder.below[at]]:
                runs.append([ladder.cells[ladder.below[at]]])
            runs[-1].append(ladder.cells[at])
        return runs


@dataclass(slots=True)
class BoundsCarry(Reason):
    line: RisingLine
    bounds: tuple[Bound, ...]

    def allowed(self) -> dict[int, int]:
        allowed: dict[int, int] = {}
        for bound in self.bounds:
            for at, height in list(bound.heights().items())[1:]:
                v = bound.ladder.cells[at]
                allowed[v] = allowed.get(v, -1) & bound.ladder.from_height(height)
        return allowed

    def argue(self, step: Step, say: Argument) -> None:
        line, symbols, gone = self.line, say.model.symbols, concluded(step, say.model)
        say.rule(*line.links, record=line)
        low, high = lowest(symbols), highest(symbols) - len(line.links)
        by_length = all(bound.height == bound.ladder.floor for bound in self.bounds)
        if line.strict and by_length and len(gone) > _MOST_SPELT_OUT and low <= high:
            say.so(Staircase(line.variables, low, high))
        else:
            for bound in self.bounds:
                if not self._carry(bound, gone, say):
                    return
        say.conclude(allowed=self.allowed())

    def _carry(self, bound: Bound, gone: dict[int, int], say: Argument) -> bool:
        """Says how far a bound goes. False if that is beyond the digits."""
        (ladder, start, height), heights, model = bound, bound.heights(), say.model
        cells, sign = ladder.cells, ladder.sign
        targets = [at for at in heights if at > start and cells[at] in gone]
        past = [at for at in heights if not ladder.from_height(heights[at]) & model.symbols][:1]
        say.given([cells[start]], ladder.from_height(height))
        targets = past or targets
        if not self.line.strict:
            for run in bound.rises(max(targets, default=start)):
                apart = {pair: model.why_sees(*pair) for pair in pairwise(run)}
                houses = [why for why in apart.values() if why.clue.is_house]
                for first, second in (pair for pair in apart if apart[pair] not in houses):
                    say.sees([first], [second])
                infer = say.note if len(houses) == len(apart) else say.so
                infer(Ordered.of(*([v] for v in run[::sign])), *houses)
        elif targets and targets[0] > start + 1 and height != ladder.floor:
            terms = [(cells[targets[0]], 1), (cells[start], -1)]
            say.note(Total.of(terms, *ladder.limits(targets[0] - start)))
        for at in past:
            say.beyond(cells[at], *ladder.limits(heights[at]))
        return not past


def _ladders(model: Model) -> dict[RisingLine, tuple[Ladder, Ladder]]:
    lines = model.records(RisingLine)
    return {line: (Ladder(model, line, True), Ladder(model, line, False)) for line in lines}


@technique(
    "thermo-bounds",
    "Thermo bounds",
    Level.BASIC,
    11,
    "Each cell of a thermo must leave room for the cells before it and after it.",
    on=RisingLine,
)
def thermo_bounds(state: State, line: RisingLine) -> Step | None:
    ladders = state.model.derived(_ladders)[line]
    bounds = [bound for ladder in ladders if (bound := ladder.first_bound(state.masks))]
    if not bounds:
        return None
    # The room that the line's length alone leaves is one idea, from both ends.
    if not line.strict or any(bound.height > bound.ladder.floor for bound in bounds):
        del bounds[1:]
    reason = BoundsCarry(line, tuple(bounds))
    allowed = sorted(reason.allowed().items(), key=lambda each: line.variables.index(each[0]))
    if any(not mask & state.model.symbols for _, mask in allowed):
        return Step(reason, broken=True)
    return state.narrowing(reason, allowed)
