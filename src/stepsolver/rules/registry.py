"""Finds the rule kinds, and turns a declaration into its rule."""

import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules

from pydantic import ValidationError

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.puzzle import Board, Declaration
from stepsolver.rules import families
from stepsolver.rules.base import Rule


@cache
def kinds() -> dict[str, type[Rule]]:
    return dict(sorted(_each_kind()))


@lru_cache(maxsize=256)
def kind_named(name: str) -> type[Rule] | None:
    """Imports no more families than it must, since each one slows the start of a command."""
    return next((kind for found, kind in _each_kind() if found == name), None)


def _each_kind() -> Iterator[tuple[str, type[Rule]]]:
    names = [module.name for module in iter_modules(families.__path__, f"{families.__name__}.")]
    for name in sorted(names, key=lambda name: name not in sys.modules):
        for member in vars(import_module(name)).values():
            if isinstance(member, type) and issubclass(member, Rule) and "kind" in vars(member):
                yield member.kind, member


def did_you_mean(word: str, known: list[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(word, known, n=1)
    return f" (did you mean {close[0]!r}?)" if close else ""


def rule_of(declaration: Declaration, board: Board) -> Rule:
    """What can be seen of a clue in fog is no kind that a file can name, and comes ready made."""
    if isinstance(made := declaration.params.get("made"), Rule):
        return made
    kind = kind_named(declaration.kind)
    if kind is None:
        cause = f"the rule {declaration.kind!r} is not supported"
        cause += did_you_mean(declaration.kind, list(kinds()))
        raise UnsupportedError(cause, line=declaration.line)
    if not declaration.params and not kind.model_fields:
        return kind.model_construct()
    try:
        return kind.model_validate(declaration.params, context=board)
    except ValidationError as error:
        raise InvalidInputError(_cause(kind, error), line=declaration.line) from None


def _cause(kind: type[Rule], error: ValidationError) -> str:
    # A misspelt parameter is also a missing one; the misspelling is the cause.
    problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    path = [part for part in problem["loc"] if isinstance(part, str)]
    if problem["type"] == "extra_forbidden":
        known = [field.alias or name for name, field in kind.model_fields.items()]
        return f"{kind.kind} has no parameter {path[-1]!r}{did_you_mean(path[-1], known)}"
    if problem["type"] == "missing":
        return f"{kind.kind} needs {path[-1]!r}, as in: {kind.syntax}"
    detail = problem["msg"].removeprefix("Value error, ")
    return f"{' '.join([kind.kind, *path])}: {detail[0].lower()}{detail[1:]}"
