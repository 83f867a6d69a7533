"""SudokuMaker's constraints by their type numbers, each read into declarations."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from stepsolver.errors import InvalidInputError
from stepsolver.formats.assembly import names
from stepsolver.formats.links.draft import Draft
from stepsolver.formats.links.sudokumaker import branches, groups, ids
from stepsolver.formats.links.values import Object, check_keys, flag, listed, objects, words
from stepsolver.formats.text import integer, quoted
from stepsolver.puzzle import Cell

DIFFERENCE, RATIO, XV = 200, 201, 202
OPS = {DIFFERENCE: "difference", RATIO: "ratio", XV: "sum"}
_DEFAULT_VALUES = {DIFFERENCE: 1, RATIO: 2}


def _entries(constraint: Object, key: str, *fields: str) -> list[Object]:
    entries = objects(constraint.get(key), key)
    for entry in entries:
        check_keys(entry, fields, "a clue")
    return entries


def _whole_board(kind: str, draft: Draft, constraint: Object, **params: str) -> None:
    draft.add(kind, None, **params)


def _marked(kind: str, draft: Draft, constraint: Object, **params: object) -> None:
    draft.add(kind, ids.cells(draft.board, constraint.get("cells")), **params)


def marked_edges(draft: Draft, constraint: Object) -> list[list[Cell]]:
    return [ids.edge(draft.board, c.get("edge")) for c in objects(constraint.get("clues"), "clues")]


def _dots(number: int, draft: Draft, constraint: Object) -> None:
    for clue in _entries(constraint, "clues", "edge", "value"):
        value = _DEFAULT_VALUES.get(number) if clue.get("value") is None else clue["value"]
        pair = ids.edge(draft.board, clue.get("edge"))
        draft.add_pair(pair, OPS[number], integer(value, "a mark's value"))


def _thermometers(draft: Draft, constraint: Object) -> None:
    for line in ids.paths(draft.board, constraint.get("thermometers")):
        draft.add("slow-thermo" if flag(constraint, "slow") else "thermo", line)


def _killer_cages(draft: Draft, constraint: Object) -> None:
    for cage in _entries(constraint, "cages", "cells", "value"):
        total = integer(cage.get("value") or 0, "a cage's total")
        cells = ids.cells(draft.board, cage.get("cells"))
        draft.add("cage", cells, **({"total": total} if total else {}))


def _look_and_say(draft: Draft, constraint: Object) -> None:
    for cage in _entries(constraint, "cages", "cells", "value"):
        clue = words(cage.get("value"))
        if not re.fullmatch("(?:[0-9][0-9])*+", clue):
            raise InvalidInputError(f"{quoted(clue)} is not pairs of a count and a digit")
        pairs = zip(clue[::2], clue[1::2], strict=True)
        if counts := [{"digit": int(digit), "count": int(count)} for count, digit in pairs]:
            draft.add("look-and-say", ids.cells(draft.board, cage.get("cells")), counts=counts)


def _clones(draft: Draft, constraint: Object) -> None:
    for group in ids.paths(draft.board, constraint.get("groups")):
        draft.add("clone", group)


def _quadruples(draft: Draft, constraint: Object) -> None:
    for clue in _entries(constraint, "clues", "corner", "digits"):
        if digits := [integer(each, "a digit") for each in listed(clue.get("digits"), "digits")]:
            draft.add("quadruple", ids.corner(draft.board, clue.get("corner")), digits=digits)


def _lines(kind: str, draft: Draft, constraint: Object, **params: object) -> None:
    for line in ids.paths(draft.board, constraint.get("lines")):
        draft.add_line(kind, line, **params)


def _whispers(draft: Draft, constraint: Object) -> None:
    gap = constraint.get("minDifference", (len(draft.board.symbols) + 1) // 2)
    _lines("whispers", draft, constraint, gap=integer(gap, "minDifference"))


def _sequences(draft: Draft, constraint: Object) -> None:
    """The step is constant when each inner cell is the mean of its two neighbours."""
    for line in ids.paths(draft.board, constraint.get("lines")):
        for before, cell, after in zip(line, line[1:], line[2:], strict=False):
            draft.add("mean-lines", lines=[names([cell]), names([before, after])])


def _arrows(draft: Draft, constraint: Object) -> None:
    for each in _entries(constraint, "bulbsWithArrows", "bulbCells", "arrows"):
        bulb = ids.cells(draft.board, each.get("bulbCells"))
        draft.add_arrow(bulb, ids.paths(draft.board, each.get("arrows")))


def _outside(kind: str, parameter: str, draft: Draft, constraint: Object) -> None:
    for clue in _entries(constraint, "clues", "outerCell", "value", "diagonal"):
        if clue.get("value") in (None, ""):
            draft.doubt("an outside clue without a number")
            continue
        place = ids.outer_cell(draft.board, clue.get("outerCell"))
        step = _diagonal(draft, place, clue.get("diagonal")) if kind == "little-killer" else None
        draft.add(kind, draft.ray(place, step), **{parameter: integer(clue["value"], "a clue")})


def _diagonal(draft: Draft, place: Cell, slope: object) -> tuple[int, int]:
    """Slope 1 rises to the right and -1 falls. From a corner there is only one way in."""
    down, right = draft.inwards(place)
    if down and right:
        return down, right
    if slope not in (1, -1):
        raise InvalidInputError(f"a little killer's diagonal is 1 or -1, not {quoted(slope)}")
    turn = -1 if slope == 1 else 1
    return (down, down * turn) if down else (right * turn, right)


def _cosmetic(draft: Draft, constraint: Object) -> None:
    """It declares nothing: `drawn.py` or `fog.py` reads it."""


class Reader(NamedTuple):
    fields: str | None
    """Those that the constraint may have. None where no field can hold a rule."""
    read: Callable[[Draft, Object], None]


READERS = {
    10: Reader("", partial(_whole_board, "diagonal", direction="main")),
    11: Reader("", partial(_whole_board, "diagonal", direction="anti")),
    12: Reader("", partial(_whole_board, "anti-king")),
    13: Reader("", partial(_whole_board, "anti-knight")),
    14: Reader("", lambda draft, _: draft.add_disjoint_groups()),
    16: Reader("groups", groups.windows),
    100: Reader("cells", partial(_marked, "parity-cells", parity="even")),
    101: Reader("cells", partial(_marked, "parity-cells", parity="odd")),
    102: Reader("cells", partial(_marked, "extremum", type="max", exhaustive=False)),
    103: Reader("cells", partial(_marked, "extremum", type="min", exhaustive=False)),
    DIFFERENCE: Reader("clues negative overrideNegativeRatios", partial(_dots, DIFFERENCE)),
    RATIO: Reader("clues negative overrideNegativeDifferences", partial(_dots, RATIO)),
    XV: Reader("clues negative", partial(_dots, XV)),
    300: Reader("thermometers slow", _thermometers),
    301: Reader("cages", _killer_cages),
    302: Reader("groups", _clones),
    303: Reader("clues", _quadruples),
    304: Reader("cages", _look_and_say),
    305: Reader("cells", partial(_marked, "unique")),
    306: Reader("cells", partial(_marked, "counting-circles")),
    400: Reader("lines", branches.renbans),
    401: Reader("lines minDifference", _whispers),
    402: Reader("lines", partial(_lines, "palindrome")),
    403: Reader("lines", partial(_lines, "between")),
    404: Reader("lines singleRegionTotals", branches.region_sums),
    405: Reader("lines", _sequences),
    406: Reader("lines groups", groups.group_lines),
    407: Reader("lines", partial(_lines, "lockout")),
    408: Reader("bulbsWithArrows", _arrows),
    409: Reader("lines", partial(_lines, "double-arrow")),
    500: Reader("clues", partial(_outside, "little-killer", "sum")),
    501: Reader("clues", partial(_outside, "sandwich", "sum")),
    502: Reader("clues", partial(_outside, "x-sum", "sum")),
    503: Reader("clues", partial(_outside, "skyscraper", "visible")),
    504: Reader("clues", partial(_outside, "numbered-room", "digit")),
    600: Reader("cells", partial(_marked, "index", axis="row")),
    601: Reader("cells", partial(_marked, "index", axis="column")),
    2000: Reader(None, _cosmetic),
    2001: Reader(None, _cosmetic),
    2002: Reader(None, _cosmetic),
    4000: Reader(None, _cosmetic),
    4001: Reader(None, _cosmetic),
}
