"""Checks the options that the public calls share."""

from stepsolver.engine import Level
from stepsolver.errors import InvalidInputError

LEVELS = tuple(str(level) for level in Level)


def one_of(what: str, given: object, known: tuple[str, ...]) -> str:
    if str(given) not in known:
        raise InvalidInputError(f"{given!r} is not a {what}: choose from {', '.join(known)}")
    return str(given)


def level_of(name: str | Level) -> Level:
    return Level[one_of("level", name, LEVELS).upper()]
