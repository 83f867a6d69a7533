"""A puzzle's houses, however they were declared. Writers ask whether these fit their format."""

from collections import Counter

from stepsolver.puzzle import Board, Cell, Declaration, Puzzle, parse_cell

House = frozenset[Cell]


def is_plain(declaration: Declaration) -> bool:
    return not declaration.negated and declaration.condition is None


def lines_of(board: Board) -> list[House]:
    """The rows and the columns."""
    rows = [board.row(number) for number in range(1, board.rows + 1)]
    columns = [board.column(number) for number in range(1, board.cols + 1)]
    return [frozenset(line) for line in (*rows, *columns)]


def split_houses(puzzle: Puzzle) -> tuple[set[House], list[Declaration]]:
    """The sets of cells that are declared to differ, and the other declarations."""
    board = puzzle.board
    houses = set(map(frozenset, board.houses))
    others = []
    for declaration in puzzle.declarations:
        if is_plain(declaration) and declaration.kind == "sudoku":
            houses.update(lines_of(board), map(frozenset, board.regions))
        elif is_plain(declaration) and declaration.kind == "unique":
            houses.add(frozenset(map(parse_cell, declaration.params["cells"])))
        else:
            others.append(declaration)
    return houses, others


def boxes_of(puzzle: Puzzle) -> dict[Cell, House]:
    """For each cell that has one, its box or region, if that must hold every digit."""
    board = puzzle.board
    full = {house for house in split_houses(puzzle)[0] if len(house) == len(board.symbols)}
    if board.regions:
        boxes = full & set(map(frozenset, board.regions))
    else:
        boxes = {box for box in full if all(len(set(axis)) > 1 for axis in zip(*box, strict=True))}
    count = Counter(cell for box in boxes for cell in box)
    return {cell: box for box in boxes for cell in box if count[cell] == 1}
