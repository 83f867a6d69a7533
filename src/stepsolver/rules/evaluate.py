"""Which declarations a filled grid breaks, by their definitions alone."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from stepsolver.constraints import Number
from stepsolver.puzzle import Cell, Declaration, Puzzle
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.conditions import are_connected
from stepsolver.rules.families.modifiers import ValueModifier
from stepsolver.rules.families.yin_yang import YinYang
from stepsolver.rules.params import cells_in
from stepsolver.rules.paths import all_differ
from stepsolver.rules.registry import rule_of
from stepsolver.rules.shading import Wish, find_shading


@dataclass(frozen=True, eq=False)
class _Claim:
    declaration: Declaration
    rule: Rule

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(getattr(self.rule, "cells", ()))

    @property
    def reads_shading(self) -> bool:
        condition = self.declaration.condition
        return condition is not None and condition.test == "uniform"

    @property
    def reads_values(self) -> bool:
        return self.rule.reads_values or getattr(self.rule, "channel", "D") == "V"

    def rule_met(self, grid: Grid) -> bool:
        return self.rule.holds(grid) != self.declaration.negated

    def met(self, grid: Grid) -> bool:
        condition = self.declaration.condition
        if condition is not None and self._test(condition.test, grid) != condition.expected:
            return True
        return self.rule_met(grid)

    def _test(self, test: str, grid: Grid) -> bool:
        if test == "distinct":
            return all_differ(grid.digits(self.cells))
        if test == "connected":
            return are_connected(grid.board, self.cells)
        return len({cell in grid.shaded for cell in self.cells}) == 1


def broken_rules(
    puzzle: Puzzle,
    digits: Mapping[Cell, int],
    shaded: Collection[Cell] | None = None,
    modified: Mapping[Cell, Number] | None = None,
) -> list[Declaration]:
    """The declarations that fail on a grid with a digit in every cell. Givens and the board's own
    houses are not declarations.

    The shading and the modified values are searched for unless they are passed in. If no choice
    suits everything, the blame falls on the declarations that no choice suits even alone, and
    failing those on the rules that hide the choices.
    """
    claims = [_Claim(each, rule_of(each, puzzle.board)) for each in puzzle.declarations]
    grid = Grid(puzzle.board, digits, modified or {}, frozenset(shaded or ()))
    modifiers = [c for c in claims if isinstance(c.rule, ValueModifier) and modified is None]
    shadings = [c for c in claims if isinstance(c.rule, YinYang) and shaded is None]
    hiding = [*modifiers, *shadings]
    readers = [
        c for c in claims if (modifiers and c.reads_values) or (shadings and c.reads_shading)
    ]
    broken = [c for c in claims if c not in hiding and c not in readers and not c.met(grid)]
    search = _Search(grid, modifiers, shadings)
    if hiding and not search.suits(readers):
        alone = [c for c in readers if not search.suits([c])] if search.suits([]) else []
        broken += alone or hiding
    return [c.declaration for c in claims if c in broken]


class _Search:
    def __init__(self, grid: Grid, modifiers: list[_Claim], shadings: list[_Claim]) -> None:
        self.grid, self.modifiers, self.shadings = grid, modifiers, shadings
        self.can_shade = cache(self._can_shade)

    def suits(self, readers: Sequence[_Claim]) -> bool:
        """Whether some values and some shading meet these claims and the rules that hide them."""
        shading = [c for c in readers if self.shadings and c.reads_shading]
        for grid in self._valuations([c for c in readers if c not in shading]):
            # A rule that fails must be excused by the colours of its cells.
            wishes = tuple(
                Wish(frozenset(c.cells), not condition.expected)
                for c in shading
                if (condition := c.declaration.condition) and not c.rule_met(grid)
            )
            if not self.shadings or self.can_shade(wishes):
                return True
        return False

    def _can_shade(self, wishes: tuple[Wish, ...]) -> bool:
        senses = {not c.declaration.negated for c in self.shadings}
        return len(senses) == 1 and find_shading(self.grid.board, wishes, *senses) is not None

    def _valuations(self, readers: Sequence[_Claim]) -> Iterator[Grid]:
        """Cell by cell, with each claim tried as soon as all its cells have values."""
        grid, cells = self.grid, self.grid.board.cells
        if not self.modifiers:
            yield grid
            return
        rules = [(c.rule, c) for c in self.modifiers if isinstance(c.rule, ValueModifier)]
        binding = [rule for rule, c in rules if not c.declaration.negated]
        changed = {c: rules[0][0].modified(grid.digit[c]) for c in cells}
        free = {c for c in cells if changed[c] != grid.digit[c]}
        read = [free.intersection(cells_in(c.rule) or cells) for c in readers]
        needed = [free.intersection(group) for rule in binding for group in rule.exactly]
        turns = (*sorted(read, key=len), *needed)
        order = list(dict.fromkeys(cell for each in turns for cell in sorted(each)))
        due: dict[int, list[_Claim]] = {}
        for claim, each in zip(readers, read, strict=True):
            due.setdefault(max(map(order.index, each), default=-1) + 1, []).append(claim)

        def valued(chosen: set[Cell]) -> Grid:
            return replace(grid, modified={cell: changed[cell] for cell in chosen})

        def extend(at: int, chosen: set[Cell]) -> Iterator[Grid]:
            undecided = set(cells).difference(order[:at])
            if not all(rule.may_complete(grid, chosen, undecided) for rule in binding):
                return
            if not all(claim.met(valued(chosen)) for claim in due.get(at, ())):
                return
            if at < len(order):
                yield from extend(at + 1, chosen)
                yield from extend(at + 1, {*chosen, order[at]})
                return
            # The cells left over matter only to a `not`, which too few or too many will suit.
            for whole in map(valued, (chosen, chosen | free.difference(order))):
                if all(claim.met(whole) for claim in self.modifiers):
                    yield whole

        yield from extend(0, set())
