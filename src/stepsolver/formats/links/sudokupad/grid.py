"""The board of a SudokuPad drawing: its size, digits and houses. Only the prose has the digits."""

from collections.abc import Sequence

from stepsolver.errors import InvalidInputError, UnsupportedError
from stepsolver.formats.links.draft import Draft
from stepsolver.formats.links.sudokupad.layers import Frame
from stepsolver.formats.links.values import listed
from stepsolver.formats.prose.parsing import Parsed
from stepsolver.puzzle import Board, standard_board


def board_of(
    height: int, width: int, listing: object, sentences: Sequence[Parsed]
) -> tuple[Frame, Board]:
    """The board is as large as its regions, if they fill a square with margins around it."""
    filled = (each for each in listed(listing, "regions") if each != {})
    regions = [cells for each in filled if (cells := sorted(set(Frame().cells(each))))]
    covered = {cell for region in regions for cell in region}
    if any(not (1 <= cell.row <= height and 1 <= cell.col <= width) for cell in covered):
        raise InvalidInputError(f"a region leaves the {height}x{width} grid")
    frame = Frame()
    if len(regions) > 3 and len(covered) > 3:
        (top, *_, bottom), (left, *_, right) = (sorted(axis) for axis in zip(*covered, strict=True))
        if bottom - top == right - left and len(covered) == (bottom - top + 1) ** 2:
            frame, height, width = Frame(top - 1, left - 1), bottom - top + 1, right - left + 1
    shifted = {tuple(cell.moved(-frame.top, -frame.left) for cell in each) for each in regions}
    symbols = _symbols(sentences, [len(each) for each in shifted], max(height, width))
    houses = sorted(each for each in shifted if 1 < len(each) <= len(symbols))
    if sum(map(len, houses)) > len(set().union(*houses)):
        raise UnsupportedError("SudokuPad regions that overlap are not supported")
    if not houses and height == width == len(symbols) and _has_usual_boxes(sentences):
        houses = list(standard_board(height).regions)
    return frame, Board(rows=height, cols=width, symbols=symbols, regions=tuple(houses))


def _symbols(sentences: Sequence[Parsed], sizes: list[int], side: int) -> tuple[int, ...]:
    surest_first = sorted(sentences, key=lambda each: not each.understood)
    for said in (said for each in surest_first for said in each.statements):
        low, high = said.number("low"), said.number("high")
        if said.meaning in ("sudoku", "digits") and low is not None and high and low < high < 100:
            return tuple(range(low, high + 1))
    is_several_grids = len(sizes) > side and len(set(sizes)) == 1 and 3 < sizes[0] < side
    return tuple(range(1, (sizes[0] if is_several_grids else side) + 1))


def _has_usual_boxes(sentences: Sequence[Parsed]) -> bool:
    """With a sentence unread, boxes that are not drawn may be for the player to find."""
    stated = [said for each in sentences for said in each.statements if said.meaning == "sudoku"]
    only_lines = all("boxes" not in said.values for said in stated) and any(
        "low" in said.values for said in stated
    )
    return bool(stated) and not only_lines and all(each.understood for each in sentences)


def add_houses(draft: Draft, sentences: Sequence[Parsed], checks_lines: bool) -> None:
    """`checks_lines` is whether SudokuPad itself shows a repeat in a row or column."""
    board, is_stated = draft.board, any(each.states("sudoku") for each in sentences)
    fits = max(board.rows, board.cols) <= len(board.symbols)
    draft.add_houses(with_lines=fits and (is_stated or checks_lines))
    if is_stated and not fits:
        draft.doubt("rows or columns too long for their digits to differ")
