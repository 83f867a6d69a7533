"""An ISS string as a flat list of items, each a type with its arguments."""

import re
from collections.abc import Hashable, Iterator
from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import limits
from stepsolver.formats.assembly import check_cell
from stepsolver.formats.text import integer, quoted
from stepsolver.puzzle import Board, Cell

GIVEN = "Given"
TWO_ENDED = ("XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank")
_BARE = ("StrictKropki", "StrictXV", "ChaosConstruction", "RegionSameValues")
_BLOCKS = ("Or", "And", "Replicate")
KEYED = ("Pair", "PairX", "Binary", "BinaryX", "NFA", "Regex")
_BASE_64 = ascii_uppercase + ascii_lowercase + digits + "-_"
_COORDINATES = digits + ascii_lowercase
"""ISS goes up to g. The rows after that are for extra cells."""
LAST_ROW = len(_COORDINATES) - 1
_CELL = re.compile("r([1-9a-z])c([1-9a-g])(?![^_])", re.IGNORECASE)
_EXTRA_CELL = re.compile("V[A-Z]+[0-9]*|CC[0-9]+|DG[BCRZ][0-9]*")


class Item(NamedTuple):
    type: str
    args: tuple[str, ...] = ()
    inner: tuple["Item", ...] = ()

    def arg(self, at: int) -> str:
        return self.args[at] if at < len(self.args) else ""

    def number(self, at: int) -> int:
        return integer(self.arg(at), f"argument {at + 1}")


def parse(text: str) -> list[Item]:
    """With the blocks still closed."""
    text = "".join(text.split())
    if not text.startswith("."):
        raise InvalidInputError(f"an ISS string starts with '.', and {quoted(text)} does not")
    limits.check_limit(text.count("~") + text.count("."), limits.VALUES, "the number of values")
    opened: list[tuple[Item, list[Item]]] = [(Item("And"), [])]
    for part in filter(None, text.split(".")):
        name, *args = part.split("~")
        item = Item(name or GIVEN, tuple(args))
        if name in _BLOCKS:
            opened.append((item, []))
            limits.check_limit(len(opened), limits.NESTING, "the nesting")
        elif name != "End":
            opened[-1][1].append(item)
        elif len(opened) == 1:
            raise InvalidInputError("this ISS string has an End that closes no block")
        else:
            block, inner = opened.pop()
            opened[-1][1].append(block._replace(inner=tuple(inner)))
    if len(opened) > 1:
        raise InvalidInputError(f"the block {opened[-1][0].type} has no End: is it cut short?")
    return opened[0][1]


def flattened(items: list[Item], board: Board) -> list[Item]:
    """The items that all apply. An `Or` with a real choice stays as it is."""
    found: list[Item] = []
    values = 0
    for item in _standing(items):
        is_open = item.type in ("And", "Replicate") or (item.type, len(item.inner)) == ("Or", 1)
        inner = flattened(list(item.inner), board) if is_open else [item]
        for down, right in _offsets(item, board) if item.type == "Replicate" else [(0, 0)]:
            values += sum(1 + len(each.args) for each in inner)
            limits.check_limit(values, limits.VALUES, "the number of values in the rules")
            found += [_moved(each, down, right, board) for each in inner]
    return found


def _standing(items: list[Item]) -> list[Item]:
    """A clue replaces an earlier one of its type in the same place."""
    standing: dict[Hashable, Item] = {}
    for item in items:
        if item.type in TWO_ENDED:
            for end in (1, 2):
                if item.arg(end):
                    args = (item.arg(0), *[""] * (end - 1), item.arg(end))
                    standing[item.type, item.arg(0), end] = item._replace(args=args)
        elif item.type in ("Quad", "Sandwich", "LittleKiller"):
            standing[item.type, item.arg(item.type != "Quad").lower()] = item
        else:
            standing[item.type if item.type in _BARE else item] = item
    return list(standing.values())


def _offsets(block: Item, board: Board) -> Iterator[tuple[int, int]]:
    if _EXTRA_CELL.fullmatch(block.arg(1)):
        raise UnsupportedError("the ISS rule Replicate on extra cells is not supported")
    origin = cell_of(block.arg(1) or "R1C1", board)
    targets = board.cells[board.cells.index(origin) :]
    for at in set_bits(block.arg(0)):
        if at >= len(targets):
            raise InvalidInputError("Replicate has a target beyond the last cell")
        yield targets[at].row - origin.row, targets[at].col - origin.col


def _moved(item: Item, down: int, right: int, board: Board) -> Item:
    if (down, right) == (0, 0):
        return item
    args = list(item.args)
    for at, arg in islice(enumerate(item.args), item.type in KEYED, None):
        if match := _CELL.match(arg):
            args[at] = name_of(check_cell(cell_of(match[0], board).moved(down, right), board))
            args[at] += arg[match.end() :]
    inner = tuple(_moved(each, down, right, board) for each in item.inner)
    return item._replace(args=tuple(args), inner=inner)


def sixes(text: str) -> list[int]:
    """Base64, as the six-bit number of each character."""
    if not set(text) <= set(_BASE_64):
        raise InvalidInputError(f"{quoted(text)} is not Base64")
    return [_BASE_64.index(mark) for mark in text]


def set_bits(text: str) -> list[int]:
    return [
        6 * at + bit for at, six in enumerate(sixes(text)) for bit in range(6) if six >> bit & 1
    ]


def name_of(cell: Cell) -> str:
    return f"R{_COORDINATES[cell.row]}C{_COORDINATES[cell.col]}"


def cell_of(name: str, board: Board) -> Cell:
    if match := _CELL.fullmatch(name):
        return check_cell(Cell(int(match[1], 36), int(match[2], 36)), board)
    if _EXTRA_CELL.fullmatch(name):
        raise UnsupportedError("on extra cells")
    raise InvalidInputError(f"{quoted(name)} is not a cell: write cells like R2C7, or RaCg")


def cells_of(names: tuple[str, ...], board: Board) -> list[Cell]:
    if not names:
        raise InvalidInputError("it lists no cells")
    return [cell_of(name, board) for name in names]
