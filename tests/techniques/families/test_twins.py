"""Equal and paired cells in small positions."""

from tests.techniques.families.clue_positions import step_of, sudoku, without

PALINDROME = "palindrome r1c1-r2c2-r3c3-r4c4"


def test_a_copy_stands_in_for_a_digits_place():
    marks = without("5", "r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8")
    step = step_of("shared-sight", sudoku(PALINDROME), **marks)
    assert step.conclusion == "r4c9 lose 5"
    assert "r1c1 = r4c4 (by the palindrome from r1c1)" in step.text


def test_a_third_place_spoils_it():
    marks = without("5", "r1c2 r1c3 r1c4 r1c6 r1c7 r1c8")
    assert step_of("shared-sight", sudoku(PALINDROME), **marks) is None


def test_cells_that_add_up_to_ten_cannot_empty_a_cell():
    model = sudoku("pair r1c1-r2c1 sum 10")
    step = step_of("shared-sight", model, r3c3="37")
    assert step.conclusion == "r1c1 lose 3"
    assert "If r1c1 is 3, then r2c1 is 7" in step.text
    assert step_of("shared-sight", model, r3c3="378") is None


def test_the_last_two_cells_of_a_cage_are_paired_too():
    model = sudoku("cage r1c1-r2c1-r3c1 total 11")
    step = step_of("shared-sight", model, r3c1=1, r3c3="37")
    assert step.conclusion == "r1c1 lose 3"
    assert "r3c1" in step.text


def test_a_pair_whose_cells_meet_only_through_a_copy():
    model = sudoku(PALINDROME)
    step = step_of("subset-through-copies", model, r1c1="12", r4c8="12")
    assert step.conclusion == "r1c8 lose 12"
    assert step_of("subset-through-copies", model, r1c1="12", r5c8="12") is None


def test_a_cells_digit_has_one_place_in_another_house():
    marks = without("12", "r2c4 r2c5 r2c6 r2c7 r2c8")
    model = sudoku("kropki r9c1-r9c2 white")
    step = step_of("equal-cells", model, r1c1="12", **marks)
    assert step.conclusion == "r1c1 and r2c9 are equal"
    assert step_of("equal-cells", model, r1c1="123", **marks) is None


def test_a_found_copy_is_used_like_a_drawn_one():
    marks = without("12", "r2c4 r2c5 r2c6 r2c7 r2c8")
    both = ("equal-cells", "subset-through-copies")
    step = step_of(both, sudoku("kropki r9c1-r9c2 white"), 2, r1c1="12", r7c9="12", **marks)
    assert "r1c1 and r2c9 are equal" in step.text
    assert step.conclusion.endswith("lose 12")


def test_a_letter_points_only_where_that_leads_somewhere():
    model, marks = sudoku("kropki r9c1-r9c2 white"), without("12", "r2c6 r2c7 r2c8 r2c9")
    assert step_of("pointing-letter", model, r1c1="12", **marks) is None
    marks = {**without("12", "r2c4 r2c5 r2c6 r2c9"), **without("12", "r3c4 r3c5")}
    step = step_of("pointing-letter", model, r1c1="12", **marks)
    assert step.conclusion.endswith("and r1c1 hold different digits")
    assert "row 2's A is in r2c7 or r2c8" in step.text
