"""Front matter as lists, mappings and strings, within the limits.

It is built from the parser's events. So nesting and aliases are measured before they cost anything,
and no scalar is guessed to be a date or an octal number: `givens: 0123` stays as written.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from stepsolver.errors import InvalidInputError
from stepsolver.formats import limits
from stepsolver.formats.text import located, quoted

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_ENDS = (yaml.SequenceEndEvent, yaml.MappingEndEvent)


def read_mapping(text: str, first_line: int) -> tuple[dict[str, Any], dict[str, int]]:
    """The top-level mapping, and the line on which each key, at any depth, first appears."""
    root, lines = read_yaml(text, first_line, "the front matter")
    if not isinstance(root, dict):
        raise InvalidInputError("the front matter must be 'key: value' lines", line=first_line)
    return root, lines


def read_yaml(text: str, first_line: int, what: str) -> tuple[Any, dict[str, int]]:
    # YAML forbids tabs in indentation, but editors put them there.
    text = _INDENT.sub(lambda indent: indent[0].replace("\t", "  "), text).replace("\t", " ")
    tree = _Tree(yaml.parse(text, Loader=_LOADER), first_line)
    try:
        return tree.root(), tree.lines
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", "it holds a character that YAML forbids")
        line = first_line + (mark.line if mark else 0)
        raise InvalidInputError(f"{what} is not YAML: {problem}", line=line) from None


class _Tree:
    def __init__(self, events: Iterator[Any], first_line: int) -> None:
        self._events = events
        self._first_line = first_line
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size = 0
        self.lines: dict[str, int] = {}

    def root(self) -> Any:
        nodes = [self._node(e, 0) for e in self._events if isinstance(e, yaml.NodeEvent)]
        return (nodes[0] or {}) if len(nodes) == 1 else (nodes or {})

    def _node(self, event: Any, depth: int) -> Any:
        size_before = self._size
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(f"the alias *{event.anchor} has no anchor before it", event)
            node, size = self._anchors[event.anchor]
            self._grow(size, depth, event)
            return node
        self._grow(1, depth, event)
        if isinstance(event, yaml.ScalarEvent):
            node = "" if not event.style and event.value in ("null", "~") else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            node = [self._node(each, depth + 1) for each in self._members()]
        else:
            node = self._mapping(depth + 1)
        if event.anchor:
            # A long scalar counts for the cells that it could name.
            text_size = len(node) // 5 if isinstance(node, str) else 0
            self._anchors[event.anchor] = node, self._size - size_before + text_size
        return node

    def _members(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), _ENDS):
            yield event

    def _mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self._members():
            key = self._node(event, depth)
            if not isinstance(key, str):
                raise self._error("a key must be a word", event)
            if key in mapping:
                raise self._error(f"the key {quoted(key)} is given twice", event)
            self.lines.setdefault(key, self._line(event))
            mapping[key] = self._node(next(self._events), depth)
        return mapping

    def _grow(self, size: int, depth: int, event: Any) -> None:
        self._size += size
        if self._size > limits.VALUES or depth > limits.NESTING:
            with located(line=self._line(event)):
                limits.check_limit(depth, limits.NESTING, "the nesting")
                what = "the number of values in the front matter, with aliases expanded,"
                limits.check_limit(self._size, limits.VALUES, what)

    def _line(self, event: Any) -> int:
        return self._first_line + int(event.start_mark.line)

    def _error(self, cause: str, event: Any) -> InvalidInputError:
        return InvalidInputError(cause, line=self._line(event))
