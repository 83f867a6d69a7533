"""Numbers that depend on a cell's digit and on a hidden mark, as a doubled cell's value does."""

from collections.abc import Callable, Iterable

from stepsolver.constraints import Builder, Number, Table, Variable
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.puzzle import Cell

PLAIN, MARKED = 0b01, 0b10
"""The candidates of a mark."""


def number_variable(
    name: str, numbers: Iterable[Number], role: str, cells: tuple[Cell, ...], shown: bool = False
) -> Variable:
    """Codes rise with the numbers, and are the numbers themselves where that can be."""
    rising = tuple(sorted(set(numbers)))
    if all(number.denominator == 1 and 0 <= number < 1000 for number in rising):
        return Variable(name, mask_of(map(int, rising)), role, cells, structure=shown)
    return Variable(name, (1 << len(rising)) - 1, role, cells, numbers=rising, structure=shown)


def tie_value(
    build: Builder,
    cell: Cell,
    mark: int,
    value: int,
    value_of: Callable[[int, int], Number | None],
    says: str,
) -> None:
    """`value` is `value_of(digit, mark's code)`; None forbids that digit with that mark.

    The table's variables are digit, mark and value, in that order, which techniques rely on.
    """
    variable = build.variables[value]
    code_of = {variable.number(code): code for code in bits(variable.domain)}
    rows = tuple(
        (digit, code, code_of[number])
        for digit in build.board.symbols
        for code in bits(build.variables[mark].domain)
        if (number := value_of(digit, code)) is not None and number in code_of
    )
    build.add(Table(build.clue, (build.digit(cell), mark, value), rows, "value", says=says))


def marked_digit(build: Builder, cell: Cell, mark: int, marked: int) -> int:
    """A variable whose code is the cell's digit if `mark` is `marked`. If not, its number is 0 and
    its code is no digit."""
    symbols = build.board.symbols
    blank = max(symbols) + 1 if 0 in symbols else 0
    numbers = (*range(max(symbols) + 1), 0)
    name = f"the marked digit of {cell}"
    copy = build.defined(Variable(name, build.symbols | 1 << blank, "copy", (cell,), None, numbers))
    rows = tuple(
        (digit, code, digit if code == marked else blank)
        for digit in symbols
        for code in bits(build.variables[mark].domain)
    )
    with build.defining():
        build.add(Table(build.clue, (build.digit(cell), mark, copy), rows, bookkeeping=True))
    return copy


def digit_total(build: Builder, cells: tuple[Cell, ...], name: str) -> int:
    """The variable for the sum of some digits. Clues on the same cells share it."""
    for v, variable in enumerate(build.variables):
        if variable.name == name and set(variable.cells) == set(cells):
            return v
    symbols = build.board.symbols
    totals = range(len(cells) * min(symbols), len(cells) * max(symbols) + 1)
    total = build.defined(Variable(name, mask_of(totals), "total", cells))
    with build.defining():
        build.sum([*((v, 1) for v in build.digits(cells)), (total, -1)], 0, 0)
    return total
