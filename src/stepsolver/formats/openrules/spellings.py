"""Keywords, aliases and later spellings, brought to the one spelling that `rules/` knows."""

from collections import deque
from typing import Any

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats.openrules.tokens import Token
from stepsolver.formats.text import quoted

Params = dict[str, Any]

_ALIASES = {
    "killer": "cage",
    "killer-cage": "cage",
    "whisper": "whispers",
    "extra-regions": "unique",
    "regions": "unique",
    "irregular-regions": "unique",
    "disjoint-sets": "unique",
    "diagonal-sum": "little-killer",
    "parity-line": "parity",
    "odd-even-cells": "parity-cells",
    "between-line": "between",
}
_FIXED_GAPS = {"whispers-5": 5, "whispers-4": 4, "german-whispers": 5, "dutch-whispers": 4}
OTHER_KINDS = (*_ALIASES, *_FIXED_GAPS, "xv", "decoration")

SUDOKU_SIZES = (4, 6, 8, 9, 10, 12, 16, 25)
SIZE = "size"
"""Where `sudoku 6x6` keeps its 6, until the board has been made."""

_XV_SUMS = {"x": 10, "v": 5}
_DOTS = {"white": {"op": "difference", "value": 1}, "black": {"op": "ratio", "value": 2}}
OPS_WITH_VALUE = ("difference", "at-least", "ratio", "sum")
PLAIN_OPS = ("less", "multiple", "shift")
_NOTES = ("meta", "element", "stated")
_NOTES_OF = {"cage": "connected", "index": "strips", "decoration": "note"}
_UNSUPPORTED = {"edges": "a branching line", "selection": "a selection of a line's cells"}
_EMPTY_BY_DEFAULT = {
    "negative": ("except",),
    "cage-shapes": ("free",),
    "constructed-regions": ("borders", "joins"),
}


def keywords(kind: str, tokens: deque[Token]) -> Params:
    """Takes the bare words that may follow the path, as the parameters that they stand for."""
    first = tokens[0] if tokens else Token("json", None)
    if kind == "sudoku":
        sizes = {f"{n}{by}{n}": n for n in SUDOKU_SIZES for by in "xX×"}
        if not first.is_word(*sizes):
            known = ", ".join(f"{n}x{n}" for n in SUDOKU_SIZES)
            cause = f"write 'sudoku' with one of {known}"
            raise InvalidInputError(f"{cause}; another size needs a 'board' and 'unique' lines")
        return {SIZE: sizes[tokens.popleft().value]}
    if kind == "kropki" and first.is_word(*_DOTS) and not _marks_follow(tokens):
        return {"colour": tokens.popleft().value}
    if kind == "pair" and first.is_word(*PLAIN_OPS):
        return {"relation": {"op": tokens.popleft().value}}
    if kind == "xv" and first.is_word(*_XV_SUMS) and not _marks_follow(tokens):
        return {"mark": tokens.popleft().value}
    return {}


def _marks_follow(tokens: deque[Token]) -> bool:
    return len(tokens) > 1 and tokens[1].type != "word"


def canonical(kind: str, params: Params) -> list[tuple[str, Params]]:
    """The rules that one line stands for: one, but for a group of marks."""
    kind = _ALIASES.get(kind, kind)
    for name, meaning in _UNSUPPORTED.items():
        if name in params:
            raise UnsupportedError(f"{kind} with {name!r} ({meaning}) is not supported")
    for name in (*_NOTES, _NOTES_OF.get(kind, "meta")):
        params.pop(name, None)
    for name in _EMPTY_BY_DEFAULT.get(kind, ()):
        params.setdefault(name, [])
    if "line" in params:
        _put(params, "cells", params.pop("line"))
    if kind == "xv":
        return _xv(params)
    if kind == "kropki" and params.keys() & {*_DOTS, "allGiven"}:
        return _dots(params)
    if kind in _FIXED_GAPS:
        _put(params, "gap", _FIXED_GAPS[kind])
        kind = "whispers"
    elif kind == "cage" and "sum" in params:
        _put(params, "total", params.pop("sum"))
    elif kind == "pair":
        for op in OPS_WITH_VALUE:
            if op in params:
                _put(params, "relation", {"op": op, "value": params.pop(op)})
    return [(kind, params)]


def _put(params: Params, name: str, value: object) -> None:
    if name in params:
        raise InvalidInputError(f"{name!r} is given twice, in two spellings")
    params[name] = value


def _xv_relation(mark: object) -> Params:
    if not isinstance(mark, str) or mark.lower() not in _XV_SUMS:
        raise InvalidInputError(f"an xv mark is x or v, not {quoted(mark)}")
    return {"op": "sum", "value": _XV_SUMS[mark.lower()]}


def _xv(params: Params) -> list[tuple[str, Params]]:
    if "cells" in params:
        _put(params, "relation", _xv_relation(params.pop("mark", None)))
        return [("pair", params)]
    for name, value in params.items():
        if name not in (*_XV_SUMS, "allGiven") or not isinstance(value, list):
            example = 'xv x [r1c1-r1c2,r3c3-r4c3] v [r5c5-r5c6] allGiven ["x","v"]'
            raise InvalidInputError(f"xv cannot read {quoted(name)}; write it like: {example}")
    marks = [(pair, mark) for mark in _XV_SUMS for pair in params.get(mark, [])]
    rules = [("pair", {"cells": pair, "relation": _xv_relation(mark)}) for pair, mark in marks]
    if barred := [_xv_relation(mark) for mark in params.get("allGiven", [])]:
        rules.append(("negative", {"relations": barred, "except": [pair for pair, _ in marks]}))
    return rules


def _dots(params: Params) -> list[tuple[str, Params]]:
    """Each colour that is all given exempts only its own dots."""
    for name, value in params.items():
        colours = value if name == "allGiven" else [name]
        if not isinstance(value, list) or any(each not in tuple(_DOTS) for each in colours):
            example = 'kropki white [r1c1-r1c2] black [r3c3-r4c3] allGiven ["white","black"]'
            raise InvalidInputError(f"kropki cannot read {quoted(name)}; write it like: {example}")
    dots = [(pair, colour) for colour in _DOTS for pair in params.get(colour, [])]
    rules = [("kropki", {"cells": pair, "colour": colour}) for pair, colour in dots]
    for colour in dict.fromkeys(params.get("allGiven", [])):
        rules.append(("negative", {"relations": [_DOTS[colour]], "except": params.get(colour, [])}))
    return rules


def other_names(kind: str) -> list[str]:
    """The other words that a file may use for a kind."""
    names = {**_ALIASES, **dict.fromkeys(_FIXED_GAPS, "whispers"), "xv": "pair"}
    return [name for name, meant in names.items() if meant == kind]
