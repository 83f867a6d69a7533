"""Splits a file into its front matter, its fences and its prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from stepsolver.errors import InvalidInputError

_OPENING = re.compile(r"\s*+(`{3,}+|~{3,}+)\s*+([^\s`]*+)[^`]*+")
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
    lines = enumerate(text.split("\n"), 1)
    at_top = True
    for number, line in lines:
        if at_top and line.strip() == "---":
            document.front_matter = _front_matter(lines, number)
            document.front_matter_line = number + 1
        elif "``" in line or "~~" in line:
            _fence_or_prose(line, number, lines, document)
        else:
            document.prose.append(line)
        at_top = at_top and not line.strip()
    return document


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
