"""Checked access to the JSON inside a link. An absent or null field counts as empty."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats.text import printable, quoted
from stepsolver.rules.registry import did_you_mean

Object = dict[str, Any]
_LARGEST_MEASURE = 10_000


def listed(value: object, what: str) -> list[Any]:
    if value is None:
        return []
    if not isinstance(value, list):
        raise InvalidInputError(f"{what} must be a list, not {quoted(value)}")
    return value


def an_object(value: object, what: str) -> Object:
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise InvalidInputError(f"{what} must be an object, not {quoted(value)}")
    return value


def objects(value: object, what: str) -> list[Object]:
    return [an_object(each, f"an entry of {what}") for each in listed(value, what)]


def flag(holder: Object, key: str) -> bool:
    if holder.get(key) not in (None, True, False):
        raise InvalidInputError(f"{key} must be true or false, not {quoted(holder[key])}")
    return bool(holder.get(key))


def words(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return printable(str(value)).strip() if isinstance(value, str | int | float) else ""


def check_keys(holder: Object, known: Collection[str], what: str) -> None:
    """An unknown key may be a rule, unless it holds nothing."""
    for key, value in holder.items():
        if key not in known and value not in (None, "", [], {}):
            hint = did_you_mean(key[:60], list(known))
            raise UnsupportedError(f"the key {quoted(key)} of {what} is not supported{hint}")


def measure(value: object, default: float | None = None) -> float:
    """A coordinate, a size or an angle in a drawing."""
    if value in (None, "") and default is not None:
        return default
    with suppress(ValueError, OverflowError):
        if isinstance(value, str | int | float) and abs(number := float(value)) <= _LARGEST_MEASURE:
            return number
    raise InvalidInputError(f"{quoted(value)} is no place or size in a drawing")
