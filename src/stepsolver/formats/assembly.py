"""The last step of every reader: labels, and the checks that do not depend on the format."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import limits
from stepsolver.formats.text import located
from stepsolver.puzzle import Board, Cell, Declaration
from stepsolver.rules import rule_of

MAY_BE_MISSING = "so a rule may be missing"


def declare(kind: str, cells: Iterable[Cell] | None = None, **params: object) -> Declaration:
    """A declaration that has no label yet."""
    primary = {} if cells is None else {"cells": names(cells)}
    return Declaration(label="", kind=kind, params=primary | params)


def names(cells: Iterable[Cell]) -> list[str]:
    return [str(cell) for cell in cells]


def checked(declarations: Sequence[Declaration], board: Board) -> tuple[Declaration, ...]:
    """Each with a label of its own, and known to be a rule that fits the board."""
    limits.check_limit(len(declarations), limits.DECLARATIONS, "the number of declarations")
    for declaration in declarations:
        with located(line=declaration.line):
            rule_of(declaration, board)
            if declaration.condition and not declaration.params.get("cells"):
                cause = f"'if' and 'unless' test a rule's own cells; {declaration.kind} has none"
                raise InvalidInputError(cause)
    return labelled(declarations)


def labelled(declarations: Sequence[Declaration]) -> tuple[Declaration, ...]:
    taken: set[str] = set()
    for declaration in declarations:
        if declaration.label in taken:
            cause = f"the label {declaration.label!r} is used twice"
            raise InvalidInputError(cause, line=declaration.line)
        if declaration.label:
            taken.add(declaration.label)
    uses = Counter(declaration.kind for declaration in declarations)
    numbers = {kind: count(1) for kind in uses}

    def with_label(declaration: Declaration) -> Declaration:
        label = kind = declaration.kind
        if uses[kind] > 1 or label in taken:
            label = next(new for n in numbers[kind] if (new := f"{kind}-{n}") not in taken)
        taken.add(label)
        return declaration.model_copy(update={"label": label})

    return tuple(each if each.label else with_label(each) for each in declarations)


def check_symbols(symbols: Sequence[int]) -> None:
    if not symbols:
        raise InvalidInputError("the board needs at least one symbol")
    if min(symbols) < 0:
        raise UnsupportedError(f"negative symbols, such as {min(symbols)}, are not supported")
    limits.check_limit(max(symbols), limits.LARGEST_SYMBOL, f"the number {max(symbols)}")
    if len(set(symbols)) < len(symbols):
        raise InvalidInputError("the board lists a symbol twice")


def check_cell(cell: Cell, board: Board) -> Cell:
    if cell in board.holes:
        raise InvalidInputError(f"{cell} is a hole in the board")
    if not board.has(cell):
        raise InvalidInputError(f"{cell} is off the {board.rows}x{board.cols} board")
    return cell


def check_digits(digits: Mapping[Cell, int], board: Board) -> None:
    for cell, digit in digits.items():
        check_cell(cell, board)
        if digit not in board.symbols:
            raise InvalidInputError(f"{cell} cannot be {digit}: {_symbols_in_words(board)}")


def _symbols_in_words(board: Board) -> str:
    low, high = min(board.symbols), max(board.symbols)
    if high - low + 1 == len(board.symbols):
        return f"the symbols run from {low} to {high}"
    return f"the symbols are {', '.join(map(str, board.symbols))}"
