"""JSON within the limits."""

import json
from typing import Any

from stepsolver.errors import InvalidInputError
from stepsolver.formats import limits
from stepsolver.formats.text import quoted


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InvalidInputError(f"the JSON has the key {quoted(key)} twice")
        found[key] = value
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)


def scan_json(text: str, start: int = 0) -> tuple[Any, int]:
    """The JSON value that begins at `start`, and where it ends."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        near = text[max(start, error.pos - 20) : error.pos + 20]
        cause = f"broken JSON near {quoted(near)}: {error.msg.lower()}"
        raise InvalidInputError(cause, line=error.lineno if "\n" in text else None) from None
    except RecursionError:
        raise InvalidInputError(f"the nesting is past the limit of {limits.NESTING}") from None
    except ValueError:
        raise InvalidInputError("the JSON holds a number that is too long") from None
    count_values(value)
    return value, end


def count_values(value: object) -> int:
    """How many values there are at all depths. Refuses too many, and too deep a nesting."""
    total, depth, layer = 0, 0, [value]
    while layer:
        total += len(layer)
        limits.check_limit(total, limits.VALUES, "the number of values")
        limits.check_limit(depth, limits.NESTING, "the nesting")
        nested = (each for each in layer if isinstance(each, list | dict))
        layer = [v for each in nested for v in (each.values() if isinstance(each, dict) else each)]
        depth += 1
    return total
