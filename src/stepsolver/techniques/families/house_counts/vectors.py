"""A small count for every set of digits at once: a byte a set, packed in one int."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from stepsolver.constraints.bits import bits, mask_of, union

_MOST_DIGITS_FOR_ALL_SETS = 10


def classes(symbols: int) -> list[int]:
    """The sets that solvers colour: the lowest few digits, odd digits, thirds and remainders."""
    digits = bits(symbols)
    third = len(digits) // 3
    return [
        *(mask_of(digits[:count]) for count in range(1, len(digits))),
        mask_of(digits[third : 2 * third]),
        *(mask_of(d for d in digits if d % m == rest) for m in (2, 3) for rest in range(m)),
    ]


class DigitSets:
    """Every set worth counting, the plainest first, each with its complement."""

    def __init__(self, symbols: int) -> None:
        digits = bits(symbols)
        largest = 4 if len(digits) <= _MOST_DIGITS_FOR_ALL_SETS else 2
        by_size = [list(map(mask_of, combinations(digits, n))) for n in range(1, largest + 1)]
        plainest = [*by_size[0], *classes(symbols), *(s for size in by_size[1:] for s in size)]
        both = (s for half in plainest for s in (half, symbols & ~half))
        self.sets = tuple(s for s in dict.fromkeys(both) if s and s != symbols)
        self._ones = int.from_bytes(b"\1" * len(self.sets))
        self._tops = self._ones << 7
        self._has = {
            d: int.from_bytes(bytes(s >> d & 1 for s in self.sets), "little") for d in digits
        }
        self.sizes = sum(self._has.values())
        self.inside = cache(self._inside)
        self.touching = cache(self._touching)

    def counts(self, digits: tuple[int, ...]) -> int:
        """How many of these digits each set has."""
        return sum(map(self._has.__getitem__, digits))

    def larger(self, first: int, second: int) -> int:
        ahead = ((first | self._tops) - second) & self._tops
        return second ^ (first ^ second) & ahead - (ahead >> 7)

    def smaller(self, first: int, second: int) -> int:
        return first + second - self.larger(first, second)

    def exceeding(self, counts: int, limits: int) -> int:
        """Marks the sets whose count is over their limit."""
        return ~((limits | self._tops) - counts) & self._tops

    def marked(self, marks: int) -> Iterator[int]:
        """The positions of the marked sets."""
        while marks:
            first = marks & -marks
            yield first.bit_length() // 8 - 1
            marks ^= first

    def _touching(self, mask: int) -> int:
        """1 for each set that has a digit of the mask."""
        return union(self._has[digit] for digit in bits(mask))

    def _inside(self, mask: int) -> int:
        """1 for each set that has every digit of the mask."""
        return self._ones & ~union(~self._has[digit] for digit in bits(mask))


digit_sets = cache(DigitSets)


def entry(counts: int, position: int) -> int:
    return counts >> 8 * position & 0xFF
