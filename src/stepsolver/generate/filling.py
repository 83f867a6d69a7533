"""Finds a shape and its numbers together, since few shapes can be filled at all."""

from dataclasses import dataclass
from random import Random

from ortools.sat.python import cp_model

from stepsolver.puzzle import Cell
from stepsolver.puzzle.board import ORTHOGONAL

Filling = dict[Cell, int]
"""Each tile's number."""

DIGITS = range(1, 10)
_HOLE = 0


@dataclass(frozen=True)
class Outline:
    """What a shape must be like. It touches all four sides of its rectangle."""

    rows: int
    cols: int
    fewest_tiles: int
    most_tiles: int
    digits: int = 2
    """The fewest different numbers."""
    blocks: int = 0
    """The fewest 2×2 blocks of tiles."""
    loops: int = 0
    """The fewest loops that go round holes."""


class _Search:
    """A hole is a 0 whose gaps are all 0, so one equation serves holes and tiles alike."""

    def __init__(self, outline: Outline) -> None:
        self.outline, self.model = outline, cp_model.CpModel()
        self.cells = [Cell(r + 1, c + 1) for r in range(outline.rows) for c in range(outline.cols)]
        self.number = {cell: self.model.new_int_var(_HOLE, DIGITS[-1], "") for cell in self.cells}
        self.holds = {cell: [self.model.new_bool_var("") for _ in range(10)] for cell in self.cells}
        self.tile = {cell: ~self.holds[cell][_HOLE] for cell in self.cells}
        pairs = ((cell, near) for cell in self.cells for near in self.around(cell) if cell < near)
        self.links = {pair: self.all_tiles(*pair) for pair in pairs}

    def around(self, cell: Cell) -> list[Cell]:
        return [near for move in ORTHOGONAL if (near := cell.moved(*move)) in self.number]

    def add_equations(self) -> None:
        gaps: dict[Cell, list[cp_model.IntVar]] = {cell: [] for cell in self.cells}
        for cell, near in self.links:
            gap = self.model.new_int_var(0, DIGITS[-1] - DIGITS[0], "")
            rise, rises = self.number[near] - self.number[cell], self.model.new_bool_var("")
            linked = self.links[cell, near]
            self.model.add(gap == 0).only_enforce_if(~linked)
            self.model.add(gap == rise).only_enforce_if(linked, rises)
            self.model.add(gap == -rise).only_enforce_if(linked, ~rises)
            self.model.add(gap >= rise).only_enforce_if(linked)
            self.model.add(gap >= -rise).only_enforce_if(linked)
            self.model.add(gap > 0).only_enforce_if(rises)
            gaps[cell].append(gap)
            gaps[near].append(gap)
        for cell in self.cells:
            self.model.add_map_domain(self.number[cell], self.holds[cell])
            self.model.add(self.number[cell] == sum(gaps[cell]))

    def add_connection(self, random: Random) -> None:
        """Each tile but the first touches an earlier one, in a random order that grows outwards."""
        order = [random.choice(self.cells)]
        self.model.add_bool_or(self.tile[order[0]])
        while len(order) < len(self.cells):
            rim = [near for cell in order for near in self.around(cell) if near not in order]
            cell = random.choice(rim)
            earlier = [self.tile[near] for near in self.around(cell) if near in order]
            self.model.add_bool_or([~self.tile[cell], *earlier])
            order.append(cell)

    def add_outline(self) -> None:
        model, outline, tile = self.model, self.outline, self.tile
        for axis, edge in ((0, 1), (0, outline.rows), (1, 1), (1, outline.cols)):
            model.add_bool_or(tile[cell] for cell in self.cells if cell[axis] == edge)
        tiles = sum(tile.values())
        model.add_linear_constraint(tiles, outline.fewest_tiles, outline.most_tiles)
        used = [model.new_bool_var("") for _ in DIGITS]
        for digit, is_used in zip(DIGITS, used, strict=True):
            model.add_bool_or([~is_used, *(holds[digit] for holds in self.holds.values())])
        model.add(sum(used) >= outline.digits)
        corners = [c for c in self.cells if c.row < outline.rows and c.col < outline.cols]
        blocks = sum(
            self.all_tiles(c, c.moved(0, 1), c.moved(1, 0), c.moved(1, 1)) for c in corners
        )
        model.add(blocks >= outline.blocks)
        if outline.loops:
            # Euler: a connected shape has links − tiles + 1 faces, each a block or a loop.
            links = sum(self.links.values())
            model.add(links - tiles + 1 - blocks >= outline.loops)

    def all_tiles(self, *cells: Cell) -> cp_model.IntVar:
        whole = self.model.new_bool_var("")
        self.model.add_bool_and(self.tile[cell] for cell in cells).only_enforce_if(whole)
        self.model.add_bool_or([whole, *(~self.tile[cell] for cell in cells)])
        return whole


def find_filling(outline: Outline, random: Random, effort: float) -> tuple[Filling, float]:
    """A filling, empty if this draw gave none, and the effort spent, as CP-SAT counts it."""
    search = _Search(outline)
    search.add_equations()
    search.add_connection(random)
    search.add_outline()
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_deterministic_time = effort
    solver.parameters.random_seed = random.randrange(1 << 30)
    solver.parameters.permute_variable_randomly = True
    solver.parameters.linearization_level = 0
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    solver.parameters.cp_model_presolve = False
    if solver.solve(search.model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return {}, solver.deterministic_time
    numbers = {cell: solver.value(number) for cell, number in search.number.items()}
    return {cell: n for cell, n in numbers.items() if n != _HOLE}, solver.deterministic_time
