"""SudokuPad drawings made for these tests."""

import json

from stepsolver.formats import loads
from stepsolver.formats.links.sudokupad.shorthand import LONG_KEYS
from stepsolver.puzzle import parse_cell, standard_board

NORMAL = "Normal sudoku rules apply."
GREY, GREEN, PURPLE, BLUE, ORANGE = "#cfcfcf", "#67f067", "#f067f0", "#2ecbff", "#eb7532"
ANSWER = "".join(str((3 * r + r // 3 + c) % 9 + 1) for r in range(9) for c in range(9))
"""Row 1 is 123456789, row 2 is 456789123."""


def places(names):
    return [[cell.row - 1, cell.col - 1] for cell in map(parse_cell, names.split())]


def centres(names):
    return [[row + 0.5, col + 0.5] for row, col in places(names)]


def middle(names):
    return [sum(axis) / len(axis) for axis in zip(*centres(names), strict=True)]


def line(names, colour=GREY, thickness=12):
    return "lines", {"wayPoints": centres(names), "color": colour, "thickness": thickness}


def stroke(points, key="lines"):
    return key, {"wayPoints": points, "color": "#000", "thickness": 2}


def arrow(names):
    """It starts on the rim of its bulb."""
    start, *rest = centres(names)
    rim = [a + 0.35 * ((b > a) - (b < a)) for a, b in zip(start, rest[0], strict=True)]
    return "arrows", {"wayPoints": [rim, *rest], "color": GREY, "thickness": 3}


def patch(names, fill=GREY, size=0.8, **more):
    look = {"width": size, "height": size, "rounded": True, "backgroundColor": fill}
    return "overlays", {"center": middle(names), "borderColor": GREY, **look, **more}


def ring(names, **more):
    return patch(names, "#fff", **more)


def dot(names, fill, **more):
    return patch(names, fill, 0.3, borderColor="#000", **more)


def shade(names, fill=GREY):
    return [patch(name, fill, 1, rounded=False) for name in names.split()]


def text(centre, words):
    centre = middle(centre) if isinstance(centre, str) else centre
    return "overlays", {"center": centre, "width": 0.3, "height": 0.3, "text": words}


def cage(names, value=None, **more):
    return "cages", {"cells": places(names), "value": value, **more}


def drawing(rules, *marks, size=9, givens="", answer=None):
    digits = [{"value": int(d)} if d != "." else {} for d in givens.ljust(size * size, ".")]
    data = {
        "cells": [digits[row * size : (row + 1) * size] for row in range(size)],
        "regions": [places(" ".join(map(str, box))) for box in standard_board(size).regions],
        "metadata": {"title": "Ours", "rules": f"{NORMAL} {rules}", "solution": answer},
    }
    for key, mark in marks:
        data.setdefault(key, []).append(mark)
    return data


def drawn(*args, **kwargs):
    return loads(json.dumps(drawing(*args, **kwargs)))


def shorthand(value):
    short = {long: key for key, long in LONG_KEYS.items()}
    if isinstance(value, dict):
        members = (f"{short.get(key, key)}:{shorthand(each)}" for key, each in value.items())
        return f"{{{','.join(members)}}}"
    if isinstance(value, list):
        return f"[{','.join('' if each == {} else shorthand(each) for each in value)}]"
    if isinstance(value, str):
        return "'" + json.dumps(value)[1:-1].replace("'", "\\'") + "'"
    return {True: "t", False: "f"}[value] if isinstance(value, bool) else json.dumps(value)
