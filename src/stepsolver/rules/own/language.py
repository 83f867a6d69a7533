"""All the fillings that a rule allows on a line of one length, kept small enough to work on."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from stepsolver.constraints.bits import mask_of
from stepsolver.errors import UnsupportedError

MOST_TRIES = 600_000
"""Digits tried while a rule is worked out for one line: enough for every filling of six cells."""
MOST_MOVES = 30_000
"""In what is kept of it."""

Layer = tuple[dict[int, int], ...]
"""By state and digit, the state in the next layer."""


class Machine(NamedTuple):
    """Reads digits in turn. `move` gives the next state, or None to refuse."""

    start: Hashable
    move: Callable[[Any, int], Hashable | None]
    accepts: Callable[[Any], bool] = lambda _: True

    def passes(self, digits: Iterable[int]) -> bool:
        state = self.start
        for digit in digits:
            if (state := self.move(state, digit)) is None:
                return False
        return self.accepts(state)


def too_large() -> UnsupportedError:
    return UnsupportedError("of this size")


def any_path(
    starts: Iterable[Hashable],
    moves: Callable[[Any, int], Iterable[Hashable]],
    accepts: Callable[[Any], bool],
) -> Machine:
    """Follows every choice at once, so that each filling is one path."""
    work = 0

    def move(states: frozenset[Hashable], digit: int) -> frozenset[Hashable] | None:
        nonlocal work
        after = frozenset(each for state in states for each in moves(state, digit))
        if (work := work + max(len(states), len(after))) > 2 * MOST_TRIES:
            raise too_large()
        return after or None

    return Machine(frozenset(starts), move, lambda states: any(map(accepts, states)))


@dataclass(frozen=True)
class Language:
    """A layer for each cell. There is no dead end and no two states are alike, and they are
    numbered as they are met, so two rules that allow the same fillings compare equal."""

    layers: tuple[Layer, ...]

    @classmethod
    def of(cls, machine: Machine, length: int, symbols: Sequence[int]) -> Self:
        layers: list[list[dict[int, int]]] = []
        states, tries = {machine.start: 0}, 0
        for _ in range(length):
            if (tries := tries + len(states) * len(symbols)) > MOST_TRIES:
                raise too_large()
            following: dict[Hashable, int] = {}
            layers.append([{} for _ in states])
            for state, moves in zip(states, layers[-1], strict=True):
                for digit in sorted(symbols):
                    if (after := machine.move(state, digit)) is not None:
                        moves[digit] = following.setdefault(after, len(following))
            states = following
        return cls(_merged(layers, [at for s, at in states.items() if machine.accepts(s)]))

    def __len__(self) -> int:
        return len(self.layers)

    @cached_property
    def _counts(self) -> list[list[int]]:
        """By layer and state, the number of ways to the end."""
        counts = [[1]]
        for layer in reversed(self.layers):
            counts.insert(0, [sum(counts[0][to] for to in moves.values()) for moves in layer])
        return counts

    @property
    def count(self) -> int:
        return sum(self._counts[0])

    def filling(self, rank: int) -> list[int]:
        """The fillings are ranked from 0, as words are in a dictionary."""
        digits, state = [], 0
        for layer, counts in zip(self.layers, self._counts[1:], strict=True):
            for digit, after in layer[state].items():
                if rank < counts[after]:
                    digits.append(digit)
                    state = after
                    break
                rank -= counts[after]
        return digits

    @cached_property
    def digits(self) -> list[int]:
        """By cell, the mask of the digits that some filling has there."""
        return [mask_of(digit for moves in layer for digit in moves) for layer in self.layers]

    @cached_property
    def machine(self) -> Machine:
        def move(state: tuple[int, int], digit: int) -> tuple[int, int] | None:
            at, number = state
            after = self.layers[at][number].get(digit) if self.count else None
            return None if after is None else (at + 1, after)

        return Machine((0, 0), move, lambda state: state[0] == len(self))

    def after(self, digit: int) -> Self:
        """What is allowed of the other cells, once the first is this digit."""
        rest = self.machine._replace(start=self.machine.move((0, 0), digit))
        return self.of(rest, len(self) - 1, self.symbols)

    @cached_property
    def symbols(self) -> list[int]:
        return sorted({digit for layer in self.layers for moves in layer for digit in moves})

    def rows(self, start: int, stop: int) -> list[tuple[int, ...]]:
        """The fillings of a stretch that the rest of the line can go along with."""
        found: dict[tuple[int, ...], set[int]] = {(): set(range(len(self.layers[start])))}
        for layer in self.layers[start:stop]:
            found, before = defaultdict(set), found
            for row, states in before.items():
                for digit, after in (move for state in states for move in layer[state].items()):
                    found[*row, digit].add(after)
        return sorted(found)

    def totals(self, weight: Callable[[int], int] = int) -> set[int]:
        """What the weights of a filling's digits can add up to."""
        totals = [{0}]
        for layer in reversed(self.layers):
            totals = [
                {weight(d) + t for d, after in moves.items() for t in totals[after]}
                for moves in layer
            ]
        return set().union(*totals)

    def agrees_with(self, machine: Machine, symbols: Sequence[int]) -> bool:
        try:
            return self == self.of(machine, len(self), symbols)
        except UnsupportedError:
            return False

    @cached_property
    def links(self) -> list[list[tuple[int, int, int]]]:
        """By cell: a state's bit, the mask of the digits that lead on from it, the next's bit."""
        return [
            [link for state, moves in enumerate(layer) for link in _links(state, moves)]
            for layer in self.layers
        ]


def _links(state: int, moves: dict[int, int]) -> Iterator[tuple[int, int, int]]:
    for after in dict.fromkeys(moves.values()):
        yield 1 << state, mask_of(d for d, to in moves.items() if to == after), 1 << after


def _merged(layers: list[list[dict[int, int]]], accepting: list[int]) -> tuple[Layer, ...]:
    """Backwards, states with the same future become one. Forwards, they are numbered anew."""
    names = dict.fromkeys(accepting, 0)
    futures: list[list[tuple[tuple[int, int], ...]]] = []
    for layer in reversed(layers):
        known: dict[tuple[tuple[int, int], ...], int] = {}
        live = (tuple((d, names[s]) for d, s in moves.items() if s in names) for moves in layer)
        names = {at: known.setdefault(f, len(known)) for at, f in enumerate(list(live)) if f}
        futures.insert(0, list(known))
    if sum(len(future) for each in futures for future in each) > MOST_MOVES:
        raise too_large()
    merged, order = [], dict.fromkeys(names.values(), 0)
    for each in futures:
        order, before = {}, order
        merged.append(
            tuple({d: order.setdefault(s, len(order)) for d, s in each[at]} for at in before)
        )
    return tuple(merged)


def by_test(test: Callable[[tuple[int, ...]], object]) -> Machine:
    """Tries every filling."""
    return Machine((), lambda digits, digit: (*digits, digit), lambda digits: bool(test(digits)))


def by_windows(width: int, fits: Callable[[int, tuple[int, ...]], bool]) -> Machine:
    """Every so many cells in a row pass a test, which is also told where they start."""

    def move(state: tuple[int, tuple[int, ...]], digit: int) -> Hashable | None:
        start, window = state[0], (*state[1], digit)
        if len(window) < width:
            return start, window
        return (start + 1, window[1:]) if fits(start, window) else None

    return Machine((0, ()), move)


def without_repeats(machine: Machine) -> Machine:
    def move(state: tuple[int, Hashable], digit: int) -> Hashable | None:
        after = None if state[0] >> digit & 1 else machine.move(state[1], digit)
        return None if after is None else (state[0] | 1 << digit, after)

    return Machine((0, machine.start), move, lambda state: machine.accepts(state[1]))


def by_total(low: int, high: int, weight: Callable[[int], int] = int) -> Machine:
    """The weights of the digits, none of them negative, add up to something in a range."""

    def move(total: int, digit: int) -> int | None:
        return after if (after := total + weight(digit)) <= high else None

    return Machine(0, move, lambda total: total >= low)
