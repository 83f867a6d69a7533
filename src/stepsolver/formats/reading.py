"""Tells the format from the content, and hands the text to its reader.

The readers of Open Rules and of links are imported on first use, so that a grid loads quickly.
"""

import re
from contextlib import suppress

from stepsolver.errors import InvalidInputError
from stepsolver.formats import limits
from stepsolver.formats.added import Rules, with_rules
from stepsolver.formats.chart import read_chart
from stepsolver.formats.foreign import check_markup, check_program
from stepsolver.formats.iss.telling import is_iss
from stepsolver.formats.jigsaw import read_grids
from stepsolver.formats.links.short import ShortLinkError, check_not_short
from stepsolver.formats.saved.telling import read_saved
from stepsolver.formats.text import located, tidy
from stepsolver.puzzle import Puzzle

_OPEN_RULES = re.compile(
    r"\A\s*+---[ \t]*+\n(?:\s*+#.*+\n)*+\s*+[\w\"']++[ \t]*+:|(?:```|~~~)[ \t]*+rule", re.IGNORECASE
)
# A match ends where the link begins. A link in a comment only says where the puzzle came from.
_BEFORE_LINK = re.compile(
    r"^[^#\n]*?(?=https?://)"
    r"""|^[ \t><"']*+(?=[\w.-]{1,60}\.[a-z]{2,6}[/?]|N4Ig|fpuz|"""
    r"""(?:scl|ctc)(?:N4|[\w+/%]{30}|\{)|scf\w{12}|bosanowa/)"""
    r"|^[ \t]*+(?=sudoku/[0-9]|SCv7_)",
    re.MULTILINE,
)
_FENCE = re.compile(r"(\s*+)(`{3,}+)(?! *+rule)[ \w-]*+(?=\n)", re.IGNORECASE)
_FORUM_TAG = re.compile(r"\[/?(?:code|pre|tt)\]", re.IGNORECASE)
_UNQUOTED_LINE = re.compile(r"^[ \t]*+[^>\s]", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"^(?: *+>)++ ?", re.MULTILINE)
_COMMENTS = re.compile(r"(?:\s*+//.*+\n)++")
_FIRST_LINE = re.compile(r"^[ \t]*+[^#\s].*", re.MULTILINE)
_CHART_HEADING = re.compile(r"^[ \t]*+bosanowa(?![/\w])", re.IGNORECASE | re.MULTILINE)


def loads(
    text: str, source: str = "", *, rules: Rules = None, fetch: bool = False, lift_fog: bool = False
) -> Puzzle:
    """The puzzle that a text holds, in any format. `source` names it in messages."""
    with located(source):
        puzzle = _read_or_fetch(text, source, fetch).model_copy(update={"source": source})
    return with_rules(puzzle, rules, lift_fog)


def _read_or_fetch(text: str, source: str, fetch: bool) -> Puzzle:
    """What a short link stands for may be another short link."""
    for _ in range(limits.FETCH_REDIRECTS + 1):
        try:
            return _read(_unwrapped(tidy(text)), source)
        except ShortLinkError as error:
            if not fetch:
                raise
            from stepsolver.formats.links import fetching

            text = fetching.fetch(error.short)
    raise InvalidInputError(f"the link leads on to more than {limits.FETCH_REDIRECTS} short links")


def is_open_rules(text: str) -> bool:
    return bool(_OPEN_RULES.search(text))


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*+\{\s*+(?:["}]|\Z)', text))


def is_shorthand(text: str) -> bool:
    """SudokuPad's JSON with bare keys, as its server sends it."""
    return bool(re.match(r"\s*+(?:\{\s*+\w++\s*+:|%7[Bb])", text))


def is_link(text: str) -> bool:
    return bool(_BEFORE_LINK.match(text))


def _unwrapped(text: str) -> str:
    """Without the quote marks of a mail, a code fence around the whole, or `//` comments above.

    Line numbers are kept.
    """
    if not _UNQUOTED_LINE.search(text) and not is_iss(text):
        text = _QUOTE_MARKS.sub("", text)
    opening = _FENCE.match(text)
    if opening and text.rstrip().endswith(f"\n{opening[2]}"):
        inside = text.rstrip()[opening.end() : -len(opening[2])]
        if inside.lstrip().startswith("---") or opening[2] not in inside:
            text = opening[1] + inside
    comments = _COMMENTS.match(text)
    return "\n" * comments[0].count("\n") + text[comments.end() :] if comments else text


def _read(text: str, source: str) -> Puzzle:
    first = _FIRST_LINE.search(text)
    if first is None:
        raise InvalidInputError("there is no puzzle here: the text is empty, or only comments")
    if is_json(text):
        from stepsolver.formats.links.addresses import read_json

        return read_json(text)
    if is_shorthand(text):
        from stepsolver.formats.links.addresses import read_shorthand

        return read_shorthand(text)
    if is_open_rules(text):
        from stepsolver.formats.openrules.reader import read_open_rules

        return read_open_rules(text)
    text = _FORUM_TAG.sub("", text)
    if saved := read_saved(text, source):
        return saved
    link = _BEFORE_LINK.search(text)
    if is_iss(text):
        from stepsolver.formats.iss.reader import read_iss

        return read_iss(text)
    check_markup(text)
    if _CHART_HEADING.search(text) and not link:
        return read_chart(text)
    return _read_link_or_grid(text, link.end()) if link else read_grids(text)


def _read_link_or_grid(text: str, start: int) -> Puzzle:
    from stepsolver.formats.links.addresses import read_link

    try:
        return read_link(text[start:])
    except InvalidInputError:
        # The link may only say where a pasted grid came from.
        rest = text[:start] + "".join(text[start:].partition("\n")[1:])
        with suppress(InvalidInputError):
            return read_grids(rest)
        check_program(text[start:])
        check_not_short(text[start:])
        raise
