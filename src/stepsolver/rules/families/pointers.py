"""Clues in which a digit tells where to look."""

from itertools import combinations, product
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from stepsolver.constraints import Builder, ClueName, Number, Variable
from stepsolver.constraints.bits import bits, span
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.families.thermos import point_at_copy
from stepsolver.rules.params import CellSet, OneCell, Path
from stepsolver.rules.paths import Line, all_differ, binds, look_up, open_piece


class Index(Rule):
    """With `axis "column"`, a marked cell in column C tells in which column of its row the digit C
    is: 1-5-9 indexing marks columns 1, 5 and 9. With `axis "row"`, a marked cell in row R tells in
    which row of its column the digit R is. `axis "box"`, which f-puzzles has and Open Rules lacks,
    does the same for the places of a box in reading order."""

    kind: ClassVar[str] = "index"
    syntax: ClassVar[str] = 'index r1c1-r2c1-r3c1 axis "column"'

    cells: CellSet
    axis: Literal["row", "column", "box"]

    def lane(self, cell: Cell, board: Board) -> tuple[Cell, ...]:
        """The places that the cell's digit counts along, with any holes among them."""
        if self.axis == "column":
            return tuple(Cell(cell.row, col) for col in range(1, board.cols + 1))
        if self.axis == "row":
            return tuple(Cell(row, cell.col) for row in range(1, board.rows + 1))
        region = board.region_of.get(cell)
        return (cell,) if region is None else tuple(sorted(board.regions[region]))

    def holds(self, grid: Grid) -> bool:
        lanes = ((cell, self.lane(cell, grid.board)) for cell in self.cells)
        return all(
            1 <= grid.digit[cell] <= len(lane)
            and grid.digit.get(lane[grid.digit[cell] - 1]) == lane.index(cell) + 1
            for cell, lane in lanes
        )

    def compile(self, build: Builder) -> None:
        for cell in self.cells:
            open_piece(build, f"the indexing cell {cell}", [cell])
            lane = self.lane(cell, build.board)
            sought = lane.index(cell) + 1
            targets = {
                digit: (build.digit(place), 1 << sought)
                for digit, place in enumerate(lane, 1)
                if build.board.has(place) and {digit, sought} <= set(build.board.symbols)
            }
            where = {
                "column": f"the column of the {sought} in row {cell.row}",
                "row": f"the row of the {sought} in column {cell.col}",
                "box": f"the place of the {sought} in its box",
            }
            build.pointer(build.digit(cell), targets, f"{{0}} names {where[self.axis]}")

    def naming(self, board: Board) -> ClueName:
        return ClueName(f"{self.axis} indexing", "at", f"{self.cells[0]}")

    def statement(self, board: Board) -> str:
        if self.axis == "box":
            return "An indexing cell in place N of its box names the place of the box's digit N."
        other = "row" if self.axis == "column" else "column"
        return (
            f"An indexing cell in {self.axis} N names the {self.axis} in which its {other} has "
            "the digit N."
        )


class IndexLine(Line):
    """The digit in the Nth cell of the line tells in which cell of the line the digit N is."""

    kind: ClassVar[str] = "index-line"
    syntax: ClassVar[str] = "index-line r1c1-r1c2-r1c3"
    noun: ClassVar[str] = "index line"

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        return all(look_up(digits, digit) == place for place, digit in enumerate(digits, 1))

    def compile(self, build: Builder) -> None:
        line = build.digits(self.cells)
        places = span(1, len(line))
        if places & ~build.symbols:
            build.impossible(f"the board lacks some of the digits 1 to {len(line)}")
            return
        if binds(self, build):
            build.allow(line, places, f"each digit names one of its {len(line)} cells")
            build.combinations(line, [places], f"it holds the digits 1 to {len(line)}")
        for place, v in enumerate(line, 1):
            targets = {digit: (target, 1 << place) for digit, target in enumerate(line, 1)}
            build.pointer(v, targets, f"{{0}} tells where along the line the {place} is")

    def statement(self, board: Board) -> str:
        return "The digit in the Nth cell of an index line tells where along the line N is."


class PointingArrow(Rule):
    """The digit in `cell` counts that many cells along `ray`. The digit found there is greater
    than it (`target "greater"`), less than it (`"less"`), the digit of the cell `source`
    (`"source"`), or the first 5 on the ray (`"first-five"`)."""

    kind: ClassVar[str] = "pointing-arrow"
    syntax: ClassVar[str] = 'pointing-arrow cell "r1c1" ray ["r1c2","r1c3"] target "greater"'

    cell: OneCell
    ray: Path
    target: Literal["greater", "less", "source", "first-five"]
    source: OneCell | None = None

    def holds(self, grid: Grid) -> bool:
        distance, ray = grid.digit[self.cell], grid.digits(self.ray)
        found = look_up(ray, distance)
        if found is None:
            return False
        if self.target == "source":
            return self.source is not None and found == grid.digit[self.source]
        if self.target == "first-five":
            return found == 5 and 5 not in ray[: distance - 1]
        return found > distance if self.target == "greater" else found < distance

    def compile(self, build: Builder) -> None:
        arrow, ray = build.digit(self.cell), build.digits(self.ray)
        if self.target != "source":
            targets = {
                distance: (v, mask)
                for distance, v in enumerate(ray, 1)
                if build.symbols >> distance & 1 and (mask := build.symbols & self._mask(distance))
            }
            says = f"{{0}} counts along the ray from {self.ray[0]} to {self._sought()}"
            build.pointer(arrow, targets, says)
        elif self.source is None:
            build.impossible("it names no source")
        else:
            point_at_copy(build, arrow, self.ray, self.source)
        if self.target == "first-five":
            for distance, v in enumerate(ray[:-1], 1):
                self._stops_at_five(build, arrow, v, distance)

    def _stops_at_five(self, build: Builder, arrow: int, v: int, distance: int) -> None:
        says = f"a 5 in {{1}} keeps {{0}} to at most {distance}"
        build.relation(arrow, v, lambda count, digit: digit != 5 or count <= distance, says)

    def _mask(self, distance: int) -> int:
        masks = {"greater": -2 << distance, "less": span(0, distance - 1), "first-five": 1 << 5}
        return masks[self.target]

    def _sought(self) -> str:
        return {
            "greater": "a greater digit",
            "less": "a smaller digit",
            "source": "a copy of the digit that it starts from",
            "first-five": "the first 5",
        }[self.target]

    def naming(self, board: Board) -> ClueName:
        return ClueName("pointing arrow", "at", f"{self.cell}")

    def statement(self, board: Board) -> str:
        return f"The digit on a pointing arrow counts the cells, that way, to {self._sought()}."

    def drawn_cells(self) -> tuple[Cell, ...]:
        return (self.cell, *self.ray)


class CoordinateArrows(Rule):
    """Each of the `arrows` is a base and a tip. Their digits name a row and a column, and the cell
    there holds their sum. No two arrows name the same cell."""

    kind: ClassVar[str] = "coordinate-arrows"
    syntax: ClassVar[str] = 'coordinate-arrows arrows [["r1c4","r1c5"],["r3c3","r4c3"]]'

    arrows: Annotated[tuple[Path, ...], Field(min_length=1)]

    def holds(self, grid: Grid) -> bool:
        if any(len(arrow) != 2 for arrow in self.arrows):
            return False
        named = [Cell(*grid.digits(arrow)) for arrow in self.arrows]
        return all_differ(named) and all(grid.digit.get(c) == c.row + c.col for c in named)

    def compile(self, build: Builder) -> None:
        if any(len(arrow) != 2 for arrow in self.arrows):
            build.impossible("one of its arrows is not just a base and a tip")
            return
        places = [Cell(*pair) for pair in product(bits(build.symbols), repeat=2)]
        targets = {
            code: (build.digit(place), 1 << sum(place))
            for code, place in enumerate(places)
            if build.board.has(place) and sum(place) in build.board.symbols
        }

        def in_row(digit: Number, code: Number) -> bool:
            return places[int(code)].row == digit

        def in_column(digit: Number, code: Number) -> bool:
            return places[int(code)].col == digit

        labels, whole, aims = tuple(map(str, places)), build.clue, []
        for base, tip in self.arrows:
            open_piece(build, f"the coordinate arrow from {base}", (base, tip))
            name = f"the target of the arrow {base}-{tip}"
            aim = build.defined(
                Variable(name, span(0, len(places) - 1), "place", (base, tip), labels)
            )
            with build.defining():
                build.relation(build.digit(base), aim, in_row, "{0} is the row of {1}")
                build.relation(build.digit(tip), aim, in_column, "{0} is the column of {1}")
            build.pointer(aim, targets, "{0} holds the sum of its row and its column")
            aims.append(aim)
        open_piece(build, "the rule that coordinate arrows differ", whole.cells)
        for first, second in combinations(aims, 2):
            build.different(first, second)

    def naming(self, board: Board) -> ClueName:
        return ClueName("set of coordinate arrows", "at", f"{self.arrows[0][0]}")

    def statement(self, board: Board) -> str:
        return (
            "The base and the tip of a coordinate arrow name a row and a column, and the cell "
            "there holds their sum. No two arrows name the same cell."
        )

    def drawn_cells(self) -> tuple[Cell, ...]:
        return tuple(cell for arrow in self.arrows for cell in arrow)
