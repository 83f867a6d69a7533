"""Rows, columns, boxes and other regions."""

from typing import ClassVar

from stepsolver.constraints import Builder, ClueName
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import CellSet
from stepsolver.rules.wording import no_repeats_in

_GROUP = "disjoint group"


class Sudoku(Rule):
    """Every row, column and box holds each digit once."""

    kind: ClassVar[str] = "sudoku"
    syntax: ClassVar[str] = "sudoku 9x9"

    def holds(self, grid: Grid) -> bool:
        return all(len(set(grid.digits(house))) == len(house) for house in _houses(grid.board))

    def compile(self, build: Builder) -> None:
        for house in _houses(build.board):
            kind, name = describe_house(build.board, house)
            build.open_part(str(name).replace(" ", "-"), kind, name, house)
            build.all_different(build.digits(house))

    def name(self, board: Board) -> str:
        return "the Sudoku rule"

    def statement(self, board: Board) -> str:
        return no_repeats_in(["row", "column", "box"])


class Unique(Rule):
    """No digit repeats among the cells. If they are as many as the symbols, each occurs once."""

    kind: ClassVar[str] = "unique"
    syntax: ClassVar[str] = "unique r1c1-r1c2-r1c3-r1c4"

    cells: CellSet

    def holds(self, grid: Grid) -> bool:
        return len(set(grid.digits(self.cells))) == len(self.cells)

    def compile(self, build: Builder) -> None:
        if build.clue.rule is self:
            add_house(build, self.cells)
        else:
            build.all_different(build.digits(self.cells))

    def name(self, board: Board) -> str:
        return str(describe_house(board, self.cells)[1])

    def statement(self, board: Board) -> str:
        kind, name = describe_house(board, self.cells)
        if name.noun == _GROUP:
            return f"No digit repeats in {name} (cell {name.place} of each box)."
        if kind == "region" and name.preposition:
            return f"No digit repeats in {name}: {', '.join(map(str, self.cells))}."
        return no_repeats_in([kind])


def add_house(build: Builder, cells: tuple[Cell, ...]) -> None:
    """Make the open clue a house, named by its shape."""
    build.clue.kind, name = describe_house(build.board, cells)
    build.name_clue(name)
    build.all_different(build.digits(cells))


def describe_house(board: Board, cells: tuple[Cell, ...]) -> tuple[str, ClueName]:
    """A house's kind and name."""
    first, last = min(cells), max(cells)
    rows, cols = {cell.row for cell in cells}, {cell.col for cell in cells}
    solid = _is_solid(cells)
    if solid and len(rows) == 1 and len(cells) == board.cols:
        return "row", ClueName("row", "", str(first.row))
    if solid and len(cols) == 1 and len(cells) == board.rows:
        return "column", ClueName("column", "", str(first.col))
    region = board.region_of.get(first)
    if region is not None and set(board.regions[region]) == set(cells):
        kind = "box" if solid else "region"
        return kind, ClueName(kind, "", str(region + 1))
    if solid and len(cells) == len(board.symbols) and 1 in (len(rows), len(cols)):
        kind = "row" if len(rows) == 1 else "column"
        return kind, ClueName(kind, "from", f"{first} to {last}")
    if set(cells) in (places := places_in_regions(board)) and all(map(_is_solid, board.regions)):
        return "region", ClueName(_GROUP, "", str(places.index(set(cells)) + 1))
    return "region", ClueName("region", "from", f"{first} to {last}")


def _is_solid(cells: tuple[Cell, ...]) -> bool:
    rows, cols = {cell.row for cell in cells}, {cell.col for cell in cells}
    return len(cells) == (max(rows) - min(rows) + 1) * (max(cols) - min(cols) + 1)


def places_in_regions(board: Board) -> list[set[Cell]]:
    """The first cells of all the regions, their second cells, and so on."""
    return list(map(set, zip(*map(sorted, board.regions), strict=False)))


def _houses(board: Board) -> list[tuple[Cell, ...]]:
    rows = [board.row(number) for number in range(1, board.rows + 1)]
    columns = [board.column(number) for number in range(1, board.cols + 1)]
    return [*board.regions, *rows, *columns]
