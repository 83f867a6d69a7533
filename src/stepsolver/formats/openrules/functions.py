"""Rules that a program defines by a function of the digits."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from typing import TYPE_CHECKING

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import limits
from stepsolver.formats.openrules.spellings import OTHER_KINDS
from stepsolver.formats.text import located, quoted
from stepsolver.puzzle import Board, Declaration
from stepsolver.rules import kinds

if TYPE_CHECKING:
    from stepsolver.rules.own.language import Language

_NAME = re.compile(r"(?!r[0-9]+c[0-9]|(?:not|if|unless|true|false|null)$)[a-z][a-z0-9-]{0,59}")


@dataclass
class _Function:
    name: str
    sentence: str
    test: Callable[..., object]
    width: int
    """How many neighbours it reads at a time. 0 for the whole clue."""
    takes_tuple: bool
    languages: "dict[tuple[int, tuple[int, ...]], Language]" = field(default_factory=dict)

    def passes(self, digits: tuple[int, ...]) -> bool:
        try:
            return bool(self.test(digits) if self.takes_tuple else self.test(*digits))
        except Exception as error:
            cause = f"the function of the rule {self.name!r} fails on {digits}: {error!r}"
            raise InvalidInputError(cause) from error

    def language(self, length: int, symbols: tuple[int, ...]) -> "Language":
        from stepsolver.rules.families.own_lines import refusal
        from stepsolver.rules.own.language import Language, by_test, by_windows

        if (length, symbols) not in self.languages:
            windows = by_windows(self.width, lambda _, digits: self.passes(digits))
            try:
                found = Language.of(
                    windows if self.width else by_test(self.passes), length, symbols
                )
            except UnsupportedError:
                raise refusal(self.name, f"on {length} cells") from None
            self.languages[length, symbols] = found
        return self.languages[length, symbols]


PYTHON_RULES: dict[str, _Function] = {}


def define_rule(name: str, sentence: str, test: Callable[..., object]) -> None:
    """Adds a kind that the rules of a puzzle can then use, as `NAME r1c1-r1c2-r1c3`.

    `test` says whether some digits meet the rule. With one parameter it gets all of a clue's digits
    as a tuple, and with `*digits` likewise. With two or more it gets every so many neighbours along
    the path. It is tried on every filling when a puzzle is read, and the puzzle keeps the outcome.
    A later definition of the same name replaces this one.
    """
    if not isinstance(name, str) or not _NAME.fullmatch(kind := "-".join(name.lower().split())):
        raise InvalidInputError(f"{quoted(name)} is no name for a rule, such as 'double-or-half'")
    if kind in (*kinds(), *OTHER_KINDS):
        raise InvalidInputError(f"there is already a rule kind {kind!r}")
    if not isinstance(sentence, str) or not sentence.strip():
        raise InvalidInputError(f"the rule {name!r} needs a sentence that says it")
    limits.check_limit(len(sentence), limits.SENTENCE_CHARACTERS, "the length of a sentence")
    try:
        parameters = inspect.signature(test).parameters.values()
    except (TypeError, ValueError):
        raise InvalidInputError(f"the rule {name!r} needs a function of the digits") from None
    has_star = any(each.kind is each.VAR_POSITIONAL for each in parameters)
    needed = sum(p.default is p.empty and p.kind < p.VAR_POSITIONAL for p in parameters)
    if not needed and not has_star:
        raise InvalidInputError(f"the function of the rule {name!r} takes no digits")
    width = 0 if has_star or needed == 1 else needed
    PYTHON_RULES[kind] = _Function(name, sentence, test, width, not has_star and needed == 1)


def worked_out(declaration: Declaration, board: Board) -> Declaration:
    """A use of a defined rule becomes a relation or a pattern, which needs no code."""
    if (function := PYTHON_RULES.get(declaration.kind)) is None:
        return declaration
    from stepsolver.rules.families.own_lines import as_automaton

    params = {**declaration.params, "name": function.name, "sentence": function.sentence}
    with located(line=declaration.line):
        cells = params.get("cells")
        if not isinstance(cells, list) or len(cells) < max(1, function.width):
            least = max(1, function.width)
            raise InvalidInputError(f"{declaration.kind} needs a path of {least} or more cells")
        if (function.width or len(cells)) == 2:
            pairs = filter(function.passes, product(board.symbols, repeat=2))
            kind, params = "relation", params | {"pairs": list(map(list, pairs))}
        else:
            kind = "pattern"
            params |= as_automaton(function.language(len(cells), board.symbols))
    return declaration.model_copy(update={"kind": kind, "params": params})
