"""What outside clues share: a line of cells as seen from the edge."""

from dataclasses import dataclass
from itertools import combinations

from stepsolver.constraints import AllDifferent, Builder, Cases, ClueRecord, Variable
from stepsolver.constraints.bits import mask_of
from stepsolver.puzzle import Board, Cell
from stepsolver.statements.outside import Extent


def line_name(board: Board, cells: tuple[Cell, ...]) -> str:
    """ "row 5", or "the line from r1c3"."""
    first = cells[0]
    if tuple(sorted(cells)) == board.row(first.row):
        return f"row {first.row}"
    if tuple(sorted(cells)) == board.column(first.col):
        return f"column {first.col}"
    return f"the line from {first}"


def seen_from(board: Board, cells: tuple[Cell, ...]) -> str:
    """Where a clue that has a direction stands: "left of row 5", "above r1c3", "at r2c2"."""
    first = cells[0]
    step = (cells[1].row - first.row, cells[1].col - first.col) if len(cells) > 1 else (0, 0)
    side = {(0, 1): "left of", (0, -1): "right of", (1, 0): "above", (-1, 0): "below"}.get(step)
    if side is None or board.has(first.moved(-step[0], -step[1])):
        return f"at {first}"
    return f"{side} {f'column {first.col}' if step[0] else f'row {first.row}'}"


def is_house(build: Builder, cells: tuple[Cell, ...]) -> bool:
    """Whether a rule already compiled puts every symbol in these cells exactly once."""
    variables = set(build.digits(cells))
    return len(cells) == len(variables) == len(build.board.symbols) and any(
        isinstance(constraint, AllDifferent) and set(constraint.variables) == variables
        for clue in build.clues
        for constraint in clue.constraints
    )


@dataclass(eq=False, slots=True)
class CrustSpan(ClueRecord):
    """Where two digits lie in a house. Clues on one line share it."""

    variable: int
    line: tuple[int, ...]
    crusts: int
    definition: Cases
    far_ends: dict[int, dict[int, int]]
    """By cell, and by the code of each span that ends there, the cell at its other end."""

    def extents(self, summed: bool) -> tuple[Extent, ...]:
        """In the order of their codes. If `summed`, a clue adds up what is between the ends."""
        covered = (self.line[i : j + 1] for i, j in spans(len(self.line)))
        return tuple(
            Extent(self.variable, code, c, (c[0], c[-1]), (self.crusts,), c[1:-1] if summed else ())
            for code, c in enumerate(covered)
        )


def spans(length: int) -> list[tuple[int, int]]:
    """By code of a span variable, the positions of its two ends."""
    return list(combinations(range(length), 2))


def crust_span(build: Builder, house: tuple[Cell, ...], crusts: tuple[int, int]) -> CrustSpan:
    cells, crust = min(house, house[::-1]), mask_of(crusts)
    line, (low, high) = build.digits(cells), sorted(crusts)
    for known in (record for clue in build.clues for record in clue.records):
        if isinstance(known, CrustSpan) and (known.line, known.crusts) == (line, crust):
            return known
    name = f"the span between {low} and {high} in {line_name(build.board, cells)}"
    ends = spans(len(cells))
    labels = tuple(f"{cells[i]}–{cells[j]}" for i, j in ends)
    span = build.defined(Variable(name, (1 << len(ends)) - 1, "span", cells, labels))
    branches, far_ends = {}, {v: dict[int, int]() for v in line}
    with build.defining(), build.noting(Cases) as added:
        for code, (i, j) in enumerate(ends):
            far_ends[line[i]][code], far_ends[line[j]][code] = line[j], line[i]
            rest = [v for at, v in enumerate(line) if at not in (i, j)]
            with build.branch() as branches[code]:
                build.allow((line[i], line[j]), crust, f"{{0}} and {{1}} are {low} and {high}")
                if rest:
                    build.allow(rest, build.symbols & ~crust, f"no other cell is {low} or {high}")
        build.cases(span, branches, f"{low} and {high} are at the two ends of the span")
    record = CrustSpan(build.clue, (span, *line), span, line, crust, added[0], far_ends)
    # A definition binds even where its clue does not.
    build.clue.records.append(record)
    return record
