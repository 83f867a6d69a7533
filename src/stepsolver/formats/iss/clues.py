"""The named types of ISS, each read into declarations.

A reader that meets a form for which we have no kind raises `UnsupportedError` with a few words on
that form, which follow the type's name in the message.
"""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations, groupby

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats.assembly import check_cell, check_digits, names
from stepsolver.formats.iss import custom, grid, patterns, sums
from stepsolver.formats.iss.grid import Sheet
from stepsolver.formats.iss.items import GIVEN, Item, cell_of, cells_of
from stepsolver.formats.text import integer, quoted
from stepsolver.puzzle import Cell

_MARKS = {
    "WhiteDot": ("difference", 1),
    "BlackDot": ("ratio", 2),
    "X": ("sum", 10),
    "V": ("sum", 5),
}


def _givens(sheet: Sheet, item: Item) -> None:
    for arg in filter(None, item.args):
        name, *listed = arg.split("_")
        cell, digits = cell_of(name, sheet.board), [integer(each, "a digit") for each in listed]
        for digit in digits:
            check_digits({cell: digit}, sheet.board)
        sheet.allow(cell, set(digits))


def _whole(kind: str, sheet: Sheet, item: Item, **params: object) -> None:
    sheet.draft.add(kind, None, **params)


def _one_to_nine(kind: str, sheet: Sheet, item: Item, **params: object) -> None:
    sheet.need_digits(1, 9)
    sheet.draft.add(kind, None, **params)


def _plain(kind: str, sheet: Sheet, item: Item) -> None:
    sheet.draft.add(kind, cells_of(item.args, sheet.board))


def _line(kind: str, sheet: Sheet, item: Item) -> None:
    sheet.draft.add_line(kind, cells_of(item.args, sheet.board))


def _whisper(sheet: Sheet, item: Item) -> None:
    has_gap = item.arg(0).isdigit()
    cells = cells_of(item.args[has_gap:], sheet.board)
    sheet.draft.add_line("whispers", cells, gap=item.number(0) if has_gap else 5)


def _lockout(sheet: Sheet, item: Item) -> None:
    sheet.draft.add_line(
        "lockout", cells_of(item.args[1:], sheet.board), gap=max(1, item.number(0))
    )


def _triples(kind: str, sheet: Sheet, cells: list[Cell]) -> None:
    """A loop lists its first two cells again."""
    if len(cells) > 4 and cells[:2] == cells[-2:]:
        sheet.draft.add(kind, cells[:-2], loop=True)
    else:
        sheet.draft.add(kind, cells)


def _modular(sheet: Sheet, item: Item) -> None:
    modulus, cells = item.number(0), cells_of(item.args[1:], sheet.board)
    if modulus == 2:
        sheet.draft.add_line("parity", cells)
    elif modulus == 3:
        _triples("modular", sheet, cells)
    else:
        patterns.modular(sheet, cells, modulus)


def _entropic(sheet: Sheet, item: Item) -> None:
    sheet.need_digits(1, 9)
    _triples("entropic", sheet, cells_of(item.args, sheet.board))


def _region_sum(sheet: Sheet, item: Item) -> None:
    if sheet.of_type("ChaosConstruction"):
        raise InvalidInputError("it cannot be used with ChaosConstruction")
    cells = cells_of(item.args, sheet.board)
    segments = [names(visit) for _, visit in groupby(cells, sheet.board.region_of.get)]
    sheet.draft.add("region-sum", cells, segments=segments)


def _arrow(sheet: Sheet, item: Item) -> None:
    size = item.number(0) if item.type == "PillArrow" else 1
    cells = cells_of(item.args[item.type == "PillArrow" :], sheet.board)
    if not 0 < size < len(cells):
        raise InvalidInputError("it needs a bulb and a shaft")
    bulb = sorted(cells[:size])
    for cell in bulb[1:]:
        sheet.allow(cell, {digit for digit in sheet.board.symbols if digit <= 9})
    sheet.draft.add("arrow", cells[size:], bulb=names(bulb))


def _value_indexing(sheet: Sheet, item: Item) -> None:
    if len(item.args) < 3:
        raise InvalidInputError("it needs three cells or more")
    source, cell, *ray = names(cells_of(item.args, sheet.board))
    sheet.draft.add("pointing-arrow", cell=cell, ray=ray, target="source", source=source)


def _all_different(sheet: Sheet, item: Item) -> None:
    sheet.differ(cells_of(item.args, sheet.board))


def _equality_cage(sheet: Sheet, item: Item) -> None:
    if sheet.board.symbols[0] == 1:
        _plain("equality-cage", sheet, item)
    else:
        patterns.equality_cage(sheet, cells_of(item.args, sheet.board))


def _contain(sheet: Sheet, item: Item) -> None:
    digits = [integer(each, "a digit") for each in item.arg(0).split("_")]
    cells = _each_once(sheet, item.args[1:])
    if item.type == "ContainAtLeast":
        sheet.draft.add("quadruple", cells, digits=digits)
    else:
        counts = [{"digit": digit, "count": count} for digit, count in Counter(digits).items()]
        sheet.draft.add("look-and-say", cells, counts=counts)


def _look_and_say(sheet: Sheet, item: Item) -> None:
    clue = item.arg(0)
    if not re.fullmatch("(?:[0-9][0-9])++", clue):
        raise InvalidInputError(f"{quoted(clue)} is not pairs of a count and a digit")
    counts = [
        {"digit": int(d), "count": int(n)} for n, d in zip(clue[::2], clue[1::2], strict=True)
    ]
    sheet.draft.add("look-and-say", _each_once(sheet, item.args[1:]), counts=counts)


def _counting_circles(sheet: Sheet, item: Item) -> None:
    sheet.draft.add("counting-circles", _each_once(sheet, item.args))


def _each_once(sheet: Sheet, listed: tuple[str, ...]) -> list[Cell]:
    """For kinds that take a set of cells."""
    cells = cells_of(listed, sheet.board)
    if len(set(cells)) < len(cells):
        raise UnsupportedError("that counts a cell twice")
    return cells


def _quad(sheet: Sheet, item: Item) -> None:
    corner = cell_of(item.arg(0), sheet.board)
    cells = [check_cell(corner.moved(r, c), sheet.board) for r in (0, 1) for c in (0, 1)]
    if digits := [integer(each, "a digit") for each in item.args[1:] if each]:
        sheet.draft.add("quadruple", cells, digits=digits)


def _same_values(sheet: Sheet, item: Item) -> None:
    cells = cells_of(item.args[1:], sheet.board)
    if (count := item.number(0)) >= len(cells):
        sheet.draft.add("clone", cells)
    elif count < 1 or len(cells) % count:
        raise InvalidInputError(f"{len(cells)} cells do not make {count} equal sets")
    elif count > 1:
        size = len(cells) // count
        groups = [names(cells[at : at + size]) for at in range(0, len(cells), size)]
        sheet.draft.add("equal-sets", groups=groups)


def _count_distinct(sheet: Sheet, item: Item) -> None:
    cells = list(dict.fromkeys(cells_of(item.args[1:], sheet.board)))
    sheet.draft.add("distinct-count", cells, cell=str(cell_of(item.arg(0), sheet.board)))


def _indexing(sheet: Sheet, item: Item) -> None:
    if not (axis := {"C": "column", "R": "row"}.get(item.arg(0))):
        raise InvalidInputError(f"its axis is R or C, not {quoted(item.arg(0))}")
    sheet.draft.add("index", cells_of(item.args[1:], sheet.board), axis=axis)


def _touching(sheet: Sheet, item: Item) -> list[tuple[Cell, Cell]]:
    """A mark lies between every two cells of its list that share an edge."""
    cells = dict.fromkeys(cells_of(item.args, sheet.board))
    if pairs := [(a, b) for a, b in combinations(cells, 2) if b in sheet.board.neighbours(a)]:
        return pairs
    raise InvalidInputError("no two of its cells share an edge")


def _mark(sheet: Sheet, item: Item) -> None:
    for pair in _touching(sheet, item):
        sheet.draft.add_pair(pair, *_MARKS[item.type])


def _greater_than(sheet: Sheet, item: Item) -> None:
    for larger, smaller in _touching(sheet, item):
        sheet.draft.add("pair", [smaller, larger], relation={"op": "less"})


def _strict(types: tuple[str, str], sheet: Sheet, item: Item) -> None:
    marked = [pair for mark in sheet.of_type(*types) for pair in _touching(sheet, mark)]
    for op, marks in groupby((_MARKS[name] for name in types), lambda mark: mark[0]):
        sheet.draft.add_negative(op, [value for _, value in marks], marked)


def _house(sheet: Sheet, name: str) -> list[Cell]:
    if match := re.fullmatch("([RC])([0-9]{1,2})", name):
        line = (sheet.board.row if match[1] == "R" else sheet.board.column)(int(match[2]))
        if line:
            return list(line)
    raise InvalidInputError(f"{quoted(name)} is no row or column of the grid, such as R4 or C2")


def _sandwich(sheet: Sheet, item: Item) -> None:
    """Its crusts are the least and the greatest digit there, which only a house makes known."""
    if item.type == "Sandwich":
        cells = _house(sheet, item.arg(1))
    else:
        cells = _each_once(sheet, item.args[1:])
    sheet.differ(cells)
    if len(cells) == len(sheet.board.symbols):
        sheet.draft.add("sandwich", cells, sum=item.number(0))
    else:
        patterns.lunchbox(sheet, cells, item.number(0))


def _little_killer(sheet: Sheet, item: Item) -> None:
    board = sheet.board
    start = cell_of(item.arg(1), board)
    if start.col == 1 and start.row < board.rows:
        step = (1, 1)
    elif start.row == 1:
        step = (1, -1)
    elif start.col == board.cols and start.row < board.rows:
        step = (-1, -1)
    elif start.row == board.rows and 1 < start.col < board.cols:
        step = (-1, 1)
    else:
        raise InvalidInputError(f"no diagonal starts at {start}")
    cells = sheet.draft.ray(start.moved(-step[0], -step[1]), step)
    sheet.draft.add("little-killer", cells, sum=item.number(0))


def _outside(kind: str, parameter: str, sheet: Sheet, item: Item) -> None:
    """By now each item has a clue at one end only."""
    cells = _house(sheet, item.arg(0))[:: 1 if item.arg(1) else -1]
    clue = item.number(len(item.args) - 1)
    if item.type == "HiddenSkyscraper":
        patterns.hidden_skyscraper(sheet, cells, clue)
    elif kind == "full-rank":
        sheet.need_square()
        sheet.draft.add(kind, cells, rank=clue, **{"ties": "any"} if _ties(sheet) == "any" else {})
    elif kind == "skyscraper" and 0 in sheet.board.symbols:
        patterns.skyscraper(sheet, cells, clue)
    else:
        sheet.draft.add(kind, cells, **{parameter: clue})


def _ties(sheet: Sheet) -> str:
    modes = [item.arg(0) for item in sheet.of_type("FullRankTies")]
    return modes[-1] if modes else "only-unclued"


def _full_rank_ties(sheet: Sheet, item: Item) -> None:
    if _ties(sheet) == "none":
        raise UnsupportedError("none")
    if _ties(sheet) not in ("only-unclued", "any"):
        raise InvalidInputError(f"{quoted(_ties(sheet))} is not none, only-unclued or any")


READERS: dict[str, Callable[[Sheet, Item], None]] = {
    GIVEN: _givens,
    "Diagonal": grid.diagonal,
    "Windoku": grid.windoku,
    "DisjointSets": grid.disjoint_sets,
    "RegionSameValues": grid.same_digits_in_houses,
    "ChaosConstruction": grid.chaos,
    "AntiKnight": partial(_whole, "anti-knight"),
    "AntiKing": partial(_whole, "anti-king"),
    "AntiConsecutive": lambda sheet, _: sheet.draft.add_negative("difference", [1], []),
    "StrictKropki": partial(_strict, ("WhiteDot", "BlackDot")),
    "StrictXV": partial(_strict, ("X", "V")),
    "GlobalEntropy": partial(_one_to_nine, "window-classes", classes="entropy"),
    "GlobalMod": partial(_whole, "window-classes", classes="mod3"),
    "DutchFlatmates": partial(_one_to_nine, "flat-mates", digit=5, above=1, below=9),
    "Thermo": partial(_plain, "thermo"),
    "Whisper": _whisper,
    "Renban": partial(_plain, "renban"),
    "Modular": _modular,
    "Entropic": _entropic,
    "Palindrome": partial(_plain, "palindrome"),
    "Zipper": partial(_plain, "zipper"),
    "Between": partial(_line, "between"),
    "Lockout": _lockout,
    "RegionSumLine": _region_sum,
    "Arrow": _arrow,
    "PillArrow": _arrow,
    "DoubleArrow": partial(_line, "double-arrow"),
    "ValueIndexing": _value_indexing,
    "Cage": sums.cage,
    "Sum": sums.weighted,
    "EqualSum": sums.equal,
    "AllDifferent": _all_different,
    "EqualityCage": _equality_cage,
    "ContainAtLeast": _contain,
    "ContainExact": _contain,
    "LookAndSay": _look_and_say,
    "Quad": _quad,
    "SameValues": _same_values,
    "CountingCircles": _counting_circles,
    "Indexing": _indexing,
    **dict.fromkeys(_MARKS, _mark),
    "GreaterThan": _greater_than,
    "Sandwich": _sandwich,
    "Lunchbox": _sandwich,
    "LittleKiller": _little_killer,
    "XSum": partial(_outside, "x-sum", "sum"),
    "Skyscraper": partial(_outside, "skyscraper", "visible"),
    "NumberedRoom": partial(_outside, "numbered-room", "digit"),
    **dict.fromkeys(("Pair", "PairX", "Binary", "BinaryX"), custom.pairs),
    "NFA": custom.automaton,
    "Regex": custom.regex,
    "SumLine": sums.in_pieces,
    "RellikCage": patterns.rellik_cage,
    "CountDistinct": _count_distinct,
    "HiddenSkyscraper": partial(_outside, "", ""),
    "FullRank": partial(_outside, "full-rank", "rank"),
    "FullRankTies": _full_rank_ties,
    "AntiTaxicab": grid.anti_taxicab,
}
WITHOUT_A_KIND = ("ConnectedValues", "ChaosCount", "ChaosArrow")
