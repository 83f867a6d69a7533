"""An ISS automaton, and what the fillings that it accepts have in common."""

from collections import Counter, defaultdict
from typing import NamedTuple

from stepsolver.constraints.bits import bits
from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats import limits
from stepsolver.formats.iss.items import sixes

States = frozenset[int]
_Move = tuple[States, int, States]


class Automaton(NamedTuple):
    starts: States
    accepting: States
    moves: dict[tuple[int, int], set[int]]
    """By state and symbol."""


class Language(NamedTuple):
    """The accepted fillings of one length."""

    size: int
    digits: list[set[int]]
    """Those that occur at each place."""
    steps: set[tuple[int, int]]
    """The digits that occur one after the other."""
    totals: set[int]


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


def language(automaton: Automaton, length: int, symbols: tuple[int, ...]) -> Language:
    """Follows sets of states, so that each filling is one path and paths can be counted."""
    limits.check_limit(length, limits.AUTOMATON_CELLS, "the length of an automaton's line")
    layers: list[list[_Move]] = []
    reached, work = {automaton.starts}, 0
    for _ in range(length):
        work += len(symbols) * sum(map(len, reached))
        if work > limits.AUTOMATON_MOVES:
            raise UnsupportedError("of this size")
        layers.append([])
        for states in reached:
            for at, digit in enumerate(symbols):
                targets = (automaton.moves.get((state, at), ()) for state in states)
                if after := frozenset[int]().union(*targets):
                    layers[-1].append((states, digit, after))
        reached = {after for _, _, after in layers[-1]}
    return _summary(layers, automaton.starts, [s for s in reached if s & automaton.accepting])


def _summary(layers: list[list[_Move]], start: States, ends: list[States]) -> Language:
    """Works backwards from the accepting ends, so that dead paths count for nothing."""
    digits: list[set[int]] = []
    steps: set[tuple[int, int]] = set()
    ways = Counter(ends)
    totals = dict.fromkeys(ends, 1)  # a bit for each total of the digits still to come
    following: dict[States, set[int]] = defaultdict(set)
    for layer in reversed(layers):
        live = [move for move in layer if ways[move[2]]]
        digits.insert(0, {digit for _, digit, _ in live})
        steps.update((digit, then) for _, digit, after in live for then in following[after])
        ways, later_ways, totals, later_totals = Counter(), ways, defaultdict(int), totals
        following = defaultdict(set)
        for states, digit, after in live:
            ways[states] += later_ways[after]
            totals[states] |= later_totals[after] << digit
            following[states].add(digit)
    return Language(ways[start], digits, steps, set(bits(totals[start])))
