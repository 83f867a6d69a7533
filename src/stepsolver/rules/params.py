"""The types of rule parameters. Validation gets the board as its context."""

from fractions import Fraction
from math import isfinite
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    StrictBool,
    StrictInt,
    ValidationInfo,
)

from stepsolver.constraints import Number
from stepsolver.errors import InvalidInputError
from stepsolver.puzzle import Board, Cell, parse_cell


def board_of(info: ValidationInfo) -> Board:
    assert isinstance(info.context, Board)
    return info.context


def _cell(name: object, info: ValidationInfo) -> Cell:
    try:
        cell = parse_cell(name if isinstance(name, str) else str(name))
    except InvalidInputError as error:
        raise ValueError(error.cause) from None
    if not board_of(info).has(cell):
        raise ValueError(f"{cell} is off the board")
    return cell


def _digit(digit: int, info: ValidationInfo) -> int:
    if digit not in board_of(info).symbols:
        raise ValueError(f"{digit} is not one of the board's symbols")
    return digit


def _number(number: object) -> Number:
    if isinstance(number, float) and isfinite(number):
        exact = Fraction(str(number))
        return exact.numerator if exact.denominator == 1 else exact
    if isinstance(number, bool) or not isinstance(number, int):
        raise ValueError(f"{number!r} is not a number")
    return number


def _once_each(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    return tuple(dict.fromkeys(cells))


Int = StrictInt
Bool = StrictBool
Num = Annotated[Number, PlainValidator(_number)]
Digit = Annotated[StrictInt, AfterValidator(_digit)]
OneCell = Annotated[Cell, PlainValidator(_cell)]
PathOrEmpty = tuple[OneCell, ...]
Path = Annotated[PathOrEmpty, Field(min_length=1)]
SetOrEmpty = Annotated[PathOrEmpty, AfterValidator(_once_each)]
CellSet = Annotated[Path, AfterValidator(_once_each)]
Digits = Annotated[tuple[Digit, ...], Field(min_length=1)]


class Record(BaseModel):
    """A JSON object inside a parameter."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def cells_in(value: object) -> list[Cell]:
    """Every cell that a rule's parameters name."""
    if isinstance(value, Cell):
        return [value]
    if isinstance(value, BaseModel):
        value = tuple(vars(value).values())
    return [c for part in value for c in cells_in(part)] if isinstance(value, tuple) else []
