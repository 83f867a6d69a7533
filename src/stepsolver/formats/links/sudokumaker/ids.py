"""SudokuMaker numbers cells, corners, edges and the ring around the grid, each from 0."""

from stepsolver.errors import InvalidInputError
from stepsolver.formats.assembly import check_cell
from stepsolver.formats.links.values import listed
from stepsolver.formats.text import integer
from stepsolver.puzzle import Board, Cell


def cells(board: Board, ids: object) -> list[Cell]:
    places = (divmod(integer(each, "a cell"), board.cols) for each in listed(ids, "cells"))
    return [check_cell(Cell(row + 1, col + 1), board) for row, col in places]


def paths(board: Board, lists: object) -> list[list[Cell]]:
    return [cells(board, each) for each in listed(lists, "lines")]


def edge(board: Board, number: object) -> list[Cell]:
    """Each row numbers the left sides of its cells, and then their bottom sides."""
    row, place = divmod(integer(number, "an edge"), 2 * board.cols)
    is_bottom, col = divmod(place, board.cols)
    cell = Cell(row + 1, col + 1)
    pair = (cell, cell.moved(1, 0)) if is_bottom else (cell.moved(0, -1), cell)
    return [check_cell(each, board) for each in pair]


def corner(board: Board, number: object) -> list[Cell]:
    row, col = divmod(integer(number, "a corner"), board.cols + 1)
    around = (Cell(row + down, col + right) for down in (0, 1) for right in (0, 1))
    if not (found := [cell for cell in around if board.has(cell)]):
        raise InvalidInputError(f"corner {number} is off the board")
    return found


def outer_cell(board: Board, number: object) -> Cell:
    return Cell(*divmod(integer(number, "an outside clue's place"), board.cols + 2))


def digit_sets(board: Board, masks: object) -> list[list[int]]:
    bits = [integer(mask, "a set of digits") for mask in listed(masks, "groups")]
    if not 0 < len(bits) <= len(board.symbols):
        raise InvalidInputError(f"there cannot be {len(bits)} groups of digits")
    return [[digit for digit in board.symbols if mask >> digit & 1] for mask in bits]
