"""The lines of a `rules` fence: `[label:] {not} kind [path] [keywords] {name value} [test]`."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import limits
from stepsolver.formats.assembly import check_cell, checked
from stepsolver.formats.jsontext import count_values
from stepsolver.formats.openrules import spellings
from stepsolver.formats.openrules.definitions import HOW_TO_DEFINE, Definitions
from stepsolver.formats.openrules.functions import PYTHON_RULES, worked_out
from stepsolver.formats.openrules.tokens import CELL, Token, split_label, tokens_of
from stepsolver.formats.text import located, quoted
from stepsolver.puzzle import Board, Condition, Declaration, parse_cell
from stepsolver.rules import kinds
from stepsolver.rules.registry import did_you_mean, kind_named

_TESTS = ("distinct", "connected", "uniform")
_ONE_CELL = ("cell", "source")


def parse_declarations(lines: Iterable[str], board: Board) -> tuple[Declaration, ...]:
    """Declarations in Open Rules syntax, one a line, checked against a board."""
    return binding(read_lines(enumerate(lines, 1)), board)


def read_lines(
    lines: Iterable[tuple[int, str]], negate: bool = False, defined: Definitions | None = None
) -> list[Declaration]:
    """Numbered lines as declarations in canonical spelling, not yet checked against a board."""
    filled = [(number, text) for number, text in lines if text.strip()]
    limits.check_limit(len(filled), limits.DECLARATIONS, "the number of declarations")
    found: list[Declaration] = []
    values = 0
    for number, text in filled:
        with located(line=number):
            for declaration in _read_line(text, number, negate, defined or {}):
                values += count_values(declaration.params)
                limits.check_limit(values, limits.VALUES, "the number of values in the rules")
                found.append(declaration)
    return found


def binding(declarations: list[Declaration], board: Board) -> tuple[Declaration, ...]:
    """Checked and labelled, without the decorations, which are always true."""
    for each in declarations:
        if each.kind == "decoration":
            with located(line=each.line):
                _check_decoration(each, board)
    kept = (worked_out(each, board) for each in declarations if each.kind != "decoration")
    return checked([_sized(each, board) if each.kind == "sudoku" else each for each in kept], board)


def _sized(sudoku: Declaration, board: Board) -> Declaration:
    params = dict(sudoku.params)
    size = params.pop(spellings.SIZE)
    if (size, size) != (board.rows, board.cols):
        cause = f"'sudoku {size}x{size}' does not fit the {board.rows}x{board.cols} board"
        raise InvalidInputError(cause, line=sudoku.line)
    return sudoku.model_copy(update={"params": params})


def _check_decoration(declaration: Declaration, board: Board) -> None:
    cells = declaration.params.get("cells", [])
    if declaration.negated:
        raise UnsupportedError("a decoration under 'not' is not supported")
    if declaration.params.keys() - {"cells"} or not isinstance(cells, list):
        raise InvalidInputError("a decoration takes a path and a note, and nothing else")
    for name in cells:
        check_cell(parse_cell(str(name)), board)


def _read_line(text: str, number: int, negated: bool, defined: Definitions) -> list[Declaration]:
    label, rest = split_label(text)
    tokens = deque(tokens_of(rest))
    if not tokens and not label:
        return []
    while tokens and tokens[0].is_word("not"):
        tokens.popleft()
        negated = not negated
    kind = _kind(tokens, defined)
    condition = _condition(tokens)
    params = {"cells": tokens.popleft().value} if tokens and tokens[0].type == "path" else {}
    params |= spellings.keywords(kind, tokens)
    params = _named_values(tokens, params)
    rules = (
        [defined[kind].applied(params)] if kind in defined else spellings.canonical(kind, params)
    )
    if len(rules) != 1 and (negated or condition):
        raise UnsupportedError(f"'not', 'if' and 'unless' are not supported on a group of {kind}")
    return [
        Declaration(
            label=f"{label}.{index}" if label and len(rules) > 1 else label,
            kind=name,
            params=values,
            negated=negated,
            condition=condition,
            line=number,
        )
        for index, (name, values) in enumerate(rules, 1)
    ]


def _kind(tokens: deque[Token], defined: Definitions) -> str:
    if not tokens or tokens[0].type != "word":
        raise InvalidInputError("a declaration names its kind first, as in: thermo r1c1-r1c2")
    word: str = tokens.popleft().value
    if word in defined:
        return word
    if word.startswith("#") or "://" in word:
        raise UnsupportedError(f"the custom rule {word} is not supported: {HOW_TO_DEFINE}")
    kind = word.lower()
    if kind not in (*spellings.OTHER_KINDS, *PYTHON_RULES) and kind_named(kind) is None:
        hint = did_you_mean(kind[:60], [*kinds(), *spellings.OTHER_KINDS, *PYTHON_RULES])
        raise UnsupportedError(f"the rule {quoted(word)} is not supported{hint}")
    return kind


def _condition(tokens: deque[Token]) -> Condition | None:
    """Takes the test off the end."""
    places = [at for at, token in enumerate(tokens) if token.is_word("if", "unless")]
    if not places:
        return None
    if places != [len(tokens) - 2]:
        raise InvalidInputError("a declaration may end with one test, as in: if distinct")
    test, word = tokens.pop(), tokens.pop()
    if not test.is_word(*_TESTS):
        cause = f"the test {quoted(test.value)} is not supported"
        raise UnsupportedError(cause + did_you_mean(str(test.value)[:60], list(_TESTS)))
    return Condition(test=test.value, expected=word.value == "if")


def _named_values(tokens: deque[Token], params: dict[str, Any]) -> dict[str, Any]:
    while tokens:
        token = tokens.popleft()
        if token.type != "word":
            raise InvalidInputError(f"{quoted(token.value)} needs a parameter's name before it")
        name = token.value
        if not tokens:
            raise InvalidInputError(f"{quoted(name)} needs a value after it")
        if name in params:
            raise InvalidInputError(f"{quoted(name)} is given twice")
        params[name] = _value(name, tokens.popleft())
    return params


def _value(name: str, token: Token) -> Any:
    if token.type == "path" and name in _ONE_CELL and len(token.value) == 1:
        return token.value[0]
    if name in ("sentence", "regex", "where") and isinstance(token.value, str):
        limits.check_limit(len(token.value), limits.SENTENCE_CHARACTERS, f"the length of a {name}")
        return token.value
    return token.value if name in ("meta", "element") else _plain(token.value)


def _plain(value: Any) -> Any:
    """With cell names in small letters, and no number past the limit."""
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if isinstance(value, str):
        limits.check_limit(len(value), limits.NAME_CHARACTERS, "the length of a word")
    if isinstance(value, dict):
        return {_plain(key): _plain(each) for key, each in value.items()}
    if isinstance(value, int | float) and not abs(value) <= limits.LARGEST_NUMBER:
        raise InvalidInputError(f"{quoted(value)} is past the limit of {limits.LARGEST_NUMBER:,}")
    return value.lower() if isinstance(value, str) and CELL.fullmatch(value) else value
