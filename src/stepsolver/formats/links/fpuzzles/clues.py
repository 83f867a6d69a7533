"""The keys of f-puzzles JSON that hold clues, each read into declarations."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats.assembly import check_cell
from stepsolver.formats.links.draft import Draft
from stepsolver.formats.links.fpuzzles.metadata import is_metadata
from stepsolver.formats.links.grouplines import add_group_line
from stepsolver.formats.links.values import Object, listed, words
from stepsolver.formats.text import integer, quoted
from stepsolver.puzzle import Cell, parse_cell

DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
FOG_CAGES = ("FOW", "FOGLIGHT")
XV_SUMS = {"X": 10, "V": 5}


def cells_of(draft: Draft, names: object) -> list[Cell]:
    return [check_cell(_cell(name), draft.board) for name in listed(names, "cells")]


def _cell(name: object) -> Cell:
    return parse_cell(str(name)[:40])


def _lines(draft: Draft, entry: Object) -> list[list[Cell]]:
    return [cells_of(draft, line) for line in listed(entry.get("lines"), "lines")]


def _total(draft: Draft, entry: Object) -> int | None:
    """A clue may be blank, or be something like "<10" that only the prose explains."""
    text = words(entry.get("value"))
    if re.fullmatch(r"-?[0-9]{1,18}", text):
        return int(text)
    if text:
        draft.doubt(f"the clue {quoted(text)}")
    return None


def dot_value(entry: Object, default: int) -> int:
    return integer(words(entry.get("value")) or default, "the value")


def _killer(draft: Draft, entry: Object) -> None:
    value = words(entry.get("value"))
    if value in FOG_CAGES or is_metadata("killercage", entry):
        return
    total = _total(draft, entry)
    cells = cells_of(draft, entry.get("cells"))
    draft.add("cage", cells, **({"total": total} if total else {}))


def _extra_region(draft: Draft, entry: Object) -> None:
    draft.add("unique", cells_of(draft, entry.get("cells")))


def _arrow(draft: Draft, entry: Object) -> None:
    draft.add_arrow(cells_of(draft, entry.get("cells")), _lines(draft, entry))


def _line(kind: str, draft: Draft, entry: Object, **params: object) -> None:
    for line in _lines(draft, entry):
        draft.add_line(kind, line, **params)


def _whispers(draft: Draft, entry: Object) -> None:
    _line("whispers", draft, entry, gap=dot_value(entry, (draft.board.rows + 1) // 2))


def _entropic(draft: Draft, entry: Object) -> None:
    """Where 3 does not divide the digits, the low and the high group are still of one size."""
    digits = list(draft.board.symbols)
    if len(digits) % 3 == 0:
        _line("entropic", draft, entry)
        return
    outer = max(1, (len(digits) + 1) // 3)
    for line in _lines(draft, entry):
        add_group_line(draft, line, [digits[:outer], digits[outer:-outer], digits[-outer:]])


def _region_sum(draft: Draft, entry: Object) -> None:
    for line in _lines(draft, entry):
        draft.add_region_sum(line)


def _dot(op: str, default: int, draft: Draft, entry: Object) -> None:
    draft.add_pair(cells_of(draft, entry.get("cells")), op, dot_value(entry, default))


def _xv(draft: Draft, entry: Object) -> None:
    mark = words(entry.get("value")).upper()
    if mark in XV_SUMS:
        draft.add_pair(cells_of(draft, entry.get("cells")), "sum", XV_SUMS[mark])
    elif mark:
        raise UnsupportedError(f"the mark {quoted(mark)} is not supported")


def _clone(draft: Draft, entry: Object) -> None:
    shape, copy = cells_of(draft, entry.get("cells")), cells_of(draft, entry.get("cloneCells"))
    if len(shape) != len(copy):
        raise InvalidInputError("a shape and its clone must have as many cells")
    for pair in zip(shape, copy, strict=True):
        draft.add("clone", pair)


def _quadruple(draft: Draft, entry: Object) -> None:
    if digits := [integer(each, "a digit") for each in listed(entry.get("values"), "values")]:
        draft.add("quadruple", cells_of(draft, entry.get("cells")), digits=digits)


def _little_killer(draft: Draft, entry: Object) -> None:
    if (total := _total(draft, entry)) is None:
        return
    cells = cells_of(draft, entry.get("cells"))
    if not cells:
        if words(entry.get("direction")) not in DIRECTIONS:
            raise InvalidInputError("a little killer needs cells, or a direction such as 'DR'")
        cells = draft.ray(_cell(entry.get("cell")), DIRECTIONS[words(entry["direction"])])
    draft.add("little-killer", cells, sum=total)


def _outside(kind: str, parameter: str, draft: Draft, entry: Object) -> None:
    if (total := _total(draft, entry)) is not None:
        draft.add(kind, draft.ray(_cell(entry.get("cell"))), **{parameter: total})


def _indexer(axis: str, draft: Draft, entry: Object) -> None:
    draft.add("index", cells_of(draft, entry.get("cells")), axis=axis)


class Reader(NamedTuple):
    fields: str
    """Those that an entry may have, apart from its style."""
    read: Callable[[Draft, Object], None]


BUILT_IN = {
    "killercage": Reader("cells value", _killer),
    "extraregion": Reader("cells", _extra_region),
    "arrow": Reader("cells lines", _arrow),
    "thermometer": Reader("lines", partial(_line, "thermo")),
    "palindrome": Reader("lines", partial(_line, "palindrome")),
    "betweenline": Reader("lines", partial(_line, "between")),
    "difference": Reader("cells value", partial(_dot, "difference", 1)),
    "ratio": Reader("cells value", partial(_dot, "ratio", 2)),
    "xv": Reader("cells value", _xv),
    "clone": Reader("cells cloneCells", _clone),
    "quadruple": Reader("cells values", _quadruple),
    "littlekillersum": Reader("cell direction cells value", _little_killer),
    "sandwichsum": Reader("cell value", partial(_outside, "sandwich", "sum")),
}
EXTENSIONS = {
    "renban": Reader("lines", partial(_line, "renban")),
    "whispers": Reader("lines value", _whispers),
    "regionsumline": Reader("lines", _region_sum),
    "regionsum": Reader("lines", _region_sum),
    "entropicline": Reader("lines", _entropic),
    "modularline": Reader("lines", partial(_line, "modular")),
    "nabner": Reader("lines", partial(_line, "nabner", distinct=True)),
    "doublearrow": Reader("lines", partial(_line, "double-arrow")),
    "zipperline": Reader("lines", partial(_line, "zipper")),
    "slowthermometer": Reader("lines", partial(_line, "slow-thermo")),
    "lockout": Reader("lines", partial(_line, "lockout")),
    "xsum": Reader("cell value", partial(_outside, "x-sum", "sum")),
    "skyscraper": Reader("cell value", partial(_outside, "skyscraper", "visible")),
    "columnindexer": Reader("cells", partial(_indexer, "column")),
    "rowindexer": Reader("cells", partial(_indexer, "row")),
    "boxindexer": Reader("cells", partial(_indexer, "box")),
}
MARKED_CELLS: dict[str, tuple[str, Object]] = {
    "odd": ("parity-cells", {"parity": "odd"}),
    "even": ("parity-cells", {"parity": "even"}),
    "minimum": ("extremum", {"type": "min", "exhaustive": False}),
    "maximum": ("extremum", {"type": "max", "exhaustive": False}),
}
"""Keys with an entry for each cell, which together make one declaration."""
SWITCHES: dict[str, tuple[str, Object]] = {
    "diagonal-": ("diagonal", {"direction": "main"}),
    "diagonal+": ("diagonal", {"direction": "anti"}),
    "antiknight": ("anti-knight", {}),
    "antiking": ("anti-king", {}),
}
