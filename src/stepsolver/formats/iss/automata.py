"""The packed form of an ISS automaton."""

from collections import defaultdict
from typing import NamedTuple

from stepsolver.errors import InvalidInputError
from stepsolver.formats import limits
from stepsolver.formats.iss.items import sixes
from stepsolver.rules.own.language import Machine, any_path


class Automaton(NamedTuple):
    starts: frozenset[int]
    accepting: frozenset[int]
    moves: dict[tuple[int, int], set[int]]
    """By state and symbol."""

    def machine(self, symbols: tuple[int, ...], breaks: list[int]) -> Machine:
        """`breaks` has, for each break between segments, how many cells come before it."""

        def past_breaks(at: int, states: set[int]) -> list[tuple[int, int]]:
            for _ in range(breaks.count(at)):
                states = {to for s in states for to in self.moves.get((s, len(symbols)), ())}
            return [(at, state) for state in states]

        def moves(place: tuple[int, int], digit: int) -> list[tuple[int, int]]:
            at, state = place
            return past_breaks(at + 1, self.moves.get((state, digit - symbols[0]), set()))

        return any_path(past_breaks(0, set(self.starts)), moves, lambda p: p[1] in self.accepting)


class _Bits:
    def __init__(self, code: str) -> None:
        text = "".join(f"{six:06b}" for six in sixes(code))
        self._bits, self._at = text[: len(text) // 8 * 8], 0

    def has(self, width: int) -> bool:
        return self._at + width <= len(self._bits)

    def take(self, width: int) -> int:
        if not self.has(width):
            raise InvalidInputError("its automaton is cut short")
        self._at += width
        return int(self._bits[self._at - width : self._at] or "0", 2)


def decode(code: str) -> Automaton:
    limits.check_limit(len(code), limits.LINK_CHARACTERS, "the length of an automaton")
    if not code:
        return Automaton(frozenset(), frozenset(), {})
    stream = _Bits(code)
    layout, width, symbols = stream.take(2), stream.take(4) + 1, stream.take(4) + 1
    if layout > 1:
        raise InvalidInputError("its automaton has an unknown layout")
    starts, accepts = stream.take(width), stream.take(width)
    accepting_starts = stream.take(starts)
    accepting = {*range(starts, starts + accepts)}
    accepting.update(state for state in range(starts) if accepting_starts >> state & 1)
    head = symbols if layout else stream.take(4)
    moves: dict[tuple[int, int], set[int]] = defaultdict(set)
    state = 0
    while head and stream.has(head):
        record = stream.take(head)
        for at in range(symbols if layout else record):
            if not layout or record >> at & 1:
                symbol = at if layout else stream.take((symbols - 1).bit_length())
                moves[state, symbol].add(stream.take(width))
        state += 1
    return Automaton(frozenset(range(starts)), frozenset(accepting), dict(moves))
