"""The f-puzzles entries nearest to a declaration. The writer checks that they are exact."""

from collections.abc import Iterator
from itertools import pairwise

from stepsolver.formats.links.fpuzzles.clues import DIRECTIONS, MARKED_CELLS, SWITCHES, XV_SUMS
from stepsolver.formats.links.fpuzzles.meaning import KROPKI
from stepsolver.formats.links.values import Object
from stepsolver.puzzle import Cell, Declaration, parse_cell

_LINES = {"thermo": "thermometer", "palindrome": "palindrome", "between": "betweenline"}
# Without the browser scripts these keys draw nothing, so each gets a plain line in its colour.
_EXTENSION_LINES = {
    "renban": ("renban", "#F067F0"),
    "whispers": ("whispers", "#67F067"),
    "region-sum": ("regionsumline", "#2ECBFF"),
    "entropic": ("entropicline", "#FFCCAA"),
    "modular": ("modularline", "#33BBAA"),
    "nabner": ("nabner", "#F0C300"),
    "double-arrow": ("doublearrow", "#A0A0A0"),
    "zipper": ("zipperline", "#B090E0"),
    "slow-thermo": ("slowthermometer", "#6495ED"),
    "lockout": ("lockout", "#AABEEF"),
}
_OTHER_WHISPER = "#FFA500"
"""Green would be taken for the usual gap."""
_OUTSIDE = {"sandwich": "sandwichsum", "x-sum": "xsum", "skyscraper": "skyscraper"}
_STRAIGHT = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}

Entries = Iterator[tuple[str, object]]
"""Each is a key, and an entry for its list or True for a switch."""


def entries_of(declaration: Declaration, size: int) -> Entries:
    kind, params = declaration.kind, declaration.params
    cells = [name.upper() for name in params.get("cells", [])]
    yield from ((key, True) for key, rule in SWITCHES.items() if rule == (kind, params))
    for key, (marked_kind, wanted) in MARKED_CELLS.items():
        if kind == marked_kind and wanted.items() <= params.items():
            yield from ((key, {"cell": cell}) for cell in cells)
    if kind in _LINES or kind in _EXTENSION_LINES:
        yield from _line(kind, params, cells, size)
    elif kind in ("kropki", "pair"):
        yield from _dot(params.get("relation") or KROPKI[params["colour"]], cells)
    elif kind in _OUTSIDE or kind == "little-killer":
        yield from _outside(kind, params, cells, size)
    elif kind == "negative":
        yield from _negative(params)
    else:
        yield from _shape(kind, params, cells)


def _line(kind: str, params: Object, cells: list[str], size: int) -> Entries:
    if ends := [name.upper() for name in params.get("ends", [])]:
        cells = [ends[0], *cells, ends[-1]]
    lines = [cells + cells[:1] if params.get("loop") and len(cells) > 2 else cells]
    if kind in _LINES:
        yield _LINES[kind], {"lines": lines}
        return
    key, colour = _EXTENSION_LINES[kind]
    yield key, {"lines": lines} | ({"value": str(params["gap"])} if kind == "whispers" else {})
    has_own_gap = kind == "whispers" and params["gap"] != (size + 1) // 2
    colour = _OTHER_WHISPER if has_own_gap else colour
    yield "line", {"lines": lines, "outlineC": colour, "width": 0.3, "isNewConstraint": True}
    if has_own_gap:
        yield "text", small_text(cells[0], f"≥{params['gap']}", key)
    disc = {"outlineC": colour, "width": 0.8, "height": 0.8, "fromConstraint": key}
    if kind == "slow-thermo":
        yield "circle", disc | {"cells": cells[:1], "baseC": colour}
    for end in ends:
        shape = disc | {"cells": [end], "baseC": "#FFFFFF"}
        diamond = shape | {"width": 0.55, "height": 0.55, "angle": 45}
        yield ("rectangle", diamond) if kind == "lockout" else ("circle", shape)


def small_text(cell: str, text: str, key: str) -> Object:
    """Draws what the programs that open a link would not show of the key."""
    return {"cells": [cell], "value": text, "fontC": "#000000", "size": 0.3, "fromConstraint": key}


def _dot(relation: Object, cells: list[str]) -> Entries:
    first, last = parse_cell(cells[0]), parse_cell(cells[-1])
    if abs(first.row - last.row) + abs(first.col - last.col) != 1:
        return
    op, value = relation["op"], relation.get("value")
    if op in ("difference", "ratio"):
        yield op, {"cells": cells} | ({} if relation in KROPKI.values() else {"value": str(value)})
    elif op == "sum":
        yield from (("xv", {"cells": cells, "value": m}) for m, n in XV_SUMS.items() if n == value)


def _outside(kind: str, params: Object, cells: list[str], size: int) -> Entries:
    value = str(params.get("sum", params.get("visible")))
    ray = [parse_cell(name) for name in cells]
    steps = DIRECTIONS if kind == "little-killer" else _STRAIGHT
    for direction, (down, right) in steps.items():
        place, beyond = ray[0].moved(-down, -right), ray[-1].moved(down, right)
        is_straight = all(a.moved(down, right) == b for a, b in pairwise(ray))
        if is_straight and not _is_inside(place, size) and not _is_inside(beyond, size):
            entry: Object = {"cell": str(place).upper(), "value": value}
            if kind == "little-killer":
                yield "littlekillersum", entry | {"cells": cells, "direction": direction}
            else:
                yield from _outside_number(kind, entry)
            return


def _outside_number(kind: str, entry: Object) -> Entries:
    yield _OUTSIDE[kind], entry
    if kind != "sandwich":
        text = {"cells": [entry["cell"]], "value": entry["value"], "fontC": "#000000", "size": 0.7}
        yield "text", text | {"isNewConstraint": True}


def _is_inside(cell: Cell, size: int) -> bool:
    return 1 <= min(cell) <= max(cell) <= size


def _negative(params: Object) -> Entries:
    ops = {relation["op"] for relation in params["relations"]}
    if "difference" in ops:
        yield "nonconsecutive", True
    yield from (("negative", key) for op, key in (("ratio", "ratio"), ("sum", "xv")) if op in ops)


def _shape(kind: str, params: Object, cells: list[str]) -> Entries:
    places = [parse_cell(name) for name in cells]
    if kind == "cage":
        total = params.get("total")
        yield "killercage", {"cells": cells} | ({} if total is None else {"value": str(total)})
    elif kind == "arrow" and (bulb := [name.upper() for name in params["bulb"]]):
        # The shaft starts from the bulb cell that is nearest to it.
        start = min(bulb, key=lambda name: _distance(parse_cell(name), places[0]))
        yield "arrow", {"cells": bulb, "lines": [[start, *cells]]}
    elif kind == "clone":
        for cell, copy in pairwise(str(place).upper() for place in sorted(set(places))):
            yield "clone", {"cells": [cell], "cloneCells": [copy]}
    elif kind == "quadruple" and len(set(places)) == 4 and len(params["digits"]) <= 4:
        if all(_distance(one, other) <= 1 for one in places for other in places):
            yield "quadruple", {"cells": cells, "values": params["digits"]}
    elif kind == "index":
        yield f"{params['axis']}indexer", {"cells": cells}
        yield "cage", {"cells": cells, "outlineC": "#C77C7C", "isNewConstraint": True}


def _distance(one: Cell, other: Cell) -> int:
    return max(abs(one.row - other.row), abs(one.col - other.col))
