"""The relations that a clue can ask of two numbers."""

from functools import cache
from typing import Literal

from pydantic import BaseModel, ConfigDict

from stepsolver.constraints import Builder, Number
from stepsolver.constraints.builder import Test
from stepsolver.rules.params import Num

Op = Literal["difference", "at-least", "ratio", "sum", "less", "multiple", "shift"]

NEEDS_VALUE = ("difference", "at-least", "ratio", "sum")

# What two numbers do when the relation holds, and when it fails.
_PHRASES = {
    "difference": ("differ by {x}", "do not differ by {x}"),
    "at-least": ("differ by at least {x}", "differ by less than {x}"),
    "ratio": ("are in the ratio 1:{x}", "are not in the ratio 1:{x}"),
    "sum": ("add up to {x}", "do not add up to {x}"),
    "less": ("rise in that order", "do not rise in that order"),
    "multiple": ("are a number and a multiple of it", "are not a number and a multiple of it"),
    "shift": (
        "avoid 5 and share either their parity or their side of 5, but not both",
        "include a 5, or share both or neither of their parity and their side of 5",
    ),
}


class PairRelation(BaseModel):
    """The `Relation` parameter of Open Rules, on an ordered pair of numbers."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    op: Op
    value: Num | None = None

    def holds(self, first: Number, second: Number) -> bool:
        return related(self.op, self.value, first, second)

    def phrase(self, holding: bool = True) -> str:
        """What the two numbers do: "add up to 10"."""
        return phrase(self.op, self.value, holding)

    def compile(self, build: Builder, first: int, second: int) -> None:
        relate(build, first, second, self.op, self.value)


def distance(first: Number, second: Number) -> Number:
    return max(first, second) - min(first, second)


def related(op: Op, value: Number | None, a: Number, b: Number) -> bool:
    match op:
        case "less":
            return a < b
        case "multiple":
            return a == b == 0 or (min(a, b) != 0 and max(a, b) % min(a, b) == 0)
        case "shift":
            if a % 1 or b % 1 or 5 in (a, b):
                return False
            return (a % 2 == b % 2) != ((a > 5) == (b > 5))
    if value is None:
        return False
    match op:
        case "difference":
            return abs(a - b) == value
        case "at-least":
            return distance(a, b) >= value
        case "ratio":
            return a * value == b or b * value == a
        case "sum":
            return a + b == value


def phrase(op: str, value: Number | None, holding: bool = True) -> str:
    if (op, value) == ("difference", 1):
        return "are consecutive" if holding else "are not consecutive"
    return _PHRASES[op][not holding].format(x="an unstated number" if value is None else value)


def demand(op: str, value: Number | None, holding: bool = True) -> str:
    """The relation as a constraint's `says`."""
    if op == "less":
        return "{0} is less than {1}" if holding else "{0} is at least {1}"
    return f"{{0}} and {{1}} {phrase(op, value, holding)}"


def relate(build: Builder, first: int, second: int, op: Op, value: Number | None = None) -> None:
    if op in NEEDS_VALUE and value is None:
        build.impossible(f"its {op} relation has no value")
        return
    whole = value if isinstance(value, int) and op in NEEDS_VALUE else None
    build.relation(first, second, _test(op, value), demand(op, value), op, whole)


@cache
def _test(op: Op, value: Number | None) -> Test:
    return lambda a, b: related(op, value, a, b)
