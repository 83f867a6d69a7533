"""Regions that the solver has to draw, one edge at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from stepsolver.constraints import (
    FINDING,
    AllDifferent,
    Clue,
    Constraint,
    Count,
    Model,
    Relation,
    Table,
    WeightedSum,
)
from stepsolver.constraints.bits import bits, is_single, lowest, mask_of
from stepsolver.engine import Evidence, Level, Reason, State, Step
from stepsolver.rules.families.hidden_areas import BORDER, JOINED, ConstructedRegions
from stepsolver.techniques.facts import required
from stepsolver.techniques.families.hidden.joining import around, flood
from stepsolver.techniques.registry import technique

_IS_JOINED, _IS_BORDER = 1 << JOINED, 1 << BORDER


class Regions:
    """One declaration's edges, and its bookkeeping sorted by what it shows."""

    def __init__(self, model: Model, clue: Clue, size: int) -> None:
        self.clue, self.size, self.cell_count = clue, size, model.cell_count
        self.edges: dict[int, tuple[int, int]] = {}
        self.tables: dict[int, Table] = {}
        """By edge or by cell, what ties it to the numbers of regions."""
        for table in (c for c in clue.constraints if isinstance(c, Table)):
            last = model.variables[table.variables[2]]
            if last.role == "edge":
                self.edges[table.variables[2]] = (
                    model.index[last.cells[0]],
                    model.index[last.cells[1]],
                )
            self.tables[table.variables[2 if last.role == "edge" else 1]] = table
        board = model.board
        self.touching = [
            mask_of(map(model.index.__getitem__, board.neighbours(c))) for c in board.cells
        ]
        self.sizes = [c for c in clue.constraints if isinstance(c, Count)]
        self.flows: dict[int, list[Constraint]] = {}
        """By cell, what keeps it joined to enough others."""
        for each in (c for c in clue.constraints if isinstance(c, Relation | WeightedSum)):
            for cell in model.variables[each.variables[-1]].cells:
                self.flows.setdefault(model.index[cell], []).append(each)
        self.no_repeats = [c for c in clue.constraints if isinstance(c, AllDifferent)]

    def across(self, code: int, masks: Sequence[int]) -> list[int]:
        """By cell, the cells to which its edge is known to be of one sort."""
        found = [0] * self.cell_count
        for edge, (a, b) in self.edges.items():
            if masks[edge] == code:
                found[a] |= 1 << b
                found[b] |= 1 << a
        return found

    def pieces(self, masks: Sequence[int]) -> list[int]:
        """By cell, all the cells that are known to share its region."""
        joins, pieces = self.across(_IS_JOINED, masks), [0] * self.cell_count
        for cell in range(self.cell_count):
            for member in () if pieces[cell] else bits(piece := flood(joins, 1 << cell, -1)):
                pieces[member] = piece
        return pieces

    def between(self, first: int, second: int) -> Iterator[int]:
        for edge, (a, b) in self.edges.items():
            if first >> a & second >> b & 1 or first >> b & second >> a & 1:
                yield edge

    def spanning(self, cells: int, masks: Sequence[int]) -> list[int]:
        """Joined edges that link these cells of one piece, and no spare ones."""
        routes = {lowest(cells): list[int]()}
        joins = [(edge, ends) for edge, ends in self.edges.items() if masks[edge] == _IS_JOINED]
        for cell in (queue := [lowest(cells)]):
            for edge, ends in joins:
                if cell in ends and (other := sum(ends) - cell) not in routes:
                    routes[other] = [*routes[cell], edge]
                    queue.append(other)
        return list(dict.fromkeys(edge for cell in bits(cells) for edge in routes[cell]))


def _regions(model: Model) -> dict[Clue, Regions]:
    return {
        clue: Regions(model, clue, clue.rule.size)
        for clue in model.clues
        if isinstance(clue.rule, ConstructedRegions)
    }


class Why(Enum):
    ONE_PIECE = auto()
    BORDER = auto()
    TOO_LARGE = auto()
    REPEAT = auto()
    COMPLETE = auto()


@dataclass(slots=True)
class Drawn(Reason):
    """An argument about `piece`, and perhaps a second piece.

    `key` are the cells that the argument turns on: two that hold one digit, or the two sides of a
    border. Cells outside both pieces never are.
    """

    regions: Regions
    why: Why
    piece: int
    other: int = 0
    key: int = 0

    def evidence(self, step: Step, model: Model) -> Evidence:
        regions, before, why = self.regions, step.before, self.why
        edges = [v for v in step.changed if v in regions.edges]
        cells = self.key | mask_of(v for v in step.changed if v < model.cell_count)
        whole = why in (Why.TOO_LARGE, Why.COMPLETE)
        linked = -1 if whole else cells | mask_of(v for edge in edges for v in regions.edges[edge])
        pieces = self.piece, self.other
        known = [e for p in pieces if p & linked for e in regions.spanning(p & linked, before)]
        if why is Why.BORDER:
            known += regions.between(self.key, self.key)
        evidence = Evidence().candidates_of(known, before)
        evidence.cite(*(regions.tables[edge] for edge in (*known, *edges)))
        if why in (Why.REPEAT, Why.COMPLETE):
            evidence.candidates_of(bits(self.key), before)
            evidence.cite(*regions.no_repeats)
            evidence.cite(*(regions.tables[v] for v in bits(self.piece if whole else cells)))
        return evidence.cite(*regions.sizes) if why is Why.TOO_LARGE else evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return bits(self.piece | self.other)


@dataclass(slots=True)
class NoRoom(Reason):
    """Borders run all round `room`, but for the way to `gate`. It is too small for a region, or
    with no gate just large enough."""

    regions: Regions
    room: int
    gate: int

    def evidence(self, step: Step, model: Model) -> Evidence:
        regions, evidence = self.regions, Evidence()
        for cell in bits(self.room):
            evidence.cite(*regions.flows[cell])
            walls = regions.between(1 << cell, regions.touching[cell] & ~self.room)
            evidence.candidates_of((e for e in walls if step.before[e] == _IS_BORDER), step.before)
        if not self.gate and not step.broken:
            return evidence.cite(
                *map(regions.tables.__getitem__, regions.between(self.room, self.room))
            )
        # Of several ways to the gate any may be the one, so the room must be known to be joined.
        ways = [e for e in regions.between(self.room, self.gate) if step.before[e] != _IS_BORDER]
        if len(ways) > 1:
            ends = mask_of(v for edge in ways for v in regions.edges[edge]) & self.room
            joins = regions.spanning(ends, step.before)
            evidence.candidates_of(joins, step.before)
            evidence.cite(*(regions.tables[edge] for edge in (*joins, *ways)))
        return evidence

    def focus(self, step: Step, model: Model) -> Iterable[int]:
        return bits(self.room | self.gate)


def _twins(first: int, second: int, masks: Sequence[int]) -> int:
    """A cell of each piece that hold the same digit, if there are such."""
    filled = {masks[v]: v for v in bits(first) if is_single(masks[v])}
    return next((1 << v | 1 << filled[masks[v]] for v in bits(second) if masks[v] in filled), 0)


def _parted(regions: Regions, first: int, second: int, masks: Sequence[int]) -> Drawn | None:
    """Why two pieces are not in one region."""
    if twins := _twins(first, second, masks):
        return Drawn(regions, Why.REPEAT, first, second, twins)
    if (first | second).bit_count() > regions.size:
        return Drawn(regions, Why.TOO_LARGE, first, second)
    if first & (first - 1) or second & (second - 1):
        for edge in regions.between(first, second):
            if masks[edge] == _IS_BORDER:
                return Drawn(regions, Why.BORDER, first, second, mask_of(regions.edges[edge]))
    return None


@technique(
    "region-edges",
    "Region borders",
    Level.BASIC,
    24,
    "Two parts are in different regions if together they would be too large or repeat a digit.",
    on="constructed-regions",
)
def region_edges(state: State, clue: Clue) -> Step | None:
    regions, masks = state.model.derived(_regions)[clue], state.masks
    pieces = regions.pieces(masks)
    state.budget.spent += len(regions.edges) // 2
    for piece in dict.fromkeys(piece for piece in pieces if piece & (piece - 1)):
        if piece.bit_count() > regions.size:
            return Step(Drawn(regions, Why.TOO_LARGE, piece), broken=True)
        for v in (v for v in bits(piece) if is_single(masks[v])):
            reason = Drawn(regions, Why.REPEAT, piece, key=1 << v)
            if step := state.removing(reason, lowest(masks[v]), piece & ~(1 << v)):
                return step
    for edge, (a, b) in regions.edges.items():
        first, second = pieces[a], pieces[b]
        if first == second and masks[edge] & _IS_BORDER:
            return Step(Drawn(regions, Why.ONE_PIECE, first), ((edge, _IS_BORDER),))
        if not is_single(masks[edge]) and (parted := _parted(regions, first, second, masks)):
            return state.narrowing(
                parted, ((e, _IS_BORDER) for e in regions.between(first, second))
            )
    return None


@technique(
    "region-growth",
    "A region must grow",
    Level.MEDIUM,
    3,
    "A region that is still too small takes any cell without which it would run out of room.",
    on="constructed-regions",
)
def region_growth(state: State, clue: Clue) -> Step | None:
    regions, masks = state.model.derived(_regions)[clue], state.masks
    borders = regions.across(_IS_BORDER, masks)
    ways = [touching & ~shut for touching, shut in zip(regions.touching, borders, strict=True)]
    for piece in dict.fromkeys(regions.pieces(masks)):
        if piece.bit_count() == regions.size:
            if facts := _as_a_house(state, piece):
                return Step(Drawn(regions, Why.COMPLETE, piece), facts=facts)
            continue
        room = piece
        while room.bit_count() <= regions.size and (more := around(ways, room)):
            room |= more
        if room.bit_count() == regions.size:
            inner = ((edge, _IS_JOINED) for edge in regions.between(room, room))
            return state.narrowing(NoRoom(regions, room, 0), inner)
        for gate in (0, *(1 << v for v in bits(around(ways, piece)))):
            state.budget.spent += 1
            room = piece
            while room.bit_count() < regions.size and (more := around(ways, room) & ~gate):
                room |= more
            if room.bit_count() >= regions.size:
                continue
            if not gate:
                return Step(NoRoom(regions, room, 0), broken=True)
            doors = [e for e in regions.between(room, gate) if masks[e] != _IS_BORDER]
            if set(doors) <= set(regions.between(piece, gate)):
                return state.narrowing(
                    NoRoom(regions, room, gate), ((e, _IS_JOINED) for e in doors)
                )
    return None


def _as_a_house(state: State, piece: int) -> tuple[Constraint, ...]:
    model, key = state.model, (_as_a_house, piece)
    if key not in state.memo:
        cells, facts = bits(piece), list[Constraint]()
        if not any(mask_of(group.variables) == piece for group in model.groups):
            full = len(cells) == model.symbols.bit_count()
            facts.append(AllDifferent(FINDING, cells, full))
            facts += (required(cells, digit) for digit in bits(model.symbols) if full)
        state.memo[key] = facts
    unfinished = (piece & state.open).bit_count() > 1
    return tuple(fact for fact in state.memo[key] if unfinished and fact not in state.facts)
