"""ISS's `Var` cells. Each group is laid out in rows of its own below the grid."""

import re
from collections.abc import Iterator
from typing import Any

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats.assembly import names
from stepsolver.formats.iss.choices import inner_rules
from stepsolver.formats.iss.grid import Sheet
from stepsolver.formats.iss.items import GIVEN, KEYED, LAST_ROW, Item, name_of
from stepsolver.formats.text import quoted
from stepsolver.puzzle import Cell
from stepsolver.rules.families.extra_cells import MOST_EXTRA, with_cells

_NAME = re.compile("(?:V[A-Z]+|DG[BCRZ])[0-9]*(?![^_])")
_SIZE = re.compile("([1-9][0-9]{0,3})(?:x([1-9]|1[0-6]))?")


class Extras:
    """Gathers the items that name an extra cell into one declaration."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._places = sheet, dict(_laid_out(sheet))
        self._used: set[Cell] = set()
        self._rules: list[dict[str, Any]] = []

    def take(self, item: Item) -> list[Item]:
        """Returns what is left of the item for the grid alone."""
        if item.type == "Doppelganger":
            return [rest for each in _doppelganger(self._sheet) for rest in self.take(each)]
        if not _names_extra(item):
            return [item]
        rest = []
        if item.type == GIVEN:
            rest = [Item(GIVEN, tuple(arg for arg in item.args if not _NAME.match(arg)))]
            item = Item(GIVEN, tuple(filter(_NAME.match, item.args)))
        if len(self._places) > MOST_EXTRA or max(self._places.values(), default=[0])[0] > LAST_ROW:
            raise UnsupportedError(f"Var with more than {MOST_EXTRA} cells, or in so many groups")
        if item.type in ("Indexing", "ConnectedValues"):
            raise UnsupportedError(f"{item.type} on extra cells")
        sheet, board = self._sheet, self._sheet.board
        sheet.board = with_cells(board, tuple(self._places.values()))
        try:
            self._rules += inner_rules(sheet, self._placed(item))
        finally:
            sheet.board = board
        return rest

    def _placed(self, item: Item) -> Item:
        args = list(item.args)
        for at, arg in enumerate(args):
            if (match := _NAME.match(arg)) and at >= (item.type in KEYED):
                if match[0] not in self._places:
                    raise InvalidInputError(f"no Var declares {quoted(match[0])}")
                self._used.add(self._places[match[0]])
                args[at] = name_of(self._places[match[0]]) + arg[match.end() :]
        return item._replace(args=tuple(args), inner=tuple(map(self._placed, item.inner)))

    def finish(self) -> None:
        """A quadruple names only its corner, so every cell that a rule reads is listed."""
        if self._rules:
            written = set(re.findall("r[0-9]+c[0-9]+", str(self._rules)))
            extra = [name for name in names(self._places.values()) if name in written]
            self._sheet.draft.add(
                "extra-cells", extra=extra or names(self._used), rules=self._rules
            )


def _names_extra(item: Item) -> bool:
    return any(map(_NAME.match, item.args[item.type in KEYED :])) or any(
        map(_names_extra, item.inner)
    )


def _doppelganger(sheet: Sheet) -> Iterator[Item]:
    """In the items that say it, on an extra cell for the digit that each house lacks."""
    board, numbers = sheet.board, range(1, sheet.board.rows + 1)
    if board.symbols != (0, *numbers) or not board.rows == board.cols == len(board.regions):
        raise InvalidInputError("Doppelganger needs an n×n grid with boxes and the digits 0 to n")
    sorts = {
        "DGC": map(board.row, numbers),
        "DGR": map(board.column, numbers),
        "DGB": board.regions,
    }
    lacking: dict[Cell, list[str]] = {cell: [] for cell in board.cells}
    not_zero = "".join(f"_{digit}" for digit in numbers)
    yield Item(GIVEN, ("DGZ_0", *(f"{sort}{n}{not_zero}" for sort in sorts for n in numbers)))
    for sort, houses in sorts.items():
        yield Item("AllDifferent", tuple(f"{sort}{n}" for n in numbers))
        for n, house in enumerate(houses, 1):
            yield Item("AllDifferent", (*map(name_of, house), f"{sort}{n}"))
            for cell in house:
                lacking[cell].append(f"{sort}{n}")
    for cell, three in lacking.items():
        options = Item(GIVEN, (name_of(cell) + not_zero,)), Item("AllDifferent", tuple(three))
        yield Item("Or", inner=options)


def _laid_out(sheet: Sheet) -> Iterator[tuple[str, Cell]]:
    """An empty row before each group keeps it from touching the others."""
    row = sheet.board.rows
    sizes = {f"V{item.arg(0)}": item.arg(2) for item in sheet.of_type("Var")}
    if sheet.of_type("Doppelganger"):
        sizes |= {**dict.fromkeys(("DGC", "DGR", "DGB"), str(row)), "DGZ": "1"}
    for prefix, written in sizes.items():
        size = _SIZE.fullmatch(written)
        width = int(size[2]) if size and size[2] else sheet.board.cols
        count = int(size[1]) * int(size[2] or 1) if size else 1
        for at in range(min(count, MOST_EXTRA + 1)):
            name = f"{prefix}{at + 1 if count > 1 else ''}"
            yield name, Cell(row + 2 + at // width, 1 + at % width)
        row += 2 + (count - 1) // width
