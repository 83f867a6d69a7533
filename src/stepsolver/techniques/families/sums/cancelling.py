"""Finds sums of equations in which most open terms cancel.

An equation's open terms are packed into one int, a byte a variable, so that adding two equations
is one addition. This only steers the search: a result is worked out again from its recipe.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from stepsolver.constraints import Sum
from stepsolver.techniques.facts import total
from stepsolver.techniques.families.sums.equations import Equation

Recipe = tuple[tuple[Equation, int], ...]
"""Equations, each with how many times it is added. One may occur twice."""


class Mix(NamedTuple):
    size: int
    """The open terms that are left."""
    vector: int
    recipe: Recipe


class Move(NamedTuple):
    equation: Equation
    vector: int
    support: int
    size: int


def tidied(recipe: Recipe) -> Recipe:
    """Each equation once, and more houses added than taken away."""
    times: dict[Equation, int] = {}
    for equation, n in recipe:
        times[equation] = times.get(equation, 0) + n
    sign = -1 if sum(n for equation, n in times.items() if equation.is_house) < 0 else 1
    return tuple((equation, n * sign) for equation, n in times.items() if n)


def outcome(recipe: Recipe) -> Sum:
    """What the equations add up to, settled terms and all."""
    terms: dict[int, int] = {}
    for equation, n in recipe:
        for v, k in equation.terms:
            terms[v] = terms.get(v, 0) + n * k
    value = sum(equation.value * n for equation, n in recipe)
    return total({v: terms[v] for v in sorted(terms) if terms[v]}, value)


class Canceller:
    """Works on the variables in the mask `unsettled`. Counts its `work` in budget units."""

    def __init__(self, unsettled: int) -> None:
        self.unsettled = unsettled
        ones = ((1 << 8 * unsettled.bit_length()) - 1) // 255
        self._bias, self._carry, self._flags = ones * 64, ones * 127, ones * 128
        self.work = 0
        self.vector = cache(self._vector)

    def _vector(self, equation: Equation) -> int:
        return sum([k << 8 * v for v, k in equation.terms if self.unsettled >> v & 1])

    def summed(self, added: Iterable[Equation], taken: Iterable[Equation] = ()) -> Mix:
        recipe = (*((each, 1) for each in added), *((each, -1) for each in taken))
        vector = sum([times * self.vector(each) for each, times in recipe])
        return Mix(self.support(vector).bit_count(), vector, recipe)

    def support(self, vector: int) -> int:
        """A bit for each term that has not cancelled."""
        return (vector + self._bias ^ self._bias) + self._carry & self._flags

    def moves(self, equations: Iterable[Equation]) -> list[Move]:
        """The equations that still say something, without repeats."""
        found: dict[int, Move] = {}
        for equation in equations:
            if vector := self._vector(equation):
                support = self.support(vector)
                found.setdefault(abs(vector), Move(equation, vector, support, support.bit_count()))
        self.work += len(found) // 4
        return list(found.values())

    def added(self, mix: Mix, move: Move, times: int) -> Mix:
        vector = mix.vector + times * move.vector
        return Mix(self.support(vector).bit_count(), vector, (*mix.recipe, (move.equation, times)))

    def reduced(self, mix: Mix, moves: Sequence[Move]) -> Mix:
        """Adds or takes away any equation that shortens the sum, until none does."""
        size, vector, recipe = mix
        support, shorter = self.support(vector), True
        while shorter:
            shorter = False
            self.work += 1
            for equation, change, touched, length in moves:
                if 2 * (touched & support).bit_count() > length:
                    for times in (-1, 1):
                        after = self.support(vector + times * change)
                        if after.bit_count() < size:
                            size, support, shorter = after.bit_count(), after, True
                            vector, recipe = vector + times * change, (*recipe, (equation, times))
                            break
        return Mix(size, vector, recipe)

    def variants(self, mix: Mix, moves: Sequence[Move], longest: int, count: int) -> list[Mix]:
        """The shortest sums nearby, as when a cage's outies are taken instead of its innies."""
        seen, waiting, found = {mix.vector}, [mix], list[Mix]()
        while waiting and len(found) < count:
            found.append(best := min(waiting, key=lambda mix: (mix.size, len(mix.recipe))))
            waiting.remove(best)
            support = self.support(best.vector)
            self.work += 1
            for move in moves:
                shared = (move.support & support).bit_count()
                if shared and best.size + move.size - 2 * shared <= longest:
                    for times in (-1, 1):
                        vector = best.vector + times * move.vector
                        after = self.support(vector)
                        if support & ~after and after.bit_count() <= longest and vector not in seen:
                            seen.add(vector)
                            waiting.append(self.added(best, move, times))
        return found


NOTHING = Mix(0, 0, ())
