"""SudokuPad's shorthand for JSON: bare keys, single quotes, empty slots and short names."""

import re
from typing import Any

from stepsolver.errors import InvalidInputError
from stepsolver.formats import limits
from stepsolver.formats.jsontext import count_values
from stepsolver.formats.text import quoted

LONG_KEYS = {
    "a": "arrows", "c": "color", "c1": "borderColor", "c2": "backgroundColor", "ca": "cages",
    "ce": "cells", "cs": "cellSize", "ct": "center", "d": "duration", "d2": "d", "fs": "fontSize",
    "h": "height", "hl": "headLength", "l": "lines", "o": "overlays", "r": "rounded",
    "re": "regions", "t": "title", "te": "text", "th": "thickness", "u": "underlays", "v": "value",
    "vd": "videos", "w": "width", "wp": "wayPoints",
}  # fmt: skip
_WORDS = {
    "t": True, "f": False, "true": True, "false": False, "null": None, "undefined": None,
    "#0": "#000000", "#F": "#FFFFFF",
}  # fmt: skip
_TOKEN = re.compile(
    r"""\s*+('(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[][{}:,]|[^][{}:,'"\s]++|)""", re.DOTALL
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(\.[0-9]{1,30})?(e[-+]?[0-9]{1,2})?")
_BARE_COLOUR = re.compile(r"[0-9a-fA-F]{6}")


def read_shorthand(text: str) -> Any:
    """The JSON value that the text stands for, with long keys."""
    scanner = _Scanner(text)
    value = scanner.value("", 0)
    if scanner.token or scanner.at < len(text):
        raise scanner.broken("there is more after its end")
    count_values(value)
    return value


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.token, self.values = text, 0, "", 0
        self.take()

    def take(self) -> str:
        match = _TOKEN.match(self.text, self.at)
        assert match  # the last alternative is empty
        taken, self.token, self.at = self.token, match[1], match.end()
        return taken

    def broken(self, cause: str) -> InvalidInputError:
        if not self.token and self.text[self.at : self.at + 1] in ("", "'", '"'):
            return InvalidInputError("the SudokuPad data is cut short: copy the whole of it again")
        near = quoted(self.text[max(0, self.at - 20) : self.at + 20])
        return InvalidInputError(f"broken SudokuPad data near {near}: {cause}")

    def expect(self, token: str) -> None:
        if self.token != token:
            raise self.broken(f"{token!r} is missing")
        self.take()

    def value(self, key: str, depth: int) -> Any:
        self.values += 1
        limits.check_limit(self.values, limits.VALUES, "the number of values")
        limits.check_limit(depth, limits.NESTING, "the nesting")
        if self.token in ("", "]", "}", ":", ","):
            raise self.broken("a value is missing")
        token = self.take()
        if token == "[":
            return self.items(depth + 1)
        if token == "{":
            return self.members(depth + 1)
        return _unquoted(token) if token[0] in "'\"" else _bare(token, key)

    def items(self, depth: int) -> list[Any]:
        found = []
        while True:
            found.append({} if self.token in (",", "]") else self.value("", depth))
            limits.check_limit(len(found), limits.VALUES, "the number of values")
            if self.token != ",":
                self.expect("]")
                return found
            self.take()

    def members(self, depth: int) -> dict[str, Any]:
        found: dict[str, Any] = {}
        while self.token != "}":
            if found:
                self.expect(",")
            if self.token in ("", "[", "]", "{", "}", ":", ","):
                raise self.broken("a key is missing")
            key = self.take()
            key = _unquoted(key) if key[0] in "'\"" else key
            self.expect(":")
            key = LONG_KEYS.get(key, key)
            found[key] = self.value(key, depth)
        self.take()
        return found


def _unquoted(token: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPED.get(code, code)

    text = _ESCAPE.sub(character, token[1:-1])
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _bare(token: str, key: str) -> Any:
    """Digits that are too many for a number, or start with 0, are an answer and stay text."""
    if token in _WORDS:
        return _WORDS[token]
    if _BARE_COLOUR.fullmatch(token) and key.lower().endswith(("color", "stroke", "fill", "c")):
        return f"#{token}"
    if number := _NUMBER.fullmatch(token):
        return float(token) if number[1] or number[2] else int(token)
    return token
