"""Classes coloured and counted in small positions."""

from tests.techniques.families.clue_positions import step_of, sudoku


def dots(*pairs):
    return sudoku(*(f"kropki {pair} white" for pair in pairs))


def test_a_row_has_too_few_even_digits_for_one_colour():
    model = dots("r1c1-r1c2", "r1c2-r1c3", "r1c3-r1c4", "r1c4-r1c5")
    step = step_of("class-colouring", model, r1c8="24", r1c9="68")
    assert step.conclusion == "r1c1 r1c3 r1c5 lose 2468; r1c2 r1c4 lose 13579"
    assert "row 1 has at least five" in step.text
    assert step_of("class-colouring", model, r1c9="68") is None


def test_a_whisper_is_coloured_high_and_low():
    model = sudoku("whispers r1c1-r2c2-r1c3-r2c4-r1c5 gap 5")
    step = step_of("class-colouring", model, r1c8=1, r1c9=2)
    assert step.conclusion == "r1c1 r1c3 r1c5 lose 34; r2c2 r2c4 lose 56789"


def test_cells_three_apart_on_an_entropic_line_need_room_for_two():
    model = sudoku("entropic r1c1-r2c2-r2c3-r1c4")
    step = step_of("class-colouring", model, r1c8="123", r1c9="123")
    assert step.conclusion == "r1c1 r1c4 lose 123"


def test_one_of_two_opposite_cells_is_even():
    model = dots("r1c2-r2c2", "r2c2-r2c3", "r2c3-r2c4")
    step = step_of("opposite-colours", model, r1c2="134", r2c4="457")
    assert step.conclusion == "there is a 4 in r1c2 or r2c4"
    assert step_of("opposite-colours", model, r1c2="134", r2c4="567") is None


def test_four_white_dots_leave_a_row_an_odd_digit():
    pairs = "r1c1-r1c2", "r1c3-r1c4", "r1c5-r1c6", "r1c7-r1c8"
    assert step_of("parity-total", dots(*pairs)).conclusion == "r1c9 lose 2468"
    assert step_of("parity-total", dots(*pairs[:3])) is None


def test_a_white_dot_in_a_cage_settles_the_third_cell():
    model = sudoku("cage r1c1-r1c2-r1c3 total 15", "kropki r1c1-r1c2 white")
    assert step_of("parity-total", model).conclusion == "r1c3 lose 13579"


def test_a_dot_takes_one_of_a_rows_odd_digits():
    line, dot = "parity r1c1-r2c2-r1c3", "kropki r1c4-r1c5 white"
    step = step_of("colour-count", sudoku(line, dot), r1c6="13", r1c7="35", r1c8="57")
    assert step.conclusion == "r1c1 r1c3 lose 13579"
    assert "one of r1c4 and r1c5" in step.text
    assert step_of("colour-count", sudoku(line), r1c6="13", r1c7="35", r1c8="57") is None
