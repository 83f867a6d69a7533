"""What a rule uses to say itself in primitives."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import product
from math import ceil, floor, lcm
from typing import TypeVar

from stepsolver.constraints import primitives as p
from stepsolver.constraints.bits import bits, mask_of
from stepsolver.constraints.clue import Clue, ClueName, ClueRecord
from stepsolver.constraints.model import Model
from stepsolver.constraints.variable import Number, Variable
from stepsolver.puzzle import Board, Cell

S = TypeVar("S", bound=Hashable)
C = TypeVar("C", bound=p.Constraint)
Test = Callable[[Number, Number], bool]

MOST_READ_TOGETHER = 6
"""The most cells whose digits and marks one step considers at once."""


_FAR = 10_000
"""Techniques hold amounts as bits, so a total that is this far out of reach is kept from them."""


class Builder:
    """Collects variables and constraints. Each constraint joins the clue that is open.

    The methods cope with a variable named twice. Tests passed to them see numbers, not codes.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.symbols = mask_of(board.symbols)
        self.variables = [Variable(str(c), self.symbols, "digit", (c,)) for c in board.cells]
        self.clues: list[Clue] = []
        self.values: dict[Cell, int] = {}
        """Set by a value modifier: the variable that holds each cell's value."""
        self.shades: dict[Cell, int] = {}
        """Set by yin-yang: the variable that holds each cell's colour."""
        self.choices = 0
        self._index = {cell: v for v, cell in enumerate(board.cells)}
        self._captured: list[p.Constraint] | None = None
        self._supports: dict[Hashable, tuple[tuple[int, ...], tuple[int, ...]]] = {}

    def finish(self) -> Model:
        clues = [clue for clue in self.clues if clue.constraints]
        for clue in clues:
            clue.variables = scope_of(clue.constraints)
        return Model(self.board, self.variables, clues)

    # Clues

    @property
    def clue(self) -> Clue:
        return self.clues[-1]

    def open_part(self, label: str, kind: str, name: str | ClueName, cells: Iterable[Cell]) -> None:
        """Go on in a clue of its own, as each of Sudoku's houses is.

        Under `not` or a test the declaration stays one clue.
        """
        if self._captured is None:
            whole = self.clue
            self.clues.append(Clue(label, kind, "", tuple(cells), whole.declaration, whole.rule))
            self.name_clue(name)

    def name_clue(self, name: str | ClueName) -> None:
        self.clue.name, self.clue.naming = str(name), name if isinstance(name, ClueName) else None

    def publish(self, record: ClueRecord) -> None:
        """For the kind's own techniques, which hold only if the clue binds as it is written."""
        if self.clue.rule is not None:
            self.clue.records.append(record)

    def add(self, constraint: p.Constraint) -> None:
        self._open.append(constraint)

    @property
    def _open(self) -> list[p.Constraint]:
        return self.clue.constraints if self._captured is None else self._captured

    @contextmanager
    def noting(self, kind: type[C]) -> Iterator[list[C]]:
        """Afterwards, the constraints of one type that were added here, for a record to hold."""
        before, added = len(self._open), list[C]()
        yield added
        added += [each for each in self._open[before:] if isinstance(each, kind)]

    @contextmanager
    def branch(self) -> Iterator[list[p.Constraint]]:
        """Collect what is added, to be one branch of `cases` or `any_of`."""
        outer, self._captured = self._captured, []
        try:
            yield self._captured
        finally:
            self._captured = outer

    @contextmanager
    def defining(self) -> Iterator[None]:
        """What is added here binds even under `not`, so every grid must be able to meet it."""
        outer, self._captured = self._captured, None
        try:
            yield
        finally:
            self._captured = outer

    @contextmanager
    def bookkeeping(self) -> Iterator[None]:
        """What is added here is hidden from the techniques on primitives."""
        with self.branch() as added:
            yield
        for constraint in added:
            constraint.bookkeeping = True
            self.add(constraint)

    # Variables

    @contextmanager
    def beside(self, extra: Mapping[Cell, int]) -> Iterator[None]:
        """Here some cells off the board have these variables for their digits."""
        own, self._index = self._index, {**self._index, **extra}
        yield
        self._index = own

    def digit(self, cell: Cell) -> int:
        return self._index[cell]

    def digits(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        return tuple(self._index[cell] for cell in cells)

    def values_of(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        """For kinds that read values. Without a modifier these are the digits."""
        return tuple(self.values.get(cell, self._index[cell]) for cell in cells)

    def defined(self, variable: Variable) -> int:
        """A variable that the digits determine, by constraints added under `defining`."""
        self.variables.append(variable)
        return len(self.variables) - 1

    def choice(self, variable: Variable) -> int:
        """A hidden choice: the rule holds if some code works. `not` cannot see through one."""
        self.choices += 1
        return self.defined(variable)

    def where(self, v: int, test: Callable[[Number], bool]) -> int:
        """The mask of a variable's codes whose numbers pass."""
        variable = self.variables[v]
        return mask_of(code for code in bits(variable.domain) if test(variable.number(code)))

    # Constraints

    def impossible(self, says: str) -> None:
        self.add(p.Impossible(self.clue, (), says=says))

    def allow(self, variables: Iterable[int], mask: int, says: str) -> None:
        self.add(p.Allowed(self.clue, tuple(dict.fromkeys(variables)), mask, says=says))

    def all_different(self, variables: Sequence[int]) -> None:
        if len(set(variables)) < len(variables):
            self.impossible("a cell that it lists twice would have to differ from itself")
        elif len(variables) > 1:
            codes = 0
            for v in variables:
                codes |= self.variables[v].domain
            self.add(
                p.AllDifferent(self.clue, tuple(variables), codes.bit_count() == len(variables))
            )

    def relation(
        self, first: int, second: int, test: Test, says: str, op: str = "", value: int | None = None
    ) -> None:
        """Tables are shared between calls that pass the same `test` object."""
        if first == second:
            mask = self.where(first, lambda x: test(x, x))
            self.allow([first], mask, says.replace("{1}", "{0}"))
            return
        a, b = self.variables[first], self.variables[second]
        key = (test, a.domain, a.numbers, b.domain, b.numbers)
        if key not in self._supports:
            forward, backward = [0] * a.domain.bit_length(), [0] * b.domain.bit_length()
            for x, y in product(bits(a.domain), bits(b.domain)):
                if test(a.number(x), b.number(y)):
                    forward[x] |= 1 << y
                    backward[y] |= 1 << x
            self._supports[key] = tuple(forward), tuple(backward)
        self.add(p.Relation(self.clue, (first, second), *self._supports[key], op, value, says=says))

    def different(self, first: int, second: int, says: str = "{0} and {1} differ") -> None:
        """Two cells that see each other."""
        self.relation(first, second, _differ, says, "different")

    def equal(self, first: int, second: int, says: str = "{0} and {1} are equal") -> None:
        self.relation(first, second, _equal, says, "equal")

    def sum(
        self,
        terms: Iterable[tuple[int, int]],
        low: Number | None,
        high: Number | None,
        says: str = "",
    ) -> None:
        """low ≤ Σ coefficient × number ≤ high, over (variable, coefficient) terms."""
        merged: dict[int, int] = {}
        for v, coefficient in terms:
            merged[v] = merged.get(v, 0) + coefficient
        merged = {v: k for v, k in merged.items() if k}
        numbers = [n for v in merged for n in self.variables[v].numbers or ()]
        scale = lcm(*(Fraction(n).denominator for n in numbers))
        least = None if low is None else ceil(low * scale)
        most = None if high is None else floor(high * scale)
        reach = scale * sum(abs(k) * self._largest(v) for v, k in merged.items()) + _FAR
        if (least is not None and least > reach) or (most is not None and most < -reach):
            self.impossible(f"its cells come nowhere near {low if high is None else high}")
        elif least is not None and most is not None and least > most:
            self.impossible(f"its cells cannot add up to {low}")
        elif not merged:
            if not p.Sum(self.clue, (), (), least, most).accepts(()):
                self.impossible(
                    f"nothing would have to make {low}" if low else "its sides never balance"
                )
        else:
            variables = tuple(merged)
            total: p.Constraint
            if numbers:
                weights = tuple(self._weights(v, k * scale) for v, k in merged.items())
                says = says or equation(list(merged.values()), low, high)
                total = p.WeightedSum(self.clue, variables, weights, least, most, scale, says=says)
            else:
                total = p.Sum(self.clue, variables, tuple(merged.values()), least, most, says=says)
            # A short sum of values is better told by the digits and marks behind them.
            values = all(self.variables[v].role == "value" for v in variables)
            total.bookkeeping = values and 1 < len(variables) <= MOST_READ_TOGETHER
            self.add(total)

    def count(self, tests: Iterable[tuple[int, int]], low: int, high: int, says: str) -> None:
        """From `low` to `high` of the (variable, mask) tests pass."""
        pairs = list(tests)
        variables, masks = tuple(v for v, _ in pairs), tuple(mask for _, mask in pairs)
        self.add(p.Count(self.clue, variables, masks, low, high, says=says))

    def combinations(self, variables: Sequence[int], sets: Iterable[int], says: str) -> None:
        self.all_different(variables)
        if len(set(variables)) == len(variables):
            self.add(p.Combinations(self.clue, tuple(variables), tuple(sets), says=says))

    def pointer(self, index: int, targets: Mapping[int, tuple[int, int]], says: str) -> None:
        variables = tuple(dict.fromkeys([index, *(v for v, _ in targets.values())]))
        self.add(p.Pointer(self.clue, variables, dict(targets), says=says))

    def table(self, variables: Sequence[int], test: Callable[..., bool], says: str) -> None:
        """The fillings of a few variables that pass `test`, which gets a number for each."""
        unique = tuple(dict.fromkeys(variables))
        places = [(self.variables[v], unique.index(v)) for v in variables]
        rows = tuple(
            row
            for row in product(*(bits(self.variables[v].domain) for v in unique))
            if test(*(variable.number(row[place]) for variable, place in places))
        )
        for old, (_, new) in enumerate(places):
            says = says.replace(f"{{{old}}}", f"{{{new}}}")
        self.add(p.Table(self.clue, unique, rows, says=says))

    def automaton(
        self,
        variables: Sequence[int],
        start: S,
        move: Callable[[S, int], S | None],
        accepts: Callable[[S], bool],
        says: str,
        meaning: Callable[[S], str] | None = None,
    ) -> None:
        """Reads codes along the variables; `move` gives the next state, or None to refuse."""
        codes = bits(mask_of(c for v in variables for c in bits(self.variables[v].domain)))
        states, number = [start], {start: 0}
        moves: list[dict[int, int]] = []
        for _ in variables:
            for state in states[len(moves) :]:
                moves.append({})
                for code in codes:
                    if (after := move(state, code)) is not None:
                        if after not in number:
                            number[after] = len(states)
                            states.append(after)
                        moves[-1][code] = number[after]
        moves.extend({} for _ in states[len(moves) :])
        accepting = frozenset(i for i, state in enumerate(states) if accepts(state))
        meanings = tuple(map(meaning, states)) if meaning else ()
        self.add(
            p.Automaton(self.clue, tuple(variables), tuple(moves), accepting, meanings, says=says)
        )

    def cases(
        self,
        selector: int,
        branches: Mapping[int, Sequence[p.Constraint]],
        says: str,
        private: bool = False,
        listed: bool = True,
    ) -> None:
        """When `selector` takes a code, that code's branch holds."""
        inner = scope_of(c for branch in branches.values() for c in branch)
        variables = tuple(dict.fromkeys([selector, *inner]))
        kept = {code: tuple(branch) for code, branch in branches.items()}
        self.add(p.Cases(self.clue, variables, kept, private, listed, says=says))

    def any_of(
        self, name: str, options: Sequence[tuple[str, Sequence[p.Constraint]]], says: str
    ) -> None:
        """At least one (label, branch) holds. Steps say "`name` is `label`"."""
        if not options:
            self.impossible(says)
        elif len(options) == 1:
            for constraint in options[0][1]:
                self.add(constraint)
        else:
            labels = tuple(label for label, _ in options)
            domain = (1 << len(options)) - 1
            selector = self.defined(Variable(name, domain, "case", self.clue.cells, labels))
            self.cases(selector, dict(enumerate(b for _, b in options)), says, private=True)

    def _largest(self, v: int) -> int:
        variable = self.variables[v]
        return max(ceil(max(n, -n)) for n in variable.numbers or [variable.domain.bit_length()])

    def _weights(self, v: int, factor: int) -> tuple[int, ...]:
        variable = self.variables[v]
        return tuple(int(variable.number(c) * factor) for c in range(variable.domain.bit_length()))


def scope_of(constraints: Iterable[p.Constraint]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(v for constraint in constraints for v in constraint.variables))


def equation(coefficients: Sequence[int], low: Number | None, high: Number | None) -> str:
    """As a constraint's `says`: "{0} + {1} = {2} + 3"."""
    left, right = (
        [
            f"{{{at}}}" if abs(k) == 1 else f"{abs(k)}×{{{at}}}"
            for at, k in enumerate(coefficients)
            if k * sign > 0
        ]
        for sign in (1, -1)
    )

    def side(constant: Number) -> str:
        terms = [*right, str(constant)] if constant or not right else right
        return " + ".join(terms).replace("+ -", "− ")

    if low is None or high is None:
        claim = f"is at most {side(high or 0)}" if low is None else f"is at least {side(low)}"
    else:
        claim = f"= {side(low)}" if low == high else f"is from {side(low)} to {side(high)}"
    return f"{' + '.join(left) or 0} {claim}"


def _differ(first: Number, second: Number) -> bool:
    return first != second


def _equal(first: Number, second: Number) -> bool:
    return first == second
