"""Regular expressions over digits: `[1-3](5|7)*.`, with A to G for 10 to 16.

A state is what is still to be matched, so nothing backtracks and no pattern can hang.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from stepsolver.rules.own.language import MOST_MOVES, Machine, any_path, too_large

_DIGITS = "0123456789abcdefg"
_SUFFIX = re.compile(r"[*+?]|\{([0-9]{1,4})(,([0-9]{0,4}))?\}")
_SET = re.compile(r"\[(\^?)((?:[0-9a-g](?:-[0-9a-g])?)*+)\]")
_BOUNDS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_DEEPEST = 32


class _Repeat(NamedTuple):
    """Any one of the options, from `least` to `most` times."""

    options: tuple["_Sequence", ...]
    least: int = 1
    most: int | None = 1


_Sequence = tuple[frozenset[int] | _Repeat, ...]


class _Parser:
    def __init__(self, text: str, symbols: tuple[int, ...]) -> None:
        self.rest, self.symbols = "".join(text.lower().split()), frozenset(symbols)

    def group(self, depth: int) -> _Repeat:
        options: list[_Sequence] = [()]
        while self.rest and self.rest[0] != ")":
            if self._take("|"):
                options.append(())
            else:
                options[-1] += (self._repeated(depth),)
        return _Repeat(tuple(options))

    def _take(self, mark: str) -> bool:
        found, self.rest = self.rest.startswith(mark), self.rest.removeprefix(mark)
        return found

    def _repeated(self, depth: int) -> frozenset[int] | _Repeat:
        part = self._part(depth)
        while suffix := _SUFFIX.match(self.rest):
            self._take(suffix[0])
            least, most = _BOUNDS.get(suffix[0]) or (int(suffix[1]), int(suffix[3] or suffix[1]))
            most = None if suffix[2] == "," else most
            if (depth := depth + 1) > _DEEPEST or (most is not None and most < least):
                raise ValueError(f"it cannot repeat a part {suffix[0]} times")
            part = _Repeat(((part,),), least, most)
        return part

    def _part(self, depth: int) -> frozenset[int] | _Repeat:
        if self._take("."):
            return self.symbols
        if self._take("("):
            if depth >= _DEEPEST:
                raise ValueError(f"its brackets are nested more than {_DEEPEST} deep")
            group = self.group(depth + 1)
            if not self._take(")"):
                raise ValueError("a '(' is never closed")
            return group
        if listed := _SET.match(self.rest):
            self._take(listed[0])
            ranges = re.findall("(.)(?:-(.))?", listed[2])
            ends = [(self._digit(low), self._digit(high or low)) for low, high in ranges]
            if any(low > high for low, high in ends):
                raise ValueError(f"a range in {listed[0]} runs backwards")
            inside = {d for d in self.symbols if any(low <= d <= high for low, high in ends)}
            return self.symbols - inside if listed[1] else frozenset(inside)
        mark, self.rest = self.rest[0], self.rest[1:]
        return frozenset({self._digit(mark)})

    def _digit(self, mark: str) -> int:
        if mark not in _DIGITS:
            raise ValueError(f"{mark!r} is out of place")
        if _DIGITS.index(mark) not in self.symbols:
            raise ValueError(f"{mark.upper()} is not one of the board's symbols")
        return _DIGITS.index(mark)


def _may_be_empty(parts: _Sequence) -> bool:
    return all(
        isinstance(part, _Repeat) and (not part.least or any(map(_may_be_empty, part.options)))
        for part in parts
    )


def _left_after(parts: _Sequence, digit: int) -> Iterator[_Sequence]:
    for at, part in enumerate(parts):
        rest = parts[at + 1 :]
        if isinstance(part, frozenset):
            yield from [rest] * (digit in part)
        elif part.most != 0:
            again = _Repeat(part.options, max(0, part.least - 1), part.most and part.most - 1)
            rest = rest if again.most == 0 else (again, *rest)
            inner = {left for option in part.options for left in _left_after(option, digit)}
            if len(inner) > MOST_MOVES:
                raise too_large()
            yield from (left + rest for left in inner)
        if not _may_be_empty((part,)):
            return


def matching(text: str, symbols: tuple[int, ...]) -> Machine:
    """It must match the whole line. A `ValueError` tells what is wrong with the text."""
    parser = _Parser(text, symbols)
    whole = parser.group(0)
    if parser.rest:
        raise ValueError("a ')' closes nothing")
    return any_path([(whole,)], _left_after, _may_be_empty)
