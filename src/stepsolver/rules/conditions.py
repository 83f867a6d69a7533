"""The tests that `if` and `unless` make on a declaration's cells."""

from collections.abc import Sequence
from dataclasses import dataclass

from stepsolver.constraints import (
    FACT,
    Builder,
    Cases,
    Clue,
    ClueRecord,
    Constraint,
    Table,
    Variable,
)
from stepsolver.puzzle import Board, Cell
from stepsolver.rules.negation import faults
from stepsolver.rules.paths import all_differ, steps

MIXED, ONE_COLOUR = 0, 1

_FINDING = Clue("", FACT, "")
"""That two cells match in colour is something that a step finds, and no clue says."""


@dataclass(eq=False, slots=True)
class ColouredArea(ClueRecord):
    """A clue's cells, and the `selector` that tells whether their `shades` are all alike."""

    selector: int
    shades: tuple[int, ...]
    definition: Cases


def are_connected(board: Board, cells: Sequence[Cell]) -> bool:
    unreached, frontier = set(cells[1:]), [cells[0]]
    while frontier:
        touching = unreached.intersection((frontier[-1], *board.neighbours(frontier.pop())))
        unreached -= touching
        frontier.extend(touching)
    return not unreached


def when_distinct(
    build: Builder, cells: tuple[Cell, ...], expected: bool, demands: Sequence[Constraint]
) -> None:
    """The demands bind if "the digits all differ" comes out as `expected`."""
    digits, name = build.digits(cells), build.clue.name
    if len(digits) == 1 or not all_differ(digits):
        for demand in demands if all_differ(digits) == expected else ():
            build.add(demand)
        return
    with build.branch() as distinct:
        build.all_different(digits)
    if expected:
        excuses = [(f"excused by {label}", branch) for label, branch in faults(build, distinct)]
    else:
        excuses = [("excused by its different digits", distinct)]
    says = f"it binds {'if' if expected else 'unless'} its digits all differ"
    build.any_of(name, [*excuses, ("binding", demands)], says)


def uniformity(build: Builder, cells: tuple[Cell, ...], name: str) -> int:
    """A new variable that tells whether some cells, two or more, are all of one colour."""
    shades = tuple(build.shades[cell] for cell in cells)
    labels = ("on both colours", "on one colour")
    uniform = build.defined(Variable(name, 0b11, "case", cells, labels))
    with build.branch() as mixed:
        if len(shades) == 2:
            build.different(shades[0], shades[1], f"{cells[0]} and {cells[1]} differ in colour")
        else:
            build.count(
                [(v, 0b10) for v in shades], 1, len(shades) - 1, f"{name} is on both colours"
            )
    with build.branch() as alike:
        if len(shades) > 2:
            rows = ((0,) * len(shades), (1,) * len(shades))
            build.add(Table(build.clue, shades, rows, says=f"{name} is on one colour"))
        for first, second in steps(cells):
            says = f"{first} and {second} have the same colour"
            build.equal(build.shades[first], build.shades[second], says)
    for link in (*mixed, *alike):
        link.clue = _FINDING
    with build.defining(), build.noting(Cases) as added:
        build.cases(uniform, {MIXED: mixed, ONE_COLOUR: alike}, "its cells have one colour or both")
    # A definition binds even where its clue does not.
    build.clue.records.append(
        ColouredArea(build.clue, (uniform, *shades), uniform, shades, added[0])
    )
    return uniform
