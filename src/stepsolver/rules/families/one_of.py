"""A choice between rules."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from pydantic import Field, PlainValidator, ValidationInfo

from stepsolver.constraints import (
    AllDifferent,
    Allowed,
    Builder,
    Clue,
    ClueName,
    Constraint,
    Sum,
    any_of,
)
from stepsolver.constraints.bits import bits
from stepsolver.constraints.builder import equation
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.families.extra_cells import with_cells
from stepsolver.rules.own.inner import inner_rule, without_tricks
from stepsolver.rules.own.language import Language, by_test
from stepsolver.rules.own.named import Named
from stepsolver.rules.own.primitives import add_whole
from stepsolver.rules.params import board_of, cells_in
from stepsolver.rules.paths import binds
from stepsolver.rules.wording import either, every

MOST_OPTIONS = 200
_MOST_FILLINGS = 9**4
_SAID_OUTRIGHT = (
    *("allowed-digits", "parity-cells", "pair", "kropki", "clone", "thermo"),
    *("cage", "arrow", "weighted-sum", "equal-sums"),
)


def _rule(written: Any, info: ValidationInfo) -> Rule:
    return inner_rule(written, board_of(info))


Option = tuple[Annotated[Any, PlainValidator(_rule)], ...]


class OneOf(Named):
    """At least one of the `options` holds. An option is a list of rules that must all hold, each
    with its `kind` and its parameters. Inside an option, cells count at their digits, whatever a
    value modifier says."""

    kind: ClassVar[str] = "one-of"
    syntax: ClassVar[str] = (
        'one-of options [[{"kind":"thermo","cells":["r1c1","r1c2","r1c3"]}],'
        '[{"kind":"cage","cells":["r1c1","r1c2","r1c3"],"total":7}]]'
    )
    noun: ClassVar[str] = "choice"
    shape: ClassVar[str] = "clue"

    options: Annotated[tuple[Option, ...], Field(max_length=MOST_OPTIONS)]

    def holds(self, grid: Grid) -> bool:
        plain = Grid(grid.board, grid.digit)
        return any(all(rule.holds(plain) for rule in option) for option in self.options)

    def compile(self, build: Builder) -> None:
        options = [(f"option {n}", branch) for n, branch in enumerate(self._branches(build), 1)]
        if not all(branch for _, branch in options):
            return
        says = self.clause or "one of its options holds"
        build.any_of(build.clue.name, options, says)
        if binds(self, build) and options[1:]:
            _add_fillings(build, [branch for _, branch in options], says)

    def _branches(self, build: Builder) -> list[list[Constraint]]:
        """No option binds outright, so none may use its kind's own tricks."""
        branches = []
        for option in self.options:
            with build.branch() as branch, without_tricks(build):
                for rule in option:
                    rule.compile(build)
            branches.append(branch)
        return branches

    def naming(self, board: Board) -> ClueName | None:
        return super().naming(board) if self.drawn_cells() else None

    def name(self, board: Board) -> str:
        return super().name(board) if self.drawn_cells() else f"the {self.sort}"

    def statement(self, board: Board) -> str:
        """Steps go by the options' numbers, so these are always listed."""
        listed = (f"({n}) {_in_words(each, board)}" for n, each in enumerate(self.options, 1))
        rules = dict.fromkeys(
            rule.statement(board) for each in self.options for rule in each if not _is_plain(rule)
        )
        choice = f"One option of {self.name(board)} holds: {'; '.join(listed)}."
        return " ".join([*([super().statement(board)] if self.sentence else []), choice, *rules])

    def drawn_cells(self) -> tuple[Cell, ...]:
        rules: Sequence[Rule] = [rule for option in self.options for rule in option]
        return tuple(dict.fromkeys(cell for rule in rules for cell in rule.drawn_cells()))


def _add_fillings(build: Builder, branches: list[list[Constraint]], says: str) -> None:
    """A choice on a few cells is also a pattern, whose ways can be listed and chained."""
    choice, symbols = any_of(build.clue, branches), build.board.symbols
    cells = choice.variables
    is_on_cells = all(v < len(build.board.cells) for v in cells)
    if is_on_cells and cells[1:] and len(symbols) ** len(cells) <= _MOST_FILLINGS:
        machine = by_test(lambda digits: choice.accepts(dict(zip(cells, digits, strict=True))))
        add_whole(build, cells, Language.of(machine, len(cells), symbols), says)


def _is_plain(rule: Rule) -> bool:
    """What it demands is shorter than its name and its rule."""
    return rule.kind in _SAID_OUTRIGHT


def _in_words(option: Sequence[Rule], board: Board) -> str:
    parts: list[str] = []
    for rule in option:
        if _is_plain(rule):
            build = Builder(with_cells(board, tuple(cells_in(rule))))
            build.clues.append(Clue("", rule.kind, ""))
            rule.compile(build)
            parts += (_demand(build, each) for each in build.clue.constraints)
        else:
            cells = "-".join(map(str, rule.drawn_cells()))
            parts.append(f"{rule.name(board)} holds{f' on {cells}' * bool(cells)}")
    return every(parts) if parts else "nothing is demanded"


def _demand(build: Builder, demand: Constraint) -> str:
    names = [build.variables[v].name for v in demand.variables]
    if isinstance(demand, AllDifferent):
        return f"{every(names)} differ"
    if isinstance(demand, Allowed):
        inside, outside = bits(build.symbols & demand.mask), bits(build.symbols & ~demand.mask)
        what = f"not {either(outside)}" if 0 < len(outside) < len(inside) else either(inside)
        return f"{every(names)} {'are each' if names[1:] else 'is'} {what}"
    if isinstance(demand, Sum) and not demand.says:
        return equation(demand.coefficients, demand.low, demand.high).format(*names)
    return demand.says.format(*names)
