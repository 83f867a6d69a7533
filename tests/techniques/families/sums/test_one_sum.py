"""What one sum says of its cells, and how it reads."""

from tests.techniques.families.clue_positions import step_of, sudoku

DIAGONAL = "little-killer r1c3-r2c2-r3c1 sum {}"


def test_a_last_cell_beyond_the_digits_is_not_clipped():
    step = step_of("sum-remainder", sudoku("cage r1c1-r1c2 total 7"), r1c1=9)
    assert "7 cage at r1c1" in step.text
    assert "r1c2 would have to be −2" in step.text


def test_two_cells_are_told_what_they_are():
    model = sudoku("cage r6c2-r6c3 total 15")
    step = step_of("sum-pair", model, r6c2="679", r6c3="679")
    assert step.conclusion == "r6c2 r6c3 lose 7"
    assert step.text.endswith("can only be 6+9.")


def test_a_total_that_two_cells_cannot_reach_is_left_to_the_bounds():
    model, marks = sudoku("cage r6c2-r6c3 total 15"), {"r6c2": "567", "r6c3": "567"}
    assert step_of("sum-pair", model, **marks) is None
    assert "at most 7+7 = 14" in step_of("sum-bounds", model, **marks).text


def test_a_cell_is_squeezed_from_both_sides_at_once():
    step = step_of("sum-bounds", sudoku(DIAGONAL.format(12)), r1c3="23", r2c2="45")
    assert step.conclusion == "r3c1 lose 123789"
    assert "at least 2+4 = 6" in step.text
    assert "at most 3+5 = 8" in step.text


def test_several_cells_share_what_is_to_spare():
    step = step_of("sum-bounds", sudoku(DIAGONAL.format(7)))
    assert step.conclusion == "r1c3 r2c2 r3c1 lose 6789"
    assert "at least 1+1+1 = 3. With 4 to spare" in step.text


def test_one_bound_serves_cells_that_are_alike():
    step = step_of("distinct-bounds", sudoku(DIAGONAL.format(7)))
    assert step.conclusion == "r1c3 r2c2 r3c1 lose 56789"
    assert "at least 1+2+3 = 6 (no repeat in box 1). With 1 to spare" in step.text


def test_cells_of_one_house_that_cannot_make_the_total_break_at_once():
    step = step_of("sum-bounds", sudoku(DIAGONAL.format(9)), r1c1=1, r1c2=2)
    assert "9 diagonal from r1c3" in step.text
    assert "at least 3+4+5 = 12 (no repeat in box 1)" in step.text


def test_a_product_counts_its_factors():
    cells = "-".join(f"r{row}c{column}" for row in (1, 2, 3) for column in (3, 4, 5, 6))
    model = sudoku(f"product-cage {cells} product {7**4 * 2**8 * 3**6} distinct false")
    others = {f"r{row}c{column}": "1234689" for row in (1, 2) for column in (3, 4, 5, 6)}
    step = step_of("weighted-total", model, **others)
    assert step.conclusion.endswith("= 7")
    assert "contribute at most 3" in step.text
