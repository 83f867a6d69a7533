from textwrap import dedent

import pytest

import stepsolver
from stepsolver.explain.grid_text import as_text, grid_lines
from stepsolver.puzzle import Board, Cell, standard_board


def shown(board, digits=None, **options):
    return as_text(grid_lines(board, digits or {}, **options))


def samurai():
    corners = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]
    boxes = standard_board(9).regions
    regions = {tuple(c.moved(*corner) for c in box) for corner in corners for box in boxes}
    holes = set(standard_board(21).cells).difference(*regions)
    return Board(rows=21, cols=21, symbols=range(1, 10), holes=holes, regions=sorted(regions))


def jigsaw(size):
    regions = [[Cell(r + 1, (r + k) % size + 1) for r in range(size)] for k in range(size)]
    return Board(rows=size, cols=size, symbols=range(1, size + 1), regions=regions)


BOARDS = {
    **{f"{size}x{size}": standard_board(size) for size in (4, 6, 8, 9, 12, 16, 25)},
    "jigsaw": jigsaw(9),
    "large jigsaw": jigsaw(16),
    "samurai": samurai(),
    "wide chart": Board(rows=2, cols=22, symbols=range(1, 100), holes={Cell(2, 2)}),
}


@pytest.mark.parametrize("name", BOARDS)
def test_a_board_fits_in_80_columns_with_its_marks_and_candidates(name):
    board = BOARDS[name]
    top = max(board.symbols)
    digits = {Cell(1, 1): top, Cell(1, 2): top}
    candidates = dict.fromkeys(board.cells, 0b1010)
    text = shown(board, digits, marked={Cell(1, 1), Cell(2, 1)}, candidates=candidates)
    assert max(map(len, text.splitlines())) <= 80
    assert f"{top}{top}" not in text.split("\n", 1)[1]
    assert "[1·3" in text or "Candidates: r2c1=1,3" in text
    assert f"[<{top}>" in text or f"[{top}]" in text or "Marked: r1c1 r2c1" in text


def test_walls_follow_regions_and_holes():
    board = stepsolver.loads("bosanowa\n- 4\n. -").board
    expected = """\
             1   2
           ┌───────┐
         1 │[·]  4 │
           └───┐   │
         2     │ · │
               └───┘"""
    assert dedent(shown(board, {Cell(1, 2): 4}, marked={Cell(1, 1)})) == dedent(expected)


def test_a_digit_a_last_candidate_and_an_unmarked_cell_look_different():
    text = shown(standard_board(4), {Cell(1, 1): 1}, candidates={Cell(1, 2): 0b100})
    assert text.splitlines()[2].replace("│", "").split() == ["1", "<1>", "·2··", "·", "·"]


def test_a_large_board_lists_the_cells_that_are_nearly_settled():
    candidates = {Cell(1, 1): 1 << 16 | 1 << 2, Cell(1, 2): 0b111110}
    assert shown(standard_board(16), candidates=candidates).endswith("Few candidates: r1c1=2,16")
