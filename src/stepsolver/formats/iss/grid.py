"""The board of an ISS string, its houses, and the rules that cover all of it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations
from math import isqrt

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats.assembly import check_cell, names
from stepsolver.formats.iss.items import Item, flattened
from stepsolver.formats.links.draft import Draft, grouped
from stepsolver.formats.text import quoted
from stepsolver.puzzle import Board, Cell

SETTINGS = ("Shape", "RegionSize", "NoBoxes", "Jigsaw", "SearchPriority", "Var")
"""The types that need no more than `Sheet` does with them."""

_SHAPE = re.compile(r"([0-9]{1,2})x([0-9]{1,2})~(?:(?:([01])-)?([0-9]{1,2}))?~(Sudoku|Raw|)")
_LONGEST_SIDE = 16
_LABEL = re.compile("CC([0-9]{1,3})")


class Sheet:
    """A draft, with what the string says about its grid."""

    def __init__(self, items: list[Item]) -> None:
        plain, self.has_houses = _shape([item for item in items if item.type == "Shape"])
        self.items = flattened(items, plain)
        self._by_type: dict[str, list[Item]] = defaultdict(list)
        for item in self.items:
            self._by_type[item.type].append(item)
        sizes = [item.number(0) for item in self.of_type("RegionSize")]
        self.stated_size = sizes[-1] if sizes else 0
        self.region_size = self.stated_size or max(plain.rows, plain.cols)
        if not 0 < self.region_size <= _LONGEST_SIDE:
            raise InvalidInputError(f"a region cannot have {self.region_size} cells")
        has_boxes = self.has_houses and not self.of_type("NoBoxes")
        layers = [_boxes(plain, self.region_size)] * has_boxes
        layers += [_jigsaw(item, plain, self.region_size) for item in self.of_type("Jigsaw")]
        regions, *others = [layer for layer in layers if layer] or [()]
        self.board = Board(rows=plain.rows, cols=plain.cols, symbols=plain.symbols, regions=regions)
        self.draft = Draft(self.board)
        self._rows = plain.rows
        self.draft.add_houses(with_lines=self.has_houses)
        for region in (region for layer in others for region in layer):
            self.draft.add("unique", region)

    def of_type(self, *types: str) -> list[Item]:
        return [item for name in types for item in self._by_type[name]]

    def see_each_other(self, first: Cell, second: Cell) -> bool:
        region_of = self.board.region_of
        in_line = first.row == second.row or first.col == second.col
        in_line &= max(first.row, second.row) <= self._rows
        in_region = region_of.get(first, -1) == region_of.get(second, -2)
        return first != second and ((self.has_houses and in_line) or in_region)

    def allow(self, cell: Cell, digits: set[int]) -> None:
        """Keeps a cell to some digits. One digit is a given."""
        symbols, draft = set(self.board.symbols), self.draft
        parities = {
            "even": {d for d in symbols if d % 2 == 0},
            "odd": {d for d in symbols if d % 2},
        }
        if not digits:
            raise InvalidInputError(f"it leaves {cell} no digit")
        if len(digits) == 1 and draft.givens.get(cell, min(digits)) in digits:
            draft.givens[cell] = min(digits)
        elif parity := next((name for name, each in parities.items() if each == digits), None):
            draft.add("parity-cells", [cell], parity=parity)
        elif digits != symbols:
            draft.add("allowed-digits", [cell], digits=sorted(digits))

    def differ(self, cells: Iterable[Cell]) -> None:
        """Declares that the digits differ, unless the houses see to that."""
        once = list(dict.fromkeys(cells))
        if not all(self.see_each_other(*pair) for pair in combinations(once, 2)):
            self.draft.add("unique" if len(once) == len(self.board.symbols) else "cage", once)

    def need_digits(self, low: int, high: int) -> None:
        if (self.board.symbols[0], self.board.symbols[-1]) != (low, high):
            raise UnsupportedError(f"with digits other than {low} to {high}")

    def need_square(self) -> None:
        if self.board.rows != self.board.cols:
            raise InvalidInputError("it needs a square grid")


def _shape(items: list[Item]) -> tuple[Board, bool]:
    shapes = set()
    for item in items or [Item("Shape", ("9x9",))]:
        match = _SHAPE.fullmatch("~".join(map(item.arg, range(max(3, len(item.args))))))
        if not match or not all(0 < int(side) <= _LONGEST_SIDE for side in match.group(1, 2)):
            raise InvalidInputError(f"{quoted('~'.join(item.args))} is no Shape, such as 6x6~1-6")
        rows, cols, has_houses = int(match[1]), int(match[2]), match[5] != "Raw"
        symbols = tuple(range(int(match[3] or 1), int(match[4] or max(rows, cols)) + 1))
        if not (max(rows, cols) if has_houses else 1) <= len(symbols) <= _LONGEST_SIDE:
            raise InvalidInputError(f"a {rows}x{cols} Shape cannot have {len(symbols)} digits")
        shapes.add((Board(rows=rows, cols=cols, symbols=symbols), has_houses))
    if len(shapes) > 1:
        raise InvalidInputError("there are two different Shapes")
    return shapes.pop()


def _box_sides(board: Board, size: int) -> tuple[int, int] | None:
    for short in range(isqrt(size), 1, -1):
        for high, wide in ((short, size // short), (size // short, short)):
            if high * wide == size and board.rows % high == board.cols % wide == 0:
                return high, wide
    return None


def _boxes(board: Board, size: int) -> tuple[tuple[Cell, ...], ...]:
    if not (sides := _box_sides(board, size)):
        return ()
    high, wide = sides
    return grouped({c: (c.row - 1) // high * board.cols + (c.col - 1) // wide for c in board.cells})


def _jigsaw(item: Item, board: Board, size: int) -> tuple[tuple[Cell, ...], ...]:
    layout = item.args[-1] if item.args else ""
    if len(layout) != len(board.cells):
        raise InvalidInputError(f"Jigsaw lists {len(layout)} cells, not {len(board.cells)}")
    shapes = grouped(dict(zip(board.cells, map(ord, layout), strict=True)))
    odd = [len(shape) for shape in shapes if len(shape) != size]
    if odd[1:] or any(max(board.rows, board.cols) <= n <= len(board.symbols) for n in odd):
        raise InvalidInputError(f"Jigsaw has a region of {odd[-1]} cells, not {size}")
    return tuple(shape for shape in shapes if len(shape) == size)


def diagonal(sheet: Sheet, item: Item) -> None:
    sheet.need_square()
    if item.arg(0) not in ("1", "-1"):
        raise InvalidInputError(f"its slope is 1 or -1, not {quoted(item.arg(0))}")
    sheet.draft.add("diagonal", direction="anti" if item.arg(0) == "1" else "main")


def windoku(sheet: Sheet, item: Item) -> None:
    sheet.need_square()
    board = sheet.board
    if not (sides := _box_sides(board, sheet.stated_size or len(board.symbols))):
        raise InvalidInputError("no box fits this grid")
    high, wide = sides
    for top in range(2, board.rows - high + 2, high + 1):
        for left in range(2, board.cols - wide + 2, wide + 1):
            window = [Cell(top + r, left + c) for r in range(high) for c in range(wide)]
            sheet.draft.add("unique", window)


def disjoint_sets(sheet: Sheet, item: Item) -> None:
    sheet.need_square()
    if not (boxes := _boxes(sheet.board, sheet.region_size)):
        raise InvalidInputError("no box fits this grid")
    for group in zip(*boxes, strict=True):
        sheet.draft.add("unique", group)


def same_digits_in_houses(sheet: Sheet, item: Item) -> None:
    """This says nothing where the largest houses hold every digit."""
    board = sheet.board
    houses = [
        *map(board.row, range(1, board.rows + 1)),
        *map(board.column, range(1, board.cols + 1)),
    ]
    houses += board.regions
    houses += (
        r for item in sheet.of_type("Jigsaw") for r in _jigsaw(item, board, sheet.region_size)
    )
    if (size := max(map(len, houses))) < len(board.symbols):
        groups = [names(house) for house in dict.fromkeys(houses) if len(house) == size]
        sentence = f"Every house of {size} cells holds the same {size} digits."
        sheet.draft.add("equal-sets", groups=groups, name="same digits", sentence=sentence)


def anti_taxicab(sheet: Sheet, item: Item) -> None:
    sheet.need_digits(1, len(sheet.board.symbols))
    links = defaultdict(list)
    for a, b in combinations(sheet.board.cells, 2):
        if not sheet.see_each_other(a, b):
            links[abs(a.row - b.row) + abs(a.col - b.col)].append(names([a, b]))
    sentence = "Two equal digits are never as many steps apart as that digit says."
    for digit in sorted(links.keys() & sheet.board.symbols):
        words = {"name": "anti-taxicab", "sentence": sentence}
        sheet.draft.add(
            "relation", None, links=links[digit], where=f"not a == b == {digit}", **words
        )


def is_on_labels(item: Item) -> bool:
    """Whether it only draws a border between cells, or joins them, for regions to be built."""
    labels = item.args[item.type == "SameValues" :]
    is_join = item.type == "SameValues" and item.arg(0) == str(len(labels))
    return (is_join or item.type == "AllDifferent") and all(map(_LABEL.fullmatch, labels))


def chaos(sheet: Sheet, item: Item) -> None:
    pairs: dict[str, set[tuple[Cell, Cell]]] = {"AllDifferent": set(), "SameValues": set()}
    for each in filter(is_on_labels, sheet.items):
        numbers = (int(arg[2:]) - 1 for arg in each.args if _LABEL.fullmatch(arg))
        places = {divmod(number, sheet.board.cols) for number in numbers}
        cells = [check_cell(Cell(row + 1, col + 1), sheet.board) for row, col in sorted(places)]
        pairs[each.type].update(combinations(cells, 2))
    borders, joins = (list(map(names, sorted(each))) for each in pairs.values())
    sheet.draft.add("constructed-regions", size=sheet.region_size, borders=borders, joins=joins)
