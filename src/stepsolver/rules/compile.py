"""Puzzle to model, with `not`, `if` and `unless`."""

from dataclasses import dataclass, field
from functools import lru_cache

from stepsolver.constraints import Builder, Clue, Model, Predicate
from stepsolver.constraints.builder import scope_of
from stepsolver.errors import InvalidInputError
from stepsolver.puzzle import Board, Cell, Condition, Declaration, Puzzle
from stepsolver.rules.base import Grid, Rule
from stepsolver.rules.conditions import MIXED, ONE_COLOUR, are_connected, uniformity, when_distinct
from stepsolver.rules.families.houses import Sudoku, Unique, add_house
from stepsolver.rules.naming import distinct_names, false_name
from stepsolver.rules.negation import deny
from stepsolver.rules.registry import rule_of


@dataclass(frozen=True)
class _Rules:
    """A puzzle without its givens, as a key."""

    board: Board
    spelling: str
    declarations: tuple[Declaration, ...] = field(compare=False)


def compile_puzzle(puzzle: Puzzle) -> Model:
    """Puzzles with the same rules share a model, and with it the tables made from it."""
    spelling = repr(
        [(d.label, d.kind, d.params, d.negated, d.condition) for d in puzzle.declarations]
    )
    return _compiled(_Rules(puzzle.board, spelling, puzzle.declarations))


@lru_cache(maxsize=4)
def _compiled(key: _Rules) -> Model:
    board, declarations = key.board, key.declarations
    build = Builder(board)
    rules = [rule_of(declaration, board) for declaration in declarations]
    for number, house in enumerate(board.houses, 1):
        build.clues.append(Clue(f"house-{number}", "region", "", house))
        add_house(build, house)
    uniform: dict[frozenset[Cell], int] = {}
    named = zip(declarations, rules, distinct_names(rules, board), strict=True)
    for declaration, rule, name in sorted(named, key=lambda each: _turn(each[1])):
        label = declaration.label
        build.clues.append(Clue(label, rule.kind, "", rule.drawn_cells(), label))
        build.name_clue(name)
        if declaration.condition is None:
            _outright(build, declaration, rule)
        else:
            _conditionally(build, declaration, declaration.condition, rule, uniform)
    return build.finish()


def _turn(rule: Rule) -> int:
    """Clues read shared variables, and an outside clue asks whether its line is a house."""
    return 0 if rule.shared else 1 if isinstance(rule, Sudoku | Unique) else 2


def _outright(build: Builder, declaration: Declaration, rule: Rule) -> None:
    if declaration.negated:
        name = build.clue.name
        build.name_clue(false_name(name))
        _negated(build, rule, name)
        return
    if not (rule.reads_values and build.values):
        build.clue.rule = rule
    rule.compile(build)


def _conditionally(
    build: Builder,
    declaration: Declaration,
    condition: Condition,
    rule: Rule,
    uniform: dict[frozenset[Cell], int],
) -> None:
    """`uniform` has the variable of each set of cells whose colours have been tested."""
    cells: tuple[Cell, ...] = getattr(rule, "cells", ())
    _check(build, declaration, condition, cells)
    area, name = frozenset(cells), build.clue.name
    if condition.test == "connected" or (condition.test == "uniform" and len(area) == 1):
        if are_connected(build.board, cells) == condition.expected:
            _outright(build, declaration, rule)
        return
    with build.branch() as demands:
        if declaration.negated:
            _negated(build, rule, name)
        else:
            rule.compile(build)
    if not demands:
        return
    if condition.test == "distinct":
        when_distinct(build, cells, condition.expected, demands)
        return
    if area not in uniform:
        uniform[area] = uniformity(build, tuple(dict.fromkeys(cells)), name)
    code, colours = (ONE_COLOUR, "one colour") if condition.expected else (MIXED, "both colours")
    says = f"it is {'false' if declaration.negated else 'true'} if its cells have {colours}"
    build.cases(uniform[area], {code: demands}, says)


def _check(
    build: Builder, declaration: Declaration, condition: Condition, cells: tuple[Cell, ...]
) -> None:
    test = f"{'if' if condition.expected else 'unless'} {condition.test}"
    if not cells:
        cause = f"{test!r} tests a rule's own cells, and this {declaration.kind} has none"
        raise InvalidInputError(cause, line=declaration.line)
    if condition.test == "uniform" and not build.shades:
        cause = f"{test!r} reads the yin-yang shading, but the puzzle has no yin-yang rule"
        raise InvalidInputError(cause, line=declaration.line)


def _negated(build: Builder, rule: Rule, name: str) -> None:
    if rule.compile_negation(build):
        return
    choices, variables, defined = build.choices, len(build.variables), len(build.clue.constraints)
    with build.branch() as demands:
        rule.compile(build)
    # What a shared rule hides is chosen outside every `not`.
    if rule.shared or build.choices == choices:
        deny(build, demands, name)
        return
    read = scope_of([*demands, *build.clue.constraints[defined:]])
    del build.variables[variables:], build.clue.constraints[defined:]
    _never_holding(build, rule, tuple(v for v in read if v < len(build.board.cells)))


def _never_holding(build: Builder, rule: Rule, scope: tuple[int, ...]) -> None:
    """No hidden choice may work, which only the definition can tell."""
    board = build.board
    cells, unread = [board.cells[v] for v in scope], dict.fromkeys(board.cells, board.symbols[0])

    def fails(codes: tuple[int, ...]) -> bool:
        return not rule.holds(Grid(board, unread | dict(zip(cells, codes, strict=True))))

    build.add(Predicate(build.clue, scope, fails, says="there is no way to meet it"))
