"""Positions made of pencil marks on an empty grid, and one technique's step in them."""

from stepsolver.constraints.bits import bits
from stepsolver.explain.telling import step_text
from stepsolver.formats import loads
from stepsolver.proof import check_trace
from stepsolver.puzzle import Declaration, Position, Puzzle, standard_board
from stepsolver.puzzle.cell import parse_cell
from stepsolver.solving.running import start


def puzzle_of(rules="", size=9):
    if size != 9:
        sudoku = Declaration(label="sudoku", kind="sudoku")
        return Puzzle(board=standard_board(size), declarations=(sudoku,))
    return loads(f"---\nformat: open-rules\n---\n```rules\nsudoku 9x9\n{rules}\n```\n")


def pencilled(marks="", places="", rules="", size=9, entries=""):
    """`marks` is like "r1c1=12 r1c2=345", a character a digit, counting on through letters.

    `places` is like "5 r1: r1c1 r1c4; 5 b2: r1c4", where a row, column or box has a digit.
    """
    puzzle = puzzle_of(rules, size)
    board = puzzle.board
    left = {cell: set(board.symbols) for cell in board.cells}
    for name, digits in (mark.split("=") for mark in marks.split()):
        left[parse_cell(name)] = {int(digit, 36) for digit in digits}
    houses = {"r": board.row, "c": board.column, "b": lambda number: board.regions[number - 1]}
    for entry in filter(None, places.split(";")):
        digit, house, *spots = entry.replace(":", "").split()
        for cell in set(houses[house[0]](int(house[1:]))) - set(map(parse_cell, spots)):
            left[cell].discard(int(digit))
    written = {parse_cell(name): int(d) for name, d in (e.split("=") for e in entries.split())}
    marked = {cell: frozenset(digits) for cell, digits in left.items() if cell not in written}
    return start(puzzle, Position(marks=marked, entries=written), assume_unique=True)


def search(solver, id):
    """What one technique finds, whether or not an easier one has a step."""
    technique = next((t for t in solver.agenda.techniques if t.info.id == id), None)
    everything = (1 << len(solver.state.masks)) - 1
    step = technique and technique.find(
        solver if technique.looks_ahead else solver.state, everything
    )
    if step and step.technique is None:
        step.technique = technique.info
    return step


def deduce(solver, id):
    """Takes and proves the step: (its technique, its removals in the form of marks, its text)."""
    step = search(solver, id)
    solver.take(step)
    trace = solver.trace()
    assert check_trace(trace) == []
    variables = trace.model.variables
    removed = [f"{variables[v].name}={''.join(map(str, bits(gone)))}" for v, gone in step.removed]
    return step.technique.id, " ".join(removed), step_text(trace, len(trace.steps) - 1)


def losing(digits, cells):
    return " ".join(f"{cell}={digits}" for cell in cells.split())
