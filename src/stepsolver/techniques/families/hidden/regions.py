"""Regions that the solver has to draw, one edge at a time. A part is cells known to share one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from stepsolver.constraints import FINDING, AllDifferent
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.engine import Level, Reason, State, Step
from stepsolver.rules.families.hidden_areas import BORDER, JOINED, Regions
from stepsolver.statements import Argument
from stepsolver.statements.hidden import Enclosed, Joined
from stepsolver.techniques.facts import required
from stepsolver.techniques.families.hidden.joining import around, flood
from stepsolver.techniques.families.lines.ties import fresh
from stepsolver.techniques.geometry import routes
from stepsolver.techniques.registry import technique

_IS_JOINED, _IS_BORDER = 1 << JOINED, 1 << BORDER


def _across(regions: Regions, code: int, masks: Sequence[int]) -> list[int]:
    """By cell, the cells to which its edge is known to be of one sort."""
    found = [0] * len(regions.touching)
    for edge, (a, b) in regions.edges.items():
        if masks[edge] == code:
            found[a] |= 1 << b
            found[b] |= 1 << a
    return found


def _parts(regions: Regions, masks: Sequence[int]) -> list[int]:
    """By cell, all the cells that are known to share its region."""
    joins, parts = _across(regions, _IS_JOINED, masks), [0] * len(regions.touching)
    for cell in range(len(parts)):
        for member in () if parts[cell] else bits(part := flood(joins, 1 << cell, -1)):
            parts[member] = part
    return parts


def _say_joined(say: Argument, regions: Regions, cells: int, masks: Sequence[int]) -> None:
    """By joined edges that link these cells of one part, and no spare ones."""
    joins = {edge: ends for edge, ends in regions.edges.items() if masks[edge] == _IS_JOINED}
    linking = routes([lowest(cells)], joins)
    if edges := tuple(dict.fromkeys(edge for cell in bits(cells) for edge in linking[cell])):
        _define(say, regions, edges)
        say.given(edges, _IS_JOINED, silent=True)
        say.note(Joined(edges, _IS_JOINED, bits(cells)))


def _define(say: Argument, regions: Regions, variables: Iterable[int]) -> None:
    if tables := [regions.tables[v] for v in variables]:
        say.rule(*tables, silent=True)


class Why(Enum):
    ONE_PART = auto()
    BORDER = auto()
    TOO_LARGE = auto()
    REPEAT = auto()
    COMPLETE = auto()


@dataclass(slots=True)
class Drawn(Reason):
    """An argument about one part or two.

    `key` are the cells of theirs that it turns on: two that hold one digit, or the two sides of a
    border.
    """

    regions: Regions
    why: Why
    parts: tuple[int, ...]
    key: int = 0

    def argue(self, step: Step, say: Argument) -> None:
        regions, why = self.regions, self.why
        edges = [v for v in step.changed if v in regions.edges]
        cells = self.key | mask_of(v for v in step.changed if v not in regions.edges)
        if why in (Why.TOO_LARGE, Why.COMPLETE):
            cells = sum(self.parts)
        if why is Why.TOO_LARGE:
            say.rule(*regions.sizes, record=regions)
        elif why in (Why.REPEAT, Why.COMPLETE):
            _define(say, regions, bits(cells))
            say.rule(*regions.no_repeats.rules, record=regions.no_repeats)
        linked = cells | mask_of(v for edge in edges for v in regions.edges[edge])
        for part in (part for part in self.parts if part & linked):
            _say_joined(say, regions, part & linked, step.before)
        borders = regions.between(self.key, self.key) if why is Why.BORDER else []
        _define(say, regions, (*edges, *borders))
        say.given(borders, _IS_BORDER)
        for v in bits(self.key) if why is Why.REPEAT else ():
            say.given([v], step.before[v])
        say.conclude()


@dataclass(slots=True)
class NoRoom(Reason):
    """Borders run all round `room`, but for the way to `gate`. It is too small for a region, or
    with no gate just large enough."""

    regions: Regions
    room: int
    gate: int

    def argue(self, step: Step, say: Argument) -> None:
        regions, room, before = self.regions, self.room, step.before
        say.rule(*(c for cell in bits(room) for c in regions.flows[cell]), record=regions)
        walls = tuple(e for e in regions.between(room, ~room) if before[e] == _IS_BORDER)
        say.given(walls, _IS_BORDER, silent=True)
        say.note(Enclosed(walls, _IS_BORDER, bits(room), bits(self.gate)))
        if not self.gate and not step.broken:
            _define(say, regions, regions.between(room, room))
        # Of several ways to the gate any may be the one, so the room must be known to be joined.
        if len(ways := [e for e in regions.between(room, self.gate) if e not in walls]) > 1:
            _define(say, regions, ways)
            ends = mask_of(v for edge in ways for v in regions.edges[edge])
            _say_joined(say, regions, ends & room, before)
        say.conclude()


def _parted(regions: Regions, first: int, second: int, masks: Sequence[int]) -> Drawn | None:
    """Why two parts are not in one region."""
    filled = {masks[v]: v for v in bits(first) if is_single(masks[v])}
    for v in (v for v in bits(second) if masks[v] in filled):
        return Drawn(regions, Why.REPEAT, (first, second), 1 << v | 1 << filled[masks[v]])
    if (first | second).bit_count() > regions.size:
        return Drawn(regions, Why.TOO_LARGE, (first, second))
    for edge in regions.between(first, second) if (first | second).bit_count() > 2 else ():
        if masks[edge] == _IS_BORDER:
            return Drawn(regions, Why.BORDER, (first, second), mask_of(regions.edges[edge]))
    return None


@technique(
    "region-edges",
    "Region borders",
    Level.BASIC,
    24,
    "Two parts are in different regions if together they would be too large or repeat a digit.",
    on=Regions,
)
def region_edges(state: State, regions: Regions) -> Step | None:
    masks, parts = state.masks, _parts(regions, state.masks)
    state.budget.spent += len(regions.edges) // 2
    for part in dict.fromkeys(part for part in parts if part & (part - 1)):
        if part.bit_count() > regions.size:
            return Step(Drawn(regions, Why.TOO_LARGE, (part,)), broken=True)
        for v in (v for v in bits(part) if is_single(masks[v])):
            reason = Drawn(regions, Why.REPEAT, (part,), 1 << v)
            if step := state.removing(reason, lowest(masks[v]), part & ~(1 << v)):
                return step
    for edge, (a, b) in regions.edges.items():
        first, second = parts[a], parts[b]
        if first == second and masks[edge] & _IS_BORDER:
            return Step(Drawn(regions, Why.ONE_PART, (first,)), ((edge, _IS_BORDER),))
        if not is_single(masks[edge]) and (why := _parted(regions, first, second, masks)):
            return state.narrowing(why, ((e, _IS_BORDER) for e in regions.between(first, second)))
    return None


@technique(
    "region-growth",
    "A region must grow",
    Level.MEDIUM,
    3,
    "A region that is still too small takes any cell without which it would run out of room.",
    on=Regions,
)
def region_growth(state: State, regions: Regions) -> Step | None:
    masks, borders = state.masks, _across(regions, _IS_BORDER, state.masks)
    ways = [touching & ~shut for touching, shut in zip(regions.touching, borders, strict=True)]

    def room_for(part: int, gate: int, enough: int) -> int:
        while part.bit_count() < enough and (more := around(ways, part) & ~gate):
            part |= more
        return part

    for part in dict.fromkeys(_parts(regions, masks)):
        if part.bit_count() == regions.size:
            if step := _as_a_house(state, regions, part):
                return step
            continue
        if (room := room_for(part, 0, regions.size + 1)).bit_count() == regions.size:
            inner = ((edge, _IS_JOINED) for edge in regions.between(room, room))
            return state.narrowing(NoRoom(regions, room, 0), inner)
        for gate in (0, *(1 << v for v in bits(around(ways, part)))):
            state.budget.spent += 1
            if (room := room_for(part, gate, regions.size)).bit_count() >= regions.size:
                continue
            if not gate:
                return Step(NoRoom(regions, room, 0), broken=True)
            doors = [e for e in regions.between(room, gate) if masks[e] != _IS_BORDER]
            if set(doors) <= set(regions.between(part, gate)):
                reason = NoRoom(regions, room, gate)
                return state.narrowing(reason, ((e, _IS_JOINED) for e in doors))
    return None


def _as_a_house(state: State, regions: Regions, part: int) -> Step | None:
    model, cells = state.model, bits(part)
    if (part & state.open).bit_count() < 2 or any(part == own for own, _ in model.group_masks):
        return None
    full = len(cells) == model.symbols.bit_count()
    needed = (required(cells, digit) for digit in bits(model.symbols) if full)
    reason = Drawn(regions, Why.COMPLETE, (part,))
    return fresh(state, reason, part, AllDifferent(FINDING, cells, full), *needed)
