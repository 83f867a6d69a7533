"""Short links, which hold no puzzle but only its key on a server."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from stepsolver.errors import InvalidInputError

_SCHEME = r"(?:https?://)?(?:\w++\.)?"
_SUDOKUPAD = re.compile(
    rf"{_SCHEME}(?:sudokupad\.app|sudokupad\.svencodes\.com|crackingthecryptic\.com)/"
    r"(?:[^?#]*+\?(?:[^&#]*+&)*?puzzleid=([^&#]++)|(?:webapp/|sudoku/)?([^?#]++))",
    re.IGNORECASE,
)
_TINYURL = re.compile(
    rf"{_SCHEME}(?:tinyurl\.com/|f-puzzles\.com/?\?id=)([\w-]{{1,100}})(?![^/?&#])", re.IGNORECASE
)
_KEY = re.compile(r"(?!(?:fpuz|fpuzzles|scl|ctc)N4)(?:[^/.][^/]{0,79}/){0,3}[^/.][^/]{0,79}")


class Short(NamedTuple):
    service: str
    """Either "sudokupad" or "tinyurl"."""
    key: str


class ShortLinkError(InvalidInputError):
    short: Short


def check_not_short(text: str) -> None:
    """`text` starts with a link in which no puzzle was found."""
    link = text.split()[0].rstrip(""".,;)]>"'""")
    if match := _TINYURL.match(link):
        short = Short("tinyurl", match[1])
    elif (match := _SUDOKUPAD.match(link)) and _KEY.fullmatch(
        key := unquote(match[1] or match[2]).rstrip("/")
    ):
        short = Short("sudokupad", key)
    else:
        return
    error = ShortLinkError(
        "this is a short link: it holds only a key to a puzzle on a server, and nothing is fetched "
        "unless you ask. Add --fetch to the command (in Python, fetch=True), or use the long link"
    )
    error.short = short
    raise error from None
