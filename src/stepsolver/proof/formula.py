"""A CP-SAT model over the puzzle's variables, each encoded only as far as it is asked for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ortools.sat.python import cp_model

from stepsolver.constraints import Predicate
from stepsolver.constraints.bits import bits, is_single, lowest

Literal = Any
Expression = Any
When = tuple[Literal, ...]
"""A constraint binds only when all of these literals are true."""

NARROW = 32
"""A variable with at most this many candidates gets a Boolean for each."""
_FAR = 1 << 40


class _Model(cp_model.CpModel):
    def _add_pre_pep8_methods(self) -> None:
        """OR-Tools gives each new model its old method names, at the cost of a small proof."""


class Formula:
    def __init__(self, masks: Mapping[int, int], arithmetic: bool) -> None:
        """No mask may be empty."""
        self.masks = masks
        self.arithmetic = arithmetic
        """Some constraint adds numbers up."""
        self.cp: Any = _Model()
        self.true = self.flag()
        self.false = ~self.true
        self.cp.add_bool_or([self.true])
        self.unseen: list[tuple[Predicate, When]] = []
        """Tests too large to write out: each filling that is found is held against them."""
        self._flags: dict[int, dict[int, Literal]] = {}
        self._numbers: dict[int, Expression] = {}
        self._among: dict[tuple[int, int], Literal] = {}

    def flag(self) -> Literal:
        return self.cp.new_bool_var("")

    def number(self, v: int) -> Expression:
        """The variable's code, for arithmetic."""
        if is_single(self.masks[v]):
            return lowest(self.masks[v])
        if v not in self._numbers:
            self._numbers[v] = self.cp.new_int_var_from_domain(_domain(self.masks[v]), "")
            self._link(v)
        return self._numbers[v]

    def among(self, v: int, mask: int) -> Literal:
        """True exactly when the variable's code is in the mask."""
        inside, outside = self.masks[v] & mask, self.masks[v] & ~mask
        if not inside or not outside:
            return self.true if inside else self.false
        if (v, inside) not in self._among:
            literal = self._define(v, inside, outside)
            self._among[v, inside], self._among[v, outside] = literal, ~literal
        return self._among[v, inside]

    def options(self, v: int, mask: int) -> list[Literal]:
        """Literals of which one is true exactly when the variable's code is in the mask."""
        if self.masks[v].bit_count() > NARROW or not self.masks[v] & ~mask:
            return [self.among(v, mask)]
        return [self.among(v, 1 << code) for code in bits(self.masks[v] & mask)]

    def clause(self, literals: Iterable[Literal], when: When = ()) -> None:
        """At least one is true."""
        kept = [literal for literal in literals if literal is not self.false]
        if not any(literal is self.true for literal in kept):
            self.cp.add_bool_or([*kept, *(~literal for literal in when)])

    def between(
        self,
        terms: Iterable[tuple[Expression, int]],
        low: int | None,
        high: int | None,
        when: When = (),
    ) -> None:
        """low ≤ Σ expression × coefficient ≤ high."""
        pairs = list(terms)
        total = cp_model.LinearExpr.weighted_sum([e for e, _ in pairs], [k for _, k in pairs])
        least, most = -_FAR if low is None else low, _FAR if high is None else high
        if least > most:
            self.clause([], when)
        else:
            self.cp.add_linear_constraint(total, least, most).only_enforce_if(list(when))

    def exclude(self, variables: Sequence[int], codes: Mapping[int, int], when: When = ()) -> None:
        """The variables do not all take these codes."""
        self.clause((self.among(v, ~(1 << codes[v])) for v in variables), when)

    def try_first(self, variables: Iterable[int]) -> None:
        """The order of a fixed search: these variables in turn, each from its least code."""
        if flags := [flag for v in variables for flag in self._flags.get(v, {}).values()]:
            self.cp.add_decision_strategy(flags, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)

    def prefer(self, literals: Sequence[Literal]) -> None:
        """The order of a fixed search, in place of any other: make each of these true in turn."""
        self.cp.proto.search_strategy.clear()
        if chosen := [
            each for each in literals if each is not self.true and each is not self.false
        ]:
            self.cp.add_decision_strategy(chosen, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)

    def failed(self, solver: Any, codes: Mapping[int, int]) -> list[tuple[Predicate, When]]:
        """The unseen tests that a filling breaks."""
        binding = (each for each in self.unseen if all(map(solver.boolean_value, each[1])))
        return [(test, when) for test, when in binding if not test.accepts(codes)]

    def filling(self, solver: Any) -> dict[int, int]:
        """Every variable's code in the solver's answer. One that nothing reads takes its least."""
        codes = {v: lowest(mask) for v, mask in self.masks.items()}
        for v, flags in self._flags.items():
            codes[v] = next(code for code, flag in flags.items() if solver.boolean_value(flag))
        codes.update((v, solver.value(number)) for v, number in self._numbers.items())
        return codes

    def _define(self, v: int, inside: int, outside: int) -> Literal:
        if self.masks[v].bit_count() > NARROW:
            literal = self.flag()
            for mask, side in ((inside, literal), (outside, ~literal)):
                within = self.cp.add_linear_expression_in_domain(self.number(v), _domain(mask))
                within.only_enforce_if(side)
            return literal
        flags = self._one_hot(v)
        if is_single(inside):
            return flags[lowest(inside)]
        if is_single(outside):
            return ~flags[lowest(outside)]
        literal = self.flag()
        self.cp.add_exactly_one([~literal, *(flags[code] for code in bits(inside))])
        self.cp.add_exactly_one([literal, *(flags[code] for code in bits(outside))])
        return literal

    def _one_hot(self, v: int) -> dict[int, Literal]:
        if v not in self._flags:
            self._flags[v] = {code: self.flag() for code in bits(self.masks[v])}
            self.cp.add_exactly_one(list(self._flags[v].values()))
            self._link(v)
        return self._flags[v]

    def _link(self, v: int) -> None:
        if v in self._flags and v in self._numbers:
            for code, flag in self._flags[v].items():
                self.cp.add(self._numbers[v] == code).only_enforce_if(flag)
                self.cp.add(self._numbers[v] != code).only_enforce_if(~flag)


def _domain(mask: int) -> Any:
    return cp_model.Domain.from_intervals([list(run) for run in _runs(mask)])


def _runs(mask: int) -> Iterator[tuple[int, int]]:
    while mask:
        carried = mask + (mask & -mask)
        yield lowest(mask), lowest(carried) - 1
        mask &= carried
