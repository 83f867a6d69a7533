"""A SudokuPad payload, however it is packed, to the JSON of its drawing."""

import re
from contextlib import suppress
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any
from urllib.parse import unquote

from stepsolver.errors import InvalidInputError
from stepsolver.formats.jsontext import scan_json
from stepsolver.formats.links.lzstring import DamagedError, unpack
from stepsolver.formats.links.sudokupad.shorthand import read_shorthand
from stepsolver.formats.links.values import Object, an_object
from stepsolver.formats.text import quoted
from stepsolver.puzzle import Cell, standard_board

_PAST_THE_END = re.compile(r"[^A-Za-z0-9+/ -]")
_SCF_MARKS = digits + ascii_uppercase + ascii_lowercase[:24]
_SCF_OPTION = re.compile(r"\*|(?P<flag>[xw])|(?P<key>[ta])(?P<text>(?:[^*]|\*\*)*+)")


def unpacked(payload: str) -> Object:
    """`payload` starts with `scl`, `ctc` or `scf`, and is no longer percent-encoded."""
    prefix, body = payload[:3], payload[3:]
    if prefix == "scf":
        return _scf(re.split("[?&#]", body)[0])
    if body.startswith("{"):
        return drawing_data(body)
    packed = _PAST_THE_END.split(body, maxsplit=1)[0].rstrip()
    plussed = packed.replace(" ", "+")
    for repair in dict.fromkeys((plussed, packed.replace(" ", ""), plussed.replace("/", "//"))):
        with suppress(DamagedError):
            text = unpack(repair).strip()
            if text.startswith("{") and text.endswith("}"):
                return drawing_data(text)
    raise InvalidInputError("the link is cut short or damaged: copy the whole of it again")


def drawing_data(text: str) -> Object:
    """From JSON or its shorthand."""
    text = unquote(text.strip()) if text.lstrip().startswith("%") else text.strip()
    is_json = re.match(r'\{\s*+"', text)
    return an_object(scan_json(text)[0] if is_json else read_shorthand(text), "the drawing")


def _scf(body: str) -> Object:
    """A character is a digit and the blanks after it. Options follow a star, or the last cell."""
    values: list[int] = []
    at = 0
    while at < len(body) and body[at] != "*" and len(values) < 81:
        if body[at] not in _SCF_MARKS:
            raise InvalidInputError(f"an scf link cannot have {quoted(body[at])} among its digits")
        blanks, digit = divmod(_SCF_MARKS.index(body[at]), 10)
        values += [digit, *[0] * blanks]
        at += 1
    values += [0] * 81
    data: dict[str, Any] = {"metadata": {}, "cages": []}
    data["cells"] = [
        [{"value": v or None} for v in values[row : row + 9]] for row in range(0, 81, 9)
    ]
    data["regions"] = [_places(list(box)) for box in standard_board(9).regions]
    while at < len(body):
        if not (option := _SCF_OPTION.match(body, at)):
            raise InvalidInputError(f"an scf link has no option {quoted(body[at])}")
        if option["key"]:
            name = "title" if option["key"] == "t" else "author"
            data["metadata"][name] = option["text"].replace("**", "*")
        groups = {"x": _DIAGONALS, "w": _WINDOWS}.get(option["flag"], [])
        data["cages"] += [
            {"cells": _places(each), "hidden": True, "unique": True} for each in groups
        ]
        at = option.end()
    return data


_DIAGONALS = [[Cell(n, n) for n in range(1, 10)], [Cell(n, 10 - n) for n in range(1, 10)]]
_WINDOWS = [
    [Cell(top + down, left + right) for down in range(3) for right in range(3)]
    for top in (2, 6)
    for left in (2, 6)
]


def _places(cells: list[Cell]) -> list[list[int]]:
    return [[cell.row - 1, cell.col - 1] for cell in cells]
