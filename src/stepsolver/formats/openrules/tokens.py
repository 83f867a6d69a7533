"""Cuts one declaration into its label and its tokens."""

import re
from typing import Any, Literal, NamedTuple

from stepsolver.errors import InvalidInputError
from stepsolver.formats import limits
from stepsolver.formats.jsontext import scan_json
from stepsolver.formats.text import one_line, quoted

_CELL = r"[rR][0-9]{1,4}[cC][0-9]{1,4}"
CELL = re.compile(_CELL)
_PATH = re.compile(rf"{_CELL}(?:\s*+[-,–]\s*+{_CELL})*+(?=\s|$)")
_MARKS = re.compile(rf"\[\s*+{_CELL}[-,\srRcC0-9]*+\]")
_LABEL = re.compile(r'\s*+("(?:[^"\\]|\\.)*+"|[\w.\-]++)\s*+:(?!//)')
_WORD = re.compile(r"\S+")
_LITERAL = re.compile(r"true|false|null|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")


class Token(NamedTuple):
    """A bare word, a path of cell names, a JSON value, or a bracketed list of paths."""

    type: Literal["word", "path", "json", "paths"]
    value: Any

    def is_word(self, *words: str) -> bool:
        return self.type == "word" and self.value in words


def split_label(text: str) -> tuple[str, str]:
    match = _LABEL.match(text)
    if match is None:
        return "", text
    label = one_line(scan_json(match[1])[0]) if match[1][0] == '"' else match[1]
    limits.check_limit(len(label), limits.NAME_CHARACTERS, "the length of a label")
    return label, text[match.end() :]


def tokens_of(text: str) -> list[Token]:
    tokens, at = [], 0
    while (word := _WORD.search(text, at)) and word[0] != "#":
        token, at = _token(text, word)
        tokens.append(token)
        limits.check_limit(len(tokens), limits.DECLARATION_WORDS, "the number of words in a rule")
    return tokens


def cell_names(text: str) -> list[str]:
    return CELL.findall(text.lower())


def _token(text: str, word: re.Match[str]) -> tuple[Token, int]:
    start = word.start()
    if path := _PATH.match(text, start):
        return Token("path", cell_names(path[0])), path.end()
    if marks := _MARKS.match(text, start):
        paths = [part.strip() for part in marks[0][1:-1].split(",")]
        if not all(map(_PATH.fullmatch, paths)):
            raise InvalidInputError(f"{quoted(marks[0])} is not a list like [r1c1-r1c2,r3c3-r4c3]")
        return Token("paths", [cell_names(each) for each in paths]), marks.end()
    if text[start] in '[{"' or _LITERAL.fullmatch(word[0]):
        value, end = scan_json(text, start)
        return Token("json", value), end
    if CELL.match(word[0]):
        raise InvalidInputError(f"{quoted(word[0])} is not a path: write it like r1c1-r1c2-r2c2")
    limits.check_limit(len(word[0]), limits.NAME_CHARACTERS, "the length of a word")
    return Token("word", word[0]), word.end()
