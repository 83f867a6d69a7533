"""Splits a file into its front matter, its fences and its prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from stepsolver.errors import InvalidInputError

_OPENING = re.compile(r"\s*+(`{3,}+|~{3,}+)\s*+([^\s`]*+)[^`]*+")
_KEY = re.compile(r"(?:format|title|setter|author|source|status|givens|board|regions|fog):")
_BINDING_KEY = re.compile(
    r"\s*+(givens(?=:\s*+(?:$|[\"'\[.0-9]|r[0-9]))|(?:board|regions)(?=:\s*+(?:$|[\[{])))"
)
_NOT_PROSE = ("rules", "drawing", "custom-rules")

Lines = list[tuple[int, str]]


@dataclass
class Document:
    front_matter: str = ""
    front_matter_line: int = 1
    fences: dict[str, Lines] = field(default_factory=dict)
    """The numbered lines of all fences, by their tag."""
    prose: list[str] = field(default_factory=list)


def split_document(text: str) -> Document:
    document = Document()
    listed = text.split("\n")
    lines = enumerate(listed, 1)
    at_top = True
    for number, line in lines:
        is_first = line.strip() == "---" and not document.front_matter
        if is_first and (at_top or _starts_with_a_key(listed[number : number + 9])):
            document.front_matter = _front_matter(lines, number)
            document.front_matter_line = number + 1
        elif "``" in line or "~~" in line:
            _fence_or_prose(line, number, lines, document)
        else:
            document.prose.append(line)
        at_top = at_top and not line.strip()
    if not document.front_matter:
        _check_no_keys(listed)
    return document


def _starts_with_a_key(lines: list[str]) -> bool:
    """Under a heading or a greeting, a line of dashes is more often just a rule across the page."""
    first = next((line for line in lines if line.strip() and not line.startswith("#")), "")
    return bool(_KEY.match(first))


def _check_no_keys(lines: list[str]) -> None:
    for number, line in enumerate(lines, 1):
        if key := _BINDING_KEY.match(line):
            cause = f"{key[1]!r} belongs in the front matter, between two lines of '---' at the top"
            raise InvalidInputError(cause, line=number)


def _front_matter(lines: Iterator[tuple[int, str]], opened: int) -> str:
    found: list[str] = []
    for _, line in lines:
        if line.rstrip() == "---":
            return "\n".join(found)
        found.append(line)
    raise InvalidInputError("the front matter has no closing '---' line", line=opened)


def _fence_or_prose(
    line: str, number: int, lines: Iterator[tuple[int, str]], document: Document
) -> None:
    opening = _OPENING.fullmatch(line)
    if opening is None:
        document.prose.append(line)
        return
    fence, tag = opening[1], opening[2].lower()
    if tag == "rule":
        raise InvalidInputError("a fence is tagged 'rule' (did you mean 'rules'?)", line=number)
    body = document.fences.setdefault(tag, [])
    for inner_number, inner in lines:
        if inner.strip().startswith(fence) and not inner.strip().strip(fence[0]):
            return
        body.append((inner_number, inner))
        if tag not in _NOT_PROSE:
            document.prose.append(inner)
    raise InvalidInputError("this fence is never closed: is the file cut short?", line=number)
