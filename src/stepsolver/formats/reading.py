"""Tells the format from the content, and hands the text to its reader."""

import re

from stepsolver.errors import InvalidInputError
from stepsolver.formats.chart import read_chart
from stepsolver.formats.classic import read_classic
from stepsolver.formats.text import located, tidy
from stepsolver.puzzle import Puzzle

_OPEN_RULES = re.compile(r"\A\s*+---[ \t]*+\n\s*+[\w#\"']++[^\n]*:|(?:```|~~~)[ \t]*+rule", re.I)
_LINK = re.compile(
    r"""\s*+(?:URL=)?[<"']?(?:https?://|[\w.-]{1,60}\.[a-z]{2,6}/|N4Ig|fpuz|(?:scl|ctc)N4|bosanowa/)"""
)
_FIRST_LINE = re.compile(r"^[ \t]*+[^#\s].*", re.MULTILINE)


def loads(text: str, source: str = "") -> Puzzle:
    """The puzzle that a text holds, in any format. `source` names it in messages."""
    with located(source):
        return _read(tidy(text)).model_copy(update={"source": source})


def is_open_rules(text: str) -> bool:
    return bool(_OPEN_RULES.search(text))


def is_link(text: str) -> bool:
    return bool(_LINK.match(text))


def _read(text: str) -> Puzzle:
    first = _FIRST_LINE.search(text)
    if first is None:
        raise InvalidInputError("there is no puzzle here: the text is empty")
    if is_open_rules(text):
        from stepsolver.formats.openrules.reader import read_open_rules

        return read_open_rules(text)
    if first[0].lstrip().lower().startswith("bosanowa"):
        return read_chart(text)
    return read_classic(text)
