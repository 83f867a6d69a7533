"""A bound on one cell of a thermo carries along the rest of it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from stepsolver.constraints import Clue, Model, Relation
from stepsolver.constraints.bits import highest, lowest, span
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.techniques.premises import concluded
from stepsolver.techniques.registry import technique


class Ladder:
    """A thermo read from the bulb up, or from the tip down. Heights grow as it is read, so going
    down they are digits with a minus sign."""

    def __init__(self, model: Model, links: list[Relation], upward: bool) -> None:
        cells = [links[0].variables[0], *(link.variables[1] for link in links)]
        self.upward, self.strict = upward, links[0].op == "less"
        self.cells, self.links = (cells, links) if upward else (cells[::-1], links[::-1])
        self.floor = self.height(model.symbols)
        self.below = [
            at - 1 if self.strict else self._last_seen(model, at) for at in range(len(cells))
        ]
        """By position, the latest one before it that is strictly lower, or -1."""

    def _last_seen(self, model: Model, at: int) -> int:
        peers = model.peers[self.cells[at]]
        return next((i for i in range(at - 1, -1, -1) if peers >> self.cells[i] & 1), -1)

    def height(self, mask: int) -> int:
        """The least height among some digits."""
        return lowest(mask) if self.upward else -highest(mask)

    def from_height(self, height: int) -> int:
        """The digits at a height or beyond."""
        return -1 << max(height, 0) if self.upward else span(0, -height)

    def rises(self, start: int) -> dict[int, int]:
        """By later position, how often the digits must have moved on since `start`."""
        rises = {start: 0}
        for at in range(start + 1, len(self.cells)):
            rises[at] = max(rises[at - 1], rises.get(self.below[at], -1) + 1)
        return rises

    def push(self, masks: list[int]) -> "Push | None":
        """The first bound that rules something out further on."""
        least: list[int] = []
        origin: list[int] = []
        for at, v in enumerate(self.cells):
            own, below = self.height(masks[v]), self.below[at]
            carried, source = (least[-1], origin[-1]) if at else (own - 1, at)
            if below >= 0 and least[below] + 1 > carried:
                carried, source = least[below] + 1, origin[below]
            if carried > own:
                return Push(self, source, least[source])
            least.append(own)
            origin.append(source if carried == own else at)
        return None


class Push(NamedTuple):
    """The cell at position `start` is at `height` or beyond."""

    ladder: Ladder
    start: int
    height: int

    def allowed(self) -> dict[int, int]:
        ladder = self.ladder
        return {
            ladder.cells[at]: ladder.from_height(self.height + rise)
            for at, rise in ladder.rises(self.start).items()
            if at != self.start
        }

    def used(self, ruled_out: dict[int, int]) -> "tuple[Push, list[int]] | None":
        """The weakest push that does its share of a conclusion, and the positions it acts on."""
        ladder, allowed, needs = self.ladder, self.allowed(), {}
        for at, rise in ladder.rises(self.start).items():
            v = ladder.cells[at]
            if gone := ruled_out.get(v, 0) & ~allowed.get(v, -1):
                needs[at] = (highest(gone) if ladder.upward else -lowest(gone)) + 1 - rise
        return (self._replace(height=max(needs.values())), list(needs)) if needs else None

    def hops(self, end: int) -> list[tuple[int, int]]:
        """The pairs of positions between which the digits must move on, up to `end`."""
        rises, hops = self.ladder.rises(self.start), []
        while rises[end]:
            if rises[end] == rises[end - 1]:
                end -= 1
            else:
                hops.append((self.ladder.below[end], end))
                end = self.ladder.below[end]
        return hops[::-1]


@dataclass(slots=True)
class Rising(Reason):
    pushes: tuple[Push, ...]

    def used(self, step: Step, model: Model) -> list[tuple[Push, list[int]]]:
        return [found for push in self.pushes if (found := push.used(concluded(step, model)))]

    def evidence(self, step: Step, model: Model) -> Evidence:
        evidence = Evidence()
        for push, targets in self.used(step, model):
            ladder, cells = push.ladder, push.ladder.cells
            evidence.cite(*ladder.links[push.start : max(targets)])
            evidence.within(cells[push.start], ladder.from_height(push.height))
            for target in () if ladder.strict else targets:
                evidence.cite(*(model.why_sees(cells[a], cells[b]) for a, b in push.hops(target)))
        return evidence


def _links(clue: Clue) -> list[Relation]:
    return [c for c in clue.constraints if isinstance(c, Relation) and c.op in ("less", "at-most")]


def _is_one_path(clue: Clue) -> bool:
    links = _links(clue)
    joined = all(a.variables[1] == b.variables[0] for a, b in pairwise(links))
    return joined and len({v for link in links for v in link.variables}) == len(links) + 1


def _ladders(model: Model) -> dict[Clue, tuple[Ladder, Ladder]]:
    return {
        clue: (Ladder(model, _links(clue), True), Ladder(model, _links(clue), False))
        for clue in model.clues
        if clue.kind in _KINDS and clue.rule is not None and _is_one_path(clue)
    }


_KINDS = ("thermo", "slow-thermo", "pointing-thermo")


@technique(
    "thermo-bounds",
    "Thermo bounds",
    Level.BASIC,
    11,
    "Each cell of a thermo must leave room for the cells before it and after it.",
    on=_KINDS,
    where=_is_one_path,
)
def thermo_bounds(state: State, clue: Clue) -> Step | None:
    pushes = [
        push for ladder in state.model.derived(_ladders)[clue] if (push := ladder.push(state.masks))
    ]
    if not pushes:
        return None
    # The room that the line's length alone leaves is one idea, from both ends.
    if any(push.height > push.ladder.floor for push in pushes):
        del pushes[1:]
    allowed: dict[int, int] = {}
    for push in pushes:
        for v, mask in push.allowed().items():
            allowed[v] = allowed.get(v, -1) & mask
    return state.narrowing(Rising(tuple(pushes)), sorted(allowed.items()))
