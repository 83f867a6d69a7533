"""The `custom-rules` fence: a setter's own rules, each a name, a sentence and what it allows."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from stepsolver.errors import InvalidInputError
from stepsolver.formats import limits
from stepsolver.formats.openrules.markdown import Lines
from stepsolver.formats.openrules.yamltext import read_yaml
from stepsolver.formats.text import located, quoted
from stepsolver.rules.registry import did_you_mean

HOW_TO_DEFINE = "a custom-rules fence must give it a 'relation' or a 'pattern'"

_FORMS = {
    "relation": ("relation", "where"),
    "pairs": ("relation", "pairs"),
    "pattern": ("pattern", "regex"),
    "window": ("pattern", "where"),
}
"""By the key that says what a rule allows, its kind and that kind's parameter."""
_OTHER_KEYS = ("id", "name", "definition", "among", "example", "class", "url", "maths")


class Definition(NamedTuple):
    kind: str
    params: dict[str, Any]

    def applied(self, params: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        """The declaration that a line of the rules stands for."""
        if twice := params.keys() & self.params:
            raise InvalidInputError(f"{quoted(min(twice))} is given by the rule's definition")
        notes = ("meta", "element", "stated")
        return self.kind, {k: v for k, v in params.items() if k not in notes} | self.params


Definitions = Mapping[str, Definition]
"""By the word that uses it: "#double-or-half"."""


def read_definitions(lines: Lines) -> Definitions:
    """A rule that has only prose and `maths` is left out, so that a use of it is refused."""
    text = "\n".join(line for _, line in lines)
    if not re.search(rf"\b(?:{'|'.join(_FORMS)})[\"']?\s*+:", text):
        return {}
    entries, _ = read_yaml(text, lines[0][0], "the custom-rules fence")
    defined: dict[str, Definition] = {}
    with located(line=lines[0][0]):
        if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
            raise InvalidInputError("the custom-rules fence must be a list, as in '- id: my-rule'")
        for entry in (each for each in entries if each.keys() & _FORMS):
            if (word := f"#{_text(entry, 'id')}") in defined:
                raise InvalidInputError(f"the custom rule {word} is defined twice")
            defined[word] = _definition(entry)
    return defined


def _text(entry: dict[str, Any], key: str, most: int = limits.NAME_CHARACTERS) -> str:
    if not isinstance(text := entry.get(key), str) or not text.strip():
        quotes = ", in quotes if it starts with [" * isinstance(text, list)
        raise InvalidInputError(f"a custom rule needs text for its {key!r}{quotes}")
    limits.check_limit(len(text), most, f"the length of a custom rule's {key}")
    return " ".join(text.split())


def _definition(entry: dict[str, Any]) -> Definition:
    for key in entry.keys() - {*_FORMS, *_OTHER_KEYS}:
        near = did_you_mean(key[:60], [*_FORMS, *_OTHER_KEYS])
        raise InvalidInputError(f"a custom rule has no key {quoted(key)}{near}")
    form, *others = (key for key in _FORMS if key in entry)
    if others:
        raise InvalidInputError(f"a custom rule has both {form!r} and {others[0]!r}")
    kind, parameter = _FORMS[form]
    params: dict[str, Any] = {"name": _text(entry, "name" if "name" in entry else "id")}
    if "definition" in entry:
        params["sentence"] = _text(entry, "definition", limits.SENTENCE_CHARACTERS)
    text = _text(entry, form, limits.SENTENCE_CHARACTERS)
    params[parameter] = _pairs(text) if form == "pairs" else text
    return Definition(kind, params | {key: entry[key] for key in entry.keys() & {"among"}})


def _pairs(text: str) -> list[list[int]]:
    """ "1-3 2-6" either way round, and "1>3" in that order only."""
    found = set()
    for word in text.replace(",", " ").split():
        if not (pair := re.fullmatch("([0-9]{1,3})([->])([0-9]{1,3})", word)):
            raise InvalidInputError(f"{quoted(word)} is no pair such as 1-3, or 1>3 for one order")
        first, second = int(pair[1]), int(pair[3])
        found |= {(first, second), (second, first)} if pair[2] == "-" else {(first, second)}
    return sorted(map(list, found))
