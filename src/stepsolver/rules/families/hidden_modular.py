"""A modular line whose length the digits decide."""

from typing import ClassVar, Literal, NamedTuple

from stepsolver.constraints import Builder, Constraint, Number
from stepsolver.constraints.bits import mask_of
from stepsolver.puzzle import Board
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.params import Path
from stepsolver.rules.sightlines import crust_span, is_house, line_name, seen_from, spans
from stepsolver.statements.outside import Extent, Stretch

_SAYS = "any three cells in a row of the hidden line leave different remainders on division by 3"


class _Reading(NamedTuple):
    """How far a reader of the line has got."""

    closer: int | None
    """The digit that will end the span, once it has begun."""
    remainders: tuple[int, ...] = ()
    """Of the last two cells of the span."""
    done: bool = False


class ModularStretch(Stretch):
    """The part of a line that is modular."""


class HiddenModular(Rule):
    """Part of the line is a modular line: any three cells in a row there leave three different
    remainders on division by 3. It runs from the nearest cell to the board's last symbol
    (`to-max`), from the first symbol to the last (`between-ends`), or for as many cells as the
    nearest digit says (`first-x`). Its ends count, and it must exist."""

    kind: ClassVar[str] = "hidden-modular"
    syntax: ClassVar[str] = 'hidden-modular r1c1-r1c2-r1c3-r1c4-r1c5-r1c6 extent "to-max"'

    cells: Path
    extent: Literal["to-max", "between-ends", "first-x"]

    def holds(self, grid: Grid) -> bool:
        digits = grid.digits(self.cells)
        first, last = grid.board.symbols[0], grid.board.symbols[-1]
        if self.extent == "first-x":
            ends = [0, digits[0] - 1] if 1 <= digits[0] <= len(digits) else []
        elif self.extent == "to-max":
            ends = [0, digits.index(last)] if last in digits else []
        else:
            present = first in digits and last in digits
            ends = sorted([digits.index(first), digits.index(last)]) if present else []
        return bool(ends) and all(
            len({digit % 3 for digit in digits[at : at + 3]}) == 3
            for at in range(ends[0], ends[1] - 1)
        )

    def compile(self, build: Builder) -> None:
        line, symbols, span = build.digits(self.cells), build.board.symbols, None
        if self.extent != "first-x" and (len(symbols) < 2 or not is_house(build, self.cells)):
            self._compile_by_reading(build)
            return
        if self.extent == "between-ends":
            span = crust_span(build, self.cells, (symbols[0], symbols[-1]))
            line = span.line
        steps = _ModularSteps(build, line)
        with build.noting(Constraint) as rules:
            if span:
                branches = dict(enumerate(steps.between(*ends) for ends in spans(len(line))))
                build.cases(span.variable, branches, _SAYS)
                extents = span.extents(summed=False)
            elif self.extent == "to-max":
                top = symbols[-1]
                for at in range(2, len(line)):
                    build.cases(line[at], {top: steps.between(0, at)}, _SAYS)
                places = enumerate(line, 1)
                extents = tuple(Extent(v, top, line[:at], (v,), (1 << top,)) for at, v in places)
            else:
                lengths = [d for d in symbols if 1 <= d <= len(line)]
                if len(lengths) < len(symbols):
                    says = f"{{0}} counts from 1 to {len(line)} cells"
                    build.allow(line[:1], mask_of(lengths), says)
                build.cases(line[0], {d: steps.between(0, d - 1) for d in lengths}, _SAYS)
                extents = tuple(Extent(line[0], d, line[:d], line[:1], (1 << d,)) for d in lengths)
        if rules and extents:
            parts = span.variables if span else line, line, extents, None, tuple(rules)
            names, definition = ("the line", build.clue.name), (span.definition,) if span else ()
            build.publish(ModularStretch(build.clue, *parts, *names, definition))

    def _compile_by_reading(self, build: Builder) -> None:
        first, last = build.board.symbols[0], build.board.symbols[-1]

        def move(state: _Reading, digit: int) -> _Reading | None:
            closer, remainders, done = state
            if done or (closer is None and digit not in (first, last)):
                return state
            if closer is None:
                closer = last if digit == first else first
            if len(remainders) == 2 and len({*remainders, digit % 3}) < 3:
                return None
            if digit == closer:
                return _Reading(None, (), True)
            return _Reading(closer, (*remainders, digit % 3)[-2:])

        def words(state: _Reading) -> str:
            if not state.remainders:
                return "a finished line" if state.done else "no line yet"
            return f"remainders {'-'.join(map(str, state.remainders))} before a {state.closer}"

        start = _Reading(last if self.extent == "to-max" else None)
        build.automaton(build.digits(self.cells), start, move, lambda s: s.done, _SAYS, words)

    def name(self, board: Board) -> str:
        if self.extent == "between-ends":
            return f"the hidden modular line in {line_name(board, self.cells)}"
        return f"the hidden modular line {seen_from(board, self.cells)}"

    def statement(self, board: Board) -> str:
        first, last = board.symbols[0], board.symbols[-1]
        reach = {
            "to-max": f"from its clue to the {last}",
            "between-ends": f"from the {first} to the {last}",
            "first-x": "from its clue for as many cells as its first digit",
        }[self.extent]
        return (
            f"A hidden modular line runs {reach}. Any three cells in a row on it leave different "
            "remainders on division by 3."
        )


class _ModularSteps:
    """The demands on cells one and two apart, made once and shared between the cases."""

    def __init__(self, build: Builder, digits: tuple[int, ...]) -> None:
        self._apart: dict[tuple[int, int], list[Constraint]] = {}
        says = "{0} and {1} leave different remainders on division by 3"
        for i, v in enumerate(digits):
            for j in range(i + 1, min(i + 3, len(digits))):
                with build.branch() as self._apart[i, j]:
                    build.relation(v, digits[j], _other_remainder, says, "other-class")

    def between(self, first: int, last: int) -> list[Constraint]:
        if last - first < 2:
            return []
        inside = (made for (i, j), made in self._apart.items() if first <= i and j <= last)
        return [constraint for made in inside for constraint in made]


def _other_remainder(first: Number, second: Number) -> bool:
    return (first - second) % 3 != 0
