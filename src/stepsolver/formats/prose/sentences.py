"""Prose cut into sentences, each with the heading that stands over it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_BULLET = re.compile(r"\A(?:[^\w(\"'‘“<>?]++|\(?\d{1,2}[.)](?!\d)\s*+|\(?[A-Ha-h]\)\s)++")
_WRAPPED = re.compile(r"(?<=[a-z,]) ?\n(?=[a-z]{2})")
_BRACKETED = r"\([^()]{0,400}+\)"
_SHORT_FORM = r"\b(?i:i\. ?e|e\. ?g|eg|ie|ex|resp|neg|vs|p\.s|n\.b)\."
_STOP = r"[.!]++[\"'’”]?(?=\s|[A-Z][a-z]|\Z)|(?<=\w\w)\?++(?=\s+[A-Z])"
_PIECE = re.compile(
    rf"(?P<closed>\([^()]{{0,400}}[.!]\)(?=\s+[A-Z]))|{_BRACKETED}|{_SHORT_FORM}|(?P<stop>{_STOP})"
)
_HEADING = re.compile(r"(.{1,60}?)\s*+(?:(?<!\d):|:(?!\d)|\s[-–—=]+\s|(?<=[a-z)])[-–—]\s)\s*+")
_NO_HEADING = re.compile(r"(?i)(in|for|if|except|either|e\.?g|ex|examples?|digits?|each|all)\b")
_MOST_HEADING_WORDS = 6


class Sentence(NamedTuple):
    text: str
    """As the setter wrote it, with its heading."""
    heading: str
    body: str
    opens: bool
    """It is the first of its paragraph."""
    is_apart: bool = False
    """Its heading is a line without a colon, and so may be a rule of its own."""


def sentences_of(prose: str) -> Iterator[Sentence]:
    lines = _WRAPPED.sub(" ", prose.replace("\\n", "\n")).split("\n")
    lines = [text for line in lines if (text := _BULLET.sub("", " ".join(line.split())))]
    above, is_apart = "", False
    for number, line in enumerate(lines, 1):
        if not above and number < len(lines) and _is_heading(line, lines[number]):
            above, is_apart = line.rstrip(": "), not line.endswith(":")
            continue
        for at, text in enumerate(_split(line)):
            heading, body = (above, text) if above else _headed(text)
            yield Sentence(f"{above}: {text}" if above else text, heading, body, at == 0, is_apart)
            above, is_apart = "", False


def _is_heading(line: str, following: str) -> bool:
    short = len(line.split()) <= (_MOST_HEADING_WORDS if line.endswith(":") else 3)
    is_title = short and line[-1] not in ".!" and not _NO_HEADING.match(line)
    return is_title and not _headed(line)[0] and not _headed(following)[0]


def _headed(text: str) -> tuple[str, str]:
    match = _HEADING.match(text)
    if not match or match.end() == len(text) or _NO_HEADING.match(text):
        return "", text
    heading = match[1]
    if len(heading.split()) > _MOST_HEADING_WORDS or heading.count("(") != heading.count(")"):
        return "", text
    return heading, text[match.end() :]


def _split(line: str) -> Iterator[str]:
    ends = [piece.end() for piece in _PIECE.finditer(line) if piece.lastgroup]
    for start, end in zip([0, *ends], [*ends, len(line)], strict=True):
        if text := _BULLET.sub("", line[start:end].strip()):
            yield text
